"""Plumbing that every app may use. Nothing here has a model."""
