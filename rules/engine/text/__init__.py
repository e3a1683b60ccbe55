"""A pack's rows in words."""
