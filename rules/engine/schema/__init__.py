"""What a pack can say, in exact numbers and formulas."""
