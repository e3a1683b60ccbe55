"""What a player does between games: throw, choose, buy, sell, give, and enter by hand.

Each adds a fact. The replay says whether it could happen, and the write path refuses it if not.
"""

import secrets
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.core.exceptions import PermissionDenied, ValidationError

from armies.models import Army
from campaigns.battles import kept_dice
from campaigns.forces.between_games import BetweenGames
from campaigns.forces.rosters import Roster
from campaigns.models import Answer, Correction, Event, Formation, Lineup, Verb
from campaigns.writes.forces import serving_force
from campaigns.writes.formations import refuse_while_sealed
from campaigns.writes.path import CampaignWrite, campaign_write
from rules.engine import Exact, Question, either, facts, pack, show
from rules.engine import Lineup as Units


class NotPending(ValidationError):
    """No step asks that question, or none does any longer."""


class Reply(NamedTuple):
    """What a player says to a question. With neither faces nor a choice, the server rolls."""

    question_id: str
    faces: Sequence[int] | None = None
    choice: str = ""


def _open(write: CampaignWrite, force_id: int, also: Collection[int] = ()) -> BetweenGames:
    force = serving_force(write, force_id)
    if force.army:
        # An army's lock is taken after its campaign's.
        force.army.refresh_from_db(from_queryset=Army.objects.select_for_update())
    event_log = write.watch([force_id, *also], between_games=True)
    return Roster(write.access, force, event_log).between_games


def _formation(between: BetweenGames, formation_id: int | None) -> Formation | None:
    if formation_id is None:
        return None
    if formation_id not in between.now:
        raise ValidationError({"formation": "That formation is not in this force."})
    return between.roster.row_of(formation_id).formation


def _check_holder(row: pack.Counter | pack.Trait | pack.Step, formation: Formation | None) -> None:
    if row.holder is pack.Holder.FORMATION and formation is None:
        raise ValidationError({"formation": f"Say which formation {row.name} is for."})
    if row.holder is pack.Holder.FORCE and formation is not None:
        raise ValidationError({"formation": f"{row.name} is for the whole force."})


@campaign_write(Verb.ANSWER)
def answer(write: CampaignWrite, force_id: int, *replies: Reply, corrects: bool = False) -> None:
    """Record throws and choices, all or none. Only a host ``corrects`` one."""
    between = _open(write, force_id)
    for reply in replies:
        _record(write, between, reply, corrects)


def _record(write: CampaignWrite, between: BetweenGames, reply: Reply, corrects: bool) -> None:
    question_id, faces, choice = reply
    state = between.expected
    question = next((each for each in between.pending if each.id == question_id), None)
    if question is None:
        question = next((each for each in state.answered if each.id == question_id), None)
        if question is None:
            raise NotPending("That no longer waits for an answer. Look at the list again.")
        earlier = state.answers[question_id]
        if (faces is None and not choice) or facts.Answer(tuple(faces or ()), choice) == earlier:
            return
        title = between.title_of(question)
        was = _in_words(question, earlier)
        if not (corrects and write.access.is_host):
            raise ValidationError(f"{title} is settled: {was}. Only a host can correct it.")
        becomes = _in_words(question, facts.Answer(faces or (), choice))
        write.corrections.append(Correction(Correction.Kind.CHANGED, title, was, becomes))
    _refuse_a_second_throw(write, question)
    given = _checked(question, between.title_of(question), faces, choice)
    Answer.objects.create(
        force=between.roster.force,
        question=question_id,
        faces=list(given.faces),
        choice=given.choice,
        by=write.request.actor,
        at_the_table=faces is not None or bool(choice),
    )


def _refuse_a_second_throw(write: CampaignWrite, question: Question) -> None:
    cause = write.campaign.events.filter(token=question.ref).first()
    if cause and kept_dice.is_held_back(cause):
        raise ValidationError(
            "An earlier report may be this same game, and a game's dice are thrown once. "
            "Come back when a host has confirmed that report, or turned it down."
        )


def _in_words(question: Question, given: facts.Answer) -> str:
    return question.choices.get(given.choice) or ", ".join(map(str, given.faces))


def _checked(
    question: Question, title: str, faces: Sequence[int] | None, choice: str
) -> facts.Answer:
    dice = question.dice
    if dice is None:
        if faces is not None or choice not in question.choices:
            names = either(list(question.choices.values()))
            raise ValidationError({"choice": f"{title}: choose {names}."})
        return facts.Answer(choice=choice)
    if choice:
        raise ValidationError({"choice": f"{title} is thrown, and not chosen."})
    if faces is None:
        faces = dice.thrown(secrets.SystemRandom())
    if not dice.can_show(faces):
        count = "one number" if dice.count_thrown == 1 else f"{dice.count_thrown} numbers, each"
        text = f"{title} is {dice}: give {count} from 1 to {dice.sides}."
        raise ValidationError({"dice": text})
    return facts.Answer(faces)


@campaign_write(Verb.TAKE_STEP)
def take_step(write: CampaignWrite, force_id: int, key: str, formation_id: int | None) -> None:
    between = _open(write, force_id)
    step = next((each for each in between.steps_on_demand if each.key == key), None)
    if step is None:
        raise ValidationError({"step": f"“{key}” is not a step that is taken on demand."})
    formation = _formation(between, formation_id)
    _check_holder(step, formation)
    write.add_event(Event.Type.STEP, force=write.force, formation=formation, details={"step": key})


@campaign_write(Verb.PURCHASE)
def purchase(write: CampaignWrite, force_id: int, digest: str | None = None) -> None:
    """Pay for the roster as it stands. ``digest`` is that of the bill that the player saw."""
    between = _open(write, force_id)
    if between.purse is None:
        raise ValidationError("This campaign has no purse.")
    if not between.expected.is_purse_open and between.purse.expected < 0:
        raise ValidationError(f"It is {show(-between.purse.expected)} over what it can pay.")
    if between.bill is None:
        return
    if digest not in (None, between.bill_digest):
        raise ValidationError("The army has changed since you looked. Check the bill again.")
    refuse_while_sealed(between.roster.force)
    _refuse_before_injuries(between)
    units = {pk: each for pk, each in between.now.items() if isinstance(each, Units)}
    lineups = {pk: Lineup.of(each) for pk, each in units.items()}
    Lineup.store(lineups.values())
    roster = {str(pk): lineups[pk].pk if pk in lineups else None for pk in between.now}
    details = {"roster": roster, "paid": show(between.bill.cost)}
    write.add_event(Event.Type.PURCHASE, force=write.force, details=details)


def _refuse_before_injuries(between: BetweenGames) -> None:
    """Keep a formation as it fought, until it is known whether it and its gear came back."""
    state = between.expected
    for pk, version in state.roster.items():
        now = between.now.get(pk)
        after = dict(state.roster)
        if now:
            after[pk] = now
        else:
            del after[pk]
        waiting = state.formations[pk].waits_for
        if waiting and now != version and state.bill_for(after).items:
            raise ValidationError(
                f"Settle {waiting[0].title} for {state.formations[pk].name} first."
            )


@campaign_write(Verb.SELL)
def sell(write: CampaignWrite, force_id: int, option: str) -> None:
    between = _open(write, force_id)
    gear = next((each for each in between.stash if each.option == option), None)
    if gear is None:
        raise ValidationError({"option": "That is not in the stash."})
    details = {"option": option, "name": gear.name, "paid": show(gear.sells_for)}
    write.add_event(Event.Type.SALE, force=write.force, details=details)


def gifts_of(between: BetweenGames) -> dict[str, tuple[str, pack.Outcome]]:
    """List what a force can give away, each with its name and what its receiver would get."""
    does = pack.Does
    gifts = {}
    if between.purse:
        purse = between.purse.counter
        gifts[f"counter:{purse.key}"] = purse.name, pack.Outcome(does=does.CHANGE, target=purse.key)
    for gear in between.stash:
        outcome = pack.Outcome(does=does.STASH, target=gear.option, amount=show(gear.price))
        gifts[f"option:{gear.option}"] = gear.name, outcome
    for trait in between.traits():
        outcome = pack.Outcome(does=does.GAIN, target=trait.row.key)
        gifts[f"trait:{trait.row.key}"] = trait.row.name, outcome
    return gifts


@campaign_write(Verb.GIVE)
def give(
    write: CampaignWrite, force_id: int, receiver_id: int, what: str, amount: Exact | None = None
) -> None:
    receivers = write.campaign.forces.serving().exclude(pk=force_id)
    if not receivers.filter(pk=receiver_id).exists():
        raise ValidationError({"receiver": "Choose another force that is in the campaign."})
    between = _open(write, force_id, [receiver_id])
    if write.campaign.events.filter(status=Event.Status.REPORTED, sides__force=force_id).exists():
        raise ValidationError("Give it once your report is settled, and it is yours for certain.")
    gifts = gifts_of(between)
    if what not in gifts:
        raise ValidationError({"what": "The force no longer has that."})
    name, outcome = gifts[what]
    if outcome.does is pack.Does.CHANGE:
        if amount is None or amount <= 0:
            raise ValidationError({"amount": "Give an amount above 0."})
        if not between.expected.is_purse_open:
            raise ValidationError("A force has money to give only after its first battle.")
        outcome = outcome.model_copy(update={"amount": show(amount)})
    details = {"receiver": receiver_id, "name": name, "outcome": outcome.model_dump(mode="json")}
    write.add_event(Event.Type.GIFT, force=write.force, details=details)


@campaign_write(Verb.ENTER_BY_HAND)
def enter_by_hand(
    write: CampaignWrite,
    force_id: int,
    formation_id: int | None,
    outcome: pack.Outcome,
    reason: str,
) -> None:
    """Change a counter, or give or take a trait, for a reason that the rules leave to people."""
    rules = write.access.rules.campaign
    is_counter = outcome.does is pack.Does.CHANGE
    row = (rules.counters if is_counter else rules.traits).get(outcome.target)
    if row is None or (isinstance(row, pack.Counter) and row.formula):
        raise ValidationError("These rules have nothing of that name to change.")
    is_unique = isinstance(row, pack.Trait) and row.is_unique
    if is_unique and not write.access.is_host:
        raise PermissionDenied(f"Only a host can say who holds {row.name}.")
    everyone = write.campaign.forces.values_list("pk", flat=True)
    between = _open(write, force_id, everyone if is_unique else ())
    formation = _formation(between, formation_id)
    _check_holder(row, formation)
    holder = between.expected.formations[formation.pk] if formation else between.expected
    if outcome.does is pack.Does.LOSE and not holder.copies(row.key):
        raise ValidationError(f"It has no {row.name}.")
    is_gain = outcome.does is pack.Does.GAIN
    if is_gain and isinstance(row, pack.Trait) and not holder.has_room_for(row):
        raise ValidationError(f"It has {row.name} already.")
    write.add_event(
        Event.Type.BY_HAND,
        force=write.force,
        formation=formation,
        notes=reason,
        details={"outcome": outcome.model_dump(mode="json")},
    )


@campaign_write(Verb.CHOOSE_FIGHTERS)
def choose_fighters(
    write: CampaignWrite, force_id: int, shown: Collection[int], ticked: Collection[int]
) -> None:
    """Say which formations fight next. One that the player was not shown stays as it is."""
    force = serving_force(write, force_id)
    formations = force.formations.filter(pk__in=shown)
    formations.filter(pk__in=ticked).update(sits_out=False)
    formations.exclude(pk__in=ticked).update(sits_out=True)
