"""Choose an army's color and pictures, show a picture, and list one's own."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from armies import writes
from armies.access.army_view import readable_army
from armies.models import Picture, Role
from armies.views.army_page import ArmyPage
from armies.writes.looks import LONGEST_SIDE, QUOTA, bytes_used
from config.accounts.decorators import with_user
from config.accounts.guests import current_user
from config.accounts.models import User
from config.lib.emblems import COLORS
from config.web.pages import Action, FormMakers
from config.web.pictures import PictureField

PICTURES_PER_PAGE = 48


class ColorForm(forms.Form):
    color = forms.ChoiceField(choices=COLORS)
    base = forms.CharField(required=False)


class WhichPictureForm(forms.Form):
    unit = forms.CharField(required=False, strip=False)
    """Its key. Left empty, the picture is the army's."""
    base = forms.CharField(required=False)


class PictureForm(WhichPictureForm):
    def __init__(self, request: HttpRequest, data: QueryDict | None) -> None:
        super().__init__(data, None if data is None else request.FILES)
        self.fields["file"] = PictureField(request, LONGEST_SIDE, label="Picture")


class PicturesPage(ArmyPage):
    template_name = "armies/pictures.html"
    url_name = "army-pictures"
    needs = Role.EDITOR

    def form_makers(self) -> FormMakers:
        return {
            "color": ColorForm,
            "upload": lambda data: PictureForm(self.request, data),
            "removal": WhichPictureForm,
        }

    def context(self) -> dict[str, Any]:
        view = self.view
        units = [(view.rules.unit_name(unit), view.rows[unit.id]) for unit in view.design.units]
        return {"army": view.army, "units": units, "colors": COLORS, "longest_side": LONGEST_SIDE}

    def place_of(self, unit_key: str) -> str:
        """Lead back to the unit's place on the page, which may be screens down."""
        return f"{self.url}#unit-{self.view.rows[unit_key].pk}" if unit_key else self.url


class SetColor(Action, PicturesPage):
    form_name = "color"

    def save(self, form: ColorForm) -> HttpResponse:
        writes.set_color(self.write_request, **form.cleaned_data)
        return self.done()


class UploadPicture(Action, PicturesPage):
    form_name = "upload"

    def save(self, form: PictureForm) -> HttpResponse:
        sent = form.cleaned_data
        writes.set_picture(self.write_request, sent["file"], sent["unit"], sent["base"])
        return self.done(to=self.place_of(sent["unit"]))


class RemovePicture(Action, PicturesPage):
    form_name = "removal"

    def save(self, form: WhichPictureForm) -> HttpResponse:
        sent = form.cleaned_data
        writes.set_picture(self.write_request, None, sent["unit"], sent["base"])
        return self.done(to=self.place_of(sent["unit"]))


@require_safe
def picture(request: HttpRequest, army_id: UUID, picture_id: UUID) -> HttpResponse:
    readable_army(current_user(request), army_id, request.GET.get("link", ""))
    return get_object_or_404(Picture.objects.shown_by(army_id), pk=picture_id).response(request)


@require_safe
@with_user
def own_pictures(request: HttpRequest, user: User) -> HttpResponse:
    pictures = user.pictures.defer("content").order_by("-created_at")
    context = {
        "page": Paginator(pictures, PICTURES_PER_PAGE).get_page(request.GET.get("page")),
        "used": bytes_used(user),
        "quota": QUOTA,
    }
    return render(request, "armies/own_pictures.html", context)


@require_safe
@with_user
def own_picture(request: HttpRequest, user: User, picture_id: UUID) -> HttpResponse:
    return get_object_or_404(user.pictures, pk=picture_id).response(request)


@require_POST
@with_user
def erase_picture(request: HttpRequest, user: User, picture_id: UUID) -> HttpResponse:
    writes.erase_picture(get_object_or_404(user.pictures, pk=picture_id))
    messages.success(request, "The picture is erased.")
    return redirect("own-pictures")
