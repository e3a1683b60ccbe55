"""Every form is sent twice, as by a second tap. Each walk names the routes that it sends to."""

import copy
import re
from contextlib import contextmanager
from functools import partial

import pytest
from django.apps import apps
from django.conf import settings
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.middleware.csrf import CsrfViewMiddleware
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve, reverse

from armies.models import Army, Match
from campaigns.models import Campaign, Force, Pairing
from campaigns.tracker.access import slip_url
from config.accounts.models import ApiToken, User
from config.accounts.owner import setup_path
from rules.datafiles import jobs
from rules.models import Entry, GameImport, Option, Ruleset
from rules.packs.shipped import install
from tests import fenland, support
from tests.campaigns.between.crews import League
from tests.campaigns.night import Night
from tests.campaigns.season import Season
from tests.html_forms import pressing
from tests.photos import photo
from tests.support import PASSWORD, at_once

walks = pytest.mark.walks

# fmt: off
WITHOUT_A_FORM = {
    "home", "armies", "matches", "campaigns", "gallery", "healthz", "rulebooks", "rulebook",
    "rulebook-edition", "impact", "army-other-rules", "army-compare", "army-view", "army-export",
    "army-file", "army-print", "army-table", "army-stakes", "match", "match-poll", "campaign",
    "campaign-ledger", "campaign-ledger-workbook", "campaign-public",
    "battle", "force-print", "account-data", "password_reset_done",
    "password_reset_complete", "admin:index", "admin:app_list", "admin:jsi18n", "admin:history",
    "admin:overview", "admin:editions", "admin:pack-download", "admin:list-download",
    "admin:faction", "admin:faction-download", "admin:search-data", "admin:try-steps",
    "force-ledger", "campaign-standings", "round-clock", "round-print",
    "force-handed-in", "public-list", "offline", "service-worker", "manifest", "time",
    "help", "help-page", "army-picture", "match-picture", "own-picture",
    "campaign-rounds", "campaign-forces", "campaign-battles",
    # The edits of its queue have ids of their own.
    "tracker",
    # Their forms are sent to addresses of their own.
    "army-history", "army-share", "campaign-manage", "force", "formation", "round",
    "event-players", "army-pictures", "army-tags", "own-pictures", "campaign-map",
    # The admin's own ways in and out, which none of its pages lead to.
    "admin:login", "admin:logout", "admin:password_change", "admin:password_change_done",
}
# fmt: on
NEW_PASSWORD = dict.fromkeys(["new_password1", "new_password2"], PASSWORD)
PASSWORDS = dict.fromkeys(["password1", "password2"], PASSWORD)


def kind_of(route):
    """The admin has the same five routes for each model."""
    return re.sub(r"^admin:\w+_(changelist|add|history|delete|change)$", r"admin:\1", route)


def routes_in(patterns, prefix=""):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern.name and prefix + pattern.name
        elif pattern.namespace != "api":
            inner = f"{pattern.namespace}:" if pattern.namespace else prefix
            yield from routes_in(pattern.url_patterns, inner)


def row_counts():
    return {model: model._base_manager.count() for model in apps.get_models()}


def cookies_of(client):
    return {name: cookie.value for name, cookie in client.cookies.items()}


class Club:
    def __init__(self, mode, monkeypatch):
        self.mode = mode
        self.routes = set()
        self.reached_view = set()
        self.faults = []
        check = CsrfViewMiddleware.process_view

        def counted(middleware, request, *args):
            self.reached_view.add(request)
            return check(middleware, request, *args)

        monkeypatch.setattr(CsrfViewMiddleware, "process_view", counted)

    @contextmanager
    def noting_faults(self, what):
        """Let the walk go on past a failed check, so that it hides no later one."""
        try:
            yield
        except AssertionError as fault:
            self.faults.append(f"{what}: {fault}")

    def send_twice(self, client, url, data):
        """The browser drops the first answer, cookies and all, and goes on with the second."""
        twin = Client(enforce_csrf_checks=True)
        twin.cookies = copy.deepcopy(client.cookies)
        posts = [partial(each.post, url, copy.deepcopy(data)) for each in (twin, client)]
        self.reached_view.clear()
        if self.mode == "at once":
            return at_once(*posts), twin
        first = posts[0]()
        counts = row_counts()
        second = posts[1]()
        with self.noting_faults(url):
            assert row_counts() == counts
        return (first, second), twin

    def press(self, client, page, label, **fields):
        """Returns the page that it leads to, which must tell of no error."""
        url, data = pressing(
            client.get(page, follow=True) if isinstance(page, str) else page, label
        )
        answers, twin = self.send_twice(client, url, data | fields)
        assert [getattr(answer, "status_code", answer) for answer in answers] == [302, 302], label
        with self.noting_faults(label):
            assert answers[0].url == answers[1].url
            assert len(self.reached_view) == 1
            assert cookies_of(client) == cookies_of(twin)
        self.routes.add(kind_of(resolve(url.partition("?")[0]).view_name))
        page = client.get(answers[1].url, follow=True)
        assert page.status_code == 200, label
        with self.noting_faults(label):
            assert not re.search(r'alert-error|<li class="error">\S', page.text)
        return page

    def preview(self, client, page, label, **fields):
        """A first step, which changes nothing and answers with a page."""
        url, data = pressing(client.get(page) if isinstance(page, str) else page, label)
        answers, _ = self.send_twice(client, url, data | fields)
        assert [answer.status_code for answer in answers] == [200, 200], label
        self.routes.add(kind_of(resolve(url.partition("?")[0]).view_name))
        self.last_answers = answers
        return answers[1]


def visitor():
    return Client(enforce_csrf_checks=True)


def here(page):
    return page.wsgi_request.get_full_path()


def signed_in(user):
    client = visitor()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture(params=["in turn", "at once"])
def club(request, transactional_db, rulesets, monkeypatch):
    club = Club(request.param, monkeypatch)
    yield club
    assert not club.faults, "\n".join(club.faults)
    assert club.routes == set(request.node.get_closest_marker("walks").args)


@pytest.fixture
def boss(club):
    return signed_in(User.objects.create_superuser("boss"))


@pytest.fixture
def army(club):
    owner = User.objects.create_user("ann", password=PASSWORD)
    return support.create_army(owner, support.company())


@pytest.fixture
def ann(army):
    return signed_in(army.owner)


@walks(
    "account", "account-delete", "army-new", "guest-name", "login", "logout", "password_change",
    "password_reset", "password_reset_confirm", "setup", "signup", "token-create", "token-revoke",
)  # fmt: skip
def test_the_forms_of_an_account(club):
    boss, ann = visitor(), visitor()
    club.press(boss, setup_path(), "Create the account", username="boss", **PASSWORDS)
    club.press(ann, "/", "Start a Squads army")
    club.press(ann, "/accounts/name/", "Save the name", name="Ann")
    club.press(ann, "/accounts/signup/", "Create the account", username="ann", **PASSWORDS)
    assert (User.objects.count(), Army.objects.get().owner.username) == (2, "ann")
    club.press(ann, "/accounts/", "Save the address", email="ann@example.com")
    club.preview(ann, "/accounts/", "Make a token")
    tokens = {re.search(r'value="(mb_.*?)"', answer.text)[1] for answer in club.last_answers}
    assert (len(tokens), ApiToken.objects.count()) == (1, 1)
    club.press(ann, "/accounts/", "Revoke")
    club.press(ann, "/accounts/password/", "Change", old_password=PASSWORD, **NEW_PASSWORD)
    club.press(ann, "/accounts/", "Sign out")
    club.press(ann, "/accounts/reset/", "Send the link", email="ann@example.com")
    (letter,) = mail.outbox
    club.press(ann, re.search(r"/accounts/reset/\S+", letter.body)[0], "Set", **NEW_PASSWORD)
    club.press(ann, "/accounts/login/", "Sign in", username="ann", password=PASSWORD)
    club.press(ann, "/accounts/delete/", "Delete my account", password=PASSWORD)


@walks(
    "army", "army-advice", "army-advice-undo", "army-comments", "army-copy", "army-delete",
    "army-fork", "army-give", "army-import", "army-join", "army-leave", "army-link", "army-member",
    "army-name-version", "army-new", "army-public", "army-restore", "army-restore-version",
    "army-undo", "unit", "unit-copy",
)  # fmt: skip
def test_the_forms_of_an_army(club, ann, army):
    url, guest = army.get_absolute_url(), visitor()
    club.press(ann, "/", "Start a Squads army")  # to copy a unit to
    club.press(ann, url, "Duplicate Alpha")
    club.press(ann, url + "history/", "Undo")
    club.press(ann, club.press(ann, url + "advice/?goal=spend", "Apply idea 1"), "Undo")
    club.press(ann, url + "history/", "Name this version", name="First")
    club.press(ann, support.unit_url(army, "alpha"), "Apply changes", notes="Holds")
    club.press(ann, url + "compare/?from=1", "Restore")
    club.press(ann, url + "share/", "Make it public")
    club.press(ann, url + "comments/", "Comment", text="Hello")
    club.press(ann, url + "comments/", "Resolve")
    club.press(ann, support.unit_url(army, "alpha") + "copy/", "Copy to")
    spare = here(club.press(ann, url, "Copy this army"))
    club.press(ann, club.press(ann, spare, "Delete this army"), "Undo")

    invitation = club.press(ann, spare + "share/", "Make an edit link").context["links"]["editor"]
    for client in (guest, visitor()):
        club.press(client, invitation, "Join as an editor")
    assert User.objects.filter(is_guest=True).count() == 2
    club.press(guest, spare + "view/", "Fork this army")
    club.press(ann, spare + "share/", "Remove")
    club.press(ann, spare + "share/", "Hand it over")
    club.press(ann, spare + "share/", "Leave this army")

    file = SimpleUploadedFile("army.json", ann.get(url + "export.json").getvalue())
    club.press(ann, club.preview(ann, "/armies/import/", "Preview", file=file), "Import the army")


@walks(
    "army-archive", "army-color", "army-picture-remove", "army-picture-upload", "army-tag-remove",
    "army-tags-add", "own-picture-erase",
)  # fmt: skip
def test_the_forms_of_pictures_and_tags(club, ann, army):
    url = army.get_absolute_url()
    club.press(ann, url + "pictures/", "Teal")
    club.press(ann, url + "pictures/", "Upload", file=photo())
    club.press(ann, url + "pictures/", "Remove the picture")
    club.press(ann, url + "pictures/", "Upload", file=photo())
    club.press(ann, "/pictures/", "Erase")
    club.press(ann, url + "tags/", "Add tags", names="league")
    club.press(ann, url + "tags/", "Remove the tag")
    club.press(ann, url + "tags/", "Archive this army")


@walks("match-join", "match-new", "match-prepare", "match-seal", "match-unseal", "match-withdraw")
def test_the_forms_of_a_match(club, ann):
    guest = visitor()
    match = here(club.press(ann, "/matches/new/squads/1/", "Create the match"))
    club.press(guest, match, "Accept and join")
    assert str(Match.objects.get().seats.last().player_id) == guest.session["_auth_user_id"]
    club.press(guest, match, "Build a list")
    club.press(ann, match, "Seal Third Company")
    club.press(ann, match, "Take the list back")
    club.press(ann, match, "Call it off")


@walks("match-color", "match-new", "match-objective", "match-seal", "match-track")
def test_the_forms_of_a_match_on_one_device(club, ann, army):
    support.create_army(army.owner, support.company(name="Lean Company", support=[]))
    match = here(club.press(ann, "/matches/new/squads/1/", "Create the match", one_device="on"))
    for label in (
        "Seal Third Company",
        "Seal Lean Company",
        "Play as Red",
        "Raid",
        "Track the game",
    ):
        club.press(ann, match, label)


@walks(
    "campaign-close", "campaign-host", "campaign-remove-member", "campaign-terms",
    "force-commander", "force-regroup", "force-rename", "force-withdraw", "formation-adjust",
    "formation-disband", "formation-kind", "round-details", "round-discard", "round-swap",
)  # fmt: skip
def test_the_forms_of_a_host(club, boss, army, squads):
    season = Season(User.objects.get(username="boss"), squads)
    season.admit(army.owner)
    alpha = season.army(army)["Alpha"]
    (outsider,) = season.outsiders(100)
    season.fight(alpha, outsider)
    force = alpha.force.get_absolute_url()
    club.press(boss, force, "Regroup", unit="bravo", to=alpha.pk)
    club.press(boss, force, "Save the name", name="Reavers")
    club.press(boss, outsider.force.get_absolute_url(), "Move", commander=outsider.pk)
    formation = outsider.get_absolute_url()
    club.press(boss, club.preview(boss, formation, "See the", xp="1", reason="Painted"), "Confirm")
    club.press(boss, formation, "Change from now on", kind="flyer")
    draft = season.start_round(publish_now=False).get_absolute_url()
    (latecomer,) = season.outsiders(100)
    one, other = (f"force:{each.force_id}" for each in (alpha, latecomer))
    club.press(boss, draft, "Swap them", one=one, other=other)
    club.press(boss, draft, "Save", cap="900")
    club.press(boss, draft, "Discard it")
    club.press(boss, formation, "Disband")
    club.press(boss, club.preview(boss, force, "Withdraw for good"), "Confirm")
    manage = season.url + "manage/"
    club.press(boss, manage, "Save", name="Spring")
    club.press(boss, manage, "Make a co-host")
    club.press(boss, manage, "Remove, and end their forces")
    club.press(boss, manage, "Close for good")


@walks(
    "account-delete", "battle-edit", "battle-new", "campaign-enlist", "campaign-invitation",
    "campaign-join", "campaign-leave", "campaign-new", "campaign-public-link", "campaign-scoring",
    "event-void", "force-cap", "force-claim", "force-dice", "force-list", "formation-rename",
    "reorganization", "round-add", "round-discard", "round-new", "round-publish", "round-remove",
)  # fmt: skip
def test_the_forms_of_a_campaign(club, boss, ann):
    guest = visitor()
    url = here(club.press(boss, "/campaigns/new/squads/", "Start the campaign", name="Winter"))
    club.press(ann, reverse("campaign-join", args=[Campaign.objects.get().invitation]), "Join")
    force = club.press(ann, url + "enlist/", "Enlist Third Company")
    club.press(ann, force, "Record the dice")
    text = (support.HERE / "examples/armyforge.txt").read_text()
    listed = club.preview(boss, url + "enlist/", "Preview the", text=text)
    club.press(boss, listed, "Enlist these", name="Outsiders", unclaimed="on")
    outsiders = Force.objects.get(player=None)
    club.press(guest, reverse("force-claim", args=[outsiders.claim]), "Claim this force")
    club.press(boss, url + "battles/new/", "Log the battle")
    repeat = club.preview(boss, url + "battles/new/", "Log the battle")
    battle = here(club.press(boss, repeat, "Confirm"))
    correction = club.preview(boss, battle + "edit/", "See the effect", scenario="Bridge")
    club.press(boss, correction, "Confirm")
    club.press(boss, club.preview(boss, battle, "Void"), "Confirm")
    formation = outsiders.formations.first().get_absolute_url()
    club.press(guest, formation, "Save", name="Reavers")
    effect = club.preview(guest, formation + "reorganization/", "See", added="150", removed="0")
    club.press(guest, effect, "Confirm")
    listed = club.preview(guest, f"{outsiders.get_absolute_url()}list/", "Preview the", text=text)
    club.press(guest, club.preview(guest, listed, "See what changes"), "Confirm")
    draft = here(club.press(boss, url + "rounds/new/", "Draft the round"))
    club.press(boss, draft, "Discard it")
    club.press(boss, url + "rounds/new/", "Draft the round", method="by-hand")
    first, second = Force.objects.values_list("pk", flat=True)
    club.press(boss, draft, "Pair them", first=first, second=second)
    club.press(boss, draft, "Publish the round")
    club.press(boss, draft, "Call it off")
    club.press(boss, outsiders.get_absolute_url(), "Save its cap", change="50", reason="New")
    club.press(boss, url + "manage/", "Save the scoring", win="3", draw="1", loss="0")
    club.press(boss, url, "Make a public link")
    club.press(guest, url, "Leave for good")
    club.press(boss, url + "manage/", "Replace the link")
    # Deleting an account has more to do once it has played.
    club.press(ann, "/accounts/delete/", "Delete my account", password=PASSWORD)


@walks(
    "admin:add", "admin:change", "admin:changelist", "admin:correction", "admin:delete",
    "admin:discard", "admin:draft-history", "admin:faction-import", "admin:list-import",
    "admin:new-game", "admin:pack", "admin:publish", "admin:switches", "admin:try", "entry-design",
    "ruleset-invitation",
)  # fmt: skip
def test_the_forms_of_the_workbench(club, boss, squads):
    bench, medic = f"/admin/rules/ruleset/{squads.pk}/", support.option_row(squads, "special.medic")
    add = f"/admin/rules/option/add/?parent={medic.table_id}"
    club.press(boss, add, "Save", name="Lucky", price="3")
    lucky = Option.objects.get(name="Lucky")
    club.press(boss, f"/admin/rules/option/{lucky.pk}/change/", "Save", price="4")
    club.press(boss, f"/admin/rules/option/{lucky.pk}/delete/", "Yes")
    options = f"/admin/rules/option/?table__id__exact={medic.table_id}"
    asked = club.preview(boss, options, "Go", action="reprice", _selected_action=medic.pk)
    club.press(boss, club.preview(boss, asked, "Preview", how="percent", amount="20"), "Change 1")
    assert support.option_row(squads, "special.medic").price == 6
    club.press(boss, bench + "publish/", "Publish edition 2")

    sheet = boss.get(bench + "lists/special.csv").getvalue().decode().replace("Stealthy", "Sly")
    club.press(boss, club.preview(boss, bench + "lists/special/", "Preview", text=sheet), "Import")
    pack = SimpleUploadedFile("pack.yaml", boss.get(bench + "pack.yaml").getvalue())
    club.press(boss, bench + "switches/", "Save the switches")
    entry = Entry.objects.get(key="line")
    club.press(boss, f"/rules/entries/{entry.pk}/design/", "Apply changes", figures="5")
    club.press(boss, bench + "try/infantry/", "Apply changes", figures="5")
    paste = reverse("admin:faction-import", args=[squads.pk, entry.faction.key]) + "?sheet=entries"
    club.press(boss, club.preview(boss, paste, "Preview", text="Name,Cost\nTank,90"), "Import")
    club.press(boss, reverse("admin:draft-history", args=[squads.pk]), "Undo")
    assert not Entry.objects.filter(name="Tank").exists()
    club.press(boss, bench + "publish/", "Go back to edition 2")
    club.press(boss, club.preview(boss, bench + "pack/", "Preview", file=pack), "Replace the draft")
    install(support.altered("squads", tables__special__options__fly__price=25))
    club.press(boss, bench + "correction/", "Keep my rules")
    club.press(
        boss, "/admin/rules/ruleset/new/blank/", "Create the game", name="Ships", cap="1.000"
    )
    assert Ruleset.objects.get(name="Ships").formats.get().default_cap == 1000
    club.press(visitor(), squads.invitation_url(), "Add it to my games")


@walks("admin:campaign-rules", "admin:game-add", "admin:game-import", "admin:game-update")
def test_the_forms_of_a_published_game(club, boss, squads, monkeypatch):
    started = []
    monkeypatch.setattr(jobs, "start", started.append)
    file = SimpleUploadedFile("game.zip", fenland.zip_of(fenland.files()))
    job = here(club.press(boss, reverse("admin:game-add"), "Import the game", file=file))
    jobs.run(started[-1])
    club.press(boss, job, "Go on")
    jobs.run(started[-1])
    bench = f"/admin/rules/ruleset/{GameImport.objects.get().ruleset_id}/"
    club.press(boss, bench + "campaign-rules/", "Copy them", original=squads.pk)
    club.press(boss, bench + "update/", "Check for updates", file=file)
    assert len(started) == 3


@walks(
    "admin:paste-rows", "force-answer", "force-correct-answer", "force-entry", "force-fighters",
    "force-gift", "force-purchase", "force-sale", "force-step",
)  # fmt: skip
def test_the_forms_between_games(club, boss, squads):
    league = League(User.objects.get(username="boss"))
    crew, other = league.crew("north"), league.crew("south")
    crew.go_through_a_battle(league, other)
    player = signed_in(crew.user)
    income = crew.read()["pending"][0]["id"]
    club.press(player, crew.page, "Record", **crew.typing(["1", "1"]))
    club.press(player, crew.page, "Take it", step="surgeon", formation=crew.ids["ace"])
    club.press(player, crew.page, "Confirm the purchase")
    club.press(player, crew.page, "Sell Blade")
    club.press(player, crew.page, "Give it", what="counter:scrip", amount="7", receiver=other.id)
    club.press(player, crew.page, "Enter it", what="change:scrip", amount="2", reason="Found")
    club.press(player, crew.page, "Save who fights")
    corrected = {f"faces-{income}": ["1", "2"]}
    club.press(boss, club.preview(boss, crew.page + "ledger/", "Record", **corrected), "Confirm")
    assert crew.counter("scrip") == 125 + 15 - 30 - 25 + 5 - 7 + 2
    paste = reverse("admin:paste-rows", args=[squads.pk, "traits"])
    club.press(boss, paste, "Put them in the draft", text="Name,Value\nBrave,5")


@walks(
    "admin:tracking", "army-track", "battle-agree", "campaign-enlist", "campaign-join",
    "campaign-plan", "event-add-players", "event-new", "event-publish-lists",
    "event-take-list-back", "event-unlock-list", "pairing-track", "round-new", "round-set-clock",
    "slip", "tracker-add-counter", "tracker-add-part", "tracker-agree", "tracker-show-list",
)  # fmt: skip
def test_the_forms_of_a_game_night(club, boss, ann, army, squads):
    bob = visitor()
    club.press(boss, reverse("admin:tracking", args=[squads.pk]), "Save", counters="Luck 1")
    club.press(ann, army.get_absolute_url() + "track/", "Start a game")
    url = here(club.press(boss, "/events/new/?game=squads", "Start the event", name="Cup"))
    club.press(boss, url + "manage/", "Save the plan", players_confirm="on")
    club.press(boss, url + "players/", "Add them", names="Bob")
    club.press(ann, reverse("campaign-join", args=[Campaign.objects.get().invitation]), "Join")
    hand_in = f"{url}enlist/?force={Force.objects.get(name='ann').pk}"
    club.press(ann, club.press(ann, hand_in, "Enlist Third Company"), "Take back")
    club.press(ann, hand_in, "Enlist Third Company")
    club.press(boss, url + "rounds/new/", "Publish it at once", minutes="60")
    club.press(boss, url, "Start the clock")
    tracker = here(club.press(ann, url, "Track the game"))
    club.press(bob, slip_url(Pairing.objects.get()), "I am Bob")
    club.press(ann, tracker, "Put the list on the table")
    club.press(ann, tracker, "Add the part", part="Relics")
    club.press(bob, tracker, "Add the counter", counter="Rage")
    club.press(bob, tracker, "Agree to this result")
    club.press(ann, Pairing.objects.get().battles.get().get_absolute_url(), "Agree to this result")
    assert Pairing.objects.get().battles.get().status == "logged"
    club.press(boss, club.press(boss, url + "players/", "Publish them all"), "Unlock it")


@walks("map-picture", "map-pin", "map-remove", "map-unpin")
def test_the_forms_of_a_map(club, boss):
    url = League(User.objects.get(username="boss")).season.url + "map/"
    club.press(boss, url, "Upload the map", file=photo())
    club.press(boss, url, "Pin it there", territory="depot", across="10", down="20")
    club.press(boss, url, "Replace it", file=photo())
    club.press(boss, url, "Unpin Depot")
    club.press(boss, url, "Remove it for good")


@walks("battle-confirm", "event-bring-back", "event-release", "force-withdraw")
def test_the_forms_that_put_an_event_right(club, boss):
    night = Night(User.objects.get(username="boss"))
    night.join("Ann")
    night.start_round()
    night.phone("Bob").agree()
    club.press(boss, Pairing.objects.get().battles.get().get_absolute_url(), "Confirm it as")
    players = club.press(boss, night.url + "players/", "Free the name Ann")
    club.press(boss, club.press(boss, players, "Drop Ann"), "Bring back Ann")


@walks("army-update", "campaign-edition")
def test_the_forms_that_move_to_a_new_edition(club, boss, ann, army, squads):
    campaign = Season(User.objects.get(username="boss"), squads).row.get_absolute_url()
    support.publish_change(squads, "special.medic", price=6)
    club.press(boss, campaign + "editions/2/", "Move to edition 2")
    club.press(ann, army.get_absolute_url() + "update/", "Update to edition 2")


def test_every_form_is_in_a_walk():
    tests = [each for name, each in globals().items() if name.startswith("test_the_forms_")]
    marks = [mark for test in tests for mark in test.pytestmark if mark.name == "walks"]
    routes = {kind_of(route) for route in routes_in(get_resolver().url_patterns) if route}
    assert routes - WITHOUT_A_FORM == {route for mark in marks for route in mark.args}


def start(client, page):
    url, data = pressing(page, "Start a Squads army")
    return client.post(url, data)


def test_a_first_answer_that_did_arrive_leaves_the_second_harmless(rulesets):
    client = visitor()
    url, data = pressing(client.get("/accounts/signup/"), "Create the account")
    answers = [client.post(url, data | {"username": "ann"} | PASSWORDS) for _ in range(2)]
    assert [answer.url for answer in answers] == ["/", "/"]
    assert "Welcome, ann." in client.get("/").text


def test_a_repeat_signs_in_no_other_browser(rulesets):
    first, other = visitor(), visitor()
    page = first.get("/")
    start(first, page)
    start(other, page)
    assert settings.SESSION_COOKIE_NAME not in other.cookies
    assert Army.objects.count() == 1


@pytest.mark.parametrize("url", ["/", "/rules/"])
def test_back_and_a_second_tab_each_start_an_army_of_their_own(rulesets, url):
    client = visitor()
    tabs = [client.get(url), client.get(url)]
    assert all("no-store" in tab["Cache-Control"] for tab in tabs)
    assert len({start(client, tab).url for tab in tabs}) == 2
    assert [army.owner for army in Army.objects.all()] == [User.objects.get()] * 2


def test_on_off_and_on_again_from_one_page_are_three_submissions(as_owner, company):
    url, data = pressing(as_owner.get(company.get_absolute_url() + "share/"), "Make it public")
    for on in (True, False, True):
        as_owner.post(url, data | {"on": on})
    assert Army.objects.get().is_public


def test_a_revoked_token_is_not_made_again(as_owner):
    url, data = pressing(as_owner.get("/accounts/"), "Make a token")
    first = as_owner.post(url, data).context["token"]
    ApiToken.objects.all().delete()
    assert as_owner.post(url, data).context["token"] != first
