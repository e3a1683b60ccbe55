"""Games whose rules are BattleScribe-format data."""
