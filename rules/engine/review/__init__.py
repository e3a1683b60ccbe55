"""What an organizer should learn before publishing."""
