"""What an army's pages of forms share."""

from django.urls import reverse

from armies import writes
from armies.access.army_view import load_army
from armies.models import Role
from config.web.pages import Page


class ArmyPage(Page):
    url_name: str
    needs = Role.VIEWER

    def load(self) -> None:
        self.view = load_army(self.user, self.kwargs["army_id"], self.needs)
        self.army = self.view.army
        self.url = reverse(self.url_name, args=[self.army.pk])
        self.write_request = writes.WriteRequest(self.user, self.army.pk)
