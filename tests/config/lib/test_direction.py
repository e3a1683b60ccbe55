import pytest

from config.lib.direction import isolated, isolated_html

MARK = "\N{LEFT-TO-RIGHT MARK}"
WOLVES, NORTH, LIONS = "זאבים", "צפון", "أسود"


@pytest.mark.parametrize(
    "fenced",
    [
        "Wolves 3, Ñandú 第三 🐉",
        f"|{WOLVES}| 3 against |{LIONS}| 12",
        f"|{WOLVES}|: 3 → 5",
        f"|{WOLVES}|: 3, |{LIONS}|: 12",
        f"|{WOLVES}| → |{LIONS}|",
        f"|{WOLVES} 7 {NORTH}| [120]",
        f"|{WOLVES}, {NORTH}|.",
        f"|{WOLVES}&quot;{NORTH}| 3",
    ],
)
def test_a_phrase_is_fenced_whole_and_only_once(fenced):
    expected = fenced.replace("|", MARK)
    assert isolated(fenced.replace("|", "")) == isolated(expected) == expected


def test_controls_are_dropped():
    assert isolated("\u2069\u202cWolves\u202e 3 \u2067 12") == "Wolves 3  12"


def test_a_page_keeps_what_its_fields_send_back():
    fields = f'<input value="{WOLVES}\u202e"><textarea rows="2">\n{WOLVES} 3\u202e</textarea>'
    assert isolated_html(fields) == fields
    assert isolated_html(f"<title>{WOLVES}\u202e</title>") == f"<title>{MARK}{WOLVES}{MARK}</title>"
