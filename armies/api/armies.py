"""Whole armies: list, create, read, replace and delete."""

import secrets
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import api_view, parser_classes
from rest_framework.request import Request
from rest_framework.response import Response

from armies import writes
from armies.access.army_view import ArmyView, army_views_of, load_army, load_readable_army
from armies.api import serializers as answers
from armies.api.requests import IF_MATCH, MUST_MATCH, ONCE, actor_of, write_id_of, writing
from armies.models import Army, Role
from config.api.errors import ERRORS
from config.api.pagination import page_of, paginated
from config.api.parsers import LargeJSONParser
from rules.api import serializers as shapes

LINK = OpenApiParameter(
    "link", description="From the army's read-only link, if you are not a member."
)


def _response(view: ArmyView, status: int = 200) -> Response:
    return Response(answers.army_answer(view), status, headers={"ETag": f'"{view.army.revision}"'})


def _listing(request: Request) -> Response:
    user = actor_of(request)
    wanted = answers.ArmyQuery.of(request)
    armies = Army.objects.kept().select_related("edition", "owner").order_by("-updated_at", "id")
    armies = armies.filter(is_public=True) if wanted.get("public") else armies.open_to(user)
    if wanted.get("role") == "owner":
        armies = armies.filter(owner=user)
    elif role := wanted.get("role"):
        armies = armies.filter(memberships__user=user, memberships__role=Role[role.upper()])
    lookups = {"ruleset": "edition__ruleset__key", "name": "name__icontains"}
    armies = armies.filter(**{lookups[name]: wanted[name] for name in lookups.keys() & wanted})
    return paginated(
        request, armies, answers.ArmySummarySerializer, lambda page: army_views_of(user, page)
    )


@extend_schema(
    methods=["GET"],
    operation_id="list_armies",
    description="Your armies and those shared with you, the last changed first.",
    parameters=[answers.ArmyQuery],
    responses={200: page_of(answers.ArmySummarySerializer), **ERRORS},
)
@extend_schema(
    methods=["POST"],
    operation_id="create_army",
    description="Save a new army. One that breaks a rule is saved too, with its problems.",
    parameters=[ONCE],
    request=answers.NewArmySerializer,
    responses={201: answers.StoredArmySerializer, **ERRORS},
)
@api_view(["GET", "POST"])
@parser_classes([LargeJSONParser])
def armies(request: Request) -> Response:
    if request.method != "POST":
        return _listing(request)
    data = shapes.validated(answers.NewArmySerializer, request)
    edition = shapes.edition_named(request.user, data["ruleset"], data)
    design = shapes.read_army(edition.rules, data)
    view = writes.create_army(
        actor=actor_of(request), edition=edition, design=design, write_id=write_id_of(request)
    )
    return _response(view, 201)


def _replace(request: Request, army_id: UUID) -> Response:
    edition = load_army(actor_of(request), army_id, Role.EDITOR).army.edition
    with writing(request, army_id, whole=True) as write_request:
        data = shapes.validated(answers.WholeArmySerializer, request)
        own = {
            "ruleset": edition.rules.pack.key,
            "edition": edition.number,
            "edition_hash": edition.snapshot_id,
        }
        if any(data.get(name) and data[name] != value for name, value in own.items()):
            edition = shapes.edition_named(request.user, data.get("ruleset", own["ruleset"]), data)
        # A unit without an id is new, and must not take the place of one that the army has had.
        data["units"] = [u | {"id": u.get("id") or secrets.token_hex(6)} for u in data["units"]]
        return _response(
            writes.replace_army(write_request, shapes.design_of(edition.rules, data), edition).view
        )


@extend_schema(
    methods=["GET"],
    operation_id="read_army",
    description="An army that is yours, shared with you or public, priced under its own edition.",
    parameters=[LINK],
    responses={200: answers.StoredArmySerializer, **ERRORS},
)
@extend_schema(
    methods=["PUT"],
    operation_id="replace_army",
    description="Replace an army whole. Units whose ids you repeat stay the same units. "
    "It keeps its edition unless you name another.",
    parameters=[ONCE, MUST_MATCH],
    request=answers.WholeArmySerializer,
    responses={200: answers.StoredArmySerializer, **ERRORS},
)
@extend_schema(
    methods=["DELETE"],
    operation_id="delete_army",
    description="Delete an army that you own. You can restore it on the home page.",
    parameters=[ONCE, IF_MATCH],
    responses={204: None, **ERRORS},
)
@api_view(["GET", "PUT", "DELETE"])
@parser_classes([LargeJSONParser])
def army(request: Request, army_id: UUID) -> Response:
    if request.method == "PUT":
        return _replace(request, army_id)
    if request.method == "DELETE":
        with writing(request, army_id) as write_request:
            writes.delete_army(write_request)
        return Response(status=204)
    return _response(army_to_read(request, army_id))


def army_to_read(request: Request, army_id: UUID) -> ArmyView:
    link = request.query_params.get(LINK.name, "")
    return load_readable_army(actor_of(request), army_id, link, in_own_role=True)
