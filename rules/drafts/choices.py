"""The rows that a draft's rows may refer to, as drop-downs offer them."""

from collections.abc import Callable, Collection
from functools import cache

from django.db.models import Q

from rules.models import Entry, Faction, Level, Option, Part, Ruleset, ruleset_of

Choices = list[tuple[str, str]]


def choices_for(
    parent: Part | Ruleset, factions: Collection[str] | None = None
) -> Callable[[str], Choices]:
    """Offer what rows of this parent may refer to, looked up once for all forms on a page.

    With ``factions``, what belongs to any other is left out.
    """
    ruleset = ruleset_of(parent)

    def theirs(field: str) -> Q:
        return Q() if factions is None else Q(**{f"{field}__in": ["", *factions]})

    def options() -> Choices:
        rows = Option.objects.filter(theirs("table__faction"), table__ruleset=ruleset)
        columns = "table__key", "key", "table__name", "name"
        found = rows.order_by("table__position", "position").values_list(*columns)
        return [(f"{table}.{key}", f"{group} › {name}") for table, key, group, name in found]

    def entries() -> Choices:
        rows = Entry.objects.filter(faction__ruleset=ruleset).order_by("faction", "position")
        columns = "faction__key", "faction__name", "key", "name", "shared_with"
        return [
            (f"entry:{owner}.{key}", name if owner in (factions or ()) else f"{name} ({of})")
            for owner, of, key, name, others in rows.values_list(*columns)
            if not factions or {owner, *others} & set(factions)
        ]

    def headed(heading: str, found: Choices, prefix: str = "") -> Choices:
        return [(prefix + key, f"{heading}: {name}") for key, name in found]

    @cache
    def choices(kind: str) -> Choices:
        match kind:
            case "options":
                return [
                    *((f"tag:{key}", f"Any option tagged {n}") for key, n in choices("tags")),
                    *((f"table:{key}", f"Any option in {n}") for key, n in choices("tables")),
                    *options(),
                ]
            case "held":
                return [
                    *headed("Category", choices("categories"), "category:"),
                    *headed("Entry", entries()),
                    *headed("Any option of", choices("tables"), "table:"),
                    *headed("Option", options()),
                    *headed("Tag", choices("tags"), "tag:"),
                    *headed("Datasheet", choices("datasheets"), "datasheet:"),
                ]
            case "columns":
                kinds = ruleset.datasheet_kinds.values_list("columns", flat=True)
                return list({name: name for columns in kinds for name in columns}.items())
            case "balances":
                return [("xp", "XP"), *choices("counters")]
            case "levels":
                levels = Level.objects.filter(kind__ruleset=ruleset)
                return list(dict(levels.values_list("key", "name")).items())
            case "countable":
                return [*choices("held"), *headed("Number", choices("numbers"), "number:")]
        owner = parent if isinstance(parent, Faction) and kind == "entries" else ruleset
        if owner.pk is None:
            return []
        rows = getattr(owner, kind).filter(theirs("faction") if kind in _OWNED else Q())
        return list(rows.values_list("key", "name"))

    return choices


_OWNED = ("tables", "datasheets")
