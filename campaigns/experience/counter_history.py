"""Each force's counters and experience after each of its battles, as it last fought."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from datetime import datetime
from typing import NamedTuple

from django.core.cache import cache

from campaigns.experience.event_log import EventLog
from campaigns.experience.summary import Summary
from campaigns.forces.between_games import is_known
from campaigns.models import Campaign
from rules.engine import XP, Exact, ForceState, Replay, facts


class Counters(NamedTuple):
    """A force after a battle, and after all that it did before its next one."""

    battle_id: int | None
    """None before its first."""
    values: Mapping[str, Exact]
    secrets: Set[str]


class _ForceHistory(NamedTuple):
    revision: int
    history: Sequence[Counters]


class CounterHistory:
    """Replays a force once for each of its revisions."""

    def __init__(self, campaign: Campaign, summary: Summary) -> None:
        key = f"counter-history:{campaign.pk}"
        known: dict[int, _ForceHistory] = cache.get(key, {})
        revisions = {pk: each.revision for pk, each in summary.forces.items()}
        stale = {pk for pk in revisions if pk not in known or known[pk].revision != revisions[pk]}
        if stale:
            histories = _SteppedLog(campaign, stale).histories()
            known |= {pk: _ForceHistory(revisions[pk], histories[pk]) for pk in stale}
            cache.set(key, known, timeout=None)
        self._forces = known
        self._numbers = summary.battle_numbers

    def after(self, force_id: int, battle_number: int) -> Counters:
        """Find how a force stood after one of the campaign's battles, or after 0 of them."""
        history = self._forces[force_id].history
        return history[bisect_right(history, battle_number, lo=1, key=self._number_of) - 1]

    def _number_of(self, counters: Counters) -> int:
        # One that was logged a moment ago has no number yet.
        return self._numbers.get(counters.battle_id or 0, len(self._numbers) + 1)


class _SteppedLog(EventLog):
    def histories(self) -> dict[int, list[Counters]]:
        """Play what rivals know one step at a time, and read each force before it fights again."""
        replay = Replay(self._enlistments(), self.facts, lucky=False)
        found: dict[int, list[Counters]] = defaultdict(list)
        last_battles: dict[int, int] = {}
        for happening in self._known_to_rivals():
            if isinstance(happening, facts.Fight):
                battle = self.by_token[happening.ref]
                for pk in happening.sides.keys() & replay.forces.keys():
                    found[pk].append(self._read_off(replay.forces[pk], last_battles, battle.at))
                    last_battles[pk] = battle.pk
            replay.play(happening)
        for pk, state in replay.forces.items():
            found[pk].append(self._read_off(state, last_battles, None))
        return found

    def _read_off(
        self, state: ForceState, last_battles: Mapping[int, int], at: datetime | None
    ) -> Counters:
        rows = state.rules.counters
        values = state.counters(state.roster, 0)
        values = {key: value for key, value in values.items() if is_known(rows[key], state)}
        for key, value in self._of_formations(state, at):
            values[key] = values.get(key, 0) + value
        secrets = {key for key, row in rows.items() if row.is_secret}
        return Counters(last_battles.get(state.id), values, secrets)

    def _of_formations(self, state: ForceState, at: datetime | None) -> Iterator[tuple[str, Exact]]:
        """List the values of each formation that has fought, and is not disbanded by then."""
        for pk, formation in state.formations.items():
            disbanded_at = self.formations[pk].disbanded_at
            if not formation.battles:
                continue
            if disbanded_at and (at is None or disbanded_at <= at):
                yield XP, 0
                continue
            yield XP, formation.career.xp
            if pk in state.roster and not formation.is_gone:
                yield from state.counters(state.roster, 0, pk).items()
