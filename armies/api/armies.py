"""Whole armies: list, create, read, replace and delete."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armies import writes
from armies.access.army_view import ArmyView, army_views_of, load_army, load_readable_army
from armies.api import serializers as answers
from armies.api.requests import IF_MATCH, MUST_MATCH, ONCE, write_id_of, writing
from armies.api.serializers import NewArmySerializer, StoredArmySerializer, WholeArmySerializer
from armies.models import Army, Role
from config.api.parsers import LargeJSONParser
from config.api.views import ListView, actor_of, operation
from rules.api import serializers as shapes

LINK = OpenApiParameter(
    "link", description="From the army's read-only link, if you are not a member."
)


def army_response(request: Request, view: ArmyView, status: int = 200) -> Response:
    return Response(
        answers.army_answer(request, view), status, headers={"ETag": f'"{view.army.revision}"'}
    )


class ArmyList(ListView):
    """Your armies and those shared with you, the last changed first."""

    operation_id = "list_armies"
    parser_classes = [LargeJSONParser]
    serializer_class = answers.ArmySummarySerializer
    query = answers.ArmyQuery
    lookups = {"ruleset": "edition__ruleset__key", "name": "name__icontains"}

    def get_queryset(self) -> Any:
        user = actor_of(self.request)
        role = self.wanted.get("role")
        if self.wanted.get("public"):
            armies = Army.objects.public()
        else:
            armies = Army.objects.kept().open_to(user)
        if role == "owner":
            armies = armies.filter(owner=user)
        elif role:
            armies = armies.filter(memberships__user=user, memberships__role=Role[role.upper()])
        return armies.select_related("edition", "owner").order_by("-updated_at", "id")

    def answers(self, page: list[Army]) -> list[ArmyView]:
        return army_views_of(actor_of(self.request), page)

    @operation(
        "create_army", StoredArmySerializer, 201, request=NewArmySerializer, parameters=[ONCE]
    )
    def post(self, request: Request) -> Response:
        """Save a new army. One that breaks a rule is saved too, with its problems."""
        data = shapes.validated(NewArmySerializer, request)
        edition = shapes.edition_named(request.user, data["ruleset"], data)
        design = shapes.read_army(edition.rules, data)
        view = writes.create_army(
            actor=actor_of(request), edition=edition, design=design, write_id=write_id_of(request)
        )
        return army_response(request, view, 201)


class ArmyDetail(APIView):
    parser_classes = [LargeJSONParser]

    @operation("read_army", StoredArmySerializer, parameters=[LINK])
    def get(self, request: Request, army_id: UUID) -> Response:
        """An army that is yours, shared with you or public, priced under its own edition."""
        return army_response(request, army_to_read(request, army_id))

    @operation(
        "replace_army",
        StoredArmySerializer,
        request=WholeArmySerializer,
        parameters=[ONCE, MUST_MATCH],
    )
    def put(self, request: Request, army_id: UUID) -> Response:
        """Replace an army whole. Units whose ids you repeat stay the same units.

        It keeps its edition unless you name another.
        """
        edition = load_army(actor_of(request), army_id, Role.EDITOR).army.edition
        with writing(request, army_id, whole=True) as write_request:
            data = shapes.validated(WholeArmySerializer, request)
            own = {
                "ruleset": edition.rules.pack.key,
                "edition": edition.number,
                "edition_hash": edition.snapshot_id,
            }
            if any(data.get(name) and data[name] != value for name, value in own.items()):
                key = data.get("ruleset", own["ruleset"])
                edition = shapes.edition_named(request.user, key, data)
            # A unit without an id is new, and must not take the place of one that the army has had.
            for unit in data["units"]:
                unit["id"] = unit.get("id") or writes.new_unit_key()
            design = shapes.design_of(edition.rules, data)
            return army_response(request, writes.replace_army(write_request, design, edition).view)

    @operation("delete_army", None, 204, parameters=[ONCE, IF_MATCH])
    def delete(self, request: Request, army_id: UUID) -> Response:
        """Delete an army that you own. You can restore it on the home page."""
        with writing(request, army_id) as write_request:
            writes.delete_army(write_request)
        return Response(status=204)


def army_to_read(request: Request, army_id: UUID) -> ArmyView:
    link = request.query_params.get(LINK.name, "")
    return load_readable_army(actor_of(request), army_id, link, in_own_role=True)
