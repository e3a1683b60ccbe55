"""An organizer at the workbench's pages, without JavaScript."""

import io

import openpyxl
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rules.admin.scope import change_url
from rules.drafts.draft import Draft
from rules.models import Ruleset
from tests.html_forms import pressing, submit


class Workbench:
    def __init__(self, client, ruleset):
        self.client, self.ruleset = client, ruleset

    @classmethod
    def of_a_new_game(cls, client, name):
        url = reverse("admin:new-game", args=["blank"])
        assert submit(client, url, {"name": name, "cap": "3000"}).status_code == 302
        return cls(client, Ruleset.objects.get(name=name))

    @property
    def draft(self):
        return Draft.of(Ruleset.objects.get(pk=self.ruleset.pk))

    def add(self, model, parent=None, query="", **fields):
        url = f"{reverse(f'admin:rules_{model}_add')}?parent={(parent or self.ruleset).pk}{query}"
        return saved(submit(self.client, url, fields))

    def change(self, row, **fields):
        return saved(submit(self.client, change_url(row), fields))

    def add_faction(self, name):
        self.add("faction", name=name)
        return self.ruleset.factions.get(name=name)

    def add_rule(self, faction, **fields):
        return self.add("countingrule", query=f"&factions={faction.key}", **fields)

    def preview(self, faction, sheet, **fields):
        url = reverse("admin:faction-import", args=[self.ruleset.pk, faction.key])
        return submit(self.client, f"{url}?sheet={sheet}", fields)

    def apply(self, preview):
        assert "plan" in preview.context, [str(each) for each in preview.context["messages"]]
        assert not (refusals := preview.context["plan"].refusals), refusals
        return self.client.post(*pressing(preview, "Import into the draft"))

    def paste(self, faction, sheet, text, **fields):
        preview = self.preview(faction, sheet, text=text, **fields)
        assert self.apply(preview).status_code == 302
        return preview.context["plan"]

    def publish(self):
        assert not (flaws := self.draft.draft_errors), list(map(str, flaws))
        assert submit(self.client, reverse("admin:publish", args=[self.ruleset.pk])).url
        self.ruleset.refresh_from_db()
        return self.ruleset.live.rules


def saved(response):
    assert response.status_code == 302, response.context["errors"]
    return response


def changes(bench):
    return [(d.row, d.what, d.after) for d in bench.draft.changes]


def download(book, faction):
    url = reverse("admin:faction-download", args=[book.ruleset.pk, faction.key])
    return openpyxl.load_workbook(io.BytesIO(book.client.get(url).content))


def upload(book, faction, workbook):
    workbook.save(saved := io.BytesIO())
    return book.preview(faction, "", file=SimpleUploadedFile("faction.xlsx", saved.getvalue()))


def set_cell(sheet, name, column, value):
    row = next(row for row in sheet.iter_rows(min_row=2) if row[0].value == name)
    row[[cell.value for cell in sheet[1]].index(column)].value = value


def undo(bench, title):
    change = bench.ruleset.draft_changes.filter(title=title).first()
    url = reverse("admin:draft-history", args=[bench.ruleset.pk])
    return bench.client.post(url, {"undo": change.pk}, follow=True)
