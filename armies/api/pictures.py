"""An army's picture."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armies import writes
from armies.access.army_view import load_army
from armies.api.armies import LINK, army_response, army_to_read
from armies.api.requests import IF_MATCH, ONCE, writing
from armies.api.serializers import StoredArmySerializer
from armies.models import Picture, Role
from armies.writes.looks import LONGEST_SIDE
from config.accounts import rate_limits
from config.api.views import actor_of, operation
from config.lib import images
from config.web.field_edits import at_field
from rules.api import serializers as shapes


class PictureFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="A JPEG, PNG or WebP of at most 20 MiB.")


class ArmyPicture(APIView):
    parser_classes = [MultiPartParser]

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Take any Accept header, since one that asks for an image is right to."""
        return super().perform_content_negotiation(request, force=True)

    @operation("read_picture", OpenApiTypes.BINARY, (200, images.CONTENT_TYPE), parameters=[LINK])
    def get(self, request: Request, army_id: UUID) -> HttpResponse:
        """The picture that an army's `picture` names."""
        army = army_to_read(request, army_id).army
        return get_object_or_404(Picture, pk=army.picture_id).response(request)

    @operation(
        "set_picture",
        StoredArmySerializer,
        request=PictureFileSerializer,
        parameters=[ONCE, IF_MATCH],
    )
    def put(self, request: Request, army_id: UUID) -> Response:
        """Give an army a picture. A small, upright copy is stored, with no metadata."""
        load_army(actor_of(request), army_id, Role.EDITOR)
        upload = shapes.validated(PictureFileSerializer, request)["file"]
        rate_limits.spend(request, "uploads")
        with at_field("file"):
            image = images.shrink(upload, LONGEST_SIDE)
        with writing(request, army_id) as write_request:
            return army_response(request, writes.set_picture(write_request, image).view)

    @operation("delete_picture", None, 204, parameters=[ONCE, IF_MATCH])
    def delete(self, request: Request, army_id: UUID) -> Response:
        """Remove an army's picture."""
        with writing(request, army_id) as write_request:
            writes.set_picture(write_request, None)
        return Response(status=204)
