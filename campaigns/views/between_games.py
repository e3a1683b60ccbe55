"""What a force does between games, and its ledger."""

from functools import partial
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
from campaigns.writes.path import CampaignWrite
from config.web.pages import FormMakers

LINES_PER_PAGE = 100


class BetweenGamesAction(ForceAction):
    def tell(self, write: CampaignWrite, otherwise: str) -> HttpResponse:
        """Say what the write has added to the force's ledger."""
        if write.after is None:
            return self.done(otherwise)
        before = set(map(str, self.roster.between_games.ledger))
        after = write.after.with_reports.state(self.force.pk).ledger
        new = [entry for entry in after if str(entry) not in before]
        told = [entry.in_words if entry.subject else entry.reason for entry in new[:5]]
        return self.done(". ".join(told) + "." if told else otherwise)


class AnswerQuestion(BetweenGamesAction):
    form_name = "answer"

    def save(self, form: AnswerForm) -> HttpResponse:
        data = form.cleaned_data
        answer = data["question"], data["faces"], data["choice"]
        write = edits.answer(self.write_request, self.force.pk, *answer)
        return self.tell(write, "It is recorded.")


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
        data = form.cleaned_data
        change = partial(
            edits.answer,
            force_id=self.force.pk,
            question_id=data["question"],
            faces=data["faces"],
            choice=data["choice"],
            corrects=True,
        )
        title = "Correct this answer?"
        return previewed(self.request, self.access, title, change, lambda write: self.done())
