"""Tag and archive an army. Both are the reader's own, and change nothing for anyone else."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpResponse

from armies.models import TAG_LENGTH, Archived, Tag
from armies.views.army_page import ArmyPage
from config.web.forms import SwitchForm
from config.web.pages import Action, FormMakers

MOST_TAGS = 10
TAGS_OFFERED = 40


class NewTagsForm(forms.Form):
    names = forms.CharField(
        label="New tags", max_length=400, help_text="Put a comma between two tags."
    )

    def clean_names(self) -> set[str]:
        parts = self.cleaned_data["names"].lower().split(",")
        names = {" ".join(part.split()) for part in parts} - {""}
        for name in names:
            if len(name) > TAG_LENGTH:
                raise ValidationError(f"“{name}” is longer than {TAG_LENGTH} characters.")
        return names


class TagForm(forms.Form):
    name = forms.CharField()


class FilingPage(ArmyPage):
    template_name = "armies/filing.html"
    url_name = "army-tags"

    def load(self) -> None:
        super().load()
        self.tags = self.user.tags.filter(army=self.army)

    def form_makers(self) -> FormMakers:
        return {"new_tags": NewTagsForm, "tag": TagForm, "archive": SwitchForm}

    def context(self) -> dict[str, Any]:
        others = self.user.tags.exclude(name__in=self.tags.values("name"))
        return {
            "army": self.army,
            "tags": self.tags,
            "other_tags": others.values_list("name", flat=True).distinct()[:TAGS_OFFERED],
            "is_archived": self.user.archived.filter(army=self.army).exists(),
        }


class AddTags(Action, FilingPage):
    form_name = "new_tags"

    @transaction.atomic
    def save(self, form: NewTagsForm) -> HttpResponse:
        self.user.lock()
        tags = [Tag(user=self.user, army=self.army, name=n) for n in form.cleaned_data["names"]]
        Tag.objects.bulk_create(tags, ignore_conflicts=True)
        if self.tags.count() > MOST_TAGS:
            raise ValidationError({"names": f"An army can have {MOST_TAGS} tags."})
        return self.done()


class RemoveTag(Action, FilingPage):
    form_name = "tag"

    def save(self, form: TagForm) -> HttpResponse:
        self.tags.filter(name=form.cleaned_data["name"]).delete()
        return self.done()


class SwitchArchived(Action, FilingPage):
    form_name = "archive"

    def save(self, form: SwitchForm) -> HttpResponse:
        if form.cleaned_data["on"]:
            Archived.objects.get_or_create(user=self.user, army=self.army)
            return self.done(f"{self.army} is archived.", to="armies")
        self.user.archived.filter(army=self.army).delete()
        return self.done(f"{self.army} is back among your armies.")
