"""A whole army: its total and its problems."""
