"""Formations' experience, replayed from a campaign's events."""
