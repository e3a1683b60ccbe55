"""One unit: its price, contents, profile and options."""
