import json
from fractions import Fraction

import pytest

from rules.catalogues import elements
from rules.catalogues.elements import DataError

XML = """<?xml version="1.0" encoding="{encoding}"?>
<catalogue id="c" name="Élan &amp; &lt;b&gt;" library="false" xmlns="http://example.invalid/">
  <readme>Left out</readme>
  <selectionEntries>
    <selectionEntry id="e" hidden="true" import="false">
      <costs><cost typeId="pts" value="0.1"/></costs>
      <profiles><profile><characteristics>
        <characteristic name="Move">6"</characteristic>
      </characteristics></profile></profiles>
    </selectionEntry>
  </selectionEntries>
</catalogue>"""
JSON = {
    "id": "c",
    "name": "Élan & <b>",
    "library": False,
    "selectionEntries": [
        {
            "id": "e",
            "hidden": True,
            "import": False,
            "costs": [{"typeId": "pts", "value": 0.1}],
            "profiles": [{"characteristics": [{"name": "Move", "$text": '6"'}]}],
        }
    ],
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_xml_and_json_give_the_same_tree(encoding):
    kind, root = elements.read(XML.format(encoding=encoding).encode(encoding))
    assert (kind, root) == elements.read(json.dumps({"catalogue": JSON}).encode())
    assert root["name"] == "Élan & <b>"
    assert "library" not in root


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1", Fraction(1, 10)),
        ("-5.0", -5),
        ("1e2", 100),
        ("NaN", None),
        ("1e999", None),
        ("", None),
    ],
)
def test_numbers_are_exact(text, value):
    assert elements.number(text) == value


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'<!DOCTYPE a [<!ENTITY b "c">]><catalogue>&b;</catalogue>', "entities"),
        (b"<catalogue><costs>", "cut short"),
        (b'{"catalogue": {', "cut short"),
        (b"<a>" * 200, "nested more than 100"),
        (b'{"a":' * 5000, "nested more than 100"),
        (b"<a>" + b"<b/>" * 400_001, "more than 400,000"),
    ],
    ids=["entity", "short xml", "short json", "deep xml", "deep json", "wide"],
)
def test_a_bad_file_is_refused_by_its_cause(data, cause):
    with pytest.raises(DataError, match=cause):
        elements.read(data)
