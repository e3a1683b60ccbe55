"""Run inside a site, by ``Site.call``: what it holds, and things to do to it."""

import hashlib
from unittest import mock

import pytest
from django.apps import apps
from django.conf import settings
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client

from armies.access.army_view import load_army
from armies.models import Army, Change
from campaigns.forces.rosters import Roster
from campaigns.models import Event, Force, Side
from campaigns.permissions import CampaignAccess
from config.accounts.models import User
from config.hosting import upgrading
from rules.models import Option, Ruleset
from tests import support
from tests.photos import photo

# Worked out by hand from campaigns/demo/club.yaml, the rosters' prices and the awards.
TOTALS = {
    "Third Company": 952 + 5 + 17,
    "Spearhead Nine": 50 + 77 + 3 * 132 + 2 * 57 + 2 * 114 + 90,
    "Spearhead Nine (house rules)": 955,
    "The Deep Brood": 72 + 5 * 79 + 3 * 65 + 2 * 123 + 35,
    "Levy of the Ford": "4727/5",  # 41 + 2 × 99 + 3 × 138 + 3 × 40 + 2 × 51.2 + 70
    "The Thornwood Host": 47 + 3 * 120 + 2 * 93 + 3 * 106 + 40,
}
EXPERIENCE = {
    "Alpha": 2 + 3 + 2 + 2,
    "Bravo": (3 + 1 + 2) // 2 + 1,  # a major reorganization after its second battle
    "Militia": (2 - 1) + 1,  # wiped out in its second battle
    "Hammer": 2 + 2 + 1 + 3,
    "First Lance": 3 + 3 + 3 + 1,
    "Acid": (1 - 1) + 1,
    "Third Clutch": 2 + 1 + 1 - 2,
}
# What the club has gained since the first backup format.
BOOK_TOTALS = {
    "Fourth Battlegroup": 550 + 400 + (600 + 2 * 15 + 40) + 250 + 100 + 200 + 150 + 650,
    "The Rust Tide": 560 + 450 + 500 + (175 + 250 + 8 * 5) + 210 + 175 + 600,
}
BOOK_EXPERIENCE = {
    "Staff": 2 + 5 + 1 + 1,  # it holds the Supreme Commander
    "Kestrel Wing": 2 + 1 + 1,
    "Stilts": 2 - 1,
    "The Chief's Own": 2 + 5 + 1,
    "Great Grin": 2 + 1 + 2,
}
# And since the second.
LATER_TOTALS = {
    "The Eel Weir Watch": 40 + 2 * 5 * 8 + 55,
    "Rust Rats": 100 + 70 + 35 + 50,
    "The Gleaners": 80 + 85 + 25 + 45,
}


def survey():
    sheets = [load_army(army.owner, army.pk) for army in Army.objects.all()]
    rosters = [
        Roster.of(CampaignAccess(f.campaign, f.player, True), f) for f in Force.objects.all()
    ]
    sides = Side.objects.exclude(force__army=None)
    return {
        "totals": {sheet.army.name: sheet.report.total for sheet in sheets},
        "ready": all(sheet.report.ready for sheet in sheets),
        "experience": {s.name: s.career.xp for roster in rosters for s in roster.active},
        "pasted": {
            standing.name: [standing.points, standing.career.xp]
            for roster in rosters
            for standing in roster.active
            if not roster.force.army
        },
        "factions": [[side.faction, side.force.army.faction] for side in sides],
        "reports": Event.objects.filter(status="reported").count(),
    }


def check_is_the_sample_club(found, *, with_books=True, with_later=True):
    totals = TOTALS | BOOK_TOTALS if with_books else TOTALS
    totals = totals | LATER_TOTALS if with_later else totals
    experience = EXPERIENCE | BOOK_EXPERIENCE if with_books else EXPERIENCE
    assert (found["totals"], found["ready"]) == (totals, True)
    assert {name: found["experience"][name] for name in experience} == experience
    assert found["factions"]
    assert [fought for fought, own in found["factions"] if fought != own] == []


def fingerprints():
    """Of every value in every table. Sessions are signed by each site's own key."""

    def plain(value):
        return (
            sorted((k, plain(v)) for k, v in value.items())
            if isinstance(value, dict)
            else [*map(plain, value)]
            if isinstance(value, list)
            else value
        )

    return {
        model._meta.label: hashlib.sha256(
            repr(sorted(repr(plain(row)) for row in model._base_manager.values())).encode()
        ).hexdigest()
        for model in apps.get_models(include_auto_created=True)
        if model._meta.label != "sessions.Session"
    }


def start_as_a_guest():
    client = Client(SERVER_NAME="localhost")
    url, name = client.post("/armies/new/squads/").url, settings.SESSION_COOKIE_NAME
    assert client.post(f"{url}picture/", {"file": photo()}).status_code == 302
    return url, {name: client.cookies[name].value}


def carry_on(url, cookies):
    """Opening an old army takes the session; starting a new one, the tables' counters."""
    client = Client(SERVER_NAME="localhost")
    client.cookies.load(cookies)
    return client.get(url).status_code, client.post("/armies/new/squads/").status_code


def revisions_match_history():
    return all(
        a.revision == Change.objects.filter(army=a).exclude(revision=None).count()
        for a in Army.objects.all()
    )


def publish_dearer_rifles():
    support.publish_change(Ruleset.objects.get(key="squads"), "weapon.rifle", price=11)


def add_what_only_sqlite_keeps(what):
    if what == "names":
        User.objects.bulk_create([User(username="Åsa"), User(username="åsa")])
    else:
        Option.objects.filter(key="medic").update(position=2**40)


def add_members(count):
    for n in range(count):
        User.objects.create_user(f"member{n}", f"member{n}@example.com", "password")


def forget_the_last_migration():
    MigrationRecorder.Migration.objects.filter(app="sessions").delete()


def interrupt_an_upgrade(migrations_before):
    apply = MigrationExecutor.apply_migration
    allowed = iter(range(migrations_before))

    def apply_or_stop(*arguments, **options):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        return apply(*arguments, **options)

    interruption = mock.patch.object(MigrationExecutor, "apply_migration", apply_or_stop)
    with interruption, pytest.raises(KeyboardInterrupt):
        upgrading.migrate()
