"""All the parts of the workspace, for one request."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from django.core.exceptions import ValidationError
from django.db.models import Count, Q
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import urlencode

from armies.access.army_view import ArmyView
from armies.editions.updates import Update
from armies.models import Role, Unit
from armies.workspace import adding, panel, roster, sections
from armies.workspace.advice import goals_for, title_of
from armies.workspace.editor import Editor
from armies.workspace.points_chart import points_chart
from armies.writes import UnitRemoved
from config.web.fragments import Fragment, Kept, fragment_if
from config.web.live_forms import LiveForm, Posted


@dataclass
class Workspace:
    view: ArmyView
    unit_pk: int | None = None
    in_view: Collection[str] = ()
    opened: Collection[str] = ()
    posted: Posted = field(default_factory=Posted)
    refused: ValidationError | None = None

    @cached_property
    def unit(self) -> Unit | None:
        """Return the unit that is open, unless it has been removed."""
        return self.view.row_with(self.unit_pk)

    @cached_property
    def removed_unit(self) -> Unit | None:
        if self.unit_pk is None or self.unit:
            return None
        return get_object_or_404(self.view.army.units, pk=self.unit_pk)

    @cached_property
    def form(self) -> LiveForm:
        """Make a form of the fields that a plain POST to this address sets."""
        if self.unit is None:
            return self._army_form(self.posted, self.refused)
        fields = self.view.game.unit_fields(self.unit.key)
        values = fields.values(self.view.design, with_options=bool(self.posted.edits))
        return LiveForm(values, self.posted, self.refused)

    def _army_form(self, posted: Posted, refused: ValidationError | None) -> LiveForm:
        values = self.view.game.army_fields().values(self.view.design)
        return LiveForm(values, posted, refused, id_prefix="army-field")

    @property
    def title(self) -> str:
        if self.unit is None:
            return self.view.design.name
        return self.view.rules.unit_name(self.view.unit(self.unit.key))

    def parts(
        self, *, for_edit: bool = False, has_offer: bool = False
    ) -> dict[str, Fragment | Kept]:
        """Return the page's parts. An edit's answer leaves out those that no edit changes."""
        view = self.view
        is_overview = self.unit_pk is None
        unit_key = self.unit.key if self.unit else ""
        return {
            "heading": Fragment(
                "army-heading",
                "workspace/heading.html",
                name=view.design.name,
                title=self.title,
                color=view.army.color,
                picture=view.army.picture_url,
            ),
            "offer": fragment_if(has_offer or not for_edit, "offer", self._offer),
            "roster": roster.roster(view, with_removed=not for_edit),
            "advice": self._advice(),
            "adding": adding.unit_list(view, self.in_view),
            "sections": self._sections(),
            "comments": fragment_if(not for_edit, "comments-count", self._comments),
            "thread": self._thread(),
            "stakes": self._stakes(),
            "match_link": fragment_if(is_overview, "match-link", self._match_link),
            "deletion": fragment_if(is_overview, "deletion", self._deletion),
            "problems": panel.problems(view, but_for=unit_key),
            "figures": fragment_if(is_overview, "army-figures", lambda: panel.figures(view)),
            "chart": fragment_if(is_overview, "points-chart", lambda: points_chart(view)),
            "totals": panel.totals(view, unit_key),
            **self._unit_parts(),
        }

    def _unit_parts(self) -> dict[str, Fragment | Kept]:
        if self.unit:
            editor = Editor(self.view, self.unit, self.form, self.in_view, self.opened)
            return {"editor": editor.part(), "bill": editor.bill()}
        if self.removed_unit is None:
            return {name: Fragment(name, "live/nothing.html") for name in ("editor", "bill")}
        # An editor that is open stays as it is, with whatever is being typed in it.
        gone = Fragment("editor", "workspace/editor_gone.html", name=str(self.removed_unit))
        return {
            "editor": fragment_if("editor" in self.in_view, "editor", lambda: gone),
            "bill": Fragment(
                "bill",
                "workspace/removal.html",
                message=UnitRemoved.of(self.removed_unit).message,
                name=str(self.removed_unit),
                key=self.removed_unit.key,
                url=self.view.unit_url(self.removed_unit.pk),
            ),
        }

    def _sections(self) -> Fragment | Kept:
        if self.unit_pk is None:
            return sections.Sections(self.view, self.form).part()
        if sections.ID in self.in_view:
            return sections.Sections(self.view, self._army_form(Posted(), None)).part()
        return Kept(sections.ID, lambda: Fragment(sections.ID, "workspace/sections_unloaded.html"))

    def _offer(self) -> Fragment:
        update = Update.on_offer(self.view)
        if update is None:
            return Fragment("offer", "live/nothing.html")
        return Fragment(
            "offer",
            "workspace/offer.html",
            army_id=self.view.army.pk,
            number=update.edition.number,
            total=update.total.after,
            change=update.total.change,
            new_problems=len(update.new_problems),
        )

    def _advice(self) -> Fragment:
        goals = tuple((goal.value, title_of(goal, self.view)) for goal in goals_for(self.view))
        is_needed = not self.view.report.legal or not self.view.design.units
        return Fragment(
            "advice",
            "workspace/advice.html",
            army_id=self.view.army.pk,
            goals=goals,
            is_needed=is_needed,
        )

    def _comments(self) -> Fragment:
        comments = self.view.army.comments.all()
        if self.unit_pk:
            comments = comments.filter(unit=self.unit_pk)
        counts = comments.aggregate(total=Count("pk"), open=Count("pk", Q(resolved_by=None)))
        return Fragment("comments-count", "workspace/comments_count.html", **counts)

    def _thread(self) -> Fragment:
        return Fragment(
            "comments-body",
            "workspace/comments.html",
            comments_url=reverse(
                "army-comments", args=[self.view.army.pk], query={"unit": self.unit_pk or ""}
            ),
            unit_pk=self.unit_pk,
            subject=self.view.design.name,
        )

    def _match_link(self) -> Fragment:
        terms = urlencode({"format": self.view.design.format, "cap": str(self.view.design.cap)})
        url = f"{self.view.army.edition.new_match_url()}&{terms}"
        return Fragment("match-link", "workspace/match_link.html", url=url)

    def _deletion(self) -> Fragment:
        if self.view.role != Role.OWNER:
            return Fragment("deletion", "live/nothing.html")
        return Fragment("deletion", "workspace/deletion.html", army_id=self.view.army.pk)

    def _stakes(self) -> Fragment:
        if not (self.view.army.held_by and self.unit):
            return Fragment("stakes", "live/nothing.html")
        return Fragment(
            "stakes", "workspace/stakes.html", army_id=self.view.army.pk, unit_key=self.unit.key
        )
