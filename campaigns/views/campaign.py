"""A campaign's own pages."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armies.models import Role
from armies.sheets import Sheet
from armies.updates import Update
from campaigns import access, overview
from campaigns.chronicle import Chronicle
from campaigns.edits import campaigns as edits
from campaigns.forms import CampaignForm
from campaigns.ledger_export import ledger_rows
from campaigns.models import Campaign, Event, Force
from campaigns.rosters import Roster
from campaigns.views.common import read_id, write_of
from config.accounts.decorators import with_user
from config.accounts.guests import GUEST_NAME_LENGTH, current_user, user_or_new_guest
from config.accounts.models import User
from rules.access import edition_for
from rules.downloads import csv_bytes, download
from rules.engine.differences import differences
from rules.engine.formations import rank
from rules.live_forms import read_text, telling_refusals, write_id_of

EVENTS_PER_PAGE = 30


@never_cache
def new_campaign(request: HttpRequest, key: str) -> HttpResponse:
    edition = edition_for(request, key)
    if edition.rules.experience is None:
        raise Http404
    form = CampaignForm(edition.rules, request.POST or None)
    if form.is_valid():
        with telling_refusals(request):
            user = user_or_new_guest(request)
            return redirect(
                edits.create_campaign(
                    actor=user, edition=edition, write_id=write_id_of(request), **form.cleaned_data
                )
            )
    return render(request, "campaigns/new.html", {"edition": edition, "form": form})


@require_safe
@with_user
def campaign(request: HttpRequest, user: User, campaign_id: UUID) -> HttpResponse:
    visit = access.visit(user, campaign_id)
    chronicle = Chronicle(visit.campaign)
    placings = overview.standings(visit, chronicle)
    events = overview.timeline(visit, chronicle, [placing.force for placing in placings])
    page = Paginator(events, EVENTS_PER_PAGE).get_page(request.GET.get("page"))
    prefetch_related_objects(list(page), "sides__force", "formation", "force", "edition", "records")
    reports = visit.campaign.events.filter(status=Event.Status.REPORTED).select_related("actor")
    context = {
        "visit": visit,
        "placings": placings,
        "has_force": any(p.force.player_id == user.pk and not p.force.left_at for p in placings),
        "page": page,
        "timeline": [
            (
                event,
                chronicle.battle_numbers.get(event.token),
                overview.subject_name(visit, chronicle, event),
            )
            for event in page
        ],
        "reports": reports
        if visit.is_host
        else reports.filter(sides__force__player=user).distinct(),
        "invitation": request.build_absolute_uri(
            reverse("campaign-join", args=[visit.campaign.invitation])
        ),
    }
    return render(request, "campaigns/campaign.html", context)


def _joiner(request: HttpRequest) -> User:
    return user_or_new_guest(request, read_text(request.POST.get("name", ""), GUEST_NAME_LENGTH))


@never_cache
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    found = get_object_or_404(Campaign, invitation=invitation, closed_at=None)
    if found.members.filter(user=getattr(current_user(request), "pk", 0)).exists():
        return redirect(found)
    if request.method == "POST":
        with telling_refusals(request):
            return redirect(edits.join(actor=_joiner(request), invitation=invitation))
    return render(request, "campaigns/join.html", {"campaign": found})


@never_cache
def claim(request: HttpRequest, claim: str) -> HttpResponse:
    force = get_object_or_404(Force.objects.serving(), claim=claim, player=None)
    if request.method == "POST":
        with telling_refusals(request):
            return redirect(edits.claim_force(actor=_joiner(request), claim=claim))
    return render(request, "campaigns/join.html", {"campaign": force.campaign, "force": force})


@require_POST
@with_user
def leave(request: HttpRequest, user: User, campaign_id: UUID) -> HttpResponse:
    with telling_refusals(request):
        act = edits.leave(write_of(request, user, campaign_id))
        messages.success(request, f"You have left {act.campaign}.")
        return redirect("home")
    return redirect("campaign", campaign_id)


@with_user
def manage(request: HttpRequest, user: User, campaign_id: UUID) -> HttpResponse:
    visit = access.visit(user, campaign_id, as_host=True)
    found, data = visit.campaign, request.POST
    initial = {"name": found.name, "format": found.format, "cap": found.cap}
    form = CampaignForm(visit.rules, data if data.get("do") == "terms" else None, initial=initial)
    if request.method == "POST" and not form.errors:
        write = write_of(request, user, campaign_id)
        with telling_refusals(request):
            match data.get("do"):
                case "terms":
                    edits.set_terms(write, **form.cleaned_data)
                case "promote" | "demote" as step:
                    edits.set_host(
                        write, read_id(data.get("member", "")), is_host=step == "promote"
                    )
                case "remove":
                    edits.remove_member(write, read_id(data.get("member", "")))
                case "renew":
                    edits.renew_invitation(write)
                case "close":
                    edits.close(write)
                case _:
                    raise BadRequest("There is no such action.")
            messages.success(request, "Done.")
            return redirect(found)
    newer = edits.editions_on_offer(found, user).filter(number__gt=found.edition.number).first()
    context = {
        "visit": visit,
        "form": form,
        "newer": newer,
        "forces": list(found.forces.serving()),
        "members": found.members.select_related("user"),
    }
    return render(request, "campaigns/manage.html", context)


@with_user
def edition(request: HttpRequest, user: User, campaign_id: UUID, number: int) -> HttpResponse:
    visit = access.visit(user, campaign_id, as_host=True)
    target = get_object_or_404(edits.editions_on_offer(visit.campaign, user), number=number)
    if request.method == "POST":
        with telling_refusals(request):
            edits.move_to_edition(write_of(request, user, campaign_id), number)
            messages.success(request, f"The campaign now uses edition {number}.")
        return redirect(visit.campaign)
    chronicle, effects = Chronicle(visit.campaign), []
    for force in visit.campaign.forces.serving().select_related("army__edition"):
        army, roster = force.army, Roster(visit, force, chronicle)
        update = army and Update(
            Sheet.of(army, Role.EDITOR, army.units.filter(removed_at=None)), target
        )
        levels = [
            f"{standing.name}: {standing.rank.level.name} → {new.name}"
            for standing in (roster.active if target.rules.experience else ())
            if (new := rank(target.rules, standing.kind_key, standing.career.xp).level).key
            != standing.rank.level.key
        ]
        effects.append((force, update, levels))
    context = {
        "visit": visit,
        "target": target,
        "effects": effects,
        "changes": differences(visit.rules.pack, target.rules.pack),
    }
    return render(request, "campaigns/edition.html", context)


@require_safe
@with_user
def ledger(request: HttpRequest, user: User, campaign_id: UUID) -> HttpResponse:
    visit = access.visit(user, campaign_id)
    return download(csv_bytes(ledger_rows(visit)), f"{visit.campaign} - ledger", "csv")
