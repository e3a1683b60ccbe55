"""Take the markup of pages, forums and chats out of a list, and keep its structure."""

import html
import re

from config.lib.tables.words import POINTS

DEEPEST_LIST = 20

_FORUM_TAG = re.compile(
    r"(?i)\[/?(?:b|i|u|s|size|colou?r|font|url|center|left|code|quote|spoiler|list|indent|hr)"
    r"(?:=[^\[\]]{0,200})?\]"
)
_HTML_TAG = re.compile(r"(?i)<(?:html|body|h[1-6]|p|div|br|li|table|pre)(?:\s[^<>]{0,500})?/?>")
_EMPHASIS = re.compile(r"(?i)\[[bi]\]|\*\*|__|[*_](?=\w.*[*_])")
_EMPHASIS_TAGS = {"b": "[b]", "strong": "[b]", "i": "[i]", "em": "[i]"}
_CLOCK = r"\d\d?[:.h][0-5]\d(?::\d\d)?(?:\s?(?:[ap]\.?\s?m\.?|uhr))?"
_DATE = r"\d{1,4}(?:[./-] ?\d{1,4}){1,2}\.?"
_MOMENT = rf"(?:{_DATE},? (?:\w{{1,3}} )?)?{_CLOCK}(?:,? {_DATE})?"
_SENDER = r"[^:<>\[\]]{1,40}"
# "Reed King: 130" is no sender with a message of 130.
_SAYS = rf": (?!\d+ ?(?:{POINTS})?\s*$)"
_MESSAGE = re.compile(
    rf"(?:[\[(]{_MOMENT}[\])] ?|{_MOMENT} )(?:[-–|] )?(?:({_SENDER}){_SAYS}|<({_SENDER})> )"
    rf"|({_SENDER}) [\[(]{_MOMENT}[\])]: "
    rf"|\[{_MOMENT}\] ",
    re.IGNORECASE,
)
_HIDDEN = {"footer", "head", "nav", "script", "style"}
_BLOCKS = {"article", "br", "dd", "div", "dt", "header", "li", "p", "section", "summary", "tr"}


def is_html(text: str) -> bool:
    return bool(_HTML_TAG.search(text))


def is_a_chat(text: str) -> bool:
    return any(_MESSAGE.match(line) for line in text[:10_000].splitlines())


def split_message(line: str) -> tuple[str, str]:
    """Split a line into the sender that a chat put before it, if any, and what was written."""
    stamp = _MESSAGE.match(line)
    if not stamp:
        return "", line
    sender = next(filter(None, stamp.groups()), "")
    return sender.strip(), line[stamp.end() :]


def emphasis_of(line: str) -> str:
    """Find the mark that makes the start of a line bold or italic."""
    mark = _EMPHASIS.search(line[:300])
    if not mark or re.search(r"\w", _FORUM_TAG.sub("", line[: mark.start()])):
        return ""
    return mark[0].lower()


def without_markup(line: str) -> str:
    banner = re.fullmatch(r"\s*\*{4,}([^*]+)\*{4,}\s*", line)
    if banner:
        line = f"== {banner[1].strip()} =="
    line = _FORUM_TAG.sub("", line).replace("[*]", "- ")
    line = re.sub(r"^(?: ?>)+ ?|^```\w*|(?<!\\)(?:\*\*+|__+|`+)", "", line)
    line = re.sub(r"(?<![\w\\])[*_](\w[^*_]{0,200}+)(?<![ \\])[*_](?!\w)", r"\1", line)
    line = re.sub(r"\\([^\w\s]|_)", r"\1", line)
    return re.sub(r"&#?\w{1,30};", _entity, line)


def _entity(match: re.Match[str]) -> str:
    """Read an entity. Armyforge upper-cases them with the name, so &eacute; becomes &EACUTE;."""
    known = html.unescape(match[0])
    if known != match[0]:
        return known
    return html.unescape(match[0].lower()).upper() if match[0].isupper() else known


def text_of(page: str) -> str:
    """Turn HTML into text. High headings get Markdown's marks, and lists become indentation."""
    lines = [("", [""])]
    lists = 0
    hidden_by = ""
    is_pre = False
    # html.parser takes quadratic time over broken markup in the Pythons that we support.
    for text, closes, name in re.findall(r"([^<]+)|<(/?)([\w!?]++)[^<>]*+>", page):
        tag = name.lower()
        if hidden_by:
            hidden_by = "" if tag in (hidden_by, "body") else hidden_by
        elif text:
            lines[-1][1].append(text if is_pre else re.sub(r"\s+", " ", text))
        elif tag in _HIDDEN and not closes:
            hidden_by = tag
        elif tag == "summary" and closes:
            hidden_by = "details"
        elif tag in _EMPHASIS_TAGS and not closes:
            lines[-1][1].append(_EMPHASIS_TAGS[tag])
        elif tag in ("ul", "ol"):
            lists = min(max(lists + (-1 if closes else 1), 0), DEEPEST_LIST)
        elif re.fullmatch(r"h[1-6]", tag) and not closes:
            lines.append(("#" * int(tag[1]) + " " if tag < "h4" else "  " * lists, []))
        elif tag in _BLOCKS or tag == "pre":
            is_pre = tag == "pre" and not closes
            lines.append(("" if is_pre else "  " * (lists + 1), []))
        elif re.fullmatch(r"h\d|td|th", tag) and closes:
            lines[-1][1].append(" " if tag[0] == "h" else "\t")
    texts = ((start, "".join(pieces).strip()) for start, pieces in lines)
    return "\n".join(start + text for start, text in texts if text)
