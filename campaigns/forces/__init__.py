"""What a force consists of, and who may see it."""
