"""What organizers are told of how their game is played."""
