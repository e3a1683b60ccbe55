import io
import re
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armies import writes
from armies.matches import moves
from armies.models import Army, Picture, Role
from armies.writes import looks, sharing
from config.accounts.models import User
from config.accounts.personal.deletion import delete_account
from tests import support
from tests.html_forms import pressing
from tests.photos import add_picture, opened, photo


@pytest.fixture
def friend(owner, company):
    user = User.objects.create_user("friend")
    sharing.set_member(actor=owner, army_id=company.pk, username="friend", role=Role.EDITOR)
    return user


def pictures_on(response):
    return re.findall(r'<img[^>]* src="([^"]*/pictures/[^"]*)"', response.text)


def upload(client, army, **fields):
    return client.post(f"{army.get_absolute_url()}picture/", {"file": photo()} | fields)


def test_the_api_takes_a_picture_and_gives_its_address(owner, company):
    api, url = support.api_as(owner), f"/api/v1/armies/{company.pk}/"
    assert api.get(url).json()["picture"] is None
    army = api.put(url + "picture/", {"file": photo(size=(3000, 1500))}, format="multipart").json()
    assert (army["name"], army["revision"]) == (company.name, 2)

    answer = api.get(army["picture"], HTTP_ACCEPT="image/*")
    assert (answer["Content-Type"], opened(answer.content).size) == ("image/webp", (1000, 500))
    assert api.get(army["picture"], HTTP_IF_NONE_MATCH=answer["ETag"]).status_code == 304
    assert api.put(url, army, HTTP_IF_MATCH="2").json()["picture"] == army["picture"]

    assert api.delete(url + "picture/").status_code == 204
    assert api.get(url).json()["picture"] is None
    assert not Picture.objects.exists()


def test_the_api_refuses_a_false_picture_and_keeps_the_old_one(owner, company):
    picture = add_picture(owner, company)
    false = SimpleUploadedFile("army.jpg", b"<html>")
    url = f"/api/v1/armies/{company.pk}/picture/"
    answer = support.api_as(owner).put(url, {"file": false}, format="multipart")
    assert answer.status_code == 400
    assert "not a JPEG, PNG or WebP" in answer.text
    assert Army.objects.get().picture == picture


def test_a_photo_of_twenty_mebibytes_gets_through(owner, as_owner, company):
    data = photo().read()
    large = SimpleUploadedFile("army.jpg", data.ljust(20 * 2**20, b"\0"))
    assert upload(as_owner, company, file=large).status_code == 302
    large.seek(0)
    url = f"/api/v1/armies/{company.pk}/picture/"
    assert support.api_as(owner).put(url, {"file": large}, format="multipart").status_code == 200


def test_a_repeated_request_stores_one_picture(owner, company):
    url = f"/api/v1/armies/{company.pk}/picture/"
    answers = [
        support.api_as(owner)
        .put(url, {"file": photo()}, format="multipart", HTTP_IDEMPOTENCY_KEY="once")
        .json()
        for _ in range(2)
    ]
    assert answers[0] == answers[1]
    assert Picture.objects.count() == 1


@pytest.mark.parametrize(
    ("page", "count"),
    [
        ("/", 1),
        ("/armies/", 1),
        ("{army}", 1),
        ("{army}view/", 2),
        ("{army}print/", 4),
        ("{army}table/", 1),
    ],
)
def test_pictures_show_and_load(owner, as_owner, company, page, count):
    add_picture(owner, company)
    add_picture(owner, company, "alpha")
    shown = pictures_on(as_owner.get(page.format(army=company.get_absolute_url())))
    assert [as_owner.get(url).status_code for url in shown] == [200] * count


def test_a_link_shows_the_pictures_until_it_is_revoked_and_is_told_to_nobody(
    owner, company, client
):
    add_picture(owner, company)
    sharing.set_link(actor=owner, army_id=company.pk, role=Role.VIEWER, on=True)
    company.refresh_from_db()
    page = f"{company.get_absolute_url()}view/"
    (url,) = pictures_on(client.get(page, {"link": company.view_link}))
    assert client.get(url).status_code == 200
    assert client.get(url.partition("?")[0]).status_code == 404

    Army.objects.update(is_public=True)
    assert company.view_link not in client.get(page).text
    assert len(pictures_on(client.get("/gallery/"))) == 1
    Army.objects.update(is_public=False, view_link=None)
    assert client.get(url).status_code == 404


def test_ones_own_army_is_no_way_to_anothers_picture(owner, company, browser_of):
    picture = add_picture(owner, company)
    stranger = User.objects.create_user("stranger")
    own = support.create_army(stranger, support.company())
    assert browser_of(stranger).get(f"/armies/{own.pk}/pictures/{picture.pk}/").status_code == 404


def test_nobody_replaces_a_picture_or_a_color_unseen(owner, as_owner, company, friend):
    page = as_owner.get(f"{company.get_absolute_url()}pictures/")
    theirs = add_picture(friend, company)
    writes.set_color(writes.WriteRequest(friend, company.pk), "#b3261e", "")

    url, fields = pressing(page, "Upload")
    assert "The picture was changed since" in as_owner.post(url, fields | {"file": photo()}).text
    assert "The color was changed since" in as_owner.post(*pressing(page, "Teal")).text
    company.refresh_from_db()
    assert (company.picture, company.color) == (theirs, "#b3261e")

    assert upload(as_owner, company, base=theirs.pk).status_code == 302
    assert Picture.objects.get().uploader == owner


def test_a_removed_unit_hides_its_picture_and_brings_it_back(owner, as_owner, company):
    picture = add_picture(owner, company, "alpha")
    url = f"/armies/{company.pk}/pictures/{picture.pk}/"
    writes.remove_unit(writes.WriteRequest(owner, company.pk), "alpha")
    assert as_owner.get(url).status_code == 404
    writes.restore_unit(writes.WriteRequest(owner, company.pk), "alpha")
    assert as_owner.get(url).status_code == 200


def test_history_tells_of_a_picture_and_restoring_keeps_it(owner, as_owner, company):
    add_picture(owner, company, "alpha")
    writes.set_color(writes.WriteRequest(owner, company.pk), "#b3261e", "")
    history = as_owner.get(f"{company.get_absolute_url()}history/").text
    assert "Set the picture of Alpha" in history
    assert "Changed the color" in history
    support.edit(as_owner, support.unit_url(company, "alpha"), "name", "Renamed")
    as_owner.post(
        *pressing(as_owner.get(f"{company.get_absolute_url()}compare/?from=1"), "Restore")
    )
    unit = company.units.get(key="alpha")
    assert (unit.name, unit.picture) == ("Alpha", Picture.objects.get())


def test_a_copy_keeps_ones_own_pictures_and_a_fork_none(owner, company, friend):
    own = add_picture(owner, company, "alpha")
    add_picture(friend, company)
    copy = writes.copy_army(actor=owner, army_id=company.pk).army
    assert (copy.picture, copy.units.get(key="alpha").picture) == (None, own)
    fork = writes.fork_army(actor=friend, army_id=company.pk, link="").army
    assert not Picture.objects.shown_by(fork.pk).exists()

    writes.set_picture(writes.WriteRequest(owner, company.pk), None, "alpha")
    assert list(Picture.objects.shown_by(copy.pk)) == [own]


def test_the_quota_refuses_one_more_but_not_a_replacement(owner, as_owner, company, monkeypatch):
    first = add_picture(owner, company)
    monkeypatch.setattr(looks, "QUOTA", first.size)
    assert "Remove some under “Your pictures”" in upload(as_owner, company, unit="alpha").text
    assert list(Picture.objects.all()) == [first]
    assert upload(as_owner, company, base=first.pk).status_code == 302

    as_owner.post(*pressing(as_owner.get("/pictures/"), "Erase"))
    assert upload(as_owner, company, unit="alpha").status_code == 302


def test_an_opponent_sees_the_pictures_of_a_revealed_list_and_no_others(owner, company, browser_of):
    rival = User.objects.create_user("rival")
    theirs = support.create_army(rival, support.company())
    picture = add_picture(owner, company)
    match = moves.create_match(actor=owner, edition=company.edition, format="standard", cap=1000)
    moves.join(actor=rival, match_id=match.pk)
    moves.seal(actor=owner, match_id=match.pk, number=1, army_id=company.pk, revision=2)
    client, url = browser_of(rival), f"/matches/{match.pk}/pictures/{picture.pk}/"
    assert client.get(url).status_code == 404

    moves.seal(actor=rival, match_id=match.pk, number=2, army_id=theirs.pk, revision=1)
    later = add_picture(owner, company, "alpha")
    assert pictures_on(client.get(match.get_absolute_url())) == [url]
    assert len(pictures_on(browser_of(owner).get(match.get_absolute_url()))) == 2
    assert client.get(url).status_code == 200
    assert client.get(f"/matches/{match.pk}/pictures/{later.pk}/").status_code == 404
    assert browser_of(User.objects.create_user("stranger")).get(url).status_code == 404


def test_pictures_are_in_ones_data_and_go_with_the_account(owner, as_owner, company, friend):
    picture = add_picture(owner, company)
    theirs = add_picture(friend, company, "alpha")
    data = zipfile.ZipFile(io.BytesIO(as_owner.get("/accounts/data.zip").getvalue()))
    assert data.read(f"pictures/{picture.pk}.webp") == bytes(picture.content)

    delete_account(owner)
    company.refresh_from_db()
    assert (company.owner, company.picture) == (friend, None)
    assert list(Picture.objects.all()) == [theirs]
