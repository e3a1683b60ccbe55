"""What each write changed, and how that is told."""
