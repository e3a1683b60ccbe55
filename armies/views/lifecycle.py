"""Start, copy, update, delete and restore an army."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from armies import writes
from armies.forms import NewArmyForm
from config.accounts.decorators import with_user
from config.accounts.guests import user_or_new_guest
from config.accounts.models import User
from config.web.forms import telling_refusals
from rules.access import edition_for


@never_cache
def new_army(request: HttpRequest, key: str) -> HttpResponse:
    """Start an army. A POST without terms is the home page's one click, and takes the defaults."""
    edition = edition_for(request, key)
    has_terms = "cap" in request.POST
    initial = {name: request.GET[name] for name in ("format", "cap") if name in request.GET}
    form = NewArmyForm(edition.rules, request.POST if has_terms else None, initial=initial)
    if request.method == "POST" and (not has_terms or form.is_valid()):
        terms = form.cleaned_data if has_terms else {}
        with telling_refusals(request):
            view = writes.start_army(actor=user_or_new_guest(request), edition=edition, **terms)
            return redirect(view.army)
    return render(request, "armies/new.html", {"edition": edition, "form": form})


@require_POST
@with_user
def copy_army(request: HttpRequest, user: User, army_id: UUID) -> HttpResponse:
    with telling_refusals(request):
        copy = writes.copy_army(actor=user, army_id=army_id)
        messages.success(request, "This is your copy. The original is unchanged.")
        return redirect(copy.army)
    return redirect("army", army_id)


@require_POST
@with_user
def delete_army(request: HttpRequest, user: User, army_id: UUID) -> HttpResponse:
    with telling_refusals(request):
        writes.delete_army(writes.WriteRequest(user, army_id))
        return redirect(reverse("home", query={"deleted": str(army_id)}))
    return redirect("army", army_id)


@require_POST
@with_user
def restore_army(request: HttpRequest, user: User, army_id: UUID) -> HttpResponse:
    with telling_refusals(request):
        writes.restore_army(writes.WriteRequest(user, army_id))
        return redirect("army", army_id)
    return redirect("home")
