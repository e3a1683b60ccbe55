"""A faction at a glance, and as a workbook or pasted sheets."""

from collections import defaultdict
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from config.accounts import rate_limits
from config.accounts.models import User
from config.lib import downloads
from config.lib.text import languages_of
from config.web.uploads import ForeignFileForm, carry, take_back
from rules import drafts
from rules.admin.scope import admin_page, frame, page_url
from rules.engine.pack import NAME_LENGTH
from rules.engine.sentences import names_in, sentence
from rules.engine.wording import counted
from rules.imports import importing
from rules.imports.book import Book
from rules.imports.cells import purchases
from rules.imports.cells.columns import CATEGORIES
from rules.imports.datasheets import Datasheets, datasheets_used
from rules.imports.sheets import Entries, Options, Rules
from rules.models import Faction, Option, Ruleset
from rules.publishing import Draft

SALT = "faction-preview"
DATASHEETS = "datasheets"
SHEETS = {"entries": Entries, "options": Options, "rules": Rules}


def _url(model: str, pk: int | None) -> str:
    """Empty for a row that has gone since the draft was read."""
    return reverse(f"admin:rules_{model}_change", args=[pk]) if pk else ""


def _entries(book: Book, found: Faction) -> list[dict[str, Any]]:
    pks = dict(found.entries.values_list("key", "pk"))
    columns = {"category": CATEGORIES, "contains": purchases.CONTAINS, "options": purchases.OPTIONS}
    return [
        {"row": row, "url": _url("entry", pks.get(row["key"]))}
        | {name: column.write(book, row) for name, column in columns.items()}
        for row in book.entries
    ]


def _options(book: Book, ruleset: Ruleset) -> list[dict[str, Any]]:
    """List the faction's own groups, however empty, and any other that its entries pick from."""
    sheet, groups = Options(book), defaultdict(list)
    keys = {sheet.key_of(row): row for row in sheet.rows()}
    rows = Option.objects.filter(
        table__ruleset=ruleset, table__key__in={key.partition(".")[0] for key in keys}
    ).order_by("table__position", "position")
    columns = {
        "cost": purchases.OPTION_COST,
        "range": purchases.RANGE,
        "adds": purchases.ADDS,
        "replaces": purchases.REPLACES,
    }
    for pk, key, table_key in rows.values_list("pk", "key", "table__key"):
        if row := keys.get(f"{table_key}.{key}"):
            cells = {name: column.write(book, row) for name, column in columns.items()}
            groups[table_key].append({"row": row, "url": _url("option", pk), **cells})
    tables = ruleset.tables.filter(Q(faction=book.key) | Q(key__in=list(groups)))
    return [{"table": table, "rows": groups[table.key]} for table in tables]


def _datasheets(book: Book, ruleset: Ruleset) -> dict[str, list[tuple[Any, str]]]:
    used, groups = datasheets_used(book), defaultdict(list)
    pks = dict(ruleset.datasheets.filter(key__in=[r["key"] for r in used]).values_list("key", "pk"))
    kinds = {kind["key"]: kind["name"] for kind in book.rows("datasheet_kinds")}
    for row in used:
        heading = kinds.get(row.get("kind"), "Only a name so far")
        groups[heading].append((row, _url("datasheet", pks.get(row["key"]))))
    return dict(groups)


def _rules(draft: Draft, key: str) -> list[tuple[Any, str, str]]:
    if draft.pack is None:
        return []
    names = names_in(draft.pack)
    rows = [row for row in draft.pack.counting_rules if key in (row.factions or [key])]
    own = draft.ruleset.counting_rules.filter(key__in=[row.key for row in rows])
    pks = dict(own.values_list("key", "pk"))
    return [(row, sentence(row, names), _url("countingrule", pks.get(row.key))) for row in rows]


@require_safe
def faction(request: HttpRequest, user: User, ruleset: Ruleset, key: str) -> HttpResponse:
    found, draft = get_object_or_404(ruleset.factions, key=key), Draft.of(ruleset)
    book = Book(draft.document, key, "")
    context = {
        "title": found.name,
        "faction": found,
        "entries": _entries(book, found),
        "borrowed": [
            f"{entry['name']} ({other['name']})"
            for other in book.rows("factions")
            for entry in other.get("entries", ())
            if key in entry.get("shared_with", ())
        ],
        "options": _options(book, ruleset),
        "datasheets": _datasheets(book, ruleset),
        "rules": _rules(draft, key),
    }
    return admin_page(request, "faction", frame(ruleset, draft) | context)


@require_safe
def workbook(request: HttpRequest, user: User, ruleset: Ruleset, key: str) -> HttpResponse:
    found = get_object_or_404(ruleset.factions, key=key)
    sheets = [
        (importing.title_of_kind(s.title) if isinstance(s, Datasheets) else s.title, s.table())
        for s in importing.sheets_of(importing.book_of(found, drafts.document_of(ruleset)))
    ]
    return downloads.download(downloads.workbook_bytes(sheets), f"{ruleset} - {found}", "xlsx")


class PasteForm(ForeignFileForm):
    field_order = ["kind", "text"]
    kind = forms.CharField(
        label="Kind of datasheet",
        max_length=NAME_LENGTH,
        help_text="Such as Unit, Weapon or Special rule. A new name makes a new kind.",
        widget=forms.TextInput(attrs={"list": "kinds", "autocomplete": "off"}),
    )

    def __init__(self, sheet: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sheet = sheet
        self.fields["text"].label = "Paste cells from a spreadsheet"
        self.fields["file"].label = "Or choose a file" if sheet else "Choose the workbook"
        if sheet != DATASHEETS:
            del self.fields["kind"]
        if not sheet:
            del self.fields["text"]

    def title(self) -> str:
        if self.sheet == DATASHEETS:
            return importing.title_of_kind(self.cleaned_data["kind"])
        return SHEETS[self.sheet].title if self.sheet else ""


def paste(request: HttpRequest, user: User, ruleset: Ruleset, key: str) -> HttpResponse:
    """With ``?sheet=`` one sheet, and else the whole workbook."""
    found, draft = get_object_or_404(ruleset.factions, key=key), Draft.of(ruleset)
    sheet = request.GET.get("sheet", "")
    sheet = sheet if sheet in (*SHEETS, DATASHEETS) else ""
    is_upload = request.method == "POST" and "carried" not in request.POST
    form = PasteForm(
        sheet,
        request.POST if is_upload else None,
        request.FILES or None,
        languages=languages_of(request),
    )
    book = Book(draft.document, key, "")
    context: dict[str, Any] = {
        "title": f"Paste {sheet}" if sheet else "Bring a workbook",
        "faction": found,
        "form": form,
        "sheet": sheet,
        "columns": SHEETS[sheet](book).columns if sheet in SHEETS else [],
        "kinds": book.rows("datasheet_kinds"),
    }
    try:
        pages = None
        if "carried" in request.POST:
            pages = take_back(request.POST.get("carried", ""), SALT)
        elif form.is_valid():
            rate_limits.spend(request, "uploads")
            pages = importing.pages_in(form.content, form.title(), form.encoding, form.languages)
        if pages is not None:
            plan = importing.Import(found, draft.document, pages)
            context |= {"plan": plan, "carried": carry(pages, SALT)}
        if pages is not None and "apply" in request.POST:
            previewed = request.POST.get("previewed", "")
            done = importing.import_pages(
                actor=user, faction=found, pages=pages, previewed=previewed
            )
            messages.success(request, f"Imported {counted(len(done.changes), 'change')}.")
            return redirect(page_url(found))
    except ValidationError as error:
        messages.error(request, f"Nothing was imported. {error.messages[0]}")
    return admin_page(request, "paste", frame(found, draft) | context)
