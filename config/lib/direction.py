"""Keep users' text from reordering ours.

All that the site itself says runs left to right, so whatever does not came from a user. It can
therefore be found in a finished page or sentence, and nothing that is stored has to change.
"""

import re

_MARK = "\N{LEFT-TO-RIGHT MARK}"
_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
"""Embeddings, overrides and isolates, which reach to the end of the paragraph."""

# The blocks that Unicode keeps for right-to-left scripts, and the right-to-left mark.
_LETTER = (
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
# Within a phrase there can be spaces, numbers and punctuation, some of it escaped for HTML.
# The signs that the site puts between things end it, as does a colon before a number.
_BETWEEN_WORDS = r"""(?:[ 0-9,.;!?'"%()/+\u200c\u200d\u0300-\u036f-]|:(?! [-+\d])|&#?\w+;)"""
# No group is possessive: Debian 12's Python 3.11.2 matches those wrongly.
_PHRASE = re.compile(f"{_MARK}?({_LETTER}+(?:{_BETWEEN_WORDS}{{1,20}}{_LETTER}+)*){_MARK}?")
_ANYTHING_TO_ISOLATE = re.compile(f"[{_CONTROLS.pattern[1:-1]}{_LETTER[1:-1]}]")

# What a field holds is sent back, so it must stay as it is. A field is a paragraph of its own.
_MARKUP = re.compile(r"(<textarea\b.*?</textarea>|<script\b.*?</script>|<[^<>]*>)", re.DOTALL)


def without_controls(text: str) -> str:
    return _CONTROLS.sub("", text)


def needs_isolating(text: str) -> bool:
    return _ANYTHING_TO_ISOLATE.search(text) is not None


def isolated(text: str) -> str:
    """Drop the controls, and fence each right-to-left phrase off from the numbers beside it."""
    if not needs_isolating(text):
        return text
    return _PHRASE.sub(rf"{_MARK}\1{_MARK}", without_controls(text))


def isolated_html(page: str) -> str:
    """Isolate the text between the tags of a page that the site has drawn."""
    if not needs_isolating(page):
        return page
    pieces = _MARKUP.split(page)
    pieces[::2] = map(isolated, pieces[::2])
    return "".join(pieces)
