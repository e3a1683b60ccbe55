from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from config.accounts.models import User
from config.personal.deletion import delete_account

# Rights come from owning the site or organizing a ruleset, never from groups.
admin.site.unregister(Group)


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    list_display = ["username", "email", "is_superuser", "is_active", "last_login"]
    list_filter = ["is_superuser", "is_active"]
    fieldsets = [(None, {"fields": ["username", "password", "email", "is_active", "is_superuser"]})]
    actions = ["anonymize"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(is_guest=False)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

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
