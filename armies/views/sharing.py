"""Share an army, and join one."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from armies.access.army_view import role_of
from armies.models import Army, Role
from armies.views.army_page import ArmyPage
from armies.writes import sharing
from config.accounts.forms import GuestNameForm
from config.accounts.guests import user_or_new_guest
from config.web.forms import SwitchForm, cleaned, telling_refusals
from config.web.pages import Action, FormMakers

ROLES = {"editor": Role.EDITOR, "viewer": Role.VIEWER}


class NameForm(forms.Form):
    username = forms.CharField(label="User name", max_length=150)


class MemberForm(NameForm):
    role = forms.TypedChoiceField(
        choices=[(name, name) for name in (*ROLES, "none")], coerce=ROLES.get
    )
    listed = forms.BooleanField(required=False)
    """Sent from the list of members. That changes a role, and invites nobody."""


class LinkForm(SwitchForm):
    role = forms.TypedChoiceField(choices=[(name, name) for name in ROLES], coerce=ROLES.get)


class SharePage(ArmyPage):
    template_name = "armies/share.html"
    url_name = "army-share"

    def form_makers(self) -> FormMakers:
        return {"member": MemberForm, "owner": NameForm, "link": LinkForm, "public": SwitchForm}

    def context(self) -> dict[str, Any]:
        return {
            "army": self.army,
            "links": self._links() if self.view.role is Role.OWNER else {},
            "members": self.army.memberships.select_related("user").order_by("id"),
        }

    def _links(self) -> dict[str, str]:
        army = self.army
        links = dict.fromkeys(ROLES, "")
        if army.edit_link:
            path = reverse("army-join", args=[army.edit_link])
            links["editor"] = self.request.build_absolute_uri(path)
        if army.view_link:
            path = reverse("army-view", args=[army.pk], query={"link": army.view_link})
            links["viewer"] = self.request.build_absolute_uri(path)
        return links


class SetMember(Action, SharePage):
    form_name = "member"

    def save(self, form: MemberForm) -> HttpResponse:
        username = form.cleaned_data["username"]
        try:
            change = sharing.set_member(
                actor=self.user,
                army_id=self.army.pk,
                username=username,
                role=form.cleaned_data["role"],
                invited=not form.cleaned_data["listed"],
            )
        except Http404:
            raise ValidationError(f"There is no user named “{username}”.") from None
        if not change.link_is_new:
            return self.done()
        return self.done(
            f"The edit link is new, so {change.user} cannot come back by the old one. "
            "Everyone else stays. Send the new link to anyone who has yet to join."
        )


class SwitchLink(Action, SharePage):
    form_name = "link"

    def save(self, form: LinkForm) -> HttpResponse:
        sharing.set_link(actor=self.user, army_id=self.army.pk, **form.cleaned_data)
        return self.done()


class SwitchPublic(Action, SharePage):
    form_name = "public"

    def save(self, form: SwitchForm) -> HttpResponse:
        sharing.set_public(actor=self.user, army_id=self.army.pk, **form.cleaned_data)
        return self.done()


class GiveAway(Action, SharePage):
    form_name = "owner"

    def save(self, form: NameForm) -> HttpResponse:
        sharing.give_away(actor=self.user, army_id=self.army.pk, **form.cleaned_data)
        return self.done()


class Leave(Action, SharePage):
    def save(self, form: forms.Form) -> HttpResponse:
        sharing.leave(actor=self.user, army_id=self.army.pk)
        return self.done(f"You have left {self.army}.", to="home")


@never_cache
def join(request: HttpRequest, link: str) -> HttpResponse:
    army = get_object_or_404(Army.objects.kept(), edit_link=link)
    if request.method == "POST":
        with telling_refusals(request):
            name = cleaned(GuestNameForm(request.POST))["name"]
            user = user_or_new_guest(request, name)
            sharing.join(actor=user, link=link)
            if role_of(user, army) is Role.VIEWER:
                messages.info(request, f"{army.owner} has made you a viewer of this army.")
            return redirect(army)
    return render(request, "armies/join.html", {"army": army})
