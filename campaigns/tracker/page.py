"""A tracker's page, as fragments. They hold the controls, and static/tracker.js fills them in."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from django.db.models import QuerySet
from django.template.loader import render_to_string

from campaigns.battles.wording import FOUGHT, in_words
from campaigns.forces.trait_effects import listed_with
from campaigns.models import Pairing, Tap, TrackerSide
from campaigns.tracker.board import DRAW, Board, Field, scores_by_part, total_scores
from campaigns.tracker.reporting import TableReport, pairing_of
from campaigns.tracker.summing_up import winner_of
from config.accounts.models import User
from config.web.fragments import CommonFragment, CostlyFragment, Fragment, Kept, fragment_if
from rules import engine
from rules.engine import pack, show
from rules.games import game_of

RECENT_TAPS = 12


def around_of(campaign_revision: int | None, match_revision: int | None) -> str:
    """Name the state of what is around a table. A page asks again when that has moved."""
    return f"{campaign_revision}.{match_revision}"


@dataclass
class TrackerPage:
    user: User
    board: Board
    in_view: Collection[str] = ()

    @cached_property
    def pairing(self) -> Pairing | None:
        return pairing_of(self.board.tracker)

    @cached_property
    def table(self) -> TableReport | None:
        return TableReport(self.user, self.board, self.pairing) if self.pairing else None

    def parts(self, *, with_round: bool) -> dict[str, Fragment | Kept]:
        first, second = self.board.sides
        return {
            "state": self._state(),
            "round": fragment_if(with_round, "round", self._round),
            "score": self._score(),
            "first": self._list(first),
            "second": self._list(second),
            "log": self._log(),
            "earlier": fragment_if("earlier" in self.in_view, "earlier", self._earlier),
            "report": fragment_if("report" in self.in_view, "report", self._report),
        }

    def _state(self) -> Fragment:
        tracker = self.board.tracker
        values = json.dumps(tracker.values, sort_keys=True)
        return Fragment("state", "tracker/state.html", revision=tracker.revision, values=values)

    def _round(self) -> Fragment:
        draw = partial(Fragment, "round", "tracker/round.html")
        if self.table is None:
            return draw(around=around_of(None, None))
        pairing = self.table.pairing
        round = pairing.round
        match = pairing.match
        counted = ""
        if self.table.counts:
            counted = json.dumps([show(side.exact_score or 0) for side in self.table.sides])
        return draw(
            around=around_of(round.campaign.revision, match.revision if match else None),
            place=f"{round}, table {pairing.table}",
            mission=round.mission,
            clock=round.clock,
            counted=counted,
            is_reported=self.table.battle is not None,
        )

    def _score(self) -> Fragment:
        board = self.board
        parts = board.tracker.parts

        def columns() -> dict[str, Any]:
            scores = [[board.score(side, "TURN", part) for part in parts] for side in board.sides]
            counters = map(board.counters, board.sides)
            return {"columns": list(zip(board.sides, scores, counters, strict=True))}

        lists = [side.revision for side in board.sides]
        shown = repr((parts, board.tracker.counters, lists))
        return CostlyFragment("score", "tracker/score.html", shown, columns)

    def _list(self, side: TrackerSide) -> Fragment:
        load = partial(self._units_and_rules, side)
        return CostlyFragment(f"list-{side.number}", "tracker/list.html", side.revision, load)

    def _units_and_rules(self, side: TrackerSide) -> dict[str, Any]:
        listed = {}
        reference = {}
        if side.design and side.edition:
            game = game_of(side.edition.rules)
            design = engine.Army.from_document(side.design)
            printout = game.printout(design, game.check(design))
            listed = {each.unit.id: each for each in printout.units}
            reference = {title: rules for title, rules in printout.reference.items() if rules}
        groups = []
        for fields in self.board.groups[side.number]:
            effects = list(map(pack.TraitEffect.model_validate, fields.group["effects"]))
            cards = [listed.get(each.unit["key"]) for each in fields.units]
            cards = [each and listed_with(each, effects) for each in cards]
            groups.append((fields, list(zip(fields.units, cards, strict=True))))
        return {"side": side, "groups": groups, "reference": list(reference.items())}

    def _taps(self) -> QuerySet[Tap]:
        return self.board.tracker.taps.select_related("actor").order_by("-number")

    def _log(self) -> Fragment:
        lines = self._lines(self._taps()[:RECENT_TAPS])
        return Fragment("log", "tracker/log.html", lines)

    def _earlier(self) -> Fragment:
        is_loaded = "earlier" in self.in_view
        lines = self._lines(self._taps())[RECENT_TAPS:] if is_loaded else []
        return Fragment("earlier", "tracker/earlier.html", lines, is_loaded=is_loaded)

    def _lines(self, latest_first: Iterable[Tap]) -> list[Fragment]:
        lines: list[Fragment] = []
        undone = set()
        for tap in latest_first:
            is_undone = tap.number in undone or tap.repeats in undone
            if tap.undoes and not is_undone:
                undone.add(tap.undoes)
            lines.append(self._line(tap, is_undone=is_undone))
        return lines

    def _line(self, tap: Tap, *, is_undone: bool) -> Fragment:
        field = self.board.field(tap.field)
        if field is None:
            words = f"Something that is no longer on the table: {tap.before} → {tap.after}"
        elif field.choices:
            words = f"{field.label}: {field.in_words(min(tap.after, field.high))}"
        else:
            words = f"{field.label}, {tap.before}\u00a0→\u00a0{tap.after}"
        return CommonFragment(
            f"tap-{tap.number}",
            "tracker/tap.html",
            write_id=tap.write_id,
            who=str(tap.actor),
            who_id=tap.actor_id,
            words=words,
            is_undo=tap.undoes is not None,
            is_undone=is_undone,
            counts=tap.counts,
            can_be_undone=bool(field) and not is_undone and (tap.counts or bool(tap.repeats)),
            name=field.name if field else "",
            label=field.label if field else "",
            is_choice=bool(field and field.choices),
            before=tap.before,
            by=tap.before - tap.after,
        )

    def _report(self) -> Fragment:
        board = self.board
        scored = scores_by_part(board.tracker.values)
        winner = winner_of(board)
        rows = [(part, [scored[n].get(part, 0) for n in scored]) for part in board.tracker.parts]
        context = {
            "board": board,
            "table": self.table,
            "rows": rows if len(rows) > 1 else [],
            "totals": total_scores(board.tracker.values),
            "winner": None if winner == DRAW else board.sides[winner - 1],
            "reported_awards": self._reported_awards(),
            "ticked": [(side, self._ticked(side)) for side in board.sides],
        }
        text = render_to_string("tracker/report_text.html", context)
        return Fragment("report", "tracker/report.html", text=text)

    def _reported_awards(self) -> list[tuple[str, str]]:
        """List the awards of a report from elsewhere. Only a formation on the table is named."""
        battle = self.table.battle if self.table and self.table.told_elsewhere else None
        if battle is None:
            return []
        groups = (fields.group for side in self.board.groups.values() for fields in side)
        names = {group["formation"]: group["name"] for group in groups}
        rows = []
        for (_, subject), words in in_words(battle).items():
            if isinstance(subject, int) and words != FOUGHT:
                rows.append((names.get(subject, "A formation that is not on the table"), words))
        return rows

    def _ticked(self, side: TrackerSide) -> list[tuple[str, list[Field]]]:
        """List the groups that have awards. One that was unticked by hand stays in sight."""
        board = self.board
        groups = []
        for fields in board.groups[side.number]:
            ticks = [f for f in fields.ticks if board.value(f) or f.name in board.tracker.values]
            if ticks:
                groups.append((fields.group["name"], ticks))
        return groups
