"""The page that shows a list's lines beside their formations, however often it is sent back."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from campaigns.lists.forms import MAX_PREVIEW_ROWS, ListForm, RowForm
from campaigns.lists.preview import ListPreview
from campaigns.lists.readers import ParsedList, read_list
from config.accounts import rate_limits
from config.lib.text import languages_of
from config.web.forms import telling_refusals
from config.web.uploads import sign, unsign
from rules.engine import NAME_LENGTH, Exact

SALT = "list-source"
SPARE_ROWS = 2
MORE_ROWS = 5
LINE_LENGTH = 200


class SourceLine(NamedTuple):
    number: int
    text: str
    role: str
    row: int | None
    """The index of its form, if it has one."""


@dataclass
class ListSource:
    """What was read. The page carries it, so that a refusal loses nothing."""

    name: str = ""
    lines: Sequence[SourceLine] = ()
    notices: Sequence[str] = ()
    initial: Sequence[dict[str, Any]] = ()
    """The values with which each row's form began."""
    columns: Sequence[dict[str, Any]] = ()
    """What each column was read as, if the list is a table."""

    @classmethod
    def of(cls, preview: ListPreview) -> "ListSource":
        rows = defaultdict(list)
        for index, row in enumerate(preview.rows):
            rows[row.line].append(index)
        lines = [
            SourceLine(line.number, line.text[:LINE_LENGTH], line.role, index)
            for line in preview.parsed_list.lines
            if line.text.strip()
            for index in rows.get(line, [None])
        ]
        name = preview.parsed_list.name[:NAME_LENGTH]
        columns = preview.parsed_list.column_choices
        return cls(name, lines, preview.notices, preview.initial(), list(map(vars, columns)))

    @classmethod
    def sent_with(cls, request: HttpRequest) -> "ListSource":
        if not request.POST.get("source"):
            return cls()
        name, lines, *others = unsign(request.POST.get("source", ""), SALT)
        return cls(name, [SourceLine(*line) for line in lines], *others)

    def line_numbers(self) -> dict[int | None, int]:
        """Map each row's index to the number of its line."""
        return {line.row: line.number for line in self.lines}

    def initial_after(
        self, earlier: "ListSource", changes: Sequence[dict[str, Any]]
    ) -> list[dict[str, Any]]:
        """Lay what was changed in each form of an earlier reading over the same line's row."""
        rows = [dict(values) for values in self.initial]
        numbers = self.line_numbers()
        unmatched = defaultdict(list)
        for index, values in enumerate(rows):
            unmatched[numbers.get(index)].append(values)
        earlier_numbers = earlier.line_numbers()
        for index, (values, changed) in enumerate(zip(earlier.initial, changes, strict=False)):
            same_line = unmatched[earlier_numbers.get(index)]
            if same_line:
                same_line.pop(0).update(changed)
            elif changed:
                rows.append(values | changed)
        added = [changed for changed in changes[len(earlier.initial) :] if changed]
        return rows + added


def changes_in(form: forms.BaseForm) -> dict[str, Any]:
    """List what was typed over. Points begin as text, which their field never finds equal."""
    fields = (form[name] for name in form.changed_data)
    return {field.name: field.value() for field in fields if field.value() != field.initial}


@dataclass
class ListPage:
    request: HttpRequest
    preview_of: Callable[[ParsedList], ListPreview]
    row_form: type[RowForm]
    row_arguments: dict[str, Any]
    source: ListSource = field(default_factory=ListSource)
    signed_source: str = ""
    again: str = ""
    """A table is carried too, so that it can be read by other columns."""
    rows: Any = None
    """A formset, once there is something to preview. It is bound if it is to be saved."""

    def __post_init__(self) -> None:
        data = self.request.POST
        has_list = bool(self.request.FILES) or "text" in data or "again" in data
        self.upload = ListForm(
            data if has_list else None,
            self.request.FILES or None,
            languages=languages_of(self.request),
        )
        if self.was_previewed:
            if "read_again" in data and self.upload.is_valid():
                with telling_refusals(self.request):
                    self._read()
                    return
            with telling_refusals(self.request):
                self._take_back()
        elif self.upload.is_valid():
            try:
                self._read()
            except ValidationError as error:
                is_pasted = self.upload.cleaned_data["text"].strip()
                self.upload.add_error("text" if is_pasted else "file", error)

    @property
    def was_previewed(self) -> bool:
        return "form-TOTAL_FORMS" in self.request.POST

    def _formset(self, data: Any = None, initial: Any = None, spare: int = SPARE_ROWS) -> Any:
        formset = forms.formset_factory(
            self.row_form,
            extra=spare,
            max_num=MAX_PREVIEW_ROWS,
            absolute_max=MAX_PREVIEW_ROWS,
            validate_max=True,
        )
        return formset(data, initial=initial, form_kwargs=self.row_arguments)

    def _read(self) -> None:
        upload = self.upload
        parsed_list = ParsedList()
        if upload.is_given:
            rate_limits.spend(self.request, "uploads")
            parsed_list = read_list(
                upload.content, upload.encoding, upload.languages, self.request.POST
            )
        self.source = ListSource.of(self.preview_of(parsed_list))
        initial = self.source.initial
        if self.was_previewed:  # it is read again, and what was typed over it is kept
            earlier = ListSource.sent_with(self.request)
            typed = self._formset(self.request.POST, earlier.initial)
            initial = self.source.initial_after(earlier, [changes_in(row) for row in typed])
        if self.source.columns:
            self.again = upload.signed_content()
        self.signed_source = sign(astuple(self.source), SALT)
        self.rows = self._formset(initial=initial)

    def _take_back(self) -> None:
        data = self.request.POST
        self.source = ListSource.sent_with(self.request)
        self.signed_source = data.get("source", "")
        self.again = data.get("again", "")
        if self.upload.is_valid() and self.upload.is_given:
            _ = self.upload.content  # so that its encoding can still be changed
        self.rows = self._formset(data)
        if "more" in data or "redraw" in data:
            typed = [{each.name: each.value() for each in row} for row in self.rows]
            self.rows = self._formset(initial=typed, spare=MORE_ROWS if "more" in data else 0)

    def taken_rows(self) -> list[Any] | None:
        """Return the ticked rows, if they were sent to be saved and are valid."""
        if not self.rows.is_valid():
            return None
        return [row for row in self.rows if row.is_taken]

    def lines(self) -> Iterator[tuple[SourceLine | None, RowForm | None]]:
        """Yield each line with its form, if it has one. The spare forms come last."""
        unplaced = dict(enumerate(self.rows))
        for line in self.source.lines:
            yield line, None if line.row is None else unplaced.pop(line.row, None)
        for row in unplaced.values():
            yield None, row

    @property
    def total(self) -> Exact:
        """Add up the ticked rows, as static/list-total.js does while they are edited."""
        total: Exact = 0
        for row in self.rows:
            if row["included"].value() and row["points"].value():
                with suppress(ValidationError):
                    total += row.fields["points"].clean(row["points"].value())
        return total

    @property
    def has_room(self) -> bool:
        return len(self.rows) < MAX_PREVIEW_ROWS
