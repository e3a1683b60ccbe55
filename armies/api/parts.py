"""An army's units, members and history."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from armies import writes
from armies.access.army_view import load_army
from armies.api import serializers as answers
from armies.api.armies import LINK, army_to_read
from armies.api.requests import IF_MATCH, ONCE, actor_of, writing
from armies.history import wording
from armies.models import Change, Role
from armies.writes import sharing
from config.api.errors import ERRORS
from config.api.pagination import ListQuery, page_of, paginated
from rules import engine
from rules.api import serializers as shapes


def _unit_in(request: Request, army_id: UUID) -> engine.Unit:
    # Access comes first, so that a stranger's 404 does not depend on the body.
    load_army(actor_of(request), army_id, Role.EDITOR)
    return engine.Unit.from_document(shapes.validated(shapes.UnitSerializer, request))


def _unit_response(write: writes.ArmyWrite, status: int = 200) -> Response:
    view = write.view
    unit = view.design.unit(write.unit_key) or view.army.units.get(key=write.unit_key).design()
    answer = answers.unit_answer(view, unit) | {
        "revision": view.army.revision,
        "notices": write.notices,
    }
    return Response(answers.UnitAnswerSerializer(answer).data, status)


@extend_schema(
    methods=["GET"],
    operation_id="list_units",
    description="An army's units, in order.",
    parameters=[ListQuery, LINK],
    responses={200: page_of(answers.StoredUnitSerializer), **ERRORS},
)
@extend_schema(
    methods=["POST"],
    operation_id="add_unit",
    description="Add a unit at the end of an army.",
    parameters=[ONCE, IF_MATCH],
    request=shapes.UnitSerializer,
    responses={201: answers.UnitAnswerSerializer, **ERRORS},
)
@api_view(["GET", "POST"])
def units(request: Request, army_id: UUID) -> Response:
    if request.method == "POST":
        with writing(request, army_id) as write_request:
            return _unit_response(writes.add_unit(write_request, _unit_in(request, army_id)), 201)
    view = army_to_read(request, army_id)
    ListQuery.of(request)
    found = [answers.unit_answer(view, unit) for unit in view.design.units]
    return paginated(request, found, answers.StoredUnitSerializer)


@extend_schema(
    methods=["GET"],
    operation_id="read_unit",
    description="One unit, with its itemized price.",
    parameters=[LINK],
    responses={200: answers.StoredUnitSerializer, **ERRORS},
)
@extend_schema(
    methods=["PUT"],
    operation_id="replace_unit",
    description="Replace a unit whole.",
    parameters=[ONCE, IF_MATCH],
    request=shapes.UnitSerializer,
    responses={200: answers.UnitAnswerSerializer, **ERRORS},
)
@extend_schema(
    methods=["DELETE"],
    operation_id="remove_unit",
    description="Remove a unit. Removing a leader's parent detaches the leader.",
    parameters=[ONCE, IF_MATCH],
    responses={200: answers.UnitAnswerSerializer, **ERRORS},
)
@api_view(["GET", "PUT", "DELETE"])
def unit(request: Request, army_id: UUID, unit_id: str) -> Response:
    if request.method in ("GET", "HEAD"):
        view = army_to_read(request, army_id)
        return Response(
            answers.StoredUnitSerializer(answers.unit_answer(view, view.unit(unit_id))).data
        )
    with writing(request, army_id) as write_request:
        if request.method == "DELETE":
            return _unit_response(writes.remove_unit(write_request, unit_id))
        return _unit_response(
            writes.replace_unit(write_request, unit_id, _unit_in(request, army_id))
        )


@extend_schema(
    operation_id="list_members",
    parameters=[ListQuery],
    responses={200: page_of(answers.ListedMemberSerializer), **ERRORS},
)
@api_view(["GET"])
def members(request: Request, army_id: UUID) -> Response:
    """List an army's owner, editors and viewers. Only they can ask."""
    army = load_army(actor_of(request), army_id).army
    ListQuery.of(request)
    people = [
        (m.user, Role(m.role)) for m in army.memberships.select_related("user").order_by("id")
    ]
    found = [
        {"username": user, "role": role.name.lower()}
        for user, role in [(army.owner, Role.OWNER), *people]
    ]
    return paginated(request, found, answers.ListedMemberSerializer)


NEW_LINK = OpenApiParameter(
    "X-Edit-Link",
    location=OpenApiParameter.HEADER,
    response=[200, 204],
    description="`replaced`, if it was. The new one is on the army's Share page.",
)


def _link_news(change: sharing.MemberChange) -> dict[str, str]:
    return {NEW_LINK.name: "replaced"} if change.link_is_new else {}


@extend_schema(
    methods=["PUT"],
    operation_id="set_member",
    parameters=[NEW_LINK],
    request=answers.MemberSerializer,
    responses={200: answers.MemberSerializer, **ERRORS},
)
@extend_schema(
    methods=["DELETE"],
    operation_id="remove_member",
    parameters=[NEW_LINK],
    responses={204: None, **ERRORS},
)
@api_view(["PUT", "DELETE"])
def member(request: Request, army_id: UUID, username: str) -> Response:
    """Let a user view or edit an army that you own, or stop them.

    Taking editing away replaces the army's edit link. The others who came by it stay.
    """
    actor = actor_of(request)
    if request.method == "DELETE":
        change = sharing.set_member(actor=actor, army_id=army_id, username=username, role=None)
        return Response(status=204, headers=_link_news(change))
    load_army(actor, army_id, Role.OWNER)
    role = shapes.validated(answers.MemberSerializer, request)["role"]
    change = sharing.set_member(
        actor=actor, army_id=army_id, username=username, role=Role[role.upper()]
    )
    return Response({"username": change.user.username, "role": role}, headers=_link_news(change))


@extend_schema(
    operation_id="list_changes",
    parameters=[answers.HistoryQuery],
    responses={200: page_of(answers.ChangeSerializer), **ERRORS},
)
@api_view(["GET"])
def history(request: Request, army_id: UUID) -> Response:
    """List each revision of an army, latest first. A viewer is told nothing of the missions."""
    view = load_army(actor_of(request), army_id)
    since = answers.HistoryQuery.of(request).get("since", 0)
    changes = view.army.changes.filter(revision__gt=since).select_related("actor", "edition")
    tell = wording.teller(view)

    def answer(change: Change) -> dict[str, Any]:
        told = [point.text for point in tell(change, change)]
        return {
            "revision": change.revision,
            "at": change.at,
            "by": change.actor,
            "changes": told,
            "total": change.total,
        }

    return paginated(
        request,
        changes.order_by("-revision"),
        answers.ChangeSerializer,
        lambda page: list(map(answer, page)),
    )
