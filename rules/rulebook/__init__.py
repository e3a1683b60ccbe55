"""An edition as readable tables and sentences."""

from rules.rulebook.book import PICKING, Rulebook
from rules.rulebook.sections import Item, Section
