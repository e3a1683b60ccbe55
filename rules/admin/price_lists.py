"""One price list out as a spreadsheet, and in from a file or the clipboard."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from config.accounts import rate_limits
from config.accounts.models import User
from config.lib import downloads
from config.lib.text import languages_of
from config.web.uploads import ForeignFileForm, carry, take_back
from rules import uploads
from rules.admin.scope import admin_page, frame, log_changes, page_url
from rules.models import Ruleset
from rules.spreadsheets.importing import Import, import_rows
from rules.spreadsheets.layout import RULESET_LISTS, PriceList
from rules.spreadsheets.reading import rows_in, titles_to_choose

WRITERS = {"csv": downloads.csv_bytes, "xlsx": downloads.xlsx_bytes}
SALT = "price-list-preview"


def _price_list(ruleset: Ruleset, name: str) -> PriceList:
    if name in RULESET_LISTS:
        return PriceList(ruleset, name)
    return PriceList(get_object_or_404(ruleset.tables, key=name))


@require_safe
def download_list(
    request: HttpRequest, user: User, ruleset: Ruleset, name: str, extension: str
) -> HttpResponse:
    if extension not in WRITERS:
        raise Http404
    price_list = _price_list(ruleset, name)
    content = WRITERS[extension](price_list.table())
    return downloads.download(content, f"{ruleset} - {price_list}", extension)


def upload(request: HttpRequest, user: User, ruleset: Ruleset, name: str) -> HttpResponse:
    price_list = _price_list(ruleset, name)
    is_upload = request.method == "POST" and (
        "again" in request.POST or "carried" not in request.POST
    )
    form = ForeignFileForm(
        request.POST if is_upload else None, request.FILES or None, languages=languages_of(request)
    )
    as_new = {
        int(number)
        for number in request.POST.getlist("as_new")
        if number.isdecimal() and len(number) < 9
    }
    columns = {
        place: request.POST[f"column-{place}"]
        for place in range(uploads.MAX_COLUMNS)
        if f"column-{place}" in request.POST
    }
    context: dict[str, Any] = {
        "title": f"Import into {price_list}",
        "form": form,
        "name": name,
        "price_list": price_list,
        "as_new": as_new,
        "titles": titles_to_choose(price_list),
    }
    try:
        rows = None
        if form.is_valid():
            rate_limits.spend(request, "uploads")
            rows = rows_in(form.content, price_list, form.encoding, form.languages)
        elif "carried" in request.POST:
            rows = take_back(request.POST.get("carried", ""), SALT)
        if rows is not None:
            context |= {
                "plan": Import(price_list, rows, as_new, columns),
                "carried": carry(rows, SALT),
            }
        if rows is not None and "apply" in request.POST:
            done = import_rows(
                actor=user,
                price_list=price_list,
                rows=rows,
                as_new=as_new,
                columns=columns,
                previewed=request.POST.get("previewed", ""),
            )
            log_changes(request, [each.row for each in done.added + done.changed], "Imported.")
            messages.success(
                request,
                f"Imported into the draft: {len(done.added)} added, {len(done.changed)} changed.",
            )
            return redirect(page_url(price_list.parent))
    except ValidationError as error:
        messages.error(request, f"Nothing was imported. {error.messages[0]}")
    return admin_page(request, "import", frame(price_list.parent) | context)
