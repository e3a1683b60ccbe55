"""Campaigns store facts and dice, never experience. Write them only through ``campaigns.edits``."""

from campaigns.models.campaigns import Campaign, Force, Formation, Member, Posting
from campaigns.models.facts import Die, Event, Lineup, Record, Result, Side

__all__ = [
    "Campaign",
    "Die",
    "Event",
    "Force",
    "Formation",
    "Lineup",
    "Member",
    "Posting",
    "Record",
    "Result",
    "Side",
]
