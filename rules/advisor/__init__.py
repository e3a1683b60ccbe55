"""Proposes armies a few steps from a player's own. It is pure, and knows no game."""

from rules.advisor.advice import MAX_PAGES, Advice, advise
from rules.advisor.steps import Step, Suggestion
from rules.advisor.wishes import Goal, Wishes
