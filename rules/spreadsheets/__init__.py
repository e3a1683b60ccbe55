"""Price tables in and out of spreadsheets."""
