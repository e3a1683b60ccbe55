from typing import ClassVar

from django.contrib.auth import models as auth
from django.db import models, transaction
from django.db.models.functions import Lower

FORMER_PLAYER = "Former player"


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)

    def members(self) -> models.QuerySet["User"]:
        return self.filter(is_active=True, is_guest=False)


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
    """A form that was sent, and where it led. See ``config.accounts.submissions``."""

    key = models.CharField(max_length=64, primary_key=True)
    page = models.CharField(max_length=64, db_index=True)
    browser = models.CharField(max_length=64)
    location = models.TextField(blank=True, help_text="Empty while it is being worked on.")
    cookies = models.JSONField(default=list)
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.key
