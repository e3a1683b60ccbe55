"""A faction at a glance, and as a workbook or pasted sheets."""

from collections import defaultdict
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_safe

from config.accounts.models import User
from rules.admin.scope import admin_page, frame
from rules.admin.usage import Kind, Subject
from rules.drafts.draft import Draft
from rules.engine import names_in, sentence
from rules.imports.cells import purchases
from rules.imports.datasheets import datasheets_used
from rules.imports.faction_draft import FactionDraft
from rules.imports.faction_sheets import Options
from rules.models import Faction, Option, Ruleset


def _url(model: str, pk: int | None) -> str:
    """Return a row's address. It is empty if the row has gone since the draft was read."""
    return reverse(f"admin:rules_{model}_change", args=[pk]) if pk else ""


def _entries(faction_draft: FactionDraft, found: Faction) -> list[dict[str, Any]]:
    pks = dict(found.entries.values_list("key", "pk"))
    categories = {row["key"]: row["name"] for row in faction_draft.rows("categories")}
    return [
        {
            "row": row,
            "url": _url("entry", pks.get(row["key"])),
            "subject": Subject(found.ruleset_id, Kind.ENTRY, row["key"], (found.key,)),
            "category": ", ".join(categories.get(key, key) for key in row.get("categories", ())),
            "contains": purchases.CONTAINS.write(faction_draft, row),
            "options": purchases.OPTIONS.write(faction_draft, row),
        }
        for row in faction_draft.entries
    ]


def _options(faction_draft: FactionDraft, ruleset: Ruleset) -> list[dict[str, Any]]:
    """List the faction's own groups, however empty, and any other that its entries pick from."""
    sheet = Options(faction_draft)
    groups = defaultdict(list)
    keys = {sheet.typed_key(row): row for row in sheet.rows()}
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
        option = f"{table_key}.{key}"
        row = keys.get(option)
        if row:
            cells = {name: column.write(faction_draft, row) for name, column in columns.items()}
            line: dict[str, Any] = {"row": row, "url": _url("option", pk), **cells}
            if not row.get("automatic"):
                line["subject"] = Subject(ruleset.pk, Kind.OPTION, option, (faction_draft.key,))
            groups[table_key].append(line)
    tables = ruleset.tables.filter(Q(faction=faction_draft.key) | Q(key__in=list(groups)))
    return [{"table": table, "rows": groups[table.key]} for table in tables]


def _datasheets(faction_draft: FactionDraft, ruleset: Ruleset) -> dict[str, list[tuple[Any, str]]]:
    used = datasheets_used(faction_draft)
    groups = defaultdict(list)
    pks = dict(ruleset.datasheets.filter(key__in=[r["key"] for r in used]).values_list("key", "pk"))
    kinds = {kind["key"]: kind["name"] for kind in faction_draft.rows("datasheet_kinds")}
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
    found = get_object_or_404(ruleset.factions, key=key)
    draft = Draft.of(ruleset)
    faction_draft = FactionDraft(draft.document, key, "")
    context = {
        "title": found.name,
        "faction": found,
        "faction_names": {key: found.name},
        "entries": _entries(faction_draft, found),
        "borrowed": [
            f"{entry['name']} ({other['name']})"
            for other in faction_draft.rows("factions")
            for entry in other.get("entries", ())
            if key in entry.get("shared_with", ())
        ],
        "options": _options(faction_draft, ruleset),
        "datasheets": _datasheets(faction_draft, ruleset),
        "rules": _rules(draft, key),
    }
    return admin_page(request, "faction", frame(ruleset, draft) | context)
