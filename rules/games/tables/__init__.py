"""Games whose rules are tables that organizers edit."""
