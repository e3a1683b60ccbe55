"""The forms that start an event and fill it with players."""

import re
from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError

from armies.forms import CapField
from campaigns.models import Campaign, Force
from campaigns.seasons.forms import PlanForm, ScorePartsField
from campaigns.writes.forces import MAX_FORCES
from config.accounts.models import User
from config.lib.text import normalized
from config.web.forms import IdField, SwitchForm
from rules.engine import pack
from rules.models import Ruleset

GAMES_OFFERED = 30
"""Any other is offered to someone who comes from its own tile."""
_LIST_MARKER = re.compile(r"\A(?:[0-9]{1,3}(?:[.)](?![0-9])|\t)|[-*•–]\s)\s*")
_HEADING = re.compile(r"(?:names?|players?):?", re.IGNORECASE)


def _name_in(line: str) -> str:
    text = _LIST_MARKER.sub("", line.strip()).strip(",; \t")
    name = " ".join(text.split())
    if "\t" in text:
        raise ValidationError(f"“{name[:30]}” is in several columns. Paste only the names.")
    if "," in text or ";" in text:
        raise ValidationError(
            f"“{name[:30]}” could be one player or more. Put one to a line, without commas."
        )
    if len(name) > pack.NAME_LENGTH:
        raise ValidationError(f"“{name[:30]}…” has over {pack.NAME_LENGTH} characters.")
    return name


class PlayersField(forms.CharField):
    """Names as people paste them: from a chat, a numbered list or a spreadsheet."""

    widget = forms.Textarea(attrs={"rows": 6, "autocomplete": "off", "spellcheck": "false"})

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(help_text="One to a line, or all on one line with commas.", **kwargs)

    def clean(self, value: str | None) -> list[str]:
        lines = normalized(super().clean(value)).splitlines()
        if len(lines) == 1:
            lines = lines[0].split(";" if ";" in lines[0] else ",")
        elif lines and _HEADING.fullmatch(lines[0].strip()):
            lines = lines[1:]
        names = list(filter(None, map(_name_in, lines)))
        if len(names) > MAX_FORCES:
            raise ValidationError(f"That is {len(names)} names. The most is {MAX_FORCES}.")
        if self.required and not names:
            raise ValidationError("Give at least one name.")
        return names


class NewEventForm(PlanForm):
    name = forms.CharField(label="Event name", max_length=pack.NAME_LENGTH)
    players = PlayersField(label="Players (more can join later)", required=False)
    cap = CapField(label="Points cap (optional)", required=False)
    score_parts = ScorePartsField()

    def __init__(self, user: User | AnonymousUser, data: Any, wanted_key: str) -> None:
        super().__init__(data)
        games = Ruleset.objects.listed_for(user)
        wanted = games.filter(key=wanted_key)
        self.terms: dict[str, tuple[Ruleset, str]] = {}
        choices = [("", "Any game: lists are not checked")]
        for game in dict.fromkeys([*wanted, *games[:GAMES_OFFERED]]):
            formats = game.live.rules.formats.values() if game.live else ()
            for row in formats:
                value = f"{game.key}:{row.key}"
                self.terms[value] = game, row.key
                name = f"{game}, {row.name}" if len(formats) > 1 else game.name
                choices.append((value, f"{name} {game.byline}".strip()))
                if game.key == wanted_key:
                    self.initial.setdefault("game", value)
        self.fields["game"] = forms.ChoiceField(choices=choices, required=False)

    def clean_game(self) -> tuple[Ruleset | None, str]:
        """Return the game and the key of its format."""
        return self.terms.get(self.cleaned_data["game"], (None, ""))


class AddPlayersForm(forms.Form):
    names = PlayersField(label="Add players")


class JoinForm(forms.Form):
    """Asks for a name, unless a host has already entered it."""

    name = forms.CharField(label="Your name", max_length=pack.NAME_LENGTH, required=False)
    force = forms.ModelChoiceField(
        Force.objects.none(),
        label="Or find yourself on the host's list",
        required=False,
        empty_label="—",
    )

    def __init__(self, campaign: Campaign, data: Any, initial: dict[str, str]) -> None:
        super().__init__(data, initial=initial)
        # One with a list is claimed only by its own link, since the list is secret.
        self.unclaimed = campaign.forces.serving().filter(player=None, army=None, formations=None)
        self.fields["force"].queryset = self.unclaimed.order_by("name")  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.errors or self.cleaned_data["force"]:
            return
        name = self.cleaned_data["name"]
        if not name:
            raise ValidationError({"name": "Give your name."})
        if name.casefold() in (force.name.casefold() for force in self.unclaimed):
            message = f"“{name}” is on the host's list. Choose it there, or else add an initial."
            raise ValidationError({"name": message})


class ForceForm(forms.Form):
    force = IdField()


class UnlockForm(ForceForm, SwitchForm):
    pass
