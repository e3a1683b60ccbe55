"""The page that two players share during a game. It records, and enforces no rule of play."""
