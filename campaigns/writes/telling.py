"""Check what is told of a battle, and store it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence, Set
from decimal import Decimal

from django.core.exceptions import PermissionDenied, ValidationError

from campaigns.battles import repeats
from campaigns.battles.context import BattleContext
from campaigns.battles.report import BOTH_WON, BattleReport, FormationResult
from campaigns.battles.wording import ChangedDetail, differences, in_words
from campaigns.forces.fielding import Fielded, Fielding
from campaigns.models import Correction, Event, Force, Formation, Lineup, Pairing, Result, Side
from campaigns.permissions import CampaignAccess
from campaigns.writes.path import CampaignWrite, NeededDie, check_roll
from config.web.field_edits import at_field
from rules.engine import DieKey, Kind, Purpose, show
from rules.numbers import read_number

Status = Event.Status


def revise_battle(
    write: CampaignWrite, battle: Event, battle_report: BattleReport
) -> list[ChangedDetail]:
    write.event = battle
    _refuse_second_telling(battle)
    stored = dict(battle.sides.values_list("force", "outcome"))
    sides = sides_of(write.access, battle_report, stored)
    write.watch([*sides, *stored])
    before = in_words(battle)
    battle.pairing = _pairing_after(battle, sides.keys(), stored.keys(), battle_report.pairing_id)
    battle_context = BattleContext.of(write.access, battle, battle_report.played_at)
    if write.access.is_host:
        if battle.status in Event.UNCONFIRMED:
            before["Status", None] = Status.LOGGED  # confirming a report is no correction
            note_if_inserted(write, battle_context, sides)
        battle.status = Status.LOGGED
    if battle_context.at != battle.at:
        write.make_room(battle_context.position)
        battle.position = battle_context.position
        battle.edition = battle_context.edition
        write.corrections.append(Correction(Correction.Kind.MOVED))
    store_report(write, battle_context, battle, battle_report, sides)
    changes = differences(before, in_words(battle))
    write.corrections += [change.as_correction() for change in changes]
    if changes:
        battle.sides.update(agreed_by=None)
    return changes


def _pairing_after(
    battle: Event, forces: Set[int], forces_before: Set[int], chosen: int | None
) -> Pairing | None:
    """Keep a battle's pairing, unless its sides change or another one is chosen."""
    if forces == forces_before:
        if chosen is None:
            chosen = battle.pairing_id or 0
        if battle.status == Status.LOGGED and chosen == battle.pairing_id:
            return battle.pairing
    return repeats.pairing_to_settle(battle.campaign, forces, chosen, battle.match_id)


def _refuse_second_telling(battle: Event) -> None:
    others = battle.campaign.events.filter(match=battle.match_id, status__in=Event.COUNTING)
    if battle.match_id and battle.status not in Event.COUNTING and others.exists():
        raise ValidationError("Its match has been logged again since. Void that battle first.")


def note_if_inserted(
    write: CampaignWrite, battle_context: BattleContext, forces: Collection[int]
) -> None:
    logged = write.campaign.events.filter(type=Event.Type.BATTLE, status=Status.LOGGED)
    if write.campaign.is_event and not write.access.rules.campaign.is_used:
        logged = logged.filter(sides__force__in=forces)  # a round's tables end in any order
    if write.access.is_host and logged.filter(position__gte=battle_context.position).exists():
        write.corrections.append(Correction(Correction.Kind.INSERTED))


def sides_of(
    access: CampaignAccess, battle_report: BattleReport, stored: Mapping[int, str]
) -> dict[int, str]:
    """Return each side's outcome, by its force."""
    ids = [reported.formation_id for reported in battle_report.results]
    found = Formation.objects.filter(pk__in=ids, force__campaign=access.campaign).in_bulk()
    for index, pk in enumerate(ids):
        if pk not in found or pk in ids[:index]:
            cause = "is listed twice" if pk in found else "is not in this campaign"
            raise ValidationError({f"results.{index}.formation": f"That formation {cause}."})
    sides = {found[pk].force_id: stored.get(found[pk].force_id, "") for pk in ids}
    sides |= battle_report.settled_outcomes()
    if battle_report.outcomes is None and sides.keys() <= stored.keys():
        sides = {**stored, **sides}  # a side stays, though none of its formations is told of
    # A game that was conceded has a winner, though nobody fought.
    if not ids and not (len(sides) > 1 and any(sides.values())):
        raise ValidationError({"results": "No formation fought."})
    if list(sides.values()) == [Side.Outcome.WON, Side.Outcome.WON]:
        raise ValidationError(BOTH_WON)
    return sides


def _forces(battle_context: BattleContext, sides: Mapping[int, str]) -> list[Force]:
    forces = list(battle_context.forces().filter(pk__in=sides))
    differs_from_match = battle_context.match and sides.keys() != battle_context.revisions.keys()
    if len(forces) != len(sides) or differs_from_match:
        raise ValidationError(
            "Each side must be a force that was in the campaign, and in its match if any."
        )
    if not any(battle_context.access.runs(force) for force in forces):
        raise PermissionDenied("You can report only a battle that your own force fought.")
    return forces


def store_report(
    write: CampaignWrite,
    battle_context: BattleContext,
    battle: Event,
    battle_report: BattleReport,
    sides: Mapping[int, str],
) -> None:
    fieldings = [battle_context.fielding(force) for force in _forces(battle_context, sides)]
    offered: dict[int, Fielded] = {}
    for side in fieldings:
        seen = battle_context.open_to_reporter(side.force)
        for each in side.formations:
            if seen is None or each.formation.pk in seen:
                offered[each.formation.pk] = each
    results = [
        _result(write, battle, offered, reported, f"results.{n}")
        for n, reported in enumerate(battle_report.results)
    ]

    _check_awards_of_sides(battle, results)
    if battle_report.stake is not None:
        battle.stake = _checked_stake(battle, battle_report.stake, sides)

    battle.at = battle_context.at
    battle.scenario = battle.scenario if battle_report.scenario is None else battle_report.scenario
    battle.notes = battle.notes if battle_report.notes is None else battle_report.notes
    battle.save()
    Lineup.store(result.lineup for result in results if result.lineup)
    battle.results.all().delete()
    Result.objects.bulk_create(results)
    earlier = {side.force_id: side for side in battle.sides.all()}
    battle.sides.all().delete()
    rows = []
    for side in fieldings:
        force = side.force
        row = earlier.get(force.pk) or Side(battle=battle, force=force)
        row.army_revision = side.revision
        row.faction = side.faction
        row.outcome = sides[force.pk]
        row.roster = _stored_roster(battle, side)
        row.cap = row.cap or write.campaign.cap_of(force)
        _set_score(row, battle_report)
        rows.append(row)
    Side.objects.bulk_create(rows)


def _set_score(side: Side, battle_report: BattleReport) -> None:
    """Set what is told of a side's score. Parts that no longer sum to it are dropped."""
    totals = battle_report.totals()
    if side.force_id not in totals:
        return
    total = totals[side.force_id]
    parts = (battle_report.parts or {}).get(side.force_id)
    if parts and sum(parts.values()) != total:
        raise ValidationError(f"The parts of the score of {side.force} do not add up to it.")
    if parts is None and sum(side.score_by_part.values()) == total:
        parts = side.score_by_part
    side.parts = [[name, show(points)] for name, points in (parts or {}).items()]
    # Reading it refuses a sum that is too large to store.
    side.score = None if total is None else Decimal(show(read_number(show(total))))


def _stored_roster(battle: Event, side: Fielding) -> dict[str, str | None]:
    """Store a side's whole roster, if any rule could read it."""
    if not battle.edition.rules.campaign.is_used:
        return {}
    Lineup.store(each.lineup for each in side.formations if each.lineup)
    return {str(f.formation.pk): f.lineup.pk if f.lineup else None for f in side.formations}


def _checked_stake(battle: Event, key: str, sides: Mapping[int, str]) -> str:
    if key and key not in (trait.key for trait in battle.edition.rules.campaign.stakes):
        raise ValidationError({"stake": f"“{key}” is not a trait that can be at stake."})
    if key and list(sides.values()).count(Side.Outcome.WON) > 1:
        raise ValidationError({"stake": "A stake goes to one winner. Allies settle it by a gift."})
    return key


def _check_awards_of_sides(battle: Event, results: Sequence[Result]) -> None:
    counts = Counter((each.formation.force, key) for each in results for key in each.awards)
    awards = {award.key: award for award in battle.edition.rules.pack.awards}
    for (force, key), count in counts.items():
        most = awards[key].most_for_a_side
        if most is not None and count > most:
            message = f"{force}: a side can have at most {most} {awards[key].name}."
            raise ValidationError({"results": message})


def _result(
    write: CampaignWrite,
    battle: Event,
    offered: Mapping[int, Fielded],
    reported: FormationResult,
    path: str,
) -> Result:
    fielded = offered.get(reported.formation_id)
    if fielded is None:
        raise ValidationError(
            {f"{path}.formation": "That formation was not there, or is not yours to report."}
        )
    rules = battle.edition.rules.experience
    kind = rules.kind(fielded.kind)
    with at_field(f"{path}.events"):
        awards = _awards(fielded.name, kind, reported.awards)
    with at_field(f"{path}.roll"):
        check_roll(fielded.name, reported.roll, rules.row.die_sides)
    if reported.wiped_out and not rules.has_wipe_outs:
        raise ValidationError({f"{path}.wiped_out": "These rules have no wipe-outs."})
    sides = rules.row.die_sides
    roll = reported.roll if reported.wiped_out else None
    if roll and sides and write.access.runs(fielded.formation.force):
        die = NeededDie(fielded.formation, DieKey(Purpose.WIPE_OUT, battle.token), sides)
        with at_field(f"{path}.roll"):
            _record_wipe_out(write, fielded.name, die, roll)
    return Result(
        battle=battle,
        formation=fielded.formation,
        name=fielded.name,
        kind=kind.key,
        lineup=fielded.lineup,
        awards=awards,
        wiped_out=reported.wiped_out,
    )


def _record_wipe_out(write: CampaignWrite, whose: str, die: NeededDie, roll: int) -> None:
    """Store a wipe-out's die. Only a host can replace one that has fallen."""
    purpose, token = die.die_key
    earlier = die.formation.dice.filter(purpose=purpose, event_token=token).last()
    if earlier and earlier.value == roll:
        return
    if earlier and not write.access.is_host:
        raise ValidationError(f"{whose}'s die fell {earlier.value}. Only a host can replace it.")
    write.record_die(die, roll)
    if earlier:
        change = f"{whose}'s die", str(earlier.value), str(roll)
        write.corrections.append(Correction(Correction.Kind.CHANGED, *change))


def _awards(whose: str, kind: Kind, told: Collection[str]) -> list[str]:
    """List awards in the rules' order. One that is not counted counts once, however often told."""
    counts = Counter(told)
    awards = []
    wrong = sorted(counts.keys() - kind.awards.keys())
    if wrong:
        raise ValidationError(f"{whose}: a {kind.row.name} formation has no award “{wrong[0]}”.")
    for key, award in kind.awards.items():
        if counts[key] > award.max_count > 1:
            raise ValidationError(f"{whose}: {award.name} counts at most {award.max_count} times.")
        if not award.automatic:
            awards += [key] * min(counts[key], award.max_count)
    return awards
