"""Read a published game's files, and make them a draft's data, all or nothing."""

import hashlib
import json
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import PurePath
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction

from config.accounts.models import User
from config.lib.tables.words import POINTS
from rules.catalogues import elements
from rules.catalogues.elements import DataError
from rules.datafiles.outlines import Outliner
from rules.datafiles.sources import GameFiles
from rules.drafts import documents
from rules.drafts.draft import Draft
from rules.drafts.history import save_document
from rules.engine import counted, either, pack
from rules.models import DataContent, DataFile, Ruleset
from rules.models.keys import key_from, unused_key

READER_VERSION = b"1"
"""Part of each content's hash. Raise it when a file would now be stored otherwise."""
USUAL_CAP = 2000
NAMED_AT_MOST = 5


class ImportQuestion(ValidationError):
    """The data leaves something for its importer to choose."""

    def __init__(self, about: str, choices: Mapping[str, str]) -> None:
        super().__init__(f"Say which {about} is meant: {either(list(choices.values()))}.")
        self.about = about
        self.choices = choices


class Cost(NamedTuple):
    id: str
    name: str
    is_hidden: bool
    limit: str


def read_files(source: GameFiles, progress: Callable[[int, int], None]) -> list[DataContent]:
    """Parse the files that are not stored yet. Those are not saved here."""
    found = []
    for done, name in enumerate(source.readers):
        progress(done, len(source.readers))
        data = source.read(name)
        content_hash = hashlib.sha256(READER_VERSION + data).hexdigest()
        stored = DataContent.objects.only("outline").filter(pk=content_hash).first()
        try:
            content = stored or _parsed(content_hash, data)
        except DataError as error:
            raise ValidationError(f"{PurePath(name).name}: {error}") from None
        if content:
            found.append(content)
    return found


def _parsed(content_hash: str, data: bytes) -> DataContent | None:
    if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"["):
        return None  # some other JSON
    kind, root = elements.read(data)
    if kind not in ("gameSystem", "catalogue"):
        return None
    outliner = Outliner(root)
    return DataContent(
        content_hash=content_hash,
        content=json.dumps(root, separators=(",", ":")),
        outline=outliner.outline() | {"is_system": kind == "gameSystem"},
        entries=json.dumps(outliner.entries, separators=(",", ":")),
    )


def _named(wanted: str, choices: Mapping[str, str]) -> str | None:
    """Find a choice by its id, its name, or a part of its name that only one has."""
    wanted = wanted.strip().casefold()
    exact = [key for key, name in choices.items() if wanted in (key.casefold(), name.casefold())]
    partly = [key for key, name in choices.items() if wanted in name.casefold()]
    found = exact or partly
    return found[0] if wanted and len(found) == 1 else None


@dataclass
class GameData:
    """One system and its catalogues."""

    system: DataContent
    catalogues: list[DataContent]
    notices: list[str]
    points: Cost | None = None

    @classmethod
    def among(cls, contents: Sequence[DataContent], wanted: str) -> "GameData":
        by_id = {(each.outline["is_system"], each.outline["id"]): each for each in contents}
        systems = {key: each for (is_system, key), each in by_id.items() if is_system}
        names = {key: each.outline["name"] for key, each in systems.items()}
        if not systems:
            raise ValidationError("There is no game system in it: no .gst, .gstz or system .json.")
        chosen = _named(wanted, names) if wanted or len(systems) > 1 else next(iter(systems))
        if chosen is None:
            raise ImportQuestion("system", names)
        others = [each for (is_system, _), each in by_id.items() if not is_system]
        own = [each for each in others if each.outline["system"] == chosen]
        if all(each.outline["is_library"] for each in own):
            raise ValidationError(f"It has no faction's catalogue for {names[chosen]}.")
        strays = [each.outline["name"] for each in others if each.outline["system"] not in systems]
        doubles = [e.outline["name"] for e in contents if e not in by_id.values()]
        notices = [f"Left out, for want of its system file: {name}." for name in strays]
        notices += [f"Left out, since a later file has the same id: {name}." for name in doubles]
        return cls(systems[chosen], sorted(own, key=lambda each: each.outline["name"]), notices)

    @property
    def name(self) -> str:
        return str(self.system.outline["name"])[: pack.NAME_LENGTH] or "Published game"

    @cached_property
    def costs(self) -> dict[str, Cost]:
        files = [self.system, *self.catalogues]
        return {cost[0]: Cost(*cost) for each in files for cost in each.outline["costs"]}

    @property
    def likeliest_points(self) -> Cost | None:
        costs = list(self.costs.values())
        named = [cost for cost in costs if re.fullmatch(POINTS, cost.name.casefold())]
        named.sort(key=lambda cost: not cost.name.casefold().startswith("p"))
        return next(iter(named or costs), None)

    def choose_points(self, wanted: str, *, asks: bool) -> None:
        """Settle which cost counts toward the cap. With ``asks``, guess only if there is one."""
        likeliest = self.likeliest_points
        costs = sorted(self.costs.values(), key=lambda cost: cost != likeliest)
        names = {cost.id: cost.name for cost in costs}
        chosen = _named(wanted, names)
        shown = [cost for cost in costs if not cost.is_hidden]
        if chosen is None and names and (wanted or (asks and len(shown) > 1)):
            raise ImportQuestion("cost", names)
        self.points = self.costs[chosen] if chosen else likeliest

    def report(self) -> list[str]:
        """Say what counts toward the cap, and all that will be skipped or not fully checked."""
        files = {each.outline["id"]: each.outline for each in (self.system, *self.catalogues)}
        unknown: Counter[str] = Counter()
        if self.points:
            found = [f"The points are the cost “{self.points.name}”."]
        else:
            found = ["It has no costs, so its armies have no cap."]
        for outline in files.values():
            unknown.update(outline["unknown"])
            found += _dangling(outline, files, self.system.outline)
        for words, count in unknown.items():
            found.append(
                f"It uses {words} {counted(count, 'time')}, which this site does not know. "
                "Units that take such an entry say that they are not fully checked."
            )
        return [*found, *self.notices]

    def rows(self, earlier: Sequence[documents.Document]) -> list[documents.Document]:
        """Write its files as a pack's rows. A file keeps its key, and is no longer retired."""
        known = {row["data_id"]: row for row in earlier}
        keys = {row["key"] for row in earlier}
        rows = []
        for content in (self.system, *self.catalogues):
            outline = content.outline
            name = outline["name"][: pack.NAME_LENGTH] or "Unnamed"
            new_key = unused_key(key_from(name) or "file", keys)
            row = dict(known.get(outline["id"], {"key": new_key}))
            keys.add(row["key"])
            role = "library" if outline["is_library"] else "faction"
            row.pop("retired", None)
            row |= {
                "name": name,
                "role": "system" if content is self.system else role,
                "data_id": outline["id"][: pack.SENTENCE_LENGTH],
                "content_hash": content.pk,
            }
            rows.append(row)
        rows[0]["points"] = self.points.id if self.points else ""
        return rows

    def starting_format(self) -> documents.Document:
        limit = math.ceil(Fraction(self.points.limit)) if self.points else 0
        cap = min(limit, pack.MAX_CAP) if limit > 0 else USUAL_CAP
        return {
            "key": "standard",
            "name": "Standard",
            "default_cap": cap,
            "uses_factions": True,
            "skips_bid": True,
        }


def _dangling(outline: Any, files: Mapping[str, Any], system: Any) -> Iterator[str]:
    seen = [outline]
    for each in seen:  # which grows as it is read
        seen += [files[key] for key in each["links"] if key in files and files[key] not in seen]
    lost = dict(outline["targets"])
    for each in (*seen, system):
        for key in lost.keys() & each["ids"] if lost else ():
            del lost[key]
    for key, name in outline["links"].items():
        if key not in files:
            yield f"{outline['name']} links to a file that is missing, and skips it: {name or key}."
    if lost:
        names = ", ".join(name or key for key, name in list(lost.items())[:NAMED_AT_MOST])
        more = "…" if len(lost) > NAMED_AT_MOST else "."
        links = counted(len(lost), "link")
        yield f"{outline['name']} skips {links} to what the files do not have: {names}{more}"


def system_of(ruleset: Ruleset | None) -> DataFile | None:
    return ruleset.data_files.filter(role="system", retired=False).first() if ruleset else None


def choose(
    contents: Sequence[DataContent],
    ruleset: Ruleset | None,
    system: str,
    points: str,
    *,
    asks: bool,
) -> GameData:
    """Pick a system and its points. An update keeps to those that the game has."""
    current = system_of(ruleset)
    if ruleset and current is None:
        raise ValidationError(f"{ruleset} is not a published game. Choose another key.")
    if current and all(each.outline["id"] != current.data_id for each in contents):
        raise ValidationError(f"These files are of another game than {current.name}.")
    data = GameData.among(contents, system or (current.data_id if current else ""))
    if current and data.system.outline["id"] != current.data_id:
        raise ValidationError(f"That system is another game than {current.name}.")
    kept = current.points if current and current.points in data.costs else ""
    data.choose_points(points or kept, asks=asks)
    return data


@transaction.atomic
def load(actor: User | None, ruleset: Ruleset, data: GameData) -> bool:
    """Make the data a draft's own, and tell whether that changed it. Its other rows stay."""
    ruleset.lock_draft()
    new = [each for each in (data.system, *data.catalogues) if each._state.adding]
    DataContent.objects.bulk_create(new, batch_size=5, ignore_conflicts=True)
    draft = Draft.of(ruleset)
    document = dict(draft.document)
    document["data_files"] = data.rows(document.get("data_files", ()))
    document.setdefault("formats", [data.starting_format()])
    if "data_files" not in draft.document:
        documents.load_document(ruleset, document)
        return True
    return save_document(actor, draft, document, "Updated the game's data") is not None
