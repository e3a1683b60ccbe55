"""An army's units, members and history."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armies import writes
from armies.access.army_view import load_army
from armies.api import serializers as answers
from armies.api.armies import LINK, army_to_read
from armies.api.requests import IF_MATCH, ONCE, writing
from armies.api.serializers import MemberSerializer, UnitAnswerSerializer, unit_answer
from armies.history import wording
from armies.models import Change, Role
from armies.writes import sharing
from config.api.views import ListView, actor_of, operation
from rules import engine
from rules.api import serializers as shapes

UNIT_WRITE: Any = {"request": shapes.UnitSerializer, "parameters": [ONCE, IF_MATCH]}


def _unit_in(request: Request, army_id: UUID) -> engine.Unit:
    # Access comes first, so that a stranger's 404 does not depend on the body.
    load_army(actor_of(request), army_id, Role.EDITOR)
    return engine.Unit.from_document(shapes.validated(shapes.UnitSerializer, request))


def _unit_response(write: writes.ArmyWrite, status: int = 200) -> Response:
    view = write.view
    unit = view.design.unit(write.unit_key) or view.army.units.get(key=write.unit_key).design()
    answer = unit_answer(view, unit) | {
        "revision": view.army.revision,
        "notices": write.notices,
    }
    return Response(UnitAnswerSerializer(answer).data, status)


class UnitList(ListView):
    """An army's units, in order."""

    operation_id = "list_units"
    serializer_class = answers.StoredUnitSerializer
    parameters = [LINK]

    def get_queryset(self) -> Any:
        view = army_to_read(self.request, self.kwargs["army_id"])
        return [unit_answer(view, unit) for unit in view.design.units]

    @operation("add_unit", UnitAnswerSerializer, 201, **UNIT_WRITE)
    def post(self, request: Request, army_id: UUID) -> Response:
        """Add a unit at the end of an army. One with no type and no picks gets its defaults."""
        with writing(request, army_id) as write_request:
            unit = _unit_in(request, army_id)
            is_bare = not unit.type and "picks" not in request.data
            return _unit_response(writes.add_unit(write_request, unit, with_defaults=is_bare), 201)


class UnitDetail(APIView):
    @operation("read_unit", answers.StoredUnitSerializer, parameters=[LINK])
    def get(self, request: Request, army_id: UUID, unit_id: str) -> Response:
        """One unit, with its itemized price."""
        view = army_to_read(request, army_id)
        return Response(answers.StoredUnitSerializer(unit_answer(view, view.unit(unit_id))).data)

    @operation("replace_unit", UnitAnswerSerializer, **UNIT_WRITE)
    def put(self, request: Request, army_id: UUID, unit_id: str) -> Response:
        """Replace a unit whole."""
        with writing(request, army_id) as write_request:
            unit = _unit_in(request, army_id)
            return _unit_response(writes.replace_unit(write_request, unit_id, unit))

    @operation("remove_unit", UnitAnswerSerializer, parameters=[ONCE, IF_MATCH])
    def delete(self, request: Request, army_id: UUID, unit_id: str) -> Response:
        """Remove a unit. Removing a leader's parent detaches the leader."""
        with writing(request, army_id) as write_request:
            return _unit_response(writes.remove_unit(write_request, unit_id))


class MemberList(ListView):
    """List an army's owner, editors and viewers. Only they can ask."""

    operation_id = "list_members"
    serializer_class = answers.ListedMemberSerializer

    def get_queryset(self) -> Any:
        army = load_army(actor_of(self.request), self.kwargs["army_id"]).army
        people = [{"username": army.owner, "role": "owner"}]
        for member in army.memberships.select_related("user").order_by("id"):
            people.append({"username": member.user, "role": Role(member.role).name.lower()})
        return people


NEW_LINK = OpenApiParameter(
    "X-Edit-Link",
    location=OpenApiParameter.HEADER,
    response=[200, 204],
    description="`replaced`, if it was. The new one is on the army's Share page.",
)


def _link_news(change: sharing.MemberChange) -> dict[str, str]:
    return {NEW_LINK.name: "replaced"} if change.link_is_new else {}


class MemberDetail(APIView):
    """Let a user view or edit an army that you own, or stop them.

    Taking editing away replaces the army's edit link. The others who came by it stay.
    """

    @operation("set_member", MemberSerializer, request=MemberSerializer, parameters=[NEW_LINK])
    def put(self, request: Request, army_id: UUID, username: str) -> Response:
        actor = actor_of(request)
        load_army(actor, army_id, Role.OWNER)
        role = shapes.validated(MemberSerializer, request)["role"]
        change = sharing.set_member(
            actor=actor, army_id=army_id, username=username, role=Role[role.upper()]
        )
        answer = {"username": change.user.username, "role": role}
        return Response(answer, headers=_link_news(change))

    @operation("remove_member", None, 204, parameters=[NEW_LINK])
    def delete(self, request: Request, army_id: UUID, username: str) -> Response:
        actor = actor_of(request)
        change = sharing.set_member(actor=actor, army_id=army_id, username=username, role=None)
        return Response(status=204, headers=_link_news(change))


class ChangeList(ListView):
    """List each revision of an army, latest first. A viewer is told nothing of the missions."""

    operation_id = "list_changes"
    serializer_class = answers.ChangeSerializer
    query = answers.HistoryQuery

    def get_queryset(self) -> Any:
        self.view = load_army(actor_of(self.request), self.kwargs["army_id"])
        changes = self.view.army.changes.filter(revision__gt=self.wanted.get("since", 0))
        return changes.select_related("actor", "edition").order_by("-revision")

    def answers(self, page: list[Change]) -> Any:
        word = wording.wording_for(self.view)
        rows = []
        for change in page:
            texts = [line.text for line in word(change, change)]
            rows.append(vars(change) | {"by": change.actor, "changes": texts})
        return rows
