"""The army file: the API's shape of an army, written out and read back."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError

from armies.access.army_view import ArmyView
from armies.exports import rosters
from config.accounts.models import User
from config.api.errors import field_errors
from config.lib.files import check_size
from config.lib.text import decode_unicode, without_fences
from rules import engine
from rules.access import editions_open_to
from rules.api import serializers as shapes
from rules.catalogues.elements import Element
from rules.engine import Exact, id_errors, pack, parse_number, show
from rules.games import game_of
from rules.games.shown import described
from rules.models import Edition

ERRORS_SHOWN = 10
PICKS_INDENTED = 5000
"""The most picks in an indented file. More would take it past the size that is imported."""
KEY_FIELDS = {"format", "faction", "settings", "support", "missions", "type", "entry", "option"}
NOT_AN_ARMY = "This is not a Musterbook army file"


def write_army(view: ArmyView) -> bytes:
    """Write an army file. An import compares its totals with its own, and never trusts them."""
    edition = view.army.edition
    report = view.report
    document = {
        "format_version": shapes.ARMY_FORMAT_VERSION,
        "ruleset": view.rules.pack.key,
        "edition": edition.number,
        "edition_hash": edition.snapshot_id,
        "total": show(report.total),
        **view.design.document(),
        "units": [
            u.document() | {"total": show(report.quotes[u.id].total)} for u in view.design.units
        ],
    }
    if sum(len(unit.picks) for unit in view.design.units) <= PICKS_INDENTED:
        text = json.dumps(document, ensure_ascii=False, indent=1)
    else:
        text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    return text.encode() + b"\n"


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise ValidationError(f"The field {name[:80]!a} is given twice.")
        fields[name] = value
    return fields


def _parse(data: bytes) -> dict[str, Any]:
    check_size(len(data))
    text = without_fences(decode_unicode(data)).strip()
    if not text:
        raise ValidationError("The file is empty.")
    if not text.startswith("{"):
        raise ValidationError(f"{NOT_AN_ARMY}, which is JSON and starts with {{.")
    try:
        document: dict[str, Any] = json.loads(
            text, parse_float=Decimal, parse_constant=str, object_pairs_hook=_once_each
        )
    except json.JSONDecodeError as error:
        ends_early = error.msg.startswith("Unterminated") or re.fullmatch(
            r"[\w\\.+-]*", text[error.pos :]
        )
        if ends_early and not error.msg.startswith("Extra"):
            raise ValidationError(
                "The file is cut short: it ends before the army does. Export it again."
            ) from None
        raise ValidationError(
            f"The file is damaged at line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    except RecursionError:
        raise ValidationError("The file is nested too deeply to be an army.") from None
    except (ValueError, ArithmeticError):
        raise ValidationError("The file holds a number that is far too large.") from None
    return document


def _with_plain_keys(value: Any, field: str = "") -> Any:
    """Put keys in lower case: one that was retyped by hand, as INFANTRY, is still that key."""
    if isinstance(value, dict):
        return {
            name: each if name == "params" else _with_plain_keys(each, name)
            for name, each in value.items()
        }
    if isinstance(value, list):
        return [_with_plain_keys(each, field) for each in value]
    if isinstance(value, str) and field in KEY_FIELDS:
        return unicodedata.normalize("NFKC", value).lower().rstrip(".")[: len(value)]
    return value


def _total(points: Exact | None) -> dict[str, str]:
    return {} if points is None else {"total": show(points)}


def _recorded_total(document: Mapping[str, Any]) -> Exact | None:
    try:
        return parse_number(document["total"])
    except (KeyError, ValueError):
        return None


def _unstorable(army: engine.Army) -> Iterator[str]:
    """Name what no edition of any game could have made."""
    types = (key for unit in army.units for key in unit.type.split(".", 1))
    if max(map(len, (army.format, *types))) > pack.KEY_LENGTH:
        yield f"The key of a format or unit type can have at most {pack.KEY_LENGTH} characters."
    for index, unit in enumerate(army.units):
        if not 1 <= unit.figures <= pack.MAX_FIGURES:
            yield f"units.{index}.figures: Enter a number from 1 to {pack.MAX_FIGURES:,}."
        if any(abs(pick.quantity) > pack.MAX_QUANTITY for pick in unit.picks):
            yield f"units.{index}.picks: A quantity can be at most {pack.MAX_QUANTITY:,}."
        parameters = {key for pick in unit.picks for key in pick.params}
        if not all(re.fullmatch(pack.KEY_PATTERN, key) for key in parameters):
            yield f"units.{index}.picks: A parameter's name is not a key."


@dataclass
class ArmyFile:
    """An army as it would be imported. What does not fit the rules here is kept, and flagged."""

    document: Mapping[str, Any]
    edition: Edition
    design: engine.Army
    notices: Sequence[str] = ()

    @classmethod
    def read(cls, data: bytes, user: User | AnonymousUser, game: str = "") -> "ArmyFile":
        if rosters.is_roster(data):
            return cls._of_roster(rosters.read_document(data), user, game)
        return cls.of(_parse(data), user)

    @classmethod
    def _of_roster(cls, roster: Element, user: User | AnonymousUser, game: str) -> "ArmyFile":
        edition = rosters.edition_for_roster(user, roster, game)
        read = game_of(edition.rules).read_roster(roster)
        units = [unit.document() | _total(read.stated.get(unit.id)) for unit in read.army.units]
        document = read.army.document() | _total(read.stated_total)
        stamp = {"ruleset": edition.rules.pack.key, "edition": edition.number}
        return cls(document | stamp | {"units": units}, edition, read.army, read.notices)

    @classmethod
    def of(cls, document: Mapping[str, Any], user: User | AnonymousUser) -> "ArmyFile":
        version = str(document.get("format_version", ""))[:9]
        if version.isdecimal() and int(version) > shapes.ARMY_FORMAT_VERSION:
            raise ValidationError(
                f"This file is from a newer version of Musterbook: its format is {version}, "
                f"and this site reads up to {shapes.ARMY_FORMAT_VERSION}."
            )
        if not document.get("ruleset"):
            raise ValidationError(f"{NOT_AN_ARMY}: it names no ruleset.")
        shape = shapes.ArmySerializer(data=document)
        if not shape.is_valid():
            errors = field_errors(shape.errors)[:ERRORS_SHOWN]
            raise ValidationError([f"{each['field']}: {each['message']}" for each in errors])
        data = shape.validated_data
        edition = _edition_for(user, data)
        ignores_case = game_of(edition.rules).keys_ignore_case
        design = shapes.design_of(edition.rules, _with_plain_keys(data) if ignores_case else data)
        broken = [f"{fault.field}: {fault.message}" for fault in id_errors(design)]
        refusals = [*_unstorable(design), *broken]
        if refusals:
            raise ValidationError(refusals[:ERRORS_SHOWN])
        return cls(document, edition, design)

    @cached_property
    def report(self) -> engine.Report:
        return game_of(self.edition.rules).check(self.design)

    @property
    def has_its_own_rules(self) -> bool:
        return self.document.get("edition_hash") == self.edition.snapshot_id

    @property
    def recorded_total(self) -> Exact | None:
        return _recorded_total(self.document)

    @property
    def units(self) -> list[tuple[str, Exact | None, Exact]]:
        """List each unit with its price in the file, and here."""
        name_of = self.edition.rules.unit_name
        return [
            (name_of(unit), _recorded_total(written), self.report.quotes[unit.id].total)
            for unit, written in zip(self.design.units, self.document.get("units", []), strict=True)
        ]

    @cached_property
    def mismatches(self) -> list[str]:
        return [*self.notices, *game_of(self.edition.rules).mismatches(self.design)]

    @property
    def other_problems(self) -> list[str]:
        errors = (problem for problem in self.report.problems if problem.is_error)
        found = described(self.edition.rules, self.design, errors)
        mismatches = set(self.mismatches)
        return [message for message in found if message not in mismatches]


def _edition_for(user: User | AnonymousUser, data: Mapping[str, Any]) -> Edition:
    """Find the very rules that the file was priced by, or else the latest."""
    key = data["ruleset"].lower()
    known_hash = data.get("edition_hash", "")
    editions = editions_open_to(user, key, known_hash)
    same = editions.filter(snapshot=known_hash) if known_hash else editions
    found = same.filter(number=data.get("edition", 0)).first() or same.first() or editions.first()
    if found is None:
        raise ValidationError(
            f"This army is for the ruleset “{key}”, which this site does not have, or has not "
            "shared with you. Ask its organizer for its link, or for its pack."
        )
    return found
