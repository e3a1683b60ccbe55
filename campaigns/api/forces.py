"""Forces, and their formations."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.exceptions import ValidationError
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from armies.api.requests import ONCE
from campaigns import permissions
from campaigns.api.fields import roll_field
from campaigns.api.requests import write_of
from campaigns.api.rosters import (
    ForceSerializer,
    FormationSerializer,
    force_answer,
    formation_answer,
)
from campaigns.experience.event_log import EventLog
from campaigns.forces.rosters import Roster
from campaigns.lists.preview import ListPreview
from campaigns.lists.readers import MAX_FORMATIONS, read_list
from campaigns.permissions import CampaignAccess
from campaigns.writes import events, forces, formations
from config.accounts import rate_limits
from config.api.parsers import ExactJSONParser
from config.api.views import ListView, actor_of, operation
from config.lib.files import read_upload
from config.lib.text import CODE_PAGES, languages_of
from config.web.field_edits import at_field
from rules.api import serializers as shapes
from rules.engine import NAME_LENGTH


class OutsiderSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=NAME_LENGTH)
    kind = shapes.key_field(required=False)
    points = shapes.NumberField()
    supreme_commander = serializers.BooleanField(required=False)
    roll = roll_field()


class EnlistmentSerializer(serializers.Serializer[Any]):
    name = shapes.text_field(NAME_LENGTH)
    army = serializers.UUIDField(required=False)
    formations = serializers.ListSerializer[Any](
        child=OutsiderSerializer(), max_length=MAX_FORMATIONS, required=False
    )
    file = serializers.FileField(
        required=False, help_text="A list from another tool, as multipart."
    )
    encoding = serializers.ChoiceField(
        ["utf-8", *CODE_PAGES], required=False, help_text="The file's, if it is guessed wrongly."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        sources = [source for source in ("army", "formations", "file") if source in attrs]
        is_only_a_name = attrs.get("name") and not sources
        if sum(bool(attrs[source]) for source in sources) != 1 and not is_only_a_name:
            raise ValidationError("Give exactly one of army, formations and file, or only a name.")
        return attrs


class EnlistedSerializer(ForceSerializer):
    notices = serializers.ListField(
        child=serializers.CharField(), help_text="What to check in the reading of a `file`."
    )


class ReorganizationSerializer(serializers.Serializer[Any]):
    added = shapes.NumberField(required=False)
    removed = shapes.NumberField(required=False)
    roll = roll_field()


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


class ForceList(ListView):
    """A campaign's forces. A rival's formations are as they last fought."""

    operation_id = "list_forces"
    parser_classes = [ExactJSONParser, MultiPartParser]
    serializer_class = ForceSerializer

    def get_queryset(self) -> Any:
        self.access = permissions.load_campaign(actor_of(self.request), self.kwargs["campaign_id"])
        return self.access.campaign.forces.select_related("army")

    def answers(self, page: Any) -> Any:
        event_log = EventLog(self.access.campaign, [force.pk for force in page])
        return [force_answer(Roster(self.access, force, event_log)) for force in page]

    @operation("enlist", EnlistedSerializer, 201, request=EnlistmentSerializer, parameters=[ONCE])
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Enlist a force. An army takes on the campaign's edition, format and cap."""
        access = permissions.load_campaign(actor_of(request), campaign_id)
        write_request = write_of(request, campaign_id)
        data = shapes.validated(EnlistmentSerializer, request)
        notices = []
        if "army" in data:
            write = forces.enlist_army(
                write_request, data["army"], name=data.get("name", ""), roll_now=True
            )
        elif "file" not in data and "formations" not in data:
            write = events.add_players(write_request, [data["name"]], unclaimed=access.is_host)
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
        force_id = write.force.pk if write.force else 0
        roster = Roster.of(*permissions.load_force(access.user, force_id))
        answer = force_answer(roster) | {"notices": notices}
        return Response(EnlistedSerializer(answer).data, 201)


def _formation_response(request: Request, formation_id: int) -> Response:
    roster = Roster.of(*permissions.load_formation(actor_of(request), formation_id))
    answer = formation_answer(roster.row_of(formation_id))
    return Response(FormationSerializer(answer).data)


@operation("read_formation", FormationSerializer)
@api_view(["GET"])
def formation(request: Request, formation_id: int) -> Response:
    """Read a formation and its ledger. A rival gets it as it last fought."""
    return _formation_response(request, formation_id)


@operation("reorganize", FormationSerializer, request=ReorganizationSerializer, parameters=[ONCE])
@api_view(["PUT"])
def reorganize(request: Request, formation_id: int) -> Response:
    """Confirm a formation's change. Without units, give the totals since it last fought."""
    access, _ = permissions.load_formation(actor_of(request), formation_id)
    data = shapes.validated(ReorganizationSerializer, request)
    totals = None
    if "added" in data or "removed" in data:
        totals = data.get("added", 0), data.get("removed", 0)
    formations.reorganize(
        write_of(request, access.campaign.pk), formation_id, totals=totals, roll=data.get("roll")
    )
    return _formation_response(request, formation_id)
