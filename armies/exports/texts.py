"""An army as plain text, as a chat message, and as rows for a spreadsheet."""

import re
from collections.abc import Callable, Iterator

from armies.exports.export import Export
from config.lib.direction import isolated
from config.lib.downloads import Cell
from rules.engine import Exact, counted, show
from rules.games.shown import Listed

CHAT_LIMIT = 2000
"""The characters in one Discord message."""


def _score(export: Export) -> str:
    total = f"{show(export.view.report.total)} of {export.view.design.cap} points"
    return f"{total} · {export.verdict}" if export.with_points else export.verdict


def _cost(export: Export, points: Exact | None) -> str:
    return f" [{show(points)}]" if export.with_points and points is not None else ""


def _kind(each: Listed) -> str:
    return f" ({each.card.kind.replace(' · ', ', ')})" if each.card.kind else ""


def _stats(each: Listed) -> str:
    return ", ".join(f"{name} {value}" for name, value in each.card.stats)


def _extras(export: Export) -> Iterator[str]:
    for title, rules in export.extras:
        yield f"{title}: {', '.join(rule.name + _cost(export, rule.points) for rule in rules)}"


def plain_text(export: Export) -> str:
    head = [export.name, export.terms, export.command, _score(export)]
    blocks = [list(filter(None, head)), [export.view.design.notes]]
    for each in export.units:
        details = [
            _stats(each),
            each.card.contents,
            ", ".join(each.picks),
            each.card.changes,
            *each.card.notes.splitlines(),
        ]
        title = each.card.name + _kind(each) + _cost(export, each.card.total)
        blocks.append([title, *(f"  {line}" for line in details if line)])
    blocks.append([f"{rule.name}: {rule.text}" for rule in export.printout.faction_rules])
    blocks += [list(_extras(export)), [f"Problem: {text}" for text in export.problems]]
    blocks.append([export.url])
    return isolated("\n\n".join("\n".join(block) for block in blocks if any(block)) + "\n")


def _quoted(text: str) -> str:
    """Escape markup, links and mentions. A ping takes a zero-width space, not a backslash."""
    text = isolated(" ".join(text.split()))
    escaped = re.sub(r"[\\*_~`|<>#\[\]]|:(?=\S)|^[-+]|(?<=^\d)\.", r"\\\g<0>", text)
    return escaped.replace("@", "@\N{ZERO WIDTH SPACE}")


def _fits(lines: list[str]) -> bool:
    # An emoji may count as two.
    return len("\n".join(lines).encode("utf-16-le")) <= 2 * CHAT_LIMIT


def chat_message(export: Export) -> str:
    """Write Markdown with as much detail as fits one message, and say what is left out."""

    def brief(each: Listed) -> str:
        return f"- **{_quoted(each.card.name)}**{_cost(export, each.card.total)}"

    def middling(each: Listed) -> str:
        return f"{brief(each)} {_quoted(_kind(each))}".rstrip()

    def full(each: Listed) -> str:
        return f"{middling(each)} {_quoted(', '.join(each.picks))}".rstrip()

    head = [f"**{_quoted(export.name)}**", _quoted(f"{export.terms} · {_score(export)}")]
    extras = [_quoted(line) for line in _extras(export)]
    link = [f"<{export.url}>"] if export.url else []
    styles: list[Callable[[Listed], str]] = [full, middling, brief]
    # A pick takes some characters, so more of them than that need not be tried.
    if sum(len(each.picks) for each in export.units) > CHAT_LIMIT:
        styles.remove(full)
    for style in styles:
        remark = [] if style is full else ["*Picks are left out, to fit one message.*"]
        lines = [*head, *map(style, export.units), *extras, *remark, *link]
        if _fits(lines):
            return "\n".join(lines)
    units = [brief(each) for each in export.units]
    for shown in range(len(units), -1, -1):
        more = f"{counted(len(units) - shown, 'more unit')}, " if shown < len(units) else ""
        remark = [f"*Left out to fit one message: {more}picks, settings and cards.*"]
        lines = [*head, *units[:shown], *remark, *link]
        if _fits(lines):
            break
    return "\n".join(lines)


def spreadsheet_rows(export: Export) -> list[list[Cell]]:
    """List rows whose points add up to the total. That has no row, so that a sum is right."""
    rules = export.view.rules
    design = export.view.design
    rows: list[list[Cell]] = [
        ["Name", "Type", "Figures", "Points", "Attached to", "Profile", "Picks", "Notes"]
    ]
    for each in export.units:
        unit = each.unit
        parent = design.unit(each.unit.attached_to)
        unit_type = rules.unit_types.get(unit.type)
        rows.append(
            [
                each.card.name,
                unit_type.row.name if unit_type else unit.type,
                max(unit.figures, export.view.report.quotes[unit.id].models),
                each.card.total,
                rules.unit_name(parent) if parent else "",
                ", ".join(filter(None, [_stats(each), each.card.contents, each.card.changes])),
                ", ".join(each.picks),
                unit.notes,
            ]
        )
    rows += [
        [line.label, "Army", None, line.points, "", "", "", ""]
        for line in export.printout.army_lines
    ]
    return rows if export.with_points else [[*row[:3], *row[4:]] for row in rows]
