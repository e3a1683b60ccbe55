from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.urls import reverse
from rest_framework import serializers
from rest_framework.request import Request

from campaigns.experience.event_log import EventLog
from campaigns.forces.between_games import Reading, ShownTrait
from campaigns.forces.rosters import Roster, RosterRow
from campaigns.lists.readers import MAX_FORMATIONS
from campaigns.models import Campaign, Event, Round, Side
from campaigns.models.campaigns import Tiebreak
from campaigns.writes.forces import MAX_FORCES
from campaigns.writes.rounds import MAX_MINUTES
from config.api.views import ListQuery
from config.lib.text import CODE_PAGES
from rules.api import serializers as shapes
from rules.engine import NOTES_LENGTH, Question, pack, parse_number
from rules.tracking import check_names


def id_field(**kwargs: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**63 - 1, **kwargs)


def roll_field() -> serializers.IntegerField:
    return serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text="Thrown at the table. Left out, the server rolls.",
    )


class ScoringSerializer(shapes.StrictSerializer):
    win = shapes.NumberField()
    draw = shapes.NumberField()
    loss = shapes.NumberField()


class CampaignSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    name = serializers.CharField(max_length=pack.NAME_LENGTH)
    ruleset = shapes.key_field(
        required=False, allow_null=True, help_text="Left out, it is an event without a game."
    )
    event = serializers.BooleanField(
        required=False, help_text="Its lists are optional, and hidden until they are published."
    )
    format = shapes.key_field(required=False)
    cap = serializers.IntegerField(required=False, min_value=1, max_value=pack.MAX_CAP)
    scoring = ScoringSerializer(required=False, allow_null=True, help_text="League points.")
    tiebreaks = serializers.ListField(
        child=serializers.ChoiceField(Tiebreak.values),
        required=False,
        max_length=len(Tiebreak),
        help_text="With scoring, in order.",
    )
    bye_score = shapes.NumberField(required=False, help_text="A bye adds it to `score_for`.")
    score_parts = serializers.ListField(
        child=serializers.CharField(), required=False, validators=[check_names]
    )
    players_confirm = serializers.BooleanField(
        required=False, help_text="A result that both players agree counts without a host."
    )
    edition = serializers.IntegerField(read_only=True, allow_null=True)
    invitation = serializers.CharField(
        read_only=True, allow_null=True, help_text="For hosts: a page that lets a player join."
    )
    closed = serializers.BooleanField(read_only=True)


class CampaignQuery(ListQuery):
    ruleset = shapes.key_field(required=False)
    closed = serializers.BooleanField(required=False)


class BattleQuery(ListQuery):
    force = id_field(required=False, help_text="Only those that this force fought.")
    status = serializers.ChoiceField(Event.Status.values, required=False)


class PlacingSerializer(serializers.Serializer[Any]):
    force = serializers.IntegerField(source="force.pk")
    name = serializers.CharField(source="force.name")
    player = serializers.CharField(source="force.player", allow_null=True)
    battles = serializers.IntegerField()
    won = serializers.IntegerField(help_text="With its byes.")
    drew = serializers.IntegerField()
    lost = serializers.IntegerField()
    xp = serializers.IntegerField(help_text="Of the formations that have fought, as they last did.")
    xp_now = serializers.IntegerField(
        allow_null=True, help_text="With what rivals may not see yet; null for a rival."
    )
    counters = serializers.DictField(
        child=shapes.PointsField(allow_null=True), help_text="Those that are in the standings."
    )
    place = serializers.IntegerField(help_text="Forces that nothing parts share one.")
    byes = serializers.IntegerField()
    league_points = shapes.PointsField(allow_null=True, help_text="Null without scoring.")
    score_for = shapes.PointsField()
    score_against = shapes.PointsField()


class StandingsSerializer(CampaignSerializer):
    standings = PlacingSerializer(many=True)


class OutsiderSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=pack.NAME_LENGTH)
    kind = shapes.key_field(required=False)
    points = shapes.NumberField()
    supreme_commander = serializers.BooleanField(required=False)
    roll = roll_field()


class EnlistmentSerializer(serializers.Serializer[Any]):
    name = shapes.text_field(pack.NAME_LENGTH)
    army = serializers.UUIDField(required=False)
    formations = serializers.ListSerializer[Any](
        child=OutsiderSerializer(), max_length=MAX_FORMATIONS, required=False
    )
    file = serializers.FileField(
        required=False, help_text="A list from another tool, as multipart."
    )
    encoding = serializers.ChoiceField(
        ["utf-8", *CODE_PAGES], required=False, help_text="The file's, if it is guessed wrongly."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        sources = [source for source in ("army", "formations", "file") if source in attrs]
        is_only_a_name = attrs.get("name") and not sources
        if sum(bool(attrs[source]) for source in sources) != 1 and not is_only_a_name:
            raise serializers.ValidationError(
                "Give exactly one of army, formations and file, or only a name."
            )
        return attrs


class EntrySerializer(serializers.Serializer[Any]):
    cause = serializers.CharField()
    reason = serializers.CharField()
    change = serializers.IntegerField()
    xp = serializers.IntegerField()
    battle = serializers.IntegerField(allow_null=True)
    roll = serializers.IntegerField(allow_null=True)

    def to_representation(self, instance: Any) -> Any:
        """Pass on what is plain already, since a force can have thousands of these."""
        return instance


class FormationSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    kind = serializers.CharField()
    points = shapes.PointsField()
    units = serializers.ListField(child=serializers.CharField(), help_text="Their ids in the army.")
    supreme_commander = serializers.BooleanField()
    xp = serializers.IntegerField(
        allow_null=True, help_text="Null until its starting die is thrown."
    )
    level = serializers.CharField(allow_null=True)
    honors = serializers.IntegerField()
    benefits = serializers.ListField(child=serializers.CharField())
    must_reorganize = serializers.BooleanField()
    ledger = EntrySerializer(many=True)
    counters = serializers.DictField(child=shapes.PointsField())
    traits = serializers.ListField(child=serializers.CharField(), help_text="A key for each copy.")
    available = serializers.BooleanField(help_text="Whether it can fight the next battle.")


class PendingSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    step = serializers.CharField()
    name = serializers.CharField()
    formation = serializers.IntegerField(allow_null=True)
    dice = serializers.CharField(required=False, help_text="Such as 2D6. Else it has `choices`.")
    choices = serializers.ListField(child=serializers.CharField(), required=False)


class ForceSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    army = serializers.UUIDField(
        allow_null=True, help_text="A copy, if yours serves elsewhere. Null to its rivals."
    )
    formations = FormationSerializer(many=True)
    counters = serializers.DictField(child=shapes.PointsField())
    traits = serializers.ListField(child=serializers.CharField(), help_text="A key for each copy.")
    stash = serializers.DictField(child=serializers.IntegerField(), help_text="Empty to a rival.")
    warnings = serializers.ListField(child=serializers.CharField())
    pending = PendingSerializer(many=True, help_text="In the order of the steps.")


class EnlistedSerializer(ForceSerializer):
    notices = serializers.ListField(
        child=serializers.CharField(), help_text="What to check in the reading of a `file`."
    )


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


class NewRoundSerializer(shapes.StrictSerializer):
    pairing = serializers.ChoiceField([Round.Method.SWISS.value, Round.Method.ROUND_ROBIN.value])
    cap = serializers.IntegerField(
        required=False, allow_null=True, min_value=1, max_value=pack.MAX_CAP
    )
    date = serializers.DateField(required=False, allow_null=True)
    mission = shapes.text_field(pack.NAME_LENGTH)
    minutes = serializers.IntegerField(
        required=False, allow_null=True, min_value=1, max_value=MAX_MINUTES
    )
    despite_missing = serializers.BooleanField(
        required=False, help_text="Go on though the last round lacks results."
    )


class PairingSerializer(serializers.Serializer[Any]):
    table = serializers.IntegerField()
    forces = serializers.ListField(child=serializers.IntegerField(), min_length=2, max_length=2)
    battle = serializers.IntegerField(allow_null=True, help_text="Its result, once it is logged.")


class RoundSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    pairing = serializers.CharField(help_text="swiss, round-robin or by-hand.")
    date = serializers.DateField(allow_null=True)
    cap = serializers.IntegerField(allow_null=True, help_text="If it set a new one.")
    mission = serializers.CharField()
    minutes = serializers.IntegerField(allow_null=True, help_text="What its clock starts at.")
    pairings = PairingSerializer(many=True)
    bye = serializers.IntegerField(allow_null=True)
    byes = serializers.ListField(
        child=serializers.IntegerField(), help_text="A host can give more than one."
    )


class ReorganizationSerializer(serializers.Serializer[Any]):
    added = shapes.NumberField(required=False)
    removed = shapes.NumberField(required=False)
    roll = roll_field()


def formation_answer(roster_row: RosterRow, event_log: EventLog) -> dict[str, Any]:
    started = roster_row.has_started
    dice = event_log.dice[roster_row.formation.pk]
    ledger = [
        {
            "cause": entry.cause,
            "reason": entry.reason,
            "change": entry.change,
            "xp": entry.xp,
            "battle": event_log.by_token[entry.ref].pk
            if entry.ref in event_log.battle_numbers
            else None,
            "roll": dice.get(entry.die_key) if entry.die_key else None,
        }
        for entry in roster_row.career.ledger
        if started
    ]
    return {
        "id": roster_row.formation.pk,
        "name": roster_row.name,
        "kind": roster_row.kind_key,
        "points": roster_row.points,
        "units": [unit.id for unit in roster_row.units],
        "supreme_commander": roster_row.has_commander,
        "xp": roster_row.career.xp if started else None,
        "level": roster_row.rank.level.key if started else None,
        "honors": roster_row.rank.honors * started,
        "benefits": roster_row.rank.benefits if started else [],
        "must_reorganize": roster_row.owes,
        "ledger": ledger,
        **_counters_and_traits(roster_row.counters, roster_row.traits),
        "available": roster_row.kept_out_by is None,
    }


def _counters_and_traits(counters: list[Reading], traits: list[ShownTrait]) -> dict[str, Any]:
    return {
        "counters": {each.counter.key: each.value for each in counters},
        "traits": sorted(each.row.key for each in traits for _ in range(each.copies)),
    }


def _pending_answer(question: Question) -> dict[str, Any]:
    asked = {"dice": str(question.dice)} if question.dice else {"choices": list(question.choices)}
    about = {"step": question.step, "name": question.title, "formation": question.formation}
    return {"id": question.id, **about, **asked}


def battle_answers(campaign_id: UUID, battles: Iterable[Event]) -> list[dict[str, Any]]:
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


def round_answer(round: Round) -> dict[str, Any]:
    pairings = round.pairings.all()
    byes = [pairing.first_id for pairing in pairings if pairing.second_id is None]
    return {
        **{name: getattr(round, name) for name in ("number", "date", "cap", "mission", "minutes")},
        "pairing": round.method,
        "pairings": [
            {
                "table": pairing.table,
                "forces": [pairing.first_id, pairing.second_id],
                "battle": next(
                    (b.pk for b in pairing.battles.all() if b.status == Event.Status.LOGGED), None
                ),
            }
            for pairing in pairings
            if pairing.second_id
        ],
        "bye": byes[0] if byes else None,
        "byes": byes,
    }


def campaign_answer(campaign: Campaign, request: Request, *, is_host: bool) -> dict[str, Any]:
    invitation = request.build_absolute_uri(reverse("campaign-join", args=[campaign.invitation]))
    return {name: getattr(campaign, name) for name in ("id", "name", "format", "cap")} | {
        "scoring": campaign.scoring,
        "tiebreaks": campaign.tiebreaks,
        "bye_score": parse_number(campaign.bye_score),
        "score_parts": campaign.score_parts,
        "players_confirm": campaign.players_confirm,
        "event": campaign.is_event,
        "ruleset": campaign.edition.rules.pack.key if campaign.has_game else None,
        "edition": campaign.edition.number if campaign.has_game else None,
        "invitation": invitation if is_host else None,
        "closed": campaign.closed_at is not None,
    }


def force_answer(roster: Roster) -> dict[str, Any]:
    between = roster.between_games
    return {
        "id": roster.force.pk,
        "name": roster.force.name,
        "army": roster.force.army_id if roster.is_mine_to_run else None,
        "formations": [formation_answer(each, roster.event_log) for each in roster.active],
        **_counters_and_traits(between.own_counters, between.own_traits),
        "stash": {each.option: each.copies for each in between.stash},
        "warnings": between.warnings,
        "pending": list(map(_pending_answer, between.pending)),
    }
