"""A formation's career, and its reorganization."""

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import access, overview
from campaigns.forces.rosters import Roster
from campaigns.forms import AdjustmentForm, KindForm, NamesForm, ReorganizationForm, RollField
from campaigns.models import Event
from campaigns.views.common import previewed, write_of
from campaigns.writes import formations as edits
from campaigns.writes.path import Act, Write
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web.forms import telling_refusals
from rules.engine import Reorganization, Tally


@with_user
def formation(request: HttpRequest, user: User, formation_id: int) -> HttpResponse:
    visit, force = access.visit_formation(user, formation_id)
    roster = Roster.of(visit, force)
    standing, action = roster.standing(formation_id), request.POST.get("do")
    names = NamesForm(standing.name, standing.honors, request.POST if action == "rename" else None)
    adjustment = AdjustmentForm(request.POST if action == "adjust" else None)
    kind = KindForm(roster, formation_id, request.POST if action == "kind" else None)
    sent = next((form for form in (names, adjustment, kind) if form.is_bound), None)
    if request.method == "POST" and not (sent and sent.errors):
        write = write_of(request, user, visit.campaign.pk)
        with telling_refusals(request):
            match action:
                case "rename":
                    edits.rename(write, formation_id, names.cleaned_data["name"], names.honors())
                case "kind":
                    edits.set_kind(write, formation_id, kind.cleaned_data["kind"])
                case "disband":
                    edits.disband(write, formation_id)
                case "adjust":
                    done = previewed(
                        request,
                        visit,
                        f"Adjust {standing.name}",
                        lambda w: edits.adjust(w, formation_id, **adjustment.cleaned_data),
                    )
                    if isinstance(done, HttpResponse):
                        return done
                case _:
                    raise BadRequest("There is no such action.")
            return redirect(standing.formation)

    rows = overview.ledger(
        roster.chronicle, standing.career, list(standing.formation.dice.select_related("by"))
    )
    levels = [
        (level.min_xp, level.name) for level in visit.experience.kind(standing.kind_key).levels
    ]
    voided = standing.formation.events.filter(status=Event.Status.VOID)
    context = {
        "visit": visit,
        "roster": roster,
        "standing": standing,
        "cards": standing.cards(),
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
    visit, force = access.visit_formation(user, formation_id)
    roster = Roster.of(visit, force)
    standing = roster.standing(formation_id)
    if not roster.is_mine_to_run:
        raise PermissionDenied(
            "Only its player or a host can reorganize a formation, while it serves."
        )
    version = standing.version
    form = ReorganizationForm(request.POST or None) if isinstance(version, Tally) else None

    if request.method == "POST" and (form is None or form.is_valid()):
        points = (form.cleaned_data["added"], form.cleaned_data["removed"]) if form else None

        def change(write: Write, roll: int | None = None) -> Act:
            return edits.reorganize(
                write,
                formation_id,
                change=points,
                roll=roll,
                fingerprint=request.POST.get("fingerprint", ""),
            )

        with telling_refusals(request):
            if form:
                done = previewed(request, visit, f"Reorganize {standing.name}", change)
            else:  # this page has been its preview
                done = change(
                    write_of(request, user, visit.campaign.pk),
                    RollField(visit.experience).clean(request.POST.get("roll")),
                )
            if isinstance(done, HttpResponse):
                return done
            messages.success(request, f"{standing.name} is reorganized.")
            return redirect(standing.formation)

    fact = Reorganization("preview", visit.rules, version)
    chronicle = roster.chronicle.with_reports
    worst = chronicle.career(formation_id, then=fact)
    best = chronicle.career(formation_id, then=fact, lucky=True)
    context = {
        "visit": visit,
        "roster": roster,
        "standing": standing,
        "form": form,
        "worst": worst,
        "best": best,
        "needs_die": worst.ledger[-1].throw in worst.unthrown,
    }
    return render(request, "campaigns/reorganization.html", context)
