"""A formation's career, and its reorganization."""

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import overview, permissions
from campaigns.forces.rosters import Roster
from campaigns.forms import AdjustmentForm, KindForm, NamesForm, ReorganizationForm, RollField
from campaigns.models import Event
from campaigns.views.common import previewed, write_of
from campaigns.writes import formations as edits
from campaigns.writes.path import CampaignWrite, WriteRequest
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web.forms import telling_refusals
from rules.engine import Reorganization, Tally


@with_user
def formation(request: HttpRequest, user: User, formation_id: int) -> HttpResponse:
    access, force = permissions.load_formation(user, formation_id)
    roster = Roster.of(access, force)
    roster_row, action = roster.row_of(formation_id), request.POST.get("do")
    names = NamesForm(
        roster_row.name, roster_row.honors, request.POST if action == "rename" else None
    )
    adjustment = AdjustmentForm(request.POST if action == "adjust" else None)
    kind = KindForm(roster, formation_id, request.POST if action == "kind" else None)
    sent = next((form for form in (names, adjustment, kind) if form.is_bound), None)
    if request.method == "POST" and not (sent and sent.errors):
        write_request = write_of(request, user, access.campaign.pk)
        with telling_refusals(request):
            match action:
                case "rename":
                    edits.rename(
                        write_request, formation_id, names.cleaned_data["name"], names.honors()
                    )
                case "kind":
                    edits.set_kind(write_request, formation_id, kind.cleaned_data["kind"])
                case "disband":
                    edits.disband(write_request, formation_id)
                case "adjust":
                    done = previewed(
                        request,
                        access,
                        f"Adjust {roster_row.name}",
                        lambda w: edits.adjust(w, formation_id, **adjustment.cleaned_data),
                    )
                    if isinstance(done, HttpResponse):
                        return done
                case _:
                    raise BadRequest("There is no such action.")
            return redirect(roster_row.formation)

    rows = overview.ledger(
        roster.event_log, roster_row.career, list(roster_row.formation.dice.select_related("by"))
    )
    levels = [
        (level.min_xp, level.name) for level in access.experience.kind(roster_row.kind_key).levels
    ]
    voided = roster_row.formation.events.filter(status=Event.Status.VOID)
    context = {
        "access": access,
        "roster": roster,
        "roster_row": roster_row,
        "cards": roster_row.cards(),
        "rows": rows,
        "chart": overview.Chart.of(rows, levels),
        "voided": voided if roster.is_seen_whole else [],
        "kind": kind,
        "sent": sent,
        "names": names,
        "adjustment": adjustment,
    }
    return render(request, "campaigns/formation.html", context)


@with_user
def reorganization(request: HttpRequest, user: User, formation_id: int) -> HttpResponse:
    access, force = permissions.load_formation(user, formation_id)
    roster = Roster.of(access, force)
    roster_row = roster.row_of(formation_id)
    if not roster.is_mine_to_run:
        raise PermissionDenied(
            "Only its player or a host can reorganize a formation, while it serves."
        )
    version = roster_row.version
    form = ReorganizationForm(request.POST or None) if isinstance(version, Tally) else None

    if request.method == "POST" and (form is None or form.is_valid()):
        points = (form.cleaned_data["added"], form.cleaned_data["removed"]) if form else None

        def change(write_request: WriteRequest, roll: int | None = None) -> CampaignWrite:
            return edits.reorganize(
                write_request,
                formation_id,
                change=points,
                roll=roll,
                fingerprint=request.POST.get("fingerprint", ""),
            )

        with telling_refusals(request):
            if form:
                done = previewed(request, access, f"Reorganize {roster_row.name}", change)
            else:  # this page has been its preview
                done = change(
                    write_of(request, user, access.campaign.pk),
                    RollField(access.experience).clean(request.POST.get("roll")),
                )
            if isinstance(done, HttpResponse):
                return done
            messages.success(request, f"{roster_row.name} is reorganized.")
            return redirect(roster_row.formation)

    fact = Reorganization("preview", access.rules, version)
    event_log = roster.event_log.with_reports
    worst = event_log.career(formation_id, then=fact)
    best = event_log.career(formation_id, then=fact, lucky=True)
    context = {
        "access": access,
        "roster": roster,
        "roster_row": roster_row,
        "form": form,
        "worst": worst,
        "best": best,
        "needs_die": worst.ledger[-1].die_key in worst.unthrown,
    }
    return render(request, "campaigns/reorganization.html", context)
