"""A page with several forms, each of which is sent to an address and a view of its own."""

from collections.abc import Callable, Mapping
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views import View

from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web.forms import telling_refusals

FormMakers = Mapping[str, Callable[[QueryDict | None], Form]]


class Page(View):
    template_name: str
    user: User
    url: str

    def load(self) -> None:
        """Find what the address names, and set ``url``. Raise if the user may not see it."""
        raise NotImplementedError

    def form_makers(self) -> FormMakers:
        """Return, by each form's name, what makes that form from the data that was sent."""
        raise NotImplementedError

    def context(self) -> dict[str, Any]:
        raise NotImplementedError

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        return with_user(self.answer)(request)

    def answer(self, request: HttpRequest, user: User) -> Any:
        self.user = user
        self.load()
        return super().dispatch(request)

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.draw()

    def draw(self, sent_name: str = "", sent: Form | None = None) -> HttpResponse:
        forms = {
            name: sent if name == sent_name else make(None)
            for name, make in self.form_makers().items()
        }
        context = self.context() | {"forms": forms, "sent": sent}
        return render(self.request, self.template_name, context)


class Action(Page):
    """Mix this into a page, to take one of its forms. A refusal draws the page again."""

    form_name = ""
    """Left empty for a form that is only a button."""

    def save(self, form: Any) -> HttpResponse:
        raise NotImplementedError

    def get(self, request: HttpRequest) -> HttpResponse:
        return redirect(self.url)

    def post(self, request: HttpRequest) -> HttpResponse:
        make = self.form_makers()[self.form_name] if self.form_name else Form
        form = make(request.POST)
        if form.is_valid():
            with telling_refusals(request, form):
                return self.save(form)
        return self.draw(self.form_name, form)

    def done(self, news: str = "", to: Any = None) -> HttpResponse:
        """Say what was done, and go back to the page unless ``to`` names another."""
        if news:
            messages.success(self.request, news)
        return redirect(to or self.url)
