"""Formations' careers in a campaign."""
