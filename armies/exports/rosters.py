"""Another program's roster, as the army that it would become."""

import re
from collections import Counter

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError

from config.accounts.models import User
from config.lib.files import check_size, is_archive, unzip
from rules import engine
from rules.catalogues import elements
from rules.catalogues.elements import DataError, Element
from rules.engine import show
from rules.games import game_of
from rules.games.base import RosterImport
from rules.models import DataFile, Edition, Ruleset

_STARTS_AS_ROSTER = re.compile(rb'(?s)\W*(<|\{\s*"roster"\s*:)')


def is_roster(data: bytes) -> bool:
    return is_archive(data) or bool(_STARTS_AS_ROSTER.match(data[:200].replace(b"\0", b"")))


def read_document(data: bytes) -> Element:
    check_size(len(data))
    if is_archive(data):
        members = unzip(data)
        data = next((each for name, each in members.items() if name.lower().endswith(".ros")), b"")
    try:
        kind, document = elements.read(data) if data else ("", {})
    except DataError as error:
        raise ValidationError(f"The roster cannot be read. {error}") from None
    if kind != "roster":
        raise ValidationError("This is not a roster: a .ros, a .rosz or New Recruit's .json.")
    return document


def games_to_tell_apart(user: User | AnonymousUser) -> list[Ruleset]:
    """List the games that share their system with another, as a club's copy does."""
    systems = DataFile.objects.filter(role="system", ruleset__in=Ruleset.objects.open_to(user))
    found = list(systems.select_related("ruleset").order_by("ruleset__name", "id"))
    counts = Counter(system.data_id for system in found)
    return [system.ruleset for system in found if counts[system.data_id] > 1]


def edition_for_roster(user: User | AnonymousUser, document: Element, key: str = "") -> Edition:
    """Find the game that a roster is for. ``key`` says which, if the site has it several times."""
    wanted = document.get("gameSystemId", "")
    games = Ruleset.objects.open_to(user).filter(
        data_files__role="system", data_files__data_id=wanted
    )
    found = {game.key: game.live for game in games if game.live}
    name = document.get("gameSystemName", "a game")[:80]
    if not found:
        raise ValidationError(
            f"This roster is for {name}, which this site does not have, or has not shared with "
            "you. Its owner can add it as a published game."
        )
    if len(found) > 1 and key not in found:
        raise ValidationError(f"This site has {name} more than once. Choose which prices it.")
    return found.get(key) or next(iter(found.values()))


def notices_of(edition: Edition, read: RosterImport, report: engine.Report) -> list[str]:
    """Name every difference between a roster and the army that it becomes."""
    rules = edition.rules
    prices = [
        (rules.unit_name(unit), read.stated.get(unit.id), report.quotes[unit.id].total)
        for unit in read.army.units
    ]
    notices = [*read.notices, *game_of(rules).mismatches(read.army)]
    for name, stated, here in (*prices, ("The army", read.stated_total, report.total)):
        if stated is not None and stated != here:
            notices.append(f"{name} costs {show(here)} here, and {show(stated)} in the file.")
    return notices
