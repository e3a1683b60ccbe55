"""A game's draft: its rows as one document, its history, and publishing it."""
