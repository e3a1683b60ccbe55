"""One force, and what it does between games."""

from django.http import Http404
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from armies.api.requests import ONCE
from campaigns import permissions
from campaigns.api.fields import id_field
from campaigns.api.requests import write_of
from campaigns.api.rosters import ForceSerializer, force_answer
from campaigns.forces.rosters import Roster
from campaigns.writes import between_games
from campaigns.writes.path import CampaignWrite, WriteRequest
from config.api.views import actor_of, operation
from rules.api import serializers as shapes
from rules.engine import pack


class AnswerSerializer(shapes.StrictSerializer):
    dice = serializers.ListField(
        child=serializers.IntegerField(),
        max_length=100,
        required=False,
        help_text="Each die's face. With neither this nor a choice, the server rolls.",
    )
    choice = serializers.CharField(max_length=pack.SENTENCE_LENGTH, required=False)


class StepSerializer(shapes.StrictSerializer):
    step = shapes.key_field()
    formation = id_field(required=False, allow_null=True)


class SaleSerializer(shapes.StrictSerializer):
    option = serializers.CharField(max_length=pack.SENTENCE_LENGTH)


def _write_request(request: Request, force_id: int) -> WriteRequest:
    access, force = permissions.load_force(actor_of(request), force_id)
    access.check_runs(force)  # before a body tells a rival what is wrong
    return write_of(request, access.campaign.pk)


def _respond(request: Request, force_id: int, write: CampaignWrite | None = None) -> Response:
    if write and write.after:
        roster = Roster(write.access, write.access.force(force_id), write.after)
    else:
        roster = Roster.of(*permissions.load_force(actor_of(request), force_id))
    return Response(ForceSerializer(force_answer(roster)).data)


@operation("read_force", ForceSerializer)
@api_view(["GET"])
def force(request: Request, force_id: int) -> Response:
    """Read a force. A rival gets it as it last fought, without what is secret."""
    return _respond(request, force_id)


@operation("answer_pending", ForceSerializer, request=AnswerSerializer, parameters=[ONCE])
@api_view(["PUT"])
def pending(request: Request, force_id: int, pending_id: str) -> Response:
    """Give the dice or the choice that a step waits for."""
    write_request = _write_request(request, force_id)
    data = shapes.validated(AnswerSerializer, request)
    reply = between_games.Reply(pending_id, data.get("dice"), data.get("choice", ""))
    try:
        write = between_games.answer(write_request, force_id, reply)
    except between_games.NotPending:
        raise Http404 from None
    return _respond(request, force_id, write)


@operation("take_step", ForceSerializer, request=StepSerializer, parameters=[ONCE])
@api_view(["POST"])
def steps(request: Request, force_id: int) -> Response:
    """Take a step that is on demand, and pay for it."""
    write_request = _write_request(request, force_id)
    data = shapes.validated(StepSerializer, request)
    write = between_games.take_step(write_request, force_id, data["step"], data.get("formation"))
    return _respond(request, force_id, write)


@operation("purchase", ForceSerializer, request=None, parameters=[ONCE])
@api_view(["POST"])
def purchases(request: Request, force_id: int) -> Response:
    """Pay for the army as it stands, from the stash and then the purse."""
    write = between_games.purchase(_write_request(request, force_id), force_id)
    return _respond(request, force_id, write)


@operation("sell", ForceSerializer, request=SaleSerializer, parameters=[ONCE])
@api_view(["POST"])
def sales(request: Request, force_id: int) -> Response:
    """Sell one piece of gear from the stash."""
    write_request = _write_request(request, force_id)
    data = shapes.validated(SaleSerializer, request)
    write = between_games.sell(write_request, force_id, data["option"])
    return _respond(request, force_id, write)
