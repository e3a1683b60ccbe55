from typing import ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models.functions import Lower
from django.shortcuts import get_object_or_404

FORMER_PLAYER = "Former player"
IS_MEMBER = models.Q(is_active=True, is_guest=False)


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        user = self.named(username or "")
        if user:
            return user
        raise User.DoesNotExist

    def named(self, username: str, among: models.Q | None = None) -> "User | None":
        """Find a user in any letter case. Where names differ only in that, the exact one wins."""
        found = list(self.filter(among or models.Q(), username__iexact=username).order_by("pk"))
        return min(found, key=lambda user: user.username != username, default=None)

    def members(self) -> models.QuerySet["User"]:
        return self.filter(IS_MEMBER)


class User(auth.AbstractUser):
    is_guest = models.BooleanField(
        default=False, editable=False, help_text="Made on a visitor's first write; has no password."
    )

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_ignores_case",
                violation_error_message="That user name is taken.",
            )
        ]

    def __str__(self) -> str:
        if not self.is_active:
            return FORMER_PLAYER
        if not self.is_guest:
            return self.username
        # Marked, because nothing keeps a guest from giving a member's name.
        return f"{self.first_name} (guest)" if self.first_name else f"Guest {self.pk}"

    def clean(self) -> None:
        super().clean()
        # The constraint ignores case only in ASCII on SQLite.
        holder = User.objects.named(self.username)
        if holder and holder.pk != self.pk:
            raise ValidationError("That user name is taken.")

    def lock(self) -> None:
        """Hold off its deletion until the transaction ends. Take this lock before any other."""
        get_object_or_404(User.objects.select_for_update(no_key=True), pk=self.pk, is_active=True)

    @transaction.atomic
    def anonymize(self) -> None:
        """Take the place of deletion: other people's history still points at this row."""
        # No one can sign up with a colon, so this name is always free.
        self.username = f"former:{self.pk}"
        self.email = self.first_name = self.last_name = ""
        self.is_active = self.is_staff = self.is_superuser = False
        self.set_unusable_password()
        self.save()
        self.api_tokens.all().delete()


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True)
    hint = models.CharField(max_length=12, help_text="The token's first characters.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"{self.hint}…"


class Usage(models.Model):
    """How often someone did a rate-limited thing in one period. All processes count here."""

    scope = models.CharField(max_length=20)
    who = models.CharField(max_length=64)
    until = models.DateTimeField(db_index=True)
    count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scope", "who", "until"], name="usage_once")]

    def __str__(self) -> str:
        return f"{self.count} {self.scope} by {self.who}"


class Submission(models.Model):
    """A form that did its work, and where it led. See ``config.web.submissions``."""

    key = models.CharField(max_length=64, primary_key=True)
    page = models.CharField(max_length=64, db_index=True)
    sender = models.CharField(max_length=64, db_index=True, help_text="A user, or an address.")
    browser = models.CharField(max_length=64, blank=True)
    cookies_sent = models.CharField(max_length=64)
    location = models.TextField()
    cookies = models.JSONField(default=list)
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.key
