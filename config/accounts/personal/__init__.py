"""What concerns one person in every app at once: taking their data, and leaving."""
