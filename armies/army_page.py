"""What the army page's templates draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.urls import reverse

from armies.cards import UnitCard, flags, unit_cards
from armies.fields import MAX_COPIES
from armies.models import Unit
from armies.sheets import Sheet
from armies.updates import Update
from rules import engine
from rules.designer.settings import setting_inputs
from rules.engine import editing, pack
from rules.engine.exact import Exact, show_share
from rules.engine.formats import card_allowance
from rules.engine.wording import counted
from rules.live_forms import Input, LiveForm
from rules.templatetags.points import points

REMOVED_UNITS_SHOWN = 10


@dataclass(frozen=True, slots=True)
class Recruit:
    key: str
    name: str
    about: str
    price: Exact


@dataclass(frozen=True, slots=True)
class PlacedProblem:
    problem: engine.Problem
    unit_name: str
    url: str
    button_prefix: str
    """Makes a fix's button act on the problem's unit."""


@dataclass
class ArmyPage:
    sheet: Sheet
    form: LiveForm

    @property
    def format(self) -> pack.Format | None:
        return self.sheet.rules.formats.get(self.sheet.design.format)

    @property
    def layout(self) -> str:
        """Changes exactly when the page needs other inputs than it has."""
        design = self.sheet.design
        return f"{self.sheet.army.edition_id}/{design.format}/{design.faction}"

    def state(self) -> dict[str, Any]:
        """What live.js patches into the page: all that a change of a field can alter."""
        report, texts = self.sheet.report, {"card-allowance": self.card_allowance}
        for key, quote in report.quotes.items():
            errors, warnings = flags(report.problems_of(key))
            texts |= {
                f"price:{key}": points(quote.total),
                f"errors:{key}": errors,
                f"warnings:{key}": warnings,
            }
        texts |= {f"recruit:{recruit.key}": points(recruit.price) for recruit in self.recruits}
        return {"values": self.form.values, "texts": texts}

    @cached_property
    def urls(self) -> dict[str, str]:
        rows = self.sheet.rows if self.sheet.may_edit else {}
        # One reverse() for all: a dozen of them took a twentieth of the page's time.
        prefix = reverse("unit", args=[self.sheet.army.pk, 0]).removesuffix("0/")
        return {key: f"{prefix}{row.pk}/" for key, row in rows.items()}

    @cached_property
    def cards(self) -> list[UnitCard]:
        return unit_cards(self.sheet.rules, self.sheet.design, self.sheet.report, self.urls)

    @cached_property
    def update(self) -> Update | None:
        return Update.on_offer(self.sheet)

    @cached_property
    def removed(self) -> list[Unit]:
        removed = Unit.objects.filter(army=self.sheet.army).exclude(removed_at=None)
        return list(removed.order_by("-removed_at")[:REMOVED_UNITS_SHOWN])

    @cached_property
    def problems(self) -> list[PlacedProblem]:
        placed = []
        for problem in self.sheet.report.problems:
            if unit := self.sheet.design.unit(problem.unit) if problem.unit else None:
                name, prefix = (
                    self.sheet.rules.unit_name(unit),
                    f"unit:{self.sheet.rows[unit.id].pk}:",
                )
                url = f"{self.urls.get(unit.id)}#at-{problem.place}"
                placed.append(PlacedProblem(problem, name, url * self.sheet.may_edit, prefix))
            else:
                placed.append(
                    PlacedProblem(problem, "", f"#at-{problem.place}" * self.sheet.may_edit, "")
                )
        return placed

    @cached_property
    def recruits(self) -> list[Recruit]:
        rules, faction, settings = self.sheet.rules, self.sheet.faction, self.sheet.design.settings
        offered: Sequence[tuple[pack.Row, str, engine.Unit]]
        if faction:
            offered = [
                (e.row, _about_entry(rules, e.row), e.design) for e in faction.entries.values()
            ]
        elif self.format and self.format.uses_factions:
            offered = []
        else:
            offered = [
                (t.row, t.row.description, editing.starting_unit(t))
                for t in rules.unit_types.values()
            ]
        return [
            Recruit(row.key, row.name, about, engine.quote(rules, settings, unit).total)
            for row, about, unit in offered
        ]

    def name(self) -> Input:
        return self.form.input("name", "Army name", "text")

    def cap(self) -> Input:
        return self.form.number("cap", "Points cap", 1, pack.MAX_CAP, 50)

    def notes(self) -> Input:
        return self.form.input("notes", "Notes", "textarea")

    def terms(self) -> list[Input]:
        rules, design = self.sheet.rules, self.sheet.design
        formats = {key: row.name for key, row in rules.formats.items()}
        inputs = [self._select("format", "Format", formats, design.format)]
        if (self.format and self.format.uses_factions) or (
            design.faction and design.faction not in rules.factions
        ):
            factions = {"": "Choose…"} | {
                key: f.row.name + " (example)" * (f.row.standing is pack.Standing.EXAMPLE)
                for key, f in rules.factions.items()
            }
            inputs.append(self._select("faction", "Faction", factions, design.faction))
        return inputs

    def _select(self, name: str, label: str, choices: dict[str, str], value: str) -> Input:
        choices.setdefault(value, f"{value} (no longer in the rules)")
        return self.form.input(name, label, "select", choices=list(choices.items()))

    def settings(self) -> list[tuple[str, Input]]:
        return setting_inputs(self.sheet.rules, self.sheet.faction, self.form)

    @property
    def card_allowance(self) -> str:
        allowed = card_allowance(self.format, self.sheet.design.cap) if self.format else None
        taken = len(self.sheet.design.support)
        return (
            counted(taken, "card") if allowed is None else f"{taken} of {counted(allowed, 'card')}"
        )

    def support(self) -> list[tuple[pack.SupportCard, Input]]:
        if not self.format or not self.format.support_share:
            return []
        cards = {} if self.format.uses_factions else self.sheet.rules.support_cards
        if self.sheet.faction:
            cards = self.sheet.faction.support_cards
        return [
            (card, self.form.number(f"support:{key}", card.name, 0, MAX_COPIES))
            for key, card in cards.items()
        ]

    def missions(self) -> list[tuple[pack.MissionCategory, list[tuple[pack.Mission, Input]]]]:
        wanted = self.format.missions_per_category if self.format else 0
        return [
            (
                category,
                [
                    (mission, self.form.input(f"missions:{key}", mission.name, "radio"))
                    if wanted == 1
                    else (
                        mission,
                        self.form.input(f"mission:{mission.key}", mission.name, "checkbox"),
                    )
                    for mission in category.missions
                ],
            )
            for key, category in self.sheet.rules.mission_categories.items()
            if wanted
        ]


def _about_entry(rules: engine.Edition, entry: pack.Entry) -> str:
    about = rules.unit_types[entry.unit_type].row.name
    if entry.min_share or entry.max_share < 1:
        about += f", {show_share(entry.min_share)} to {show_share(entry.max_share)} of the cap"
    return f"{about}. {entry.description}".strip()
