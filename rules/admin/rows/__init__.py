"""The admin's pages for single rows of a draft."""
