"""Factions and price lists out as spreadsheets, and in from a file or the clipboard."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from config.accounts import rate_limits
from config.accounts.models import User
from config.lib import downloads
from config.lib.text import languages_of
from config.web.caching import keep_for_back
from config.web.forms import telling_refusals
from config.web.uploads import ForeignFileForm
from rules.admin.scope import admin_page, frame, log_changes, page_url
from rules.drafts.draft import Draft
from rules.engine import NAME_LENGTH
from rules.imports.destinations import Destination, Upload, title_of_kind
from rules.imports.faction_sheets import Entries, Options, Rules
from rules.imports.importing import Import, apply_import
from rules.imports.prices import RULESET_LISTS
from rules.models import Faction, Ruleset

WRITERS = {"csv": downloads.csv_bytes, "xlsx": downloads.xlsx_bytes}
DATASHEETS = "datasheets"
SHEETS = {"entries": Entries.title, "options": Options.title, "rules": Rules.title}


class ImportForm(ForeignFileForm):
    field_order = ["kind", "text"]

    def __init__(self, request: HttpRequest) -> None:
        data = request.POST.copy() if request.method == "POST" else None
        if data and request.FILES:
            data["text"] = ""  # or it would be read in place of the file, when that is sent again
        super().__init__(data, request.FILES or None, languages=languages_of(request))
        self.fields["text"].label = "Paste cells from a spreadsheet"
        self.fields["file"].label = "Or choose a file"


class DatasheetsForm(ImportForm):
    kind = forms.CharField(
        label="Kind of datasheet",
        max_length=NAME_LENGTH,
        help_text="Such as Unit, Weapon or Special rule. A new name makes a new kind.",
        widget=forms.TextInput(attrs={"list": "kinds", "autocomplete": "off"}),
    )


class WorkbookForm(ImportForm):
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        self.fields["file"].label = "Choose the workbook"
        del self.fields["text"]


def _price_list(ruleset: Ruleset, name: str) -> Destination:
    if name in RULESET_LISTS:
        return Destination(ruleset, RULESET_LISTS[name].title)
    table = get_object_or_404(ruleset.tables, key=name)
    return Destination(table, table.name)


@require_safe
def download_price_list(
    request: HttpRequest, user: User, ruleset: Ruleset, name: str, extension: str
) -> HttpResponse:
    if extension not in WRITERS:
        raise Http404
    destination = _price_list(ruleset, name)
    with telling_refusals(request):
        [(title, rows)] = destination.download(user)
        return downloads.download(WRITERS[extension](rows), f"{ruleset} - {title}", extension)
    return redirect(page_url(destination.place))


@require_safe
def download_faction(request: HttpRequest, user: User, ruleset: Ruleset, key: str) -> HttpResponse:
    faction = get_object_or_404(ruleset.factions, key=key)
    with telling_refusals(request):
        content = downloads.workbook_bytes(Destination(faction).download(user))
        return downloads.download(content, f"{ruleset} - {faction}", "xlsx")
    return redirect(page_url(faction))


def into_price_list(request: HttpRequest, user: User, ruleset: Ruleset, name: str) -> HttpResponse:
    destination = _price_list(ruleset, name)
    context = {"title": f"Import into {destination}", "name": name}
    return _import_page(request, user, destination, ImportForm(request), context)


def into_faction(request: HttpRequest, user: User, ruleset: Ruleset, key: str) -> HttpResponse:
    """Take the one sheet that ``?sheet=`` names, or else the whole workbook."""
    faction = get_object_or_404(ruleset.factions, key=key)
    sheet = request.GET.get("sheet", "")
    destination = Destination(faction, SHEETS.get(sheet, ""))
    form: ImportForm
    if sheet == DATASHEETS:
        form = DatasheetsForm(request)
        if form.is_valid():
            destination.title = title_of_kind(form.cleaned_data["kind"])
    elif sheet in SHEETS:
        form = ImportForm(request)
    else:
        form = WorkbookForm(request)
        sheet = ""
    title = f"Paste {sheet}" if sheet else "Bring a workbook"
    context = {"title": title, "faction": faction, "sheet": sheet}
    return _import_page(request, user, destination, form, context)


def _import_page(
    request: HttpRequest,
    user: User,
    destination: Destination,
    form: ImportForm,
    context: dict[str, Any],
) -> HttpResponse:
    """Show the form, with a preview of what it holds, and import that when asked to."""
    if "apply" in request.POST and form.is_valid():
        with telling_refusals(request, lead="Nothing was imported."):
            return _apply(request, user, destination, form)
    draft = Draft.of(destination.ruleset)
    if form.is_valid():
        with telling_refusals(request, form):
            rate_limits.spend(request, "uploads")
            plan = Import(user, destination, draft, _upload(form), request.POST)
            context |= {"plan": plan, "again": form.has_file and form.signed_content()}
    if destination.title and "kind" not in form.fields:
        sheet = destination.sheet(destination.draft(draft.document), destination.title)
        context["columns"] = sheet.columns
    page = admin_page(request, "import", frame(destination.place, draft) | context | {"form": form})
    return keep_for_back(page) if form.is_bound else page


def _upload(form: ImportForm) -> Upload:
    return Upload(form.content, form.encoding, form.languages)


def _apply(
    request: HttpRequest, user: User, destination: Destination, form: ImportForm
) -> HttpResponse:
    rate_limits.spend(request, "uploads")
    done = apply_import(user, destination, _upload(form), request.POST)
    place = destination.place
    rows = [*done.added, *done.changed]
    if rows and not isinstance(place, Faction):
        stored = getattr(place, rows[0].page.sheet.section)
        log_changes(request, stored.filter(key__in=[each.row["key"] for each in rows]), "Imported.")
    counts = f"{len(done.added)} added, {len(done.changed)} changed"
    messages.success(request, f"Imported into the draft: {counts}.")
    return redirect(page_url(place))
