"""The API against its own schema, and against its own guide."""

import os
import re
import subprocess
from contextlib import suppress

import pytest
import schemathesis
from django.conf import settings
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from armies.models import Army
from campaigns.models import Campaign
from config.accounts.tokens import issue_token
from tests import fenland, support
from tests.armies.published.test_rosters import ROSTER
from tests.campaigns.between.crews import League
from tests.campaigns.season import Season
from tests.photos import add_picture, photo

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "8"))


def test_the_examples_in_the_guide_answer_as_it_says(live_server, owner):
    guide = settings.SPECTACULAR_SETTINGS["DESCRIPTION"]
    examples = re.findall(r"(?ms)^(curl .*?)\n# → (.*?)$", guide)
    assert len(examples) == guide.count("\ncurl ") > 0
    names = {"SITE": live_server.url, "TOKEN": issue_token(owner), "no_proxy": "*"}
    for command, expected in examples:
        names["ARMY"] = str(Army.objects.values_list("pk", flat=True).first())
        names["CAMPAIGN"] = str(Campaign.objects.values_list("pk", flat=True).first())
        answer = subprocess.run(command, shell=True, env=os.environ | names, capture_output=True)
        assert expected in answer.stdout.decode(), command


@pytest.fixture
def schema(real, settings):
    """In this thread and transaction, as Django's own test client does it."""
    settings.ALLOWED_HOSTS = ["localhost"]
    # After ``real``, whose test client would connect these again.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def real(owner, rival, company, squads, published):
    """What the paths can name, and bodies that are accepted: a fuzzer guesses neither."""
    season = Season(owner, squads)
    first, second = (season.outsiders(100)[0] for _ in range(2))
    army = support.company()
    add_picture(owner, company)
    battle = {"results": [{"formation": first.pk}, {"formation": second.pk}]}
    league = League(owner)
    crew = league.crew("north", user=owner)
    crew.go_through_a_battle(league, league.crew("south"))
    path = {
        "key": "squads",
        "number": 1,
        "army_id": str(company.pk),
        "unit_id": "alpha",
        "username": "rival",
        "campaign_id": str(season.row.pk),
        "battle_id": season.fight(first, second).pk,
        "formation_id": first.pk,
        "force_id": crew.id,
        "pending_id": crew.read()["pending"][0]["id"],
    }
    own_paths = {"export_roster": {"army_id": str(fenland.army_of(owner, "reeve").pk)}}
    bodies = {
        "quote": {"unit": army["units"][1]},
        **dict.fromkeys(["check", "create_army", "replace_army"], army),
        **dict.fromkeys(["add_unit", "replace_unit"], army["units"][1] | {"id": None}),
        **dict.fromkeys(["log_battle", "correct_battle"], battle),
        "advise": {"army": army | {"cap": 940}, "goal": "legal"},
        "set_member": {"role": "editor"},
        "create_campaign": {"name": "A", "ruleset": "squads"},
        "enlist": {"formations": [{"name": "A", "points": 10}]},
        "reorganize": {"added": 50},
        "start_round": {"pairing": "swiss"},
        "import_roster": {"ruleset": "fenland", "file": ROSTER},
        "answer_pending": {"dice": [3, 4]},
        "take_step": {"step": "surgeon", "formation": crew.ids["ace"]},
        "set_picture": {"file": photo().read()},
        "sell": {"option": "gear.rifle"},
    }
    return path, own_paths, bodies


@pytest.mark.both_databases
@pytest.mark.slow
@pytest.mark.parametrize("mode", GenerationMode)
def test_no_request_ends_in_a_500_or_outside_the_schema(schema, real, owner, mode):
    path, own_paths, bodies = real
    headers = {"Authorization": f"Bearer {issue_token(owner)}"}

    def send(case, **extra):
        with transaction.atomic():
            response = case.call(headers=headers | extra)
            transaction.set_rollback(True)
        case.validate_response(response, checks=CHECKS)
        return response

    def try_out(operation):
        known = {name: value for name, value in path.items() if f"{{{name}}}" in operation.path}
        operation_id = operation.definition.raw["operationId"]
        known |= own_paths.get(operation_id, {})
        body = bodies.get(operation_id)
        sound = {"body": body, "media_type": operation.body[0].media_type} if body else {}
        answer = send(operation.Case(path_parameters=known, **sound), **{"If-Match": "*"})
        assert answer.status_code < 300, (operation.label, answer.text)

        @hypothesis_settings(
            max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
        )
        @given(operation.as_strategy(generation_mode=mode), st.integers(0, 9))
        def fuzz(case, luck):
            if luck < 8:
                case.path_parameters = known
            if body and isinstance(case.body, dict) and case.media_type == "application/json":
                # A sound body with a few of its fields spoiled gets past the first checks.
                case.body = (
                    body | dict(list(case.body.items())[luck % 3 :: 2]) if luck < 6 else case.body
                )
            send(case, **({"If-Match": "*"} if luck % 4 else {}))

        # A path that takes any text has no wrong value to be given.
        only_a_path = not (operation.body or operation.query or operation.headers)
        with suppress(*[Unsatisfiable] * (mode is GenerationMode.NEGATIVE and only_a_path)):
            fuzz()

    for result in schema.get_all_operations():
        try_out(result.ok())
