"""An event is a campaign that starts from a name and its players."""
