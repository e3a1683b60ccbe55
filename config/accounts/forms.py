import unicodedata
from collections.abc import Mapping
from typing import Any

from django.contrib.auth.forms import UserCreationForm
from django.forms import CharField, Form, ModelForm
from django.http import HttpRequest

from config.accounts.guests import GUEST_NAME_LENGTH
from config.accounts.models import User


def attempted_name(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    """Fold a name, so that the spellings of one account share one count of failed sign-ins."""
    name = (credentials or request.POST).get("username", "")
    return unicodedata.normalize("NFKC", name).strip().lower()


class SignUpForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "email"]
        labels = {"username": "User name", "email": "Email (optional)"}
        help_texts = {
            "username": "Other players see this. Letters, digits and @ . + - _",
            "email": "Used only if you forget your password.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial.pop("username", None)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""


class GuestNameForm(Form):
    name = CharField(label="Your name", max_length=GUEST_NAME_LENGTH, required=False)


class EmailForm(ModelForm[User]):
    class Meta:
        model = User
        fields = ["email"]
        help_texts = SignUpForm.Meta.help_texts
