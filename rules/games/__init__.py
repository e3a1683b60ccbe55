"""One interface to every kind of game. Only ``game_of`` knows that there are two."""

from rules.engine import Edition
from rules.games.base import Game
from rules.games.published.game import PublishedGame
from rules.games.tables.game import TableGame


def game_of(rules: Edition) -> Game:
    return PublishedGame(rules) if rules.pack.data_files else TableGame(rules)
