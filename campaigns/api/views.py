from collections.abc import Mapping
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, parser_classes
from rest_framework.exceptions import ValidationError
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from armies.api.requests import ONCE, actor_of, write_id_of
from campaigns import permissions
from campaigns.api import serializers as answers
from campaigns.api.reading import list_battles, list_campaigns, list_forces
from campaigns.forces.rosters import Roster
from campaigns.lists.preview import ListPreview
from campaigns.lists.readers import read_list
from campaigns.models import Event
from campaigns.models.campaigns import Scoring
from campaigns.permissions import CampaignAccess
from campaigns.writes import battles, campaigns, forces, formations, voiding
from campaigns.writes.path import WriteRequest
from config.accounts import rate_limits
from config.api.errors import ERRORS
from config.api.pagination import ListQuery, page_of
from config.api.parsers import ExactJSONParser
from config.lib.files import read_upload
from config.lib.text import languages_of
from config.web.field_edits import at_field
from rules.api.serializers import edition_named, validated
from rules.engine import NAME_LENGTH


def _write(request: Request, campaign_id: UUID) -> WriteRequest:
    return WriteRequest(actor_of(request), campaign_id, write_id_of(request))


@extend_schema(
    methods=["GET"],
    operation_id="list_campaigns",
    description="The campaigns that you are in, the newest first.",
    parameters=[answers.CampaignQuery],
    responses={200: page_of(answers.CampaignSerializer), **ERRORS},
)
@extend_schema(
    methods=["POST"],
    operation_id="create_campaign",
    description="Start a campaign on the latest edition, with yourself as its host.",
    parameters=[ONCE],
    request=answers.CampaignSerializer,
    responses={201: answers.CampaignSerializer, **ERRORS},
)
@api_view(["GET", "POST"])
def all_campaigns(request: Request) -> Response:
    if request.method != "POST":
        return list_campaigns(request)
    data = validated(answers.CampaignSerializer, request)
    edition = edition_named(request.user, data.pop("ruleset"), {})
    if data.get("scoring"):
        data["scoring"] = Scoring(**data["scoring"])
    campaign = campaigns.create_campaign(
        actor=actor_of(request), edition=edition, write_id=write_id_of(request), **data
    )
    answer = answers.campaign_answer(campaign, request, is_host=True)
    return Response(answers.CampaignSerializer(answer).data, 201)


def _typed_formations(
    access: CampaignAccess, data: Mapping[str, Any]
) -> list[forces.ImportedFormation]:
    return [
        forces.ImportedFormation(
            f["name"],
            f.get("kind", access.experience.default_kind.key),
            f["points"],
            f.get("supreme_commander", False),
            f.get("roll"),
        )
        for f in data["formations"]
    ]


def _read_file(request: Request, access: CampaignAccess, data: Mapping[str, Any]) -> ListPreview:
    with at_field("file"):
        parsed_list = read_list(
            read_upload(data["file"]), data.get("encoding", ""), languages_of(request)
        )
        if any(row.points is None for row in parsed_list.formations):
            raise ValidationError("The list gives no points. Send its formations with theirs.")
    return ListPreview(parsed_list, access.experience)


@extend_schema(
    methods=["GET"],
    operation_id="list_forces",
    description="A campaign's forces. A rival's formations are as they last fought.",
    parameters=[ListQuery],
    responses={200: page_of(answers.ForceSerializer), **ERRORS},
)
@extend_schema(
    methods=["POST"],
    operation_id="enlist",
    description="Enlist a force. An army takes on the campaign's edition, format and cap.",
    parameters=[ONCE],
    request=answers.EnlistmentSerializer,
    responses={201: answers.EnlistedSerializer, **ERRORS},
)
@api_view(["GET", "POST"])
@parser_classes([ExactJSONParser, MultiPartParser])
def all_forces(request: Request, campaign_id: UUID) -> Response:
    access = permissions.load_campaign(actor_of(request), campaign_id)
    write_request = _write(request, campaign_id)
    if request.method != "POST":
        return list_forces(request, access)
    data = validated(answers.EnlistmentSerializer, request)
    notices = []
    if "army" in data:
        write = forces.enlist_army(
            write_request, data["army"], name=data.get("name", ""), roll_now=True
        )
    else:
        if "file" in data:
            rate_limits.spend(request, "uploads")
            preview = _read_file(request, access, data)
            name = preview.parsed_list.name[:NAME_LENGTH]
            notices = preview.notices
            imported_formations = preview.imported_formations()
        else:
            name = ""
            imported_formations = _typed_formations(access, data)
        write = forces.enlist_imported(
            write_request,
            imported_formations,
            name=data.get("name") or name or "Unnamed force",
            unclaimed=access.is_host,
        )
    roster = Roster.of(*permissions.load_force(access.user, write.force.pk if write.force else 0))
    answer = answers.force_answer(roster) | {"notices": notices}
    return Response(answers.EnlistedSerializer(answer).data, 201)


def _account(request: Request) -> battles.BattleReport:
    data = validated(answers.BattleSerializer, request)
    return battles.BattleReport(
        [
            battles.FormationResult(
                r["formation"], r.get("events", ()), r.get("wiped_out", False), r.get("roll")
            )
            for r in data["results"]
        ],
        outcomes={side["force"]: side.get("outcome") or "" for side in data["sides"]}
        if "sides" in data
        else None,
        played_at=data.get("played_at"),
        scenario=data.get("scenario"),
        notes=data.get("notes"),
        before_id=data.get("before"),
        pairing_id=0 if data.get("outside_rounds") else None,
        scores={side["force"]: side["score"] for side in data.get("sides", ()) if "score" in side},
    )


def _battle_response(battle: Event | None, status: int = 200) -> Response:
    answer = battle and answers.battle_answers(battle.campaign_id, [battle])[0]
    return Response(answers.BattleSerializer(answer).data, status)


@extend_schema(
    methods=["GET"],
    operation_id="list_battles",
    description="A campaign's battles, the latest first.",
    parameters=[answers.BattleQuery],
    responses={200: page_of(answers.BattleSerializer), **ERRORS},
)
@extend_schema(
    methods=["POST"],
    operation_id="log_battle",
    description="Log a battle, or as a player report one. Refused if one must reorganize.",
    parameters=[ONCE],
    request=answers.BattleSerializer,
    responses={201: answers.BattleSerializer, **ERRORS},
)
@api_view(["GET", "POST"])
def all_battles(request: Request, campaign_id: UUID) -> Response:
    access = permissions.load_campaign(actor_of(request), campaign_id)
    if request.method != "POST":
        return list_battles(request, access)
    return _battle_response(
        battles.log_battle(_write(request, campaign_id), _account(request)).event, 201
    )


@extend_schema(responses={200: answers.BattleSerializer, **ERRORS})
@extend_schema(methods=["GET"], operation_id="read_battle", description="One battle.")
@extend_schema(
    methods=["PUT"],
    operation_id="correct_battle",
    parameters=[ONCE],
    request=answers.BattleSerializer,
)
@extend_schema(methods=["DELETE"], operation_id="void_battle", parameters=[ONCE])
@api_view(["GET", "PUT", "DELETE"])
def battle(request: Request, campaign_id: UUID, battle_id: int) -> Response:
    """Correct or void a battle. All that follows is replayed with the same dice."""
    access = permissions.load_campaign(actor_of(request), campaign_id)
    write_request = _write(request, campaign_id)
    found = access.battle(battle_id)
    if request.method == "DELETE":
        return _battle_response(voiding.void(write_request, battle_id).event)
    if request.method == "PUT":
        return _battle_response(
            battles.edit_battle(write_request, battle_id, _account(request)).event
        )
    return _battle_response(found)


def _formation_response(request: Request, formation_id: int) -> Response:
    roster = Roster.of(*permissions.load_formation(actor_of(request), formation_id))
    answer = answers.formation_answer(roster.row_of(formation_id), roster.event_log)
    return Response(answers.FormationSerializer(answer).data)


@extend_schema(
    operation_id="read_formation", responses={200: answers.FormationSerializer, **ERRORS}
)
@api_view(["GET"])
def formation(request: Request, formation_id: int) -> Response:
    """Read a formation and its ledger. A rival gets it as it last fought."""
    return _formation_response(request, formation_id)


@extend_schema(
    operation_id="reorganize",
    parameters=[ONCE],
    request=answers.ReorganizationSerializer,
    responses={200: answers.FormationSerializer, **ERRORS},
)
@api_view(["PUT"])
def reorganize(request: Request, formation_id: int) -> Response:
    """Confirm a formation's change. Without units, give the totals since it last fought."""
    access, _ = permissions.load_formation(actor_of(request), formation_id)
    data = validated(answers.ReorganizationSerializer, request)
    totals = (
        (data.get("added", 0), data.get("removed", 0))
        if data.keys() & {"added", "removed"}
        else None
    )
    formations.reorganize(
        _write(request, access.campaign.pk), formation_id, totals=totals, roll=data.get("roll")
    )
    return _formation_response(request, formation_id)
