"""What a correction does to forces' counters and traits, in words."""

from collections.abc import Iterator

from campaigns.experience.event_log import EventLog
from campaigns.forces.rosters import Roster
from campaigns.permissions import CampaignAccess
from rules.engine import show


def differences_between(access: CampaignAccess, before: EventLog, after: EventLog) -> Iterator[str]:
    for force in access.campaign.forces.filter(pk__in=after.force_ids).select_related("army"):
        old = Roster(access, force, before).between_games
        new = Roster(access, force, after).between_games
        was = {each.counter.key: each.value for each in old.own_counters}
        changes = [
            f"{each.counter.name} {show(was[each.counter.key])} → {show(each.value)}"
            for each in new.own_counters
            if was.get(each.counter.key, each.value) != each.value
        ]
        names: dict[int | None, str] = {None: "it holds"}
        names |= {pk: each.name for pk, each in old.state.formations.items() if pk in new.now}
        for pk, name in names.items():
            had = ", ".join(map(str, old.traits(pk))) or "nothing"
            has = ", ".join(map(str, new.traits(pk))) or "nothing"
            if had != has:
                changes.append(f"{name} {had} → {has}")
        if changes:
            yield f"{force}: {'; '.join(changes)}."
        yield from (f"{force}: {text}" for text in new.warnings if text not in old.warnings)
