"""Each way of setting out a list, in several languages and punctuations."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.lists.readers import read_list
from campaigns.models import Force
from tests.html_forms import pressing
from tests.support import HERE, api_as

SAMPLES = HERE / "examples/lists"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
NOTICES = {
    "code-page-western.csv": ["The file is read as Western European. Check its names."],
    "one-empty-price.csv": ["These have no points, and are left out: “Eel Cart” (line 3)."],
}


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_on_the_page_and_through_the_api(name, season, owner, as_owner):
    data = (SAMPLES / name).read_bytes()
    headers = {"Accept-Language": "en-GB,en;q=0.9"}
    is_pasted = name.endswith(".txt")
    given = {"text": data.decode()} if is_pasted else {"file": SimpleUploadedFile(name, data)}
    preview = as_owner.post(season.url + "enlist/", given, headers=headers)
    url, fields = pressing(preview, "Enlist these")
    as_owner.post(url, fields | {"name": "Ours"})
    stored = Force.objects.get(name="Ours").formations.order_by("pk")
    assert [[each.name, str(int(each.first_points))] for each in stored] == EXPECTED[name]

    body = {"file": SimpleUploadedFile(name, data)}
    url = f"/api/v1{season.url}forces/"
    force = api_as(owner).post(url, body, format="multipart", headers=headers).json()
    assert [[each["name"], each["points"]] for each in force["formations"]] == EXPECTED[name]
    assert force["notices"] == NOTICES.get(name, [])


def cases(path):
    """Each is a list, then "=> name=points; …", then perhaps "?> part of a notice"."""
    for case in path.read_text(encoding="utf-8").split("\n%%\n"):
        text, _, expected = case.rpartition("\n=> ")
        formations, _, notice = expected.strip().partition("\n?> ")
        yield pytest.param(text, formations, notice, id=f"{path.stem}: {text[:30]}")


KINDS = [case for path in sorted(SAMPLES.glob("kinds/*.txt")) for case in cases(path)]


@pytest.mark.parametrize(("text", "formations", "notice"), KINDS)
def test_other_lists_of_each_kind(text, formations, notice):
    listing = read_list(text.encode())
    assert "; ".join(f"{row.name}={row.points}" for row in listing.formations) == formations
    if notice:
        assert notice in " ".join(listing.notices)
    else:
        assert listing.notices == []
