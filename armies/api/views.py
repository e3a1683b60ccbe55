from typing import cast
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import api_view
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from armies import edits
from armies.api import serializers as answers
from armies.edits import sharing
from armies.models import Role
from armies.sheets import load_sheet
from config.accounts.models import User
from config.api_errors import ErrorSerializer
from rules import engine
from rules.api import serializers as shapes
from rules.live_forms import WRITE_ID_LENGTH, new_write_id

ONCE = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Your own text. A request that repeats it is answered, but not applied again.",
)
ERRORS = {"4XX": ErrorSerializer}


def actor_of(request: Request) -> User:
    return cast(User, request.user)


def write_id_of(request: Request) -> str:
    key = request.headers.get(ONCE.name) or new_write_id()
    if len(key) > WRITE_ID_LENGTH or not key.isprintable():
        raise ValidationError({ONCE.name: f"Use at most {WRITE_ID_LENGTH} printable characters."})
    return key


def _write(request: Request, army_id: UUID) -> edits.Write:
    return edits.Write(actor_of(request), army_id, write_id_of(request))


def _unit_in(request: Request, army_id: UUID) -> engine.Unit:
    # Access comes first, so that a stranger's 404 does not depend on the body.
    load_sheet(actor_of(request), army_id, Role.EDITOR)
    return engine.Unit.from_document(shapes.validated(shapes.UnitSerializer, request))


def _unit_response(edit: edits.Edit, status: int = 200) -> Response:
    sheet = edit.sheet
    unit = sheet.design.unit(edit.unit_key) or sheet.army.units.get(key=edit.unit_key).design()
    answer = answers.unit_answer(sheet, unit) | {
        "revision": sheet.army.revision,
        "notices": edit.notices,
    }
    return Response(answers.UnitAnswerSerializer(answer).data, status)


@extend_schema(
    operation_id="create_army",
    parameters=[ONCE],
    request=answers.NewArmySerializer,
    responses={201: answers.StoredArmySerializer, **ERRORS},
)
@api_view(["POST"])
def armies(request: Request) -> Response:
    """Save a new army. One that breaks a rule is saved too, with its problems."""
    data = shapes.validated(answers.NewArmySerializer, request)
    edition = shapes.edition_named(request.user, data["ruleset"], data)
    design = shapes.read_army(edition.rules, data)
    sheet = edits.create_army(
        actor=actor_of(request), edition=edition, design=design, write_id=write_id_of(request)
    )
    return Response(answers.army_answer(sheet), 201)


@extend_schema(operation_id="read_army", responses={200: answers.StoredArmySerializer, **ERRORS})
@api_view(["GET"])
def army(request: Request, army_id: UUID) -> Response:
    """Read an army, priced and checked under its own edition."""
    return Response(answers.army_answer(load_sheet(actor_of(request), army_id)))


@extend_schema(
    operation_id="add_unit",
    parameters=[ONCE],
    request=shapes.UnitSerializer,
    responses={201: answers.UnitAnswerSerializer, **ERRORS},
)
@api_view(["POST"])
def units(request: Request, army_id: UUID) -> Response:
    """Add a unit at the end of an army."""
    return _unit_response(edits.add_unit(_write(request, army_id), _unit_in(request, army_id)), 201)


@extend_schema(parameters=[ONCE], responses={200: answers.UnitAnswerSerializer, **ERRORS})
@extend_schema(methods=["PUT"], operation_id="replace_unit", request=shapes.UnitSerializer)
@extend_schema(methods=["DELETE"], operation_id="remove_unit")
@api_view(["PUT", "DELETE"])
def unit(request: Request, army_id: UUID, unit_id: str) -> Response:
    """Replace a unit whole, or remove it. Removing a leader's parent detaches the leader."""
    write = _write(request, army_id)
    if request.method == "DELETE":
        return _unit_response(edits.remove_unit(write, unit_id))
    return _unit_response(edits.replace_unit(write, unit_id, _unit_in(request, army_id)))


@extend_schema(
    methods=["PUT"],
    operation_id="set_member",
    request=answers.MemberSerializer,
    responses={200: answers.MemberSerializer, **ERRORS},
)
@extend_schema(methods=["DELETE"], operation_id="remove_member", responses={204: None, **ERRORS})
@api_view(["PUT", "DELETE"])
def member(request: Request, army_id: UUID, username: str) -> Response:
    """Let a user view or edit an army that you own, or stop them."""
    actor = actor_of(request)
    if request.method == "DELETE":
        sharing.set_member(actor=actor, army_id=army_id, username=username, role=None)
        return Response(status=204)
    load_sheet(actor, army_id, Role.OWNER)
    role = shapes.validated(answers.MemberSerializer, request)["role"]
    user = sharing.set_member(
        actor=actor, army_id=army_id, username=username, role=Role[role.upper()]
    )
    return Response({"username": user.username, "role": role})
