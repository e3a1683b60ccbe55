from django import forms
from django.contrib import messages
from django.contrib.auth import authenticate, logout
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from config.accounts import rate_limits
from config.accounts.decorators import with_member, with_user
from config.accounts.models import User
from config.accounts.personal.archive import archive_of
from config.accounts.personal.deletion import delete_account
from config.lib.downloads import download
from config.web.forms import telling_refusals


class PasswordForm(forms.Form):
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


@require_safe
@with_user
def download_data(request: HttpRequest, user: User) -> HttpResponse:
    with telling_refusals(request):
        rate_limits.spend(request, "data downloads")
        return download(archive_of(user), f"Musterbook - {user}", "zip")
    return redirect("home")


@sensitive_post_parameters()
@with_member
def delete(request: HttpRequest, user: User) -> HttpResponse:
    form = PasswordForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with telling_refusals(request, form):
            # As a sign-in, so that wrong guesses count toward the same lockout.
            if authenticate(request, username=user.username, **form.cleaned_data) is None:
                raise ValidationError({"password": "That is not your password."})
            delete_account(user)
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})
