"""An army as plain text, as a chat message, and as rows for a spreadsheet."""

import re
from collections.abc import Callable, Iterator

from armies.exports.handout import Handout, Listed
from config.lib.direction import isolated
from config.lib.downloads import Cell
from rules.engine import Exact, counted, show

CHAT_LIMIT = 2000
"""The characters in one Discord message."""


def _score(handout: Handout) -> str:
    total = f"{show(handout.sheet.report.total)} of {handout.sheet.design.cap} points"
    return f"{total} · {handout.verdict}" if handout.with_points else handout.verdict


def _cost(handout: Handout, points: Exact | None) -> str:
    return f" [{show(points)}]" if handout.with_points and points is not None else ""


def _kind(each: Listed) -> str:
    return f" ({each.card.kind.replace(' · ', ', ')})" if each.card.kind else ""


def _stats(each: Listed) -> str:
    return ", ".join(f"{name} {value}" for name, value in each.card.stats)


def _extras(handout: Handout) -> Iterator[str]:
    for title, rules in handout.extras:
        yield f"{title}: {', '.join(rule.name + _cost(handout, rule.points) for rule in rules)}"


def plain_text(handout: Handout) -> str:
    head = [handout.name, handout.terms, handout.command, _score(handout)]
    blocks = [list(filter(None, head)), [handout.sheet.design.notes]]
    for each in handout.units:
        details = [
            _stats(each),
            each.card.contents,
            ", ".join(each.picks),
            each.card.changes,
            *each.card.notes.splitlines(),
        ]
        title = each.card.name + _kind(each) + _cost(handout, each.card.total)
        blocks.append([title, *(f"  {line}" for line in details if line)])
    blocks.append([f"{rule.name}: {rule.text}" for rule in handout.faction_rules])
    blocks += [list(_extras(handout)), [f"Problem: {text}" for text in handout.problems]]
    blocks.append([handout.url])
    return isolated("\n\n".join("\n".join(block) for block in blocks if any(block)) + "\n")


def _quoted(text: str) -> str:
    """No markup, link or mention. A backslash does not stop a ping; a zero-width space does."""
    text = isolated(" ".join(text.split()))
    escaped = re.sub(r"[\\*_~`|<>#\[\]]|:(?=\S)|^[-+]|(?<=^\d)\.", r"\\\g<0>", text)
    return escaped.replace("@", "@\N{ZERO WIDTH SPACE}")


def _fits(lines: list[str]) -> bool:
    # An emoji may count as two.
    return len("\n".join(lines).encode("utf-16-le")) <= 2 * CHAT_LIMIT


def chat_message(handout: Handout) -> str:
    """Markdown with as much detail as fits one message, and what is left out said."""

    def brief(each: Listed) -> str:
        return f"- **{_quoted(each.card.name)}**{_cost(handout, each.card.total)}"

    def middling(each: Listed) -> str:
        return f"{brief(each)} {_quoted(_kind(each))}".rstrip()

    def full(each: Listed) -> str:
        return f"{middling(each)} {_quoted(', '.join(each.picks))}".rstrip()

    head = [f"**{_quoted(handout.name)}**", _quoted(f"{handout.terms} · {_score(handout)}")]
    extras = [_quoted(line) for line in _extras(handout)]
    link = [f"<{handout.url}>"] if handout.url else []
    styles: list[Callable[[Listed], str]] = [full, middling, brief]
    # A pick takes some characters, so more of them than that need not be tried.
    if sum(len(each.picks) for each in handout.units) > CHAT_LIMIT:
        styles.remove(full)
    for style in styles:
        remark = [] if style is full else ["*Picks are left out, to fit one message.*"]
        if _fits(lines := [*head, *map(style, handout.units), *extras, *remark, *link]):
            return "\n".join(lines)
    units = [brief(each) for each in handout.units]
    for shown in range(len(units), -1, -1):
        more = f"{counted(len(units) - shown, 'more unit')}, " if shown < len(units) else ""
        remark = [f"*Left out to fit one message: {more}picks, settings and cards.*"]
        if _fits(lines := [*head, *units[:shown], *remark, *link]):
            break
    return "\n".join(lines)


def spreadsheet_rows(handout: Handout) -> list[list[Cell]]:
    """The points add up to the total, which has no row of its own, so that a sum is right."""
    rules, design = handout.sheet.rules, handout.sheet.design
    rows: list[list[Cell]] = [
        ["Name", "Type", "Figures", "Points", "Attached to", "Profile", "Picks", "Notes"]
    ]
    for each in handout.units:
        unit, parent = each.unit, design.unit(each.unit.attached_to)
        unit_type = rules.unit_types.get(unit.type)
        rows.append(
            [
                each.card.name,
                unit_type.row.name if unit_type else unit.type,
                max(unit.figures, handout.sheet.report.quotes[unit.id].models),
                each.card.total,
                rules.unit_name(parent) if parent else "",
                ", ".join(filter(None, [_stats(each), each.card.contents, each.card.changes])),
                ", ".join(each.picks),
                unit.notes,
            ]
        )
    rows += [
        [line.label, "Army", None, line.points, "", "", "", ""]
        for line in handout.sheet.report.lines
    ]
    return rows if handout.with_points else [[*row[:3], *row[4:]] for row in rows]
