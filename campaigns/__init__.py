"""Campaigns: the layer above armies. It has no models or pages yet."""
