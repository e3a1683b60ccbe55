from rules.admin import rulesets
from rules.admin.rows import (
    between_games,
    books,
    conditions,
    datasheets,
    experience,
    formats,
    house_rules,
    units,
)
