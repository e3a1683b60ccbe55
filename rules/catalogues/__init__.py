"""Plays games from BattleScribe-format data. It is pure, like the engine.

docs/published-games.md says how it reads the format.
"""
