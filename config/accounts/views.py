import secrets
from typing import Any

from axes.utils import reset as lift_lockouts
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from config.accounts import guests, owner, rate_limits
from config.accounts.decorators import with_member, with_user
from config.accounts.forms import EmailForm, GuestNameForm, SignUpForm, attempted_name
from config.accounts.models import User
from config.accounts.tokens import token_for_form
from config.web.forms import telling_refusals
from config.web.submissions import is_form

MAX_TOKENS = 20


class LoginView(auth_views.LoginView):
    template_name = "accounts/login.html"

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        guest = guests.current_guest(self.request)
        if guest is None:
            return super().form_valid(form)
        former_ids = guests.own_ids(self.request)
        guests.merge_guest(guest=guest, into=form.get_user())
        response = super().form_valid(form)
        self.request.session[guests.FORMER_IDS] = former_ids
        messages.success(self.request, "What you built as a guest is now in your account.")
        return response


class PasswordResetView(auth_views.PasswordResetView):
    template_name = "accounts/password_reset.html"
    email_template_name = "accounts/password_reset_email.txt"
    subject_template_name = "accounts/password_reset_subject.txt"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.SENDS_MAIL:
            return render(request, "accounts/password_reset_by_owner.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        with telling_refusals(self.request, form):
            rate_limits.spend(self.request, "password resets")
            return super().form_valid(form)
        return self.form_invalid(form)


class PasswordResetConfirmView(auth_views.PasswordResetConfirmView):
    template_name = "accounts/password_new.html"

    def form_valid(self, form: Any) -> HttpResponse:
        lift_lockouts(username=attempted_name(self.request, {"username": form.user.username}))
        return super().form_valid(form)


@sensitive_post_parameters()
def signup(request: HttpRequest) -> HttpResponse:
    if guests.current_user(request) and not guests.current_guest(request):
        return redirect("home")
    return _create_account(request, as_owner=False)


@sensitive_post_parameters()
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not owner.may_set_up(token):
        raise Http404
    return _create_account(request, as_owner=True)


def _create_account(request: HttpRequest, *, as_owner: bool) -> HttpResponse:
    """Create an account. A guest's own row becomes it, so their work stays theirs."""
    guest = guests.current_guest(request)
    instance = User.objects.get(pk=guest.pk) if guest else None
    form = SignUpForm(request.POST if request.method == "POST" else None, instance=instance)
    if form.is_valid():
        with telling_refusals(request, form):
            rate_limits.spend(request, "sign-ups")
            form.instance.is_guest = False
            form.instance.first_name = ""
            form.instance.is_superuser = form.instance.is_staff = as_owner
            user = form.save()
            guests.sign_in(request, user)
            messages.success(request, f"Welcome, {user}.")
            return _go_back(request, "admin:index" if as_owner else "home")
    return render(request, "accounts/signup.html", {"form": form, "as_owner": as_owner})


def _go_back(request: HttpRequest, otherwise: str) -> HttpResponse:
    destination = request.GET.get("next", "")
    is_ours = destination.startswith("/") and url_has_allowed_host_and_scheme(destination, None)
    return redirect(destination if is_ours else otherwise)


@with_user
def guest_name(request: HttpRequest, user: User) -> HttpResponse:
    if not user.is_guest:
        return redirect("account")
    data = request.POST if request.method == "POST" else None
    form = GuestNameForm(data, initial={"name": user.first_name})
    if form.is_valid():
        user.first_name = form.cleaned_data["name"]
        user.save(update_fields=["first_name"])
        messages.success(request, f"Others now see you as {user}.")
        return _go_back(request, "home")
    return render(request, "accounts/guest_name.html", {"form": form})


@with_member
def account(request: HttpRequest, user: User) -> HttpResponse:
    form = EmailForm(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        form.save()
        messages.success(request, "Your email address is saved.")
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form, "tokens": user.api_tokens.all()})


@sensitive_post_parameters()
@with_member
def change_password(request: HttpRequest, user: User) -> HttpResponse:
    form = PasswordChangeForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("account")
    return render(request, "accounts/password_change.html", {"form": form})


@require_POST
@with_member
def create_token(request: HttpRequest, user: User) -> HttpResponse:
    form_token = request.POST["csrfmiddlewaretoken"] if is_form(request) else secrets.token_hex()
    with telling_refusals(request):
        token = token_for_form(user, str(form_token), MAX_TOKENS)
        return render(request, "accounts/token.html", {"token": token})
    return redirect("account")


@require_POST
@with_member
def revoke_token(request: HttpRequest, user: User, token_id: int) -> HttpResponse:
    get_object_or_404(user.api_tokens, pk=token_id).delete()
    messages.success(request, "The token is revoked.")
    return redirect("account")
