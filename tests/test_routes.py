"""Every route against every role, on real objects."""

from typing import NamedTuple

import pytest
from django.contrib import admin, messages
from django.contrib.auth.tokens import default_token_generator
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve, reverse
from django.utils.http import urlsafe_base64_encode

from armies.matches import moves
from armies.models import Army, Membership, Role
from campaigns.battles.wording import digest_of
from campaigns.models import Campaign, Map
from campaigns.tracker.access import slip_url
from config.accounts.models import User
from config.accounts.tokens import issue_token
from rules.models import Entry, GameImport, Ruleset
from tests import fenland, photos, support
from tests.armies.published.test_rosters import ROSTER
from tests.campaigns.between.crews import League
from tests.campaigns.night import Night, client_of, press
from tests.campaigns.season import Season
from tests.html_forms import pressing, submit

ROLES = ["owner", "editor", "viewer", "stranger", "organizer", "superuser", "guest", "anonymous"]
UNIT = support.UNIT_EXAMPLES[1]["unit"]
NOTE = {"field": "notes", "value": "New", "base": ""}
FOUGHT = "a battle of the formation"
SEALING = "the army, which is over the match's cap"
UPLOAD = "a roster of the published game"
PHOTO = "a picture"
IN = "login"  # sent to sign in
UP = "signup"  # sent to sign up
NO = "refused"  # answered with a complaint, which a bare 302 or 200 would pass off as success


class Button(NamedTuple):
    """Stand for the fields that a button sends, from a page as one of the roles sees it."""

    label: str
    page: str
    seen_by: str


# The owner is also the match's first player, and the editor its second.
# fmt: off
TABLE = [
    #                                                     owner  ed.  view  str.  org. super guest anon
    ("GET", "/", None,                                     [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/armies/", None,                              [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/matches/", None,                             [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/campaigns/", None,                           [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/accounts/name/", None,                       [302, 302, 302, 302, 302, 302, 200, IN]),
    ("GET", "/healthz", None,                              [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/rules/", None,                               [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/rules/squads/", None,                        [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/rules/squads/editions/1/", None,             [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/rules/entries/{entry}/design/", None,        [404, 404, 404, 404, 200, 200, 404, IN]),
    ("POST", "/rules/entries/{entry}/design/", {},         [404, 404, 404, 404, 302, 302, 404, IN]),
    ("GET", "/armies/new/squads/", None,                   [200, 200, 200, 200, 200, 200, 200, 200]),
    ("POST", "/armies/new/squads/", {},                    [302, 302, 302, 302, 302, 302, 302, 302]),
    ("GET", "/armies/{army}/", None,                       [200, 200, 302, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/", NOTE,                      [302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/", {"do": "unit:later=alpha"},[302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/copy/", {},                   [302, 302, 302, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/delete/", {},                 [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/restore/", {},                [302, 403, 403, 404, 404, 404, 404, IN]),
    ("GET", "/armies/{army}/update/", None,                [200, 200, 403, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/update/", {"edition": 2, "base": 2},
                                                           [302, 302, 403, 404, 404, 404, 404, IN]),
    ("GET", "/armies/{army}/units/{unit}/", None,          [200, 200, 403, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/units/{unit}/", NOTE,         [302, 302, 403, 404, 404, 404, 404, IN]),
    ("GET", "/help/", None,                                [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/help/players/", None,                        [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/armies/{army}/pictures/", None,              [200, 200, 403, 404, 404, 404, 404, IN]),
    ("GET", "/armies/{army}/pictures/{picture}/", None,    [200, 200, 200, 404, 404, 404, 404, 404]),
    ("GET", "/armies/{army}/pictures/{picture}/?link=view-secret", None,
                                                           [200, 200, 200, 200, 200, 200, 200, 200]),
    ("POST", "/armies/{army}/color/", {"color": "#b3261e"},
                                                           [302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/picture/", PHOTO,             [302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/picture/remove/", {"base": "{picture}"},
                                                           [302, 302, 403, 404, 404, 404, 404, IN]),
    ("GET", "/pictures/", None,                            [200, 200, 200, 200, 200, 200, 200, IN]),
    ("GET", "/pictures/{picture}/", None,                  [200, 404, 404, 404, 404, 404, 404, IN]),
    ("POST", "/pictures/{picture}/erase/", {},             [302, 404, 404, 404, 404, 404, 404, IN]),
    ("GET", "/matches/{match}/pictures/{picture}/", None,  [404, 404, 404, 404, 404, 404, 404, 404]),
    ("GET", "/armies/{army}/tags/", None,                  [200, 200, 200, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/tags/add/", {"names": "league"},
                                                           [302, 302, 302, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/tags/remove/", {"name": "league"},
                                                           [302, 302, 302, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/archive/", {"on": "true"},    [302, 302, 302, 404, 404, 404, 404, IN]),
    ("GET", "/gallery/", None,
                                                           [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/armies/join/edit-secret/", None,
                                                           [200, 200, 200, 200, 200, 200, 200, 200]),
    ("POST", "/armies/join/guess/", {},
                                                           [404, 404, 404, 404, 404, 404, 404, 404]),
    ("GET", "/armies/{army}/view/", None,
                                                           [200, 200, 200, 404, 404, 404, 404, 404]),
    ("GET", "/armies/{army}/view/?link=view-secret", None,
                                                           [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/armies/{army}/view/?link=edit-secret", None,
                                                           [200, 200, 200, 404, 404, 404, 404, 404]),
    ("POST", "/armies/{army}/fork/", {},
                                                           [302, 302, 302, 404, 404, 404, 404, 404]),
    ("GET", "/armies/{army}/share/", None,
                                                           [200, 200, 200, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/share/public/", {"on": True}, [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/share/link/", {"role": "editor"},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/share/member/", {"role": "none", "username": "viewer"},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/share/give/", {"username": "editor"},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/share/leave/", {},            [NO, 302, 302, 404, 404, 404, 404, IN]),
    ("GET", "/armies/{army}/advice/?goal=legal", None,     [200, 200, 403, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/advice/", Button("Apply idea 1", "/armies/{army}/advice/?goal=spend", "owner"),
                                                           [302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/advice/undo/", {"revision": 2},
                                                           [302, 302, 403, 404, 404, 404, 404, IN]),
    ("GET", "/armies/{army}/history/", None,
                                                           [200, 200, 200, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/history/restore/", {"revision": 1, "base": 2},
                                                           [302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/history/undo/", {"first": 2, "last": 2},
                                                           [302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/history/name/", {"revision": 2, "name": "First"},
                                                           [302, 302, 403, 404, 404, 404, 404, IN]),
    ("GET", "/armies/{army}/compare/", None,
                                                           [200, 200, 200, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/comments/", {"text": "Hello"},
                                                           [302, 302, 302, 404, 404, 404, 404, IN]),
    ("GET", "/armies/{army}/units/{unit}/copy/", None,
                                                           [200, 200, 200, 404, 404, 404, 404, IN]),
    ("GET", "/armies/{army}/export/", None,                [200, 200, 200, 404, 404, 404, 404, 404]),
    ("GET", "/armies/{army}/export.json", None,            [200, 200, 200, 404, 404, 404, 404, 404]),
    ("GET", "/armies/{army}/export.csv?link=view-secret", None,
                                                           [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/armies/{army}/print/", None,                 [200, 200, 200, 404, 404, 404, 404, 404]),
    ("GET", "/armies/{army}/table/", None,                 [200, 200, 200, 404, 404, 404, 404, 404]),
    ("POST", "/armies/import/", {"text": "{}"},            [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/accounts/data.zip", None,                    [200, 200, 200, 200, 200, 200, 200, IN]),
    ("POST", "/accounts/delete/", {},                      [200, 200, 200, 200, 200, 200, UP, IN]),
    ("GET", "/matches/new/squads/1/", None,                [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/matches/{match}/", None,                     [200, 200, 404, 404, 404, 404, 404, 404]),
    ("GET", "/matches/{match}/poll/", None,                [200, 200, 404, 404, 404, 404, 404, IN]),
    ("POST", "/matches/{match}/seats/1/withdraw/", {},     [302, 403, 404, 404, 404, 404, 404, IN]),
    ("POST", "/matches/{match}/seats/1/prepare/", {},      [302, 403, 404, 404, 404, 404, 404, IN]),
    ("POST", "/matches/{match}/seats/1/seal/", SEALING,    [NO, 403, 404, 404, 404, 404, 404, IN]),
    ("POST", "/matches/{match}/seats/1/unseal/", {},       [NO, 403, 404, 404, 404, 404, 404, IN]),
    ("POST", "/matches/{match}/seats/1/color/", {"color": "red"},
                                                           [NO, 403, 404, 404, 404, 404, 404, IN]),
    ("POST", "/matches/{match}/seats/1/objective/", {"mission": "raid"},
                                                           [NO, 403, 404, 404, 404, 404, 404, IN]),
    ("POST", "/matches/{match}/join/", {},                 [302, 302, 404, 404, 404, 404, 404, 404]),
    ("GET", "/accounts/", None,                            [200, 200, 200, 200, 200, 200, UP, IN]),
    ("GET", "/accounts/signup/", None,                     [302, 302, 302, 302, 302, 302, 200, 200]),
    ("GET", "/accounts/setup/guess/", None,                [404, 404, 404, 404, 404, 404, 404, 404]),
    ("GET", "/accounts/login/", None,                      [200, 200, 200, 200, 200, 200, 200, 200]),
    ("POST", "/accounts/logout/", {},                      [302, 302, 302, 302, 302, 302, 302, 302]),
    ("GET", "/accounts/password/", None,                   [200, 200, 200, 200, 200, 200, UP, IN]),
    ("GET", "/accounts/reset/", None,                      [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/accounts/reset/sent/", None,                 [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/accounts/reset/{reset}/", None,              [302, 302, 302, 302, 302, 302, 302, 302]),
    ("GET", "/accounts/reset/done/", None,                 [200, 200, 200, 200, 200, 200, 200, 200]),
    ("POST", "/accounts/tokens/", {},                      [200, 200, 200, 200, 200, 200, UP, IN]),
    ("POST", "/accounts/tokens/{token}/revoke/", {},       [302, 404, 404, 404, 404, 404, UP, IN]),
    ("GET", "/admin/", None,                               [200, 200, 200, 200, 200, 200, IN, IN]),
    ("GET", "/admin/login/", None,                         [302, 302, 302, 302, 302, 302, IN, IN]),
    ("GET", "/admin/accounts/user/", None,                 [403, 403, 403, 403, 403, 200, IN, IN]),
    ("GET", "/admin/r/1/1/", None,                         [404, 404, 404, 404, 404, 404, IN, IN]),
    ("GET", "/admin/rules/ruleset/add/", None,             [403, 403, 403, 403, 403, 403, IN, IN]),
    ("GET", "/admin/rules/ruleset/new/copy/", None,        [200, 200, 200, 200, 200, 200, IN, IN]),
    ("GET", "/admin/rules/ruleset/published/", None,       [403, 403, 403, 403, 403, 200, IN, IN]),
    ("POST", "/admin/rules/ruleset/published/", {"repository": "a/b"},
                                                           [403, 403, 403, 403, 403, 302, IN, IN]),
    ("GET", "/admin/rules/ruleset/published/{job}/", None, [404, 404, 404, 404, 404, 200, IN, IN]),
    ("POST", "/admin/rules/ruleset/published/{job}/", {"choice": "pts"},
                                                           [404, 404, 404, 404, 404, 302, IN, IN]),
    ("POST", "{published_bench}update/", {"repository": "a/b"},
                                                           [404, 404, 404, 404, 403, 302, IN, IN]),
    ("GET", "{published_bench}data/?q=reeve", None,        [404, 404, 404, 404, 200, 200, IN, IN]),
    ("POST", "{published_bench}campaign-rules/", {"original": "{squads}"},
                                                           [404, 404, 404, 404, 302, 302, IN, IN]),
    ("POST", "{bench}paste/traits/", {"text": "Name,Value\nBrave,5"},
                                                           [404, 404, 404, 404, 302, 302, IN, IN]),
    ("GET", "{bench}try-steps/", None,                     [404, 404, 404, 404, 200, 200, IN, IN]),
    ("GET", "{bench}", None,                               [404, 404, 404, 404, 200, 200, IN, IN]),
    ("GET", "{bench}switches/", None,                      [404, 404, 404, 404, 200, 200, IN, IN]),
    ("POST", "{bench}switches/", {},                       [404, 404, 404, 404, 302, 302, IN, IN]),
    ("GET", "{bench}publish/?edition=1", None,             [404, 404, 404, 404, 200, 200, IN, IN]),
    ("POST", "{bench}discard/", Button("Go back to edition 2", "{bench}publish/", "organizer"),
                                                           [404, 404, 404, 404, 302, 302, IN, IN]),
    ("GET", "{bench}editions/", None,                      [404, 404, 404, 404, 200, 200, IN, IN]),
    ("GET", "{bench}pack/", None,                          [404, 404, 404, 404, 200, 200, IN, IN]),
    ("GET", "{bench}pack.yaml", None,                      [404, 404, 404, 404, 200, 200, IN, IN]),
    ("POST", "{bench}lists/armor/", {},                    [404, 404, 404, 404, 200, 200, IN, IN]),
    ("GET", "{bench}lists/armor.csv", None,                [404, 404, 404, 404, 200, 200, IN, IN]),
    ("GET", "{draft_history}", None,                       [404, 404, 404, 404, 200, 200, IN, IN]),
    ("POST", "{draft_history}", Button("Undo", "{draft_history}", "organizer"),
                                                           [404, 404, 404, 404, 302, 302, IN, IN]),
    ("GET", "{faction}", None,                             [404, 404, 404, 404, 200, 200, IN, IN]),
    ("POST", "{faction_import}", {},                       [404, 404, 404, 404, 200, 200, IN, IN]),
    ("GET", "{faction_download}", None,                    [404, 404, 404, 404, 200, 200, IN, IN]),
    ("GET", "{bench}try/leader/", None,                    [404, 404, 404, 404, 200, 200, 404, IN]),
    ("GET", "/admin/rules/ruleset/{castles}/publish/", None,
                                                           [404, 404, 404, 404, 404, 200, IN, IN]),
    ("POST", "/admin/rules/ruleset/{castles}/correction/", {},
                                                           [404, 404, 404, 404, 404, 302, IN, IN]),
    ("GET", "/armies/impact/{squads}/", None,              [404, 404, 404, 404, 200, 200, 404, IN]),
    ("GET", "/armies/{army}/rules/", None,                 [200, 200, 403, 404, 404, 404, 404, IN]),
    ("GET", "{game_link}", None,                           [200, 200, 200, 200, 200, 200, 200, 200]),
    ("POST", "/rules/squads/invitation/guess/", {},        [404, 404, 404, 404, 404, 404, 404, 404]),
    ("GET", "/api/v1/schema/", None,                       [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/api/v1/docs/", None,                         [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/api/v1/nothing/", None,                      [404, 404, 404, 404, 404, 404, 404, 404]),
    ("POST", "/api/v1/rulesets/squads/quote/", {"unit": UNIT},
                                                           [200, 200, 200, 200, 200, 200, 200, 200]),
    ("POST", "/api/v1/rulesets/squads/check/", {},         [200, 200, 200, 200, 200, 200, 200, 200]),
    ("POST", "/api/v1/rulesets/squads/advise/", {"army": {}, "goal": "legal"},
                                                           [200, 200, 200, 200, 200, 200, 200, 200]),
    ("POST", "/api/v1/armies/", {"ruleset": "squads"},     [201, 201, 201, 201, 201, 201, 401, 401]),
    ("GET", "/api/v1/armies/{army}/", None,                [200, 200, 200, 404, 404, 404, 401, 401]),
    ("GET", "/api/v1/armies/{army}/addable/", None,        [200, 200, 200, 404, 404, 404, 401, 401]),
    ("GET", "/api/v1/armies/{published_army}/roster/", None,
                                                           [200, 200, 200, 404, 404, 404, 401, 401]),
    ("POST", "/api/v1/armies/import/", UPLOAD,             [201, 201, 201, 201, 201, 201, 401, 401]),
    ("POST", "/api/v1/armies/{army}/units/", UNIT,         [201, 201, 403, 404, 404, 404, 401, 401]),
    ("PUT", "/api/v1/armies/{army}/units/alpha/", UNIT,    [200, 200, 403, 404, 404, 404, 401, 401]),
    ("DELETE", "/api/v1/armies/{army}/units/alpha/", {},   [200, 200, 403, 404, 404, 404, 401, 401]),
    ("PUT", "/api/v1/armies/{army}/members/viewer/", {"role": "editor"},
                                                           [200, 403, 403, 404, 404, 404, 401, 401]),
    ("DELETE", "/api/v1/armies/{army}/members/viewer/", {},
                                                           [204, 403, 403, 404, 404, 404, 401, 401]),
    ("GET", "/api/v1/rulesets/", None,                     [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/api/v1/rulesets/squads/", None,              [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/api/v1/rulesets/squads/editions/", None,     [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/api/v1/rulesets/squads/editions/1/", None,   [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/api/v1/armies/", None,                       [200, 200, 200, 200, 200, 200, 401, 401]),
    ("GET", "/api/v1/armies/{army}/picture/", None,        [200, 200, 200, 404, 404, 404, 401, 401]),
    ("PUT", "/api/v1/armies/{army}/picture/", PHOTO,       [200, 200, 403, 404, 404, 404, 401, 401]),
    ("DELETE", "/api/v1/armies/{army}/picture/", {},       [204, 204, 403, 404, 404, 404, 401, 401]),
    ("PUT", "/api/v1/armies/{army}/", {},                  [428, 428, 403, 404, 404, 404, 401, 401]),
    ("DELETE", "/api/v1/armies/{army}/", {},               [204, 403, 403, 404, 404, 404, 401, 401]),
    ("GET", "/api/v1/armies/{army}/?link=view-secret", None,
                                                           [200, 200, 200, 200, 200, 200, 401, 401]),
    ("GET", "/api/v1/armies/{army}/units/", None,          [200, 200, 200, 404, 404, 404, 401, 401]),
    ("GET", "/api/v1/armies/{army}/units/alpha/", None,    [200, 200, 200, 404, 404, 404, 401, 401]),
    ("GET", "/api/v1/armies/{army}/members/", None,        [200, 200, 200, 404, 404, 404, 401, 401]),
    ("GET", "/api/v1/armies/{army}/history/", None,        [200, 200, 200, 404, 404, 404, 401, 401]),
    # In the campaign the owner hosts, the editor plays the force, and the viewer is its rival.
    ("GET", "/campaigns/new/squads/", None,
                                                           [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/campaigns/join/{invitation}/", None,
                                                           [302, 302, 302, 200, 200, 200, 200, 200]),
    ("GET", "/campaigns/claim/{claim}/", None,
                                                           [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/campaigns/{campaign}/", None,
                                                           [200, 200, 200, 404, 404, 404, 404, IN]),
    ("GET", "/campaigns/{campaign}/rounds/", None,         [200, 200, 200, 404, 404, 404, 404, IN]),
    ("GET", "/campaigns/{campaign}/forces/", None,         [200, 200, 200, 404, 404, 404, 404, IN]),
    ("GET", "/campaigns/{campaign}/battles/", None,        [200, 200, 200, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{campaign}/leave/", {},
                                                           [NO, 200, 302, 404, 404, 404, 404, IN]),
    ("GET", "/campaigns/{campaign}/manage/", None,
                                                           [200, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{campaign}/manage/close/", {},    [200, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{campaign}/manage/public/", {"on": False},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{campaign}/manage/invitation/", {},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{campaign}/manage/terms/", Button("Save", "/campaigns/{campaign}/manage/", "owner"),
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{campaign}/manage/scoring/", {"win": 3, "draw": 1, "loss": 0},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{campaign}/manage/host/", Button("Make a co-host", "/campaigns/{campaign}/manage/", "owner"),
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{campaign}/manage/remove/", Button("Remove, and", "/campaigns/{campaign}/manage/", "owner"),
                                                           [200, 403, 403, 404, 404, 404, 404, IN]),
    ("GET", "/campaigns/{campaign}/editions/2/", None,
                                                           [200, 403, 403, 404, 404, 404, 404, IN]),
    ("GET", "/campaigns/{campaign}/enlist/", None,
                                                           [200, 200, 200, 404, 404, 404, 404, IN]),
    ("GET", "/campaigns/{campaign}/battles/new/", None,
                                                           [200, 200, 200, 404, 404, 404, 404, IN]),
    ("GET", "/campaigns/{campaign}/battles/{battle}/", None,
                                                           [200, 200, 200, 404, 404, 404, 404, IN]),
    ("GET", "/campaigns/{campaign}/battles/{battle}/edit/", None,
                                                           [200, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{campaign}/events/{battle}/void/", {},
                                                           [200, 403, 403, 404, 404, 404, 404, IN]),
    ("GET", "/campaigns/watch/{public}/", None,            [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/campaigns/watch/{invitation}/", None,        [404, 404, 404, 404, 404, 404, 404, 404]),
    ("GET", "/campaigns/{campaign}/rounds/new/", None,     [200, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{campaign}/rounds/new/", {"method": "swiss", "despite_missing": "on"},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("GET", "/campaigns/{campaign}/rounds/1/", None,       [200, 200, 200, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{campaign}/rounds/1/details/", {},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{campaign}/rounds/1/swap/", {},   [NO, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{campaign}/rounds/1/add/", {},    [NO, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{campaign}/rounds/1/remove/", Button("Call it off", "/campaigns/{campaign}/rounds/1/", "owner"),
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{campaign}/rounds/1/publish/", {},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{campaign}/rounds/1/discard/", {},
                                                           [NO, 403, 403, 404, 404, 404, 404, IN]),
    ("GET", "/api/v1/campaigns/{campaign}/rounds/", None,  [200, 200, 200, 404, 404, 404, 401, 401]),
    ("POST", "/api/v1/campaigns/{campaign}/rounds/", {"pairing": "swiss", "despite_missing": True},
                                                           [201, 403, 403, 404, 404, 404, 401, 401]),
    ("GET", "/forces/{force}/", None,
                                                           [200, 200, 200, 404, 404, 404, 404, IN]),
    ("POST", "/forces/{force}/withdraw/", {},              [200, 200, 403, 404, 404, 404, 404, IN]),
    ("POST", "/forces/{force}/cap/", {"change": 50, "reason": "New"},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/forces/{force}/rename/", {"name": "Reavers"},
                                                           [302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/forces/{force}/commander/", {},             [302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/forces/{force}/dice/", {},                  [302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/forces/{force}/regroup/", {},               [NO, NO, 403, 404, 404, 404, 404, IN]),
    ("GET", "/formations/{formation}/", None,
                                                           [200, 200, 200, 404, 404, 404, 404, IN]),
    ("POST", "/formations/{formation}/disband/", {},       [302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/formations/{formation}/kind/", {"kind": "flyer"},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/formations/{formation}/rename/", {"name": "Wolves"},
                                                           [302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/formations/{formation}/adjust/", {"xp": 1, "reason": "Painted"},
                                                           [200, 403, 403, 404, 404, 404, 404, IN]),
    ("GET", "/formations/{formation}/reorganization/", None,
                                                           [200, 200, 403, 404, 404, 404, 404, IN]),
    ("GET", "/armies/{army}/stakes/", None,
                                                           [200, 200, 200, 404, 404, 404, 404, IN]),
    ("GET", "/campaigns/{campaign}/ledger.xlsx", None,     [200, 200, 200, 404, 404, 404, 404, IN]),
    ("GET", "/campaigns/{campaign}/ledger.csv", None,      [200, 200, 200, 404, 404, 404, 404, IN]),
    ("GET", "/forces/{force}/list/", None,                [200, 200, 403, 404, 404, 404, 404, IN]),
    ("POST", "/forces/{force}/list/", {"text": "Scouts 90"},
                                                           [200, 200, 403, 404, 404, 404, 404, IN]),
    ("GET", "/forces/{force}/print/", None,                [200, 200, 200, 404, 404, 404, 404, IN]),
    # In the event the editor has a list, a report and a tracker, and the viewer has no table.
    ("GET", "/events/new/", None,                          [200, 200, 200, 200, 200, 200, 200, 200]),
    ("POST", "/events/new/", {"name": "Cup"},              [302, 302, 302, 302, 302, 302, 302, 302]),
    ("GET", "/campaigns/{event}/players/", None,           [200, 200, 200, 404, 404, 404, 404, IN]),
    ("GET", "/campaigns/{event}/standings.xlsx", None,     [200, 200, 200, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{event}/manage/plan/", {},        [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{event}/players/add/", {"names": "Eve"},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{event}/players/publish/", {},    [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{event}/players/unlock/", {"force": "{entrant}"},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{event}/players/take-back/", {"force": "{entrant}"},
                                                           [302, 302, 403, 404, 404, 404, 404, IN]),
    ("GET", "/forces/{entrant}/handed-in/", None,          [200, 200, 404, 404, 404, 404, 404, IN]),
    ("GET", "{event_screen}{entrant}/", None,              [404, 404, 404, 404, 404, 404, 404, 404]),
    ("GET", "/campaigns/{event}/rounds/1/print/", None,    [200, 200, 200, 404, 404, 404, 404, IN]),
    ("GET", "/campaigns/{event}/rounds/1/clock/", None,    [200, 200, 200, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{event}/rounds/1/clock/set/", {"clock": "start"},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{event}/tables/{table}/track/", {},
                                                           [302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{event}/battles/{report}/agree/", {"seen": "{report_digest}"},
                                                           [403, 302, 404, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{event}/battles/{report}/confirm/", {"seen": "{report_digest}"},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{event}/players/release/", {"force": "{entrant}"},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{event}/players/bring-back/", {"force": "{entrant}"},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("GET", "{slip}", None,                                [200, 200, 200, 200, 200, 200, 200, 200]),
    ("POST", "{slip}", {"side": 2},                        [302, 302, 302, 302, 302, 302, 302, 302]),
    ("GET", "{tracker}", None,                             [404, 200, 404, 404, 404, 404, 404, IN]),
    ("POST", "{tracker}", {"field": "turn", "value": 2, "base": 1},
                                                           [404, 200, 404, 404, 404, 404, 404, IN]),
    ("POST", "{tracker}list/", {"side": 1},                [404, 302, 404, 404, 404, 404, 404, IN]),
    ("POST", "{tracker}part/", {"part": "Relics"},         [404, 302, 404, 404, 404, 404, 404, IN]),
    ("POST", "{tracker}counter/", {"counter": "Luck", "start": 1},
                                                           [404, 302, 404, 404, 404, 404, 404, IN]),
    ("POST", "{tracker}agree/", {"seen": "{report_digest}"},
                                                           [404, 302, 404, 404, 404, 404, 404, IN]),
    ("POST", "/matches/{match}/track/", {},                [NO, NO, 404, 404, 404, 404, 404, IN]),
    ("GET", "/armies/{army}/track/", None,                 [200, 200, 200, 404, 404, 404, 404, IN]),
    ("POST", "/armies/{army}/track/", {},                  [302, 302, 302, 404, 404, 404, 404, IN]),
    ("GET", "{bench}tracker/", None,                       [404, 404, 404, 404, 200, 200, IN, IN]),
    ("POST", "{bench}tracker/", {"parts": "Held"},         [404, 404, 404, 404, 302, 302, IN, IN]),
    ("GET", "/offline/", None,                             [200, 200, 200, 200, 200, 200, 200, IN]),
    ("GET", "/service-worker.js", None,                    [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/manifest.webmanifest", None,                 [200, 200, 200, 200, 200, 200, 200, 200]),
    ("GET", "/time", None,                                 [200, 200, 200, 200, 200, 200, 200, 200]),
    # Between games, the editor's crew has a limp, a stash, a bill and income to throw.
    ("GET", "/campaigns/{league}/map/", None,              [200, 200, 200, 404, 404, 404, 404, IN]),
    ("GET", "/campaigns/{league}/map/picture/", None,      [200, 200, 200, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{league}/map/picture/", PHOTO,    [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{league}/map/pin/", {"seen": "{map}", "territory": "depot", "across": 5, "down": 5},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{league}/map/unpin/", {"seen": "{map}", "territory": "depot"},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/campaigns/{league}/map/remove/", {"seen": "{map}"},
                                                           [302, 403, 403, 404, 404, 404, 404, IN]),
    ("GET", "/forces/{crew}/ledger/", None,                [200, 200, 200, 404, 404, 404, 404, IN]),
    ("POST", "/forces/{crew}/ledger/correct/", {"question": "{thrown}", "faces-{thrown}": [6, 6]},
                                                           [200, 403, 403, 404, 404, 404, 404, IN]),
    ("POST", "/forces/{crew}/answer/", {"question": "{pending}", "roll-{pending}": "on"},
                                                           [302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/forces/{crew}/step/", {"step": "surgeon", "formation": "{limper}"},
                                                           [302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/forces/{crew}/purchase/", Button("Confirm the purchase", "/forces/{crew}/", "editor"),
                                                           [302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/forces/{crew}/sale/", {"option": "gear.rifle"},
                                                           [302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/forces/{crew}/gift/", {"what": "option:gear.rifle", "receiver": "{other_crew}"},
                                                           [302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/forces/{crew}/entry/", {"what": "change:scrip", "amount": 5, "reason": "Found"},
                                                           [302, 302, 403, 404, 404, 404, 404, IN]),
    ("POST", "/forces/{crew}/entry/", {"what": "gain:depot", "reason": "Found"},
                                                           [302, NO, 403, 404, 404, 404, 404, IN]),
    ("POST", "/forces/{crew}/fighters/", {},               [302, 302, 403, 404, 404, 404, 404, IN]),
    ("GET", "/api/v1/forces/{crew}/", None,                [200, 200, 200, 404, 404, 404, 401, 401]),
    ("PUT", "/api/v1/forces/{crew}/pending/{pending}/", {},
                                                           [200, 200, 403, 404, 404, 404, 401, 401]),
    ("POST", "/api/v1/forces/{crew}/steps/", {"step": "surgeon", "formation": "{limper}"},
                                                           [200, 200, 403, 404, 404, 404, 401, 401]),
    ("POST", "/api/v1/forces/{crew}/purchases/", {},       [200, 200, 403, 404, 404, 404, 401, 401]),
    ("POST", "/api/v1/forces/{crew}/sales/", {"option": "gear.rifle"},
                                                           [200, 200, 403, 404, 404, 404, 401, 401]),
    ("GET", "/api/v1/campaigns/", None,                    [200, 200, 200, 200, 200, 200, 401, 401]),
    ("GET", "/api/v1/campaigns/{campaign}/", None,         [200, 200, 200, 404, 404, 404, 401, 401]),
    ("GET", "/api/v1/campaigns/{campaign}/forces/", None,  [200, 200, 200, 404, 404, 404, 401, 401]),
    ("GET", "/api/v1/campaigns/{campaign}/battles/", None, [200, 200, 200, 404, 404, 404, 401, 401]),
    ("GET", "/api/v1/campaigns/{campaign}/battles/{battle}/", None,
                                                           [200, 200, 200, 404, 404, 404, 401, 401]),
    ("POST", "/api/v1/campaigns/", {"name": "A", "ruleset": "squads"},
                                                           [201, 201, 201, 201, 201, 201, 401, 401]),
    ("POST", "/api/v1/campaigns/{campaign}/forces/", {"formations": [{"name": "A", "points": 1}]},
                                                           [201, 201, 201, 404, 404, 404, 401, 401]),
    ("POST", "/api/v1/campaigns/{campaign}/battles/", FOUGHT,
                                                           [201, 201, 403, 404, 404, 404, 401, 401]),
    ("PUT", "/api/v1/campaigns/{campaign}/battles/{battle}/", FOUGHT,
                                                           [200, 403, 403, 404, 404, 404, 401, 401]),
    ("DELETE", "/api/v1/campaigns/{campaign}/battles/{battle}/", {},
                                                           [200, 403, 403, 404, 404, 404, 401, 401]),
    ("GET", "/api/v1/formations/{formation}/", None,
                                                           [200, 200, 200, 404, 404, 404, 401, 401]),
    ("PUT", "/api/v1/formations/{formation}/reorganization/", {"added": 1},
                                                           [200, 200, 403, 404, 404, 404, 401, 401]),
]
# fmt: on


@pytest.fixture
def people(owner, organizer, site_owner, company):
    others = {name: User.objects.create_user(name) for name in ("editor", "viewer", "stranger")}
    for role in (Role.EDITOR, Role.VIEWER):
        Membership.objects.create(army=company, user=others[role.name.lower()], role=role)
    guest = User.objects.create_user("guest:1", is_guest=True)
    return others | {
        "owner": owner,
        "organizer": organizer,
        "superuser": site_owner,
        "guest": guest,
    }


@pytest.fixture
def between_games(people):
    league = League(people["owner"])
    crew, other = (league.crew(name, user=people[name]) for name in ("editor", "viewer"))
    thrown = crew.go_through_a_battle(league, other)
    return {
        "league": league.id,
        "map": Map.objects.create(campaign=league.row, content=b"pixels", width=1, height=1).pk,
        "crew": crew.id,
        "other_crew": other.id,
        "limper": crew.ids["ace"],
        "thrown": thrown,
        "pending": crew.read()["pending"][0]["id"],
    }


@pytest.fixture
def game_night(people):
    night = Night(people["owner"], ["Ann", "Bob", "Cat"])
    editor, viewer = (client_of(people[role]) for role in ("editor", "viewer"))
    for client, name in ((editor, "Ann"), (viewer, "Cat")):
        client.post(f"/campaigns/join/{night.row.invitation}/", {"force": night.force(name).pk})
    (table,) = night.start_round(minutes=60, sitting_out=night.force("Cat").pk)
    night.row.rounds.get().pairings.update(first=night.force("Ann"), second=night.force("Bob"))
    table.refresh_from_db()
    scores = {f"score-{force.pk}": 1 for force in table.forces}
    report = press(editor, night.form_url(table), "Send the report", **scores).context["battle"]
    night.paste("Ann", ("Sappers", "formation"))
    return {
        "event": night.id,
        "event_screen": night.public_url,
        "entrant": table.first_id,
        "table": table.pk,
        "report": report.pk,
        "report_digest": digest_of(report),
        "slip": slip_url(table),
        "tracker": night.phone("Ann", editor).url,
    }


@pytest.fixture
def objects(people, company, rulesets, published, browser_of, request):
    squads, owner, sleeper = (
        rulesets["squads"],
        people["owner"],
        User.objects.create_user("sleeper"),
    )
    match = moves.create_match(actor=owner, edition=squads.live, format="open", cap=9)
    moves.join(actor=people["editor"], match_id=match.pk)
    campaign = Season(owner, squads)
    campaign.admit(people["editor"], people["viewer"])
    (formation,) = campaign.outsiders(100, player=people["editor"])
    (unclaimed,) = campaign.outsiders(100)
    battle = campaign.fight(formation, unclaimed)
    campaign.start_round()
    Campaign.objects.update(public_link="public-secret")
    support.publish_change(squads, "special.medic", price=6)
    # The army and the draft each get a change that can be undone.
    support.edit(browser_of(owner), company.get_absolute_url(), "name", "Renamed")
    medic = support.option_row(squads, "special.medic")
    submit(browser_of(people["organizer"]), f"/admin/rules/option/{medic.pk}/change/", {"price": 7})
    issue_token(owner)
    # Not through a write, which would move the revision that the table's rows name.
    picture = owner.pictures.create(content=b"pixels", width=1, height=1, size=6)
    Army.objects.filter(pk=company.pk).update(picture=picture)
    Army.objects.update(edit_link="edit-secret", view_link="view-secret")
    published.organizers.add(people["organizer"])
    published_army = fenland.army_of(owner, "reeve")
    for member in company.memberships.all():
        Membership.objects.create(army=published_army, user=member.user, role=member.role)
    question = {"about": "cost", "choices": [["pts", "pts"]]}
    job = GameImport.objects.create(actor=people["superuser"], stage="asking", question=question)
    # Last, since the links above are given to every army and campaign that there is.
    later = request.getfixturevalue("between_games") | request.getfixturevalue("game_night")
    return later | {
        "army": company.pk,
        "picture": picture.pk,
        "published_army": published_army.pk,
        "published_bench": f"/admin/rules/ruleset/{published.pk}/",
        "job": job.pk,
        "campaign": campaign.row.pk,
        "invitation": campaign.row.invitation,
        "public": "public-secret",
        "claim": unclaimed.force.claim,
        "force": formation.force_id,
        "formation": formation.pk,
        "battle": battle.pk,
        "unit": company.units.first().pk,
        "match": match.pk,
        "entry": Entry.objects.get(key="line").pk,
        "squads": squads.pk,
        "bench": f"/admin/rules/ruleset/{squads.pk}/",
        **{
            name.replace("-", "_"): reverse(f"admin:{name}", args=[squads.pk, "frontier-guard"])
            for name in ("faction", "faction-import", "faction-download")
        },
        "draft_history": reverse("admin:draft-history", args=[squads.pk]),
        "game_link": squads.invitation_url(),
        "castles": rulesets["castles"].pk,
        "token": owner.api_tokens.first().pk,
        "reset": f"{urlsafe_base64_encode(b'%d' % sleeper.pk)}/{default_token_generator.make_token(sleeper)}",
    }


def with_ids(value, objects):
    is_name = isinstance(value, str) and value[1:-1] in objects
    return objects[value[1:-1]] if is_name else value


def outcome(response):
    location = response.headers.get("Location", "")
    for page in (IN, UP):
        if f"/{page}/" in location:
            return page
    said = messages.get_messages(response.wsgi_request)
    if location and any(message.level >= messages.WARNING for message in said):
        return NO
    if response.status_code == 200 and b"Nothing was saved" in response.getvalue():
        return NO
    return response.status_code


@pytest.mark.both_databases
@pytest.mark.slow
@pytest.mark.parametrize("role", ROLES)
def test_who_may_do_what(role, people, objects, browser_of):
    user, found, expected = people.get(role), {}, {}
    for index, (method, path, body, outcomes) in enumerate(TABLE):
        with transaction.atomic():
            client = browser_of(user)
            if body is FOUGHT:
                body = {"results": [{"formation": objects["formation"]}]}
            if isinstance(body, dict):
                body = {
                    name.format(**objects): with_ids(value, objects) for name, value in body.items()
                }
            if body is SEALING:
                body = {"army_id": objects["army"], "revision": 2}
            if isinstance(body, Button):
                page = browser_of(people[body.seen_by]).get(body.page.format(**objects))
                _, body = pressing(page, body.label)
            if path.startswith("/api/"):
                # A guest has a session, but no way to a token.
                cookies, client = client.cookies, support.api_as(None if role == "guest" else user)
                client.cookies = cookies
            if body is UPLOAD:
                body = {"ruleset": "fenland", "file": SimpleUploadedFile("a.ros", ROSTER)}
                client.default_format = "multipart"
            if body is PHOTO:
                body = {"file": photos.photo(), "base": objects["picture"], "seen": objects["map"]}
                client.default_format = "multipart"
                if path.startswith("/api/"):
                    del body["base"], body["seen"]
            response = getattr(client, method.lower())(path.format(**objects), body)
            transaction.set_rollback(True)
        found[index, method, path] = outcome(response)
        expected[index, method, path] = outcomes[ROLES.index(role)]
    wrong = {row: found[row] for row in found if found[row] != expected[row]}
    assert wrong == {row: expected[row] for row in wrong}


def names_in(patterns, prefix=""):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield prefix + pattern.name
        elif pattern.namespace != "admin":  # tests/rules/admin/test_admin.py walks every model
            yield from names_in(
                pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix
            )


def test_no_route_is_missing_from_the_table(objects):
    tested = {
        resolve(path.format(**objects).partition("?")[0]).view_name for _, path, _, _ in TABLE
    }
    workbench = admin.site.get_model_admin(Ruleset).get_urls()
    ours = {f"admin:{url.name}" for url in workbench if url.name and "rules_" not in url.name}
    assert {*names_in(get_resolver().url_patterns), *ours} <= tested
