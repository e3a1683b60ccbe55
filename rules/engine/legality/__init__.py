"""What a unit or an army may be."""
