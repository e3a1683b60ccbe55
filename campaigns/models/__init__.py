"""Campaigns store facts and dice, never experience. Only ``campaigns.writes`` changes them."""

from campaigns.models.campaigns import Absence, Assignment, Campaign, Force, Formation, Member
from campaigns.models.corrections import Correction
from campaigns.models.facts import Answer, CarriedLineup, Die, Event, Lineup, Record, Result, Side
from campaigns.models.maps import Map, Pin
from campaigns.models.rounds import Pairing, Round
from campaigns.models.trackers import Tap, Tracker, TrackerSeat, TrackerSide
from campaigns.models.verbs import Verb
