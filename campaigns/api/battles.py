"""Battles: list, log, correct and void."""

from typing import Any
from uuid import UUID

from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armies.api.requests import ONCE
from campaigns import permissions
from campaigns.api import serializers as answers
from campaigns.api.requests import write_of
from campaigns.api.serializers import BattleSerializer
from campaigns.battles.report import BattleReport, FormationResult
from campaigns.models import Campaign, Event
from campaigns.writes import battles, voiding
from config.api.views import ListView, operation
from rules.admin.scope import actor_of
from rules.api.serializers import validated


def _check_parts(sides: list[dict[str, Any]], campaign: Campaign, battle: Event | None) -> None:
    told = [name for side in battle.sides.all() for name, _ in side.parts] if battle else []
    for index, side in enumerate(sides):
        for name in side.get("parts", {}).keys() - {*campaign.score_parts, *told}:
            message = f"“{name[:40]}” is not one of the campaign's score_parts."
            raise ValidationError({f"sides.{index}.parts": message})


def _report(request: Request, campaign: Campaign, battle: Event | None = None) -> BattleReport:
    data = validated(BattleSerializer, request)
    if "results" not in data and (battle or not campaign.is_event):
        raise ValidationError({"results": "This field is required."}, "required")
    _check_parts(data.get("sides", []), campaign, battle)
    return BattleReport(
        [
            FormationResult(
                r["formation"], r.get("events", ()), r.get("wiped_out", False), r.get("roll")
            )
            for r in data.get("results", ())
        ],
        outcomes={side["force"]: side.get("outcome") or "" for side in data["sides"]}
        if "sides" in data
        else None,
        played_at=data.get("played_at"),
        scenario=data.get("scenario"),
        notes=data.get("notes"),
        before_id=data.get("before"),
        stake=(data["stake"] or "") if "stake" in data else None,
        pairing_id=0 if data.get("outside_rounds") else None,
        scores={side["force"]: side["score"] for side in data.get("sides", ()) if "score" in side},
        parts={side["force"]: side["parts"] for side in data.get("sides", ()) if "parts" in side},
    )


def _battle_response(battle: Event | None, status: int = 200) -> Response:
    answer = battle and answers.battle_answers(battle.campaign_id, [battle])[0]
    return Response(BattleSerializer(answer).data, status)


class BattleList(ListView):
    """A campaign's battles, the latest first."""

    operation_id = "list_battles"
    serializer_class = BattleSerializer
    query = answers.BattleQuery
    lookups = {"force": "sides__force", "status": "status"}

    def get_queryset(self) -> Any:
        access = permissions.load_campaign(actor_of(self.request), self.kwargs["campaign_id"])
        return access.battles().order_by("-position").prefetch_related("results", "sides")

    def answers(self, page: Any) -> Any:
        return answers.battle_answers(self.kwargs["campaign_id"], page)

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
