"""What an organizer is told of a published game's data: what has moved, and what has gone."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from rules import engine
from rules.engine import Difference, DraftError, Pack, live, pack
from rules.models import DataContent

DIFFERENCES_IN_A_FILE = 300


def entries_of(content_hash: str) -> dict[str, Any]:
    text = DataContent.objects.filter(pk=content_hash).values_list("entries", flat=True).first()
    return dict(json.loads(text or "{}"))


def points_of(source: Pack) -> str:
    return next((file.points for file in source.data_files if file.points), "")


def price_in_words(entry: Mapping[str, Any], points: str) -> str:
    """Word a written price, with what modifiers can make of it."""
    price = entry.get("costs", {}).get(points, "0")
    others = [words for cost, words in entry.get("repricings", ()) if cost == points]
    return f"{price} (or {', '.join(others)})" if others else str(price)


def path_of(entry: Mapping[str, Any]) -> str:
    return " › ".join(filter(None, [entry.get("within"), entry.get("name", "Unnamed")]))


def all_differences(old: Pack, new: Pack) -> list[Difference]:
    """Compare two packs' rows, and their data."""
    before = {file.key: file for file in live(old.data_files)}
    after = {file.key: file for file in live(new.data_files)}
    found = engine.differences(old, new)
    for key, file in (before | after).items():
        if key not in before or key not in after:
            found.append(Difference(file.name, "added" if key in after else "removed"))
        elif before[key].content_hash != file.content_hash:
            rules = (rule for rule in live(new.house_rules) if rule.file == key)
            fixed = frozenset(r.entry for r in rules if r.change is pack.HouseChange.PRICE)
            hashes = before[key].content_hash, file.content_hash
            found += _of_file(file.name, *hashes, points_of(new), fixed)
    if before and points_of(old) != points_of(new):
        found.append(Difference("The game", "counts another cost as its points"))
    return found


@lru_cache(maxsize=512)
def _of_file(
    name: str, old_hash: str, new_hash: str, points: str, house_priced: frozenset[str]
) -> tuple[Difference, ...]:
    old = entries_of(old_hash)
    new = entries_of(new_hash)
    found = []
    for key, entry in (old | new).items():
        row = f"{name} › {path_of(entry)}"
        price = price_in_words(entry, points)
        if key in old and key in new:
            earlier = price_in_words(old[key], points)
            if earlier != price:
                note = ", which a house rule replaces" if key in house_priced else ""
                found.append(Difference(row, "price", earlier, price + note))
            elif old[key].get("pricing") != entry.get("pricing"):
                found.append(Difference(row, "price", price, "the same, in other cases"))
            for limit, words in entry.get("limits", {}).items():
                if old[key].get("limits", {}).get(limit, words) != words:
                    found.append(Difference(row, "limit", old[key]["limits"][limit], words))
        elif price != "0" or "within" not in entry:
            found.append(Difference(row, "added" if key in new else "removed"))
    found.sort(key=lambda each: each.what != "price")
    if len(found) > DIFFERENCES_IN_A_FILE:
        more = len(found) - DIFFERENCES_IN_A_FILE
        found[DIFFERENCES_IN_A_FILE:] = [Difference(name, f"has {more:,} more such changes")]
    return tuple(found) or (Difference(name, "changed, but not in a written price or limit"),)


def missing_files(source: Pack) -> list[DraftError]:
    """Find the files that a pack names and this site lacks, as when the pack came from another."""
    files = live(source.data_files)
    contents = DataContent.objects.filter(pk__in=[file.content_hash for file in files])
    stored = set(contents.values_list("pk", flat=True))
    lacking = [file for file in files if file.content_hash not in stored]
    message = f"This site lacks {len(lacking)} of its data files. Press “Check for updates”."
    return [DraftError(message)] if lacking else []


def idle_house_rules(source: Pack) -> Iterator[DraftError]:
    hashes = {file.key: file.content_hash for file in live(source.data_files)}
    entries_in = cache(entries_of)
    for rule in live(source.house_rules):
        entry = entries_in(hashes.get(rule.file, "")).get(rule.entry)
        if entry is None:
            yield DraftError.at("house_rules", [rule], "Its entry has gone from the data.")
        elif rule.change is pack.HouseChange.LIMIT and rule.limit not in entry.get("limits", {}):
            yield DraftError.at("house_rules", [rule], "Its limit has gone from the data.")


class Found(NamedTuple):
    file: pack.DataFile
    id: str
    entry: Mapping[str, Any]
    path: str
    price: str


def search(source: Pack, words: Sequence[str]) -> Iterator[Found]:
    """Find entries by their own name, their unit's and their faction's."""
    points = points_of(source)
    wanted = [word.casefold() for word in words]
    for file in live(source.data_files) if wanted else ():
        for key, entry in entries_of(file.content_hash).items():
            name = entry.get("name", "").casefold()
            text = f"{file.name} {path_of(entry)}".casefold()
            says_more = not entry.get("is_link") or "costs" in entry or "limits" in entry
            if says_more and any(w in name for w in wanted) and all(w in text for w in wanted):
                yield Found(file, key, entry, path_of(entry), price_in_words(entry, points))
