"""A campaign's map, and the territories that are pinned on it."""
