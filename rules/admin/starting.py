"""The three ways to start a game: as a copy, from nothing, or from a pack."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from config.accounts import rate_limits
from config.accounts.models import User
from config.lib.files import read_upload
from config.web.forms import WholeNumberField, telling_refusals
from rules.admin.scope import admin_page, page_url
from rules.drafts import creating
from rules.engine import MAX_CAP, NAME_LENGTH
from rules.models import Ruleset, Visibility
from rules.packs import read_pack


class NewGameForm(forms.Form):
    title: str
    manual_heading: str
    name = forms.CharField(label="Name of your game", max_length=NAME_LENGTH)
    visibility = forms.ChoiceField(
        label="Who can play it",
        choices=Visibility.choices,
        initial=Visibility.LINK,
        widget=forms.RadioSelect,
        help_text="You can change this later.",
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def create(self) -> Ruleset:
        raise NotImplementedError


class PublishedGameField(forms.ModelChoiceField[Ruleset]):
    def label_from_instance(self, obj: Any) -> str:
        # Not the draft's name, which is not yet for others to see.
        return ", ".join(filter(None, [obj.live.rules.pack.name, obj.byline]))


class CopyForm(NewGameForm):
    title = "Copy a game"
    manual_heading = "copy-a-game-for-house-rules"
    field_order = ["original"]
    original = PublishedGameField(
        Ruleset.objects.none(),
        label="Game to copy",
        empty_label=None,
        help_text="You get its latest edition. Its armies can move to your copy.",
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(user, *args)
        self.fields["original"].queryset = Ruleset.objects.listed_for(user)  # type: ignore[attr-defined]

    def create(self) -> Ruleset:
        data = self.cleaned_data
        return creating.copy_ruleset(
            actor=self.user,
            edition=data["original"].live,
            name=data["name"],
            visibility=data["visibility"],
        )


class BlankForm(NewGameForm):
    title = "Start a game from nothing"
    manual_heading = "make-a-game"
    field_order = ["name", "cap"]
    cap = WholeNumberField(
        label="Usual points cap",
        min_value=1,
        max_value=MAX_CAP,
        help_text="What a new army starts with. Players can change it.",
    )

    def create(self) -> Ruleset:
        data = self.cleaned_data
        source = creating.blank_pack(data["name"], data["cap"])
        return creating.create_ruleset(
            actor=self.user, source=source, visibility=data["visibility"]
        )


class PackForm(NewGameForm):
    title = "Import a game"
    manual_heading = "move-a-game-to-another-site"
    field_order = ["file"]
    file = forms.FileField(label="Pack", help_text="A .yaml file from this or another Musterbook.")
    name = forms.CharField(
        label="Name of your game",
        max_length=NAME_LENGTH,
        required=False,
        help_text="Empty: as in the pack.",
    )

    def create(self) -> Ruleset:
        data = self.cleaned_data
        pack = read_upload(data["file"])
        source = read_pack(pack, as_draft=True)
        return creating.create_ruleset(
            actor=self.user,
            source=source.model_copy(update={"name": data["name"] or source.name}),
            visibility=data["visibility"],
            key="" if data["name"] else source.key,
        )


WAYS = {"copy": CopyForm, "blank": BlankForm, "pack": PackForm}


def new_game(request: HttpRequest, user: User, way: str) -> HttpResponse:
    if way not in WAYS:
        raise Http404
    if not creating.may_create(user):
        raise PermissionDenied("On this site, only its owner can let you make a game.")
    form = WAYS[way](user, *([request.POST, request.FILES] if request.method == "POST" else []))
    if form.is_valid():
        with telling_refusals(request, form):
            rate_limits.spend(request, "uploads")
            ruleset = form.create()
            messages.success(
                request, f"{ruleset} is yours. Players see changes only once you publish."
            )
            return redirect(page_url(ruleset))
    context = {"title": form.title, "form": form, "manual_heading": form.manual_heading}
    return admin_page(request, "new_game", context)
