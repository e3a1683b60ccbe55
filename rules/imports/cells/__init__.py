"""The columns of a faction's sheets, and the phrases that their cells take."""
