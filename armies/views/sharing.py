from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from armies.access.army_view import load_army, role_of
from armies.models import Army, Role
from armies.writes import sharing
from config.accounts.decorators import with_user
from config.accounts.guests import GUEST_NAME_LENGTH, user_or_new_guest
from config.accounts.models import User
from config.web.forms import read_text, telling_refusals

ROLES = {"editor": Role.EDITOR, "viewer": Role.VIEWER}


def _change(request: HttpRequest, user: User, army_id: UUID) -> None:
    username = read_text(request.POST.get("username", ""), 150)
    match request.POST.get("do", "").split(":"):
        case ["member", role]:
            try:
                change = sharing.set_member(
                    actor=user,
                    army_id=army_id,
                    username=username,
                    role=ROLES.get(role),
                    invited="listed" not in request.POST,
                )
            except Http404:
                raise ValidationError(f"There is no user named “{username}”.") from None
            if change.link_is_new:
                messages.success(
                    request,
                    f"The edit link is new, so {change.user} cannot come back by the old one. "
                    "Everyone else stays. Send the new link to anyone who has yet to join.",
                )
        case ["link", role, state] if role in ROLES:
            sharing.set_link(actor=user, army_id=army_id, role=ROLES[role], on=state == "on")
        case ["public", state]:
            sharing.set_public(actor=user, army_id=army_id, on=state == "on")
        case ["give"]:
            sharing.give_away(actor=user, army_id=army_id, username=username)
        case _:
            raise BadRequest("There is no such action.")


@with_user
def share(request: HttpRequest, user: User, army_id: UUID) -> HttpResponse:
    view = load_army(user, army_id)
    if request.method == "POST":
        with telling_refusals(request):
            if request.POST.get("do") == "leave":
                sharing.leave(actor=user, army_id=army_id)
                messages.success(request, f"You have left {view.army}.")
                return redirect("home")
            _change(request, user, army_id)
            return redirect(request.path)
    army, links = view.army, {}
    if view.role is Role.OWNER:
        paths = {
            "editor": army.edit_link and reverse("army-join", args=[army.edit_link]),
            "viewer": army.view_link
            and reverse("army-view", args=[army_id], query={"link": army.view_link}),
        }
        links = {role: path and request.build_absolute_uri(path) for role, path in paths.items()}
    members = army.memberships.select_related("user").order_by("id")
    return render(request, "armies/share.html", {"army": army, "links": links, "members": members})


@never_cache
def join(request: HttpRequest, link: str) -> HttpResponse:
    army = get_object_or_404(Army.objects.kept(), edit_link=link)
    if request.method == "POST":
        with telling_refusals(request):
            name = read_text(request.POST.get("name", ""), GUEST_NAME_LENGTH)
            user = user_or_new_guest(request, name)
            sharing.join(actor=user, link=link)
            if role_of(user, army) is Role.VIEWER:
                messages.info(request, f"{army.owner} has made you a viewer of this army.")
            return redirect(army)
    return render(request, "armies/join.html", {"army": army})
