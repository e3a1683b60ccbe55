"""Battles: list, log, correct and void."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armies.api.requests import ONCE
from campaigns import permissions
from campaigns.api.fields import id_field, roll_field
from campaigns.api.requests import write_of
from campaigns.battles.report import BattleReport, FormationResult
from campaigns.lists.readers import MAX_FORMATIONS
from campaigns.models import Campaign, Event, Side
from campaigns.writes import battles, voiding
from campaigns.writes.forces import MAX_FORCES
from config.api.views import ListQuery, ListView, actor_of, operation
from rules.api import serializers as shapes
from rules.engine import NOTES_LENGTH, pack


class BattleQuery(ListQuery):
    force = id_field(required=False, help_text="Only those that this force fought.")
    status = serializers.ChoiceField(Event.Status.values, required=False)


class DeedsSerializer(serializers.Serializer[Any]):
    formation = id_field()
    events = shapes.keys_field(
        100,
        help_text="Keys of the edition's `awards` that it earned. Repeat a counted one.",
    )
    wiped_out = serializers.BooleanField(required=False)
    roll = roll_field()


class SideSerializer(serializers.Serializer[Any]):
    force = id_field()
    outcome = serializers.ChoiceField(Side.Outcome.values, allow_null=True, required=False)
    score = shapes.NumberField(
        allow_null=True, required=False, help_text="If no side has an outcome, the scores decide."
    )
    parts = serializers.DictField(
        child=shapes.NumberField(),
        required=False,
        help_text="Its score by the campaign's `score_parts`. Their sum stands for a `score`.",
    )


class BattleSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    number = serializers.IntegerField(
        read_only=True,
        allow_null=True,
        help_text="As the pages count it. Null unless it is logged.",
    )
    sides = serializers.ListSerializer[Any](
        child=SideSerializer(),
        required=False,
        max_length=MAX_FORCES,
        help_text="Who won. Left out, it stays as it is.",
    )
    status = serializers.ChoiceField(Event.Status.values, read_only=True)
    results = serializers.ListSerializer[Any](
        child=DeedsSerializer(),
        max_length=4 * MAX_FORMATIONS,
        required=False,
        help_text="Only a new battle of an event may leave it out.",
    )
    played_at = serializers.DateTimeField(
        required=False,
        help_text="Decides which lists were fielded. Left out, it is its match's reveal, or else "
        "the end of its round's day if that is past, or else now.",
    )
    scenario = shapes.text_field(pack.NAME_LENGTH)
    notes = shapes.text_field(NOTES_LENGTH)
    stake = serializers.CharField(
        required=False,
        allow_null=True,
        allow_blank=True,
        max_length=pack.KEY_LENGTH,
        help_text="The key of a trait that the winner takes. Left out, it stays as it is.",
    )
    before = id_field(
        required=False, write_only=True, help_text="Inserts a new battle before this one."
    )
    outside_rounds = serializers.BooleanField(
        required=False, write_only=True, help_text="It is not the result of its forces' pairing."
    )


def _battle_answers(campaign_id: UUID, battles: Iterable[Event]) -> list[dict[str, Any]]:
    logged = Event.objects.filter(
        campaign=campaign_id, type=Event.Type.BATTLE, status=Event.Status.LOGGED
    )
    numbers = {pk: number for number, pk in enumerate(logged.values_list("pk", flat=True), 1)}
    return [
        {
            **{name: getattr(battle, name) for name in ("id", "status", "scenario", "notes")},
            "number": numbers.get(battle.pk),
            "played_at": battle.at,
            "stake": battle.stake or None,
            "sides": [
                {
                    "force": side.force_id,
                    "outcome": side.outcome or None,
                    "score": side.exact_score,
                    "parts": side.score_by_part,
                }
                for side in battle.sides.all()
            ],
            "results": [
                {"formation": r.formation_id, "events": r.awards, "wiped_out": r.wiped_out}
                for r in battle.results.all()
            ],
        }
        for battle in battles
    ]


def _check_parts(sides: list[dict[str, Any]], campaign: Campaign, battle: Event | None) -> None:
    told = [name for side in battle.sides.all() for name, _ in side.parts] if battle else []
    for index, side in enumerate(sides):
        for name in side.get("parts", {}).keys() - {*campaign.score_parts, *told}:
            message = f"“{name[:40]}” is not one of the campaign's score_parts."
            raise ValidationError({f"sides.{index}.parts": message})


def _result(data: dict[str, Any]) -> FormationResult:
    awards = data.get("events", ())
    wiped_out = data.get("wiped_out", False)
    return FormationResult(data["formation"], awards, wiped_out, data.get("roll"))


def _report(request: Request, campaign: Campaign, battle: Event | None = None) -> BattleReport:
    data = shapes.validated(BattleSerializer, request)
    if "results" not in data and (battle or not campaign.is_event):
        raise ValidationError({"results": "This field is required."}, "required")
    sides = data.get("sides", [])
    _check_parts(sides, campaign, battle)
    outcomes = {side["force"]: side.get("outcome") or "" for side in sides}
    return BattleReport(
        [_result(each) for each in data.get("results", ())],
        outcomes=outcomes if "sides" in data else None,
        played_at=data.get("played_at"),
        scenario=data.get("scenario"),
        notes=data.get("notes"),
        before_id=data.get("before"),
        stake=(data["stake"] or "") if "stake" in data else None,
        pairing_id=0 if data.get("outside_rounds") else None,
        scores={side["force"]: side["score"] for side in sides if "score" in side},
        parts={side["force"]: side["parts"] for side in sides if "parts" in side},
    )


def _battle_response(battle: Event | None, status: int = 200) -> Response:
    answer = battle and _battle_answers(battle.campaign_id, [battle])[0]
    return Response(BattleSerializer(answer).data, status)


class BattleList(ListView):
    """A campaign's battles, the latest first."""

    operation_id = "list_battles"
    serializer_class = BattleSerializer
    query = BattleQuery
    lookups = {"force": "sides__force", "status": "status"}

    def get_queryset(self) -> Any:
        access = permissions.load_campaign(actor_of(self.request), self.kwargs["campaign_id"])
        return access.battles().order_by("-position").prefetch_related("results", "sides")

    def answers(self, page: Any) -> Any:
        return _battle_answers(self.kwargs["campaign_id"], page)

    @operation("log_battle", BattleSerializer, 201, parameters=[ONCE])
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Log a battle, or as a player report one. Refused if one must reorganize."""
        campaign = permissions.load_campaign(actor_of(request), campaign_id).campaign
        write = battles.log_battle(write_of(request, campaign_id), _report(request, campaign))
        return _battle_response(write.event, 201)


class BattleDetail(APIView):
    """Correct or void a battle. All that follows is replayed with the same dice."""

    def _load(self, campaign_id: UUID, battle_id: int) -> Event:
        return permissions.load_campaign(actor_of(self.request), campaign_id).battle(battle_id)

    @operation("read_battle", BattleSerializer)
    def get(self, request: Request, campaign_id: UUID, battle_id: int) -> Response:
        """One battle."""
        return _battle_response(self._load(campaign_id, battle_id))

    @operation("correct_battle", BattleSerializer, request=BattleSerializer, parameters=[ONCE])
    def put(self, request: Request, campaign_id: UUID, battle_id: int) -> Response:
        battle = self._load(campaign_id, battle_id)
        report = _report(request, battle.campaign, battle)
        write = battles.edit_battle(write_of(request, campaign_id), battle_id, report)
        return _battle_response(write.event)

    @operation("void_battle", BattleSerializer, parameters=[ONCE])
    def delete(self, request: Request, campaign_id: UUID, battle_id: int) -> Response:
        self._load(campaign_id, battle_id)
        return _battle_response(voiding.void(write_of(request, campaign_id), battle_id).event)
