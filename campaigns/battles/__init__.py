"""When a battle was played, and which game it was."""
