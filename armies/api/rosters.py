"""What can be added to an army, and rosters in and out."""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.decorators import api_view, parser_classes
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from armies import writes
from armies.api.armies import LINK, army_to_read
from armies.api.requests import ONCE, write_id_of
from armies.api.serializers import StoredArmySerializer, army_answer
from armies.exports import rosters
from config.accounts import rate_limits
from config.api.views import actor_of, operation
from config.lib.downloads import download
from config.lib.files import read_upload
from config.web.field_edits import at_field
from rules.api import serializers as shapes
from rules.games import game_of

FORCE = OpenApiParameter("force", description="In a published game. The first if left out.")


class AddableSerializer(serializers.Serializer[Any]):
    entry = serializers.CharField()
    name = serializers.CharField()
    category = serializers.CharField(allow_blank=True)
    price = shapes.PointsField(help_text="With its defaults.")


class RosterFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="A .ros, a .rosz or New Recruit's .json.")
    ruleset = shapes.key_field()


class ImportedArmySerializer(StoredArmySerializer):
    notices = serializers.ListField(
        child=serializers.CharField(), help_text="Each difference from the file."
    )


@operation("list_addable", AddableSerializer(many=True), parameters=[FORCE, LINK])
@api_view(["GET"])
def addable(request: Request, army_id: UUID) -> Response:
    """List the units that can be added to an army as it stands."""
    view = army_to_read(request, army_id)
    lists = view.game.add_lists(view.design, view.report)
    wanted = request.query_params.get(FORCE.name) or lists[0].id
    chosen = next((each for each in lists if each.id == wanted), None)
    if chosen is None:
        raise ValidationError({FORCE.name: "The army has no such force."})
    rows = [
        item._asdict() | {"category": group.name}
        for group in chosen.groups()
        for item in group.items
        if item.entry
    ]
    return Response(AddableSerializer(rows, many=True).data)


@operation(
    "import_roster", ImportedArmySerializer, 201, request=RosterFileSerializer, parameters=[ONCE]
)
@api_view(["POST"])
@parser_classes([MultiPartParser])
def import_roster(request: Request) -> Response:
    """Make an army of another program's roster, priced by this site's data."""
    data = shapes.validated(RosterFileSerializer, request)
    edition = shapes.edition_named(request.user, data["ruleset"], {})
    rate_limits.spend(request, "uploads")
    with at_field("file"):
        read = game_of(edition.rules).read_roster(rosters.read_document(read_upload(data["file"])))
    view = writes.create_army(
        actor=actor_of(request), edition=edition, design=read.army, write_id=write_id_of(request)
    )
    report = view.game.check(read.army)
    return Response(
        army_answer(request, view) | {"notices": rosters.notices_of(edition, read, report)}, 201
    )


@operation("export_roster", OpenApiTypes.STR, (200, "application/xml"), parameters=[LINK])
@api_view(["GET"])
def export_roster(request: Request, army_id: UUID) -> HttpResponse:
    """Read an army of a published game as a .ros file."""
    view = army_to_read(request, army_id)
    return download(view.game.write_roster(view.design), view.design.name, "ros")
