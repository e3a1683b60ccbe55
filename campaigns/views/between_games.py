"""What a force does between games, and its ledger."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse

from campaigns import overview, permissions
from campaigns.forces.between_forms import (
    AnswerForm,
    ByHandForm,
    FightersForm,
    GiftForm,
    PurchaseForm,
    SaleForm,
    StepForm,
)
from campaigns.views.forces import ForceAction, ForcePage
from campaigns.views.previews import CampaignAction, previewed
from campaigns.writes import between_games as edits
from campaigns.writes.path import CampaignWrite, WriteRequest
from config.web.pages import FormMakers
from rules.engine import LedgerEntry

LINES_PER_PAGE = 100
MOST_LINES_TOLD = 20


class BetweenGamesAction(ForceAction):
    def tell(self, write: CampaignWrite, otherwise: str) -> HttpResponse:
        """Say what the write has added to the force's ledger."""
        if write.after is None:
            return self.done(otherwise)
        before = set(map(str, self.roster.between_games.ledger))
        after = write.after.with_reports.state(self.force.pk).ledger
        new = [entry for entry in after if str(entry) not in before]
        return self.done(self.in_words(new) or otherwise)

    def in_words(self, entries: Sequence[LedgerEntry]) -> str:
        sentences = []
        for formation_id, own in groupby(entries[:MOST_LINES_TOLD], lambda entry: entry.formation):
            whose = self.roster.name_of(formation_id) or self.force.name
            lines = (entry.in_words if entry.subject else entry.reason for entry in own)
            sentences.append(f"{whose}: {'. '.join(lines)}.")
        if len(entries) > MOST_LINES_TOLD:
            sentences.append("Its ledger has the rest.")
        return " ".join(sentences)


class AnswerQuestion(BetweenGamesAction):
    form_name = "answer"

    def save(self, form: AnswerForm) -> HttpResponse:
        write = edits.answer(self.write_request, self.force.pk, *form.replies)
        asked = {reply.question_id for reply in form.replies}
        ledger = self.roster.between_games.ledger
        earlier = [entry for entry in ledger if entry.question and entry.question.id in asked]
        settled = f"That was settled already. {self.in_words(earlier)}"
        return self.tell(write, settled if earlier else "It is recorded.")


class TakeStep(BetweenGamesAction):
    form_name = "step"

    def save(self, form: StepForm) -> HttpResponse:
        data = form.cleaned_data
        write = edits.take_step(self.write_request, self.force.pk, data["step"], data["formation"])
        return self.tell(write, "The step is taken.")


class ConfirmPurchase(BetweenGamesAction):
    form_name = "purchase"

    def save(self, form: PurchaseForm) -> HttpResponse:
        edits.purchase(self.write_request, self.force.pk, form.cleaned_data["digest"])
        return self.done("The purchase is confirmed.")


class Sell(BetweenGamesAction):
    form_name = "sale"

    def save(self, form: SaleForm) -> HttpResponse:
        write = edits.sell(self.write_request, self.force.pk, form.cleaned_data["option"])
        return self.tell(write, "It is sold.")


class Give(BetweenGamesAction):
    form_name = "gift"

    def save(self, form: GiftForm) -> HttpResponse:
        data = form.cleaned_data
        receiver = data["receiver"]
        edits.give(self.write_request, self.force.pk, receiver.pk, data["what"], data["amount"])
        return self.done(f"{receiver} has it.")


class EnterByHand(BetweenGamesAction):
    form_name = "by_hand"

    def save(self, form: ByHandForm) -> HttpResponse:
        data = form.cleaned_data
        write = edits.enter_by_hand(
            self.write_request, self.force.pk, data["formation"], form.outcome, data["reason"]
        )
        return self.tell(write, "It is entered.")


class ChooseFighters(BetweenGamesAction):
    form_name = "fighters"

    def save(self, form: FightersForm) -> HttpResponse:
        edits.choose_fighters(self.write_request, self.force.pk, **form.cleaned_data)
        return self.done("Who fights next is saved.")


class LedgerPage(ForcePage):
    template_name = "campaigns/force_ledger.html"

    def form_makers(self) -> FormMakers:
        return {"answer": AnswerForm}

    def context(self) -> dict[str, Any]:
        latest_first = self.roster.between_games.ledger[::-1]
        page = Paginator(latest_first, LINES_PER_PAGE).get_page(self.request.GET.get("page"))
        return {
            "access": self.access,
            "roster": self.roster,
            "page": page,
            "lines": overview.force_ledger(self.roster, page),
        }


class CorrectAnswer(CampaignAction, LedgerPage):
    form_name = "answer"

    def save(self, form: AnswerForm) -> HttpResponse:
        permissions.load_campaign(self.user, self.access.campaign.pk, as_host=True)

        def change(write_request: WriteRequest) -> CampaignWrite:
            return edits.answer(write_request, self.force.pk, *form.replies, corrects=True)

        title = "Correct this answer?"
        return previewed(self.request, self.access, title, change, lambda write: self.done())
