from datetime import timedelta

from django.conf import settings
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.contrib.auth.tokens import default_token_generator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from config.accounts.models import User
from config.accounts.personal.deletion import delete_account

# Rights come from owning the site or organizing a ruleset, never from groups.
admin.site.unregister(Group)


def _reset_path(user: User) -> str:
    encoded_id = urlsafe_base64_encode(str(user.pk).encode())
    token = default_token_generator.make_token(user)
    return reverse("password_reset_confirm", args=[encoded_id, token])


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    list_display = ["username", "email", "is_superuser", "is_active", "last_login"]
    list_filter = ["is_superuser", "is_active"]
    fieldsets = [(None, {"fields": ["username", "password", "email", "is_active", "is_superuser"]})]
    actions = ["make_reset_links", "anonymize"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(is_guest=False)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    @admin.action(description="Make a password reset link", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        active = users.filter(is_active=True)
        context = self.admin_site.each_context(request) | {
            "title": "Password reset links",
            "links": [(user, request.build_absolute_uri(_reset_path(user))) for user in active],
            "days": timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days,
        }
        return render(request, "admin/accounts/reset_links.html", context)

    @admin.action(description="Delete the selected accounts", permissions=["change"])
    def anonymize(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        users = users.exclude(pk=request.user.pk or 0)
        if "confirmed" not in request.POST:
            context = self.admin_site.each_context(request) | {"title": "Delete accounts"}
            return render(request, "admin/accounts/anonymize.html", context | {"accounts": users})
        for user in users:
            delete_account(user)
        self.message_user(request, "The accounts are deleted.")
        return None
