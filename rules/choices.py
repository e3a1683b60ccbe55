"""The rows that a draft's rows may refer to, as drop-downs offer them."""

from collections.abc import Callable
from functools import cache

from rules.models import Faction, Option, Part, Ruleset, ruleset_of

Choices = list[tuple[str, str]]


def choices_for(parent: Part | Ruleset) -> Callable[[str], Choices]:
    """What rows of this parent may refer to, looked up once for all forms on a page."""
    ruleset = ruleset_of(parent)

    @cache
    def choices(kind: str) -> Choices:
        if kind == "options":
            options = Option.objects.filter(table__ruleset=ruleset).select_related("table")
            return [
                *((f"tag:{key}", f"Any option tagged {name}") for key, name in choices("tags")),
                *((f"table:{key}", f"Any option in {name}") for key, name in choices("tables")),
                *(
                    (f"{option.table.key}.{option.key}", f"{option.table} › {option}")
                    for option in options.order_by("table__position", "position")
                ),
            ]
        owner = parent if isinstance(parent, Faction) and kind == "entries" else ruleset
        return list(getattr(owner, kind).values_list("key", "name")) if owner.pk else []

    return choices
