"""The army's own fields, in closed sections that show their state."""

from dataclasses import dataclass

from armies.access.army_view import ArmyView
from config.web.fragments import CommonFragment, Fragment
from config.web.live_forms import Input, LiveForm
from rules.engine import card_allowance, counted, pack, settings_in_force
from rules.games.fields import MAX_COPIES
from rules.numbers import number_input
from rules.templatetags.points import points
from rules.unit_editor.options import Tick
from rules.unit_editor.settings import setting_inputs

ID = "sections"


@dataclass
class Sections:
    view: ArmyView
    form: LiveForm

    def part(self) -> Fragment:
        army = self.view.army
        name = self.form.input("name", "Army name", "text")
        cap: Input | int = army.cap
        if not army.held_by:
            cap = number_input(self.form, "cap", "Points cap", 1, pack.MAX_CAP, 50)
        children = [
            Fragment(
                "name-and-cap",
                "workspace/name_and_cap.html",
                name=name,
                cap=cap,
                held_by=army.held_by,
                has_cap=self.view.has_cap,
            ),
            self._terms(),
            *self.view.game.sections(self.view.design, self.view.report, self.form),
            *self._support(),
            *self._missions(),
            Fragment(
                "army-notes",
                "workspace/notes.html",
                input=self.form.input("notes", "Notes", "textarea"),
            ),
        ]
        return Fragment(
            ID, "workspace/sections.html", children, army_id=army.pk, held_by=army.held_by
        )

    def _terms(self) -> Fragment:
        rules = self.view.rules
        design = self.view.design
        formats = {key: row.name for key, row in rules.formats.items()}
        inputs = []
        if not self.view.army.held_by:
            inputs.append(("format", self._select("format", "Format", formats, design.format)))
        faction_is_gone = design.faction and design.faction not in rules.factions
        if (self.view.format and self.view.format.uses_factions) or faction_is_gone:
            factions = {"": "Choose…"} | {key: _named(f.row) for key, f in rules.factions.items()}
            inputs.append(("faction", self._select("faction", "Faction", factions, design.faction)))
        inputs += setting_inputs(rules, self.view.faction, self.form)

        state = [formats.get(design.format, design.format)]
        if self.view.faction:
            state.append(self.view.faction.row.name)
        state += [option.title for option, _ in settings_in_force(rules, design.settings)]
        summary = Fragment(
            "settings-state",
            "unit_editor/summary.html",
            name="Format and settings",
            picks=" · ".join(state),
        )
        fields = [
            CommonFragment(f"field-{each.name}", "workspace/setting.html", place=place, input=each)
            for place, each in inputs
        ]
        is_open = bool(self.form.refused)
        return Fragment(
            "army-settings", "workspace/terms.html", [summary, *fields], is_open=is_open
        )

    def _select(self, name: str, label: str, choices: dict[str, str], value: str) -> Input:
        gone = {} if value in choices else {value: f"{value} (no longer in the rules)"}
        return self.form.input(name, label, "select", choices=tuple((choices | gone).items()))

    def _support(self) -> list[Fragment]:
        army_format = self.view.format
        if army_format is None or not army_format.support_share:
            return []
        rules = self.view.rules
        design = self.view.design
        cards = {} if army_format.uses_factions else rules.support_cards
        if self.view.faction:
            cards = self.view.faction.support_cards
        if not cards:
            return []
        rows = [
            CommonFragment(
                f"support-card-{key}",
                "unit_editor/option.html",
                name=card.name,
                tags=_tags(card),
                description=card.description,
                price=f"{points(card.price)} each",
                held=key in design.support,
                input=number_input(self.form, f"support:{key}", card.name, 0, MAX_COPIES),
            )
            for key, card in cards.items()
        ]
        taken = [rules.support_cards[key] for key in design.support if key in rules.support_cards]
        allowed = card_allowance(army_format, design.cap)
        summary = Fragment(
            "support-state",
            "unit_editor/summary.html",
            name="Support cards",
            picks=", ".join(card.name for card in taken),
            cost=sum(card.price for card in taken),
            usage="" if allowed is None else f"{len(taken)} of {counted(allowed, 'card')}",
        )
        is_open = bool(self.form.refused)
        return [
            Fragment("army-support", "workspace/support.html", [summary, *rows], is_open=is_open)
        ]

    def _missions(self) -> list[Fragment]:
        rules = self.view.rules
        wanted = self.view.format.missions_per_category if self.view.format else 0
        if not wanted or not rules.mission_categories:
            return []
        taken = [m.name for m in rules.missions.values() if m.key in self.view.design.missions]
        summary = Fragment(
            "missions-state",
            "unit_editor/summary.html",
            name="Missions",
            picks=", ".join(taken),
            usage=f"{len(taken)} of {wanted * len(rules.mission_categories)}",
        )
        categories = [
            Fragment(
                f"missions-of-{key}",
                "workspace/mission_category.html",
                [self._mission(category, mission, wanted) for mission in category.missions],
                name=category.name,
            )
            for key, category in rules.mission_categories.items()
        ]
        return [Fragment("army-missions", "workspace/missions.html", [summary, *categories])]

    def _mission(
        self, category: pack.MissionCategory, mission: pack.Mission, wanted: int
    ) -> Fragment:
        taken = [each for each in category.missions if each.key in self.view.design.missions]
        # Radio buttons would hide a second card, which another format may have left.
        if wanted == 1 and len(taken) <= 1:
            group = self.form.input(f"missions:{category.key}", category.name, "radio")
            tick = Tick("radio", group.name, mission.key, group.value == mission.key)
        else:
            box = self.form.input(f"mission:{mission.key}", mission.name, "checkbox")
            tick = Tick("checkbox", box.name, "1", bool(box.value))
        return CommonFragment(
            f"mission-{mission.key}",
            "unit_editor/option.html",
            name=mission.name,
            tags=_tags(mission),
            description=mission.description,
            tick=tick,
        )


def _tags(row: pack.Row) -> tuple[str, ...]:
    return ("example",) if row.standing is pack.Provenance.EXAMPLE else ()


def _named(row: pack.Row) -> str:
    return f"{row.name} (example)" if row.standing is pack.Provenance.EXAMPLE else row.name
