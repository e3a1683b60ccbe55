"""A game's rows as they stand, read once for all that a request asks of them."""

from dataclasses import dataclass, field
from functools import cached_property

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from rules import engine
from rules.datafiles.review import all_differences, idle_house_rules, missing_files
from rules.drafts import documents
from rules.engine import (
    CompileError,
    Difference,
    DraftError,
    Pack,
    compile_pack,
    lists_in,
    playability_errors,
    warnings,
)
from rules.models import Ruleset


@dataclass
class Draft:
    """A ruleset's rows at one moment. ``pack`` is None if they cannot even be read."""

    ruleset: Ruleset
    pack: Pack | None
    unreadable: tuple[DraftError, ...] = ()
    document: documents.Document = field(default_factory=dict)

    @classmethod
    def all_of(cls, rulesets: QuerySet[Ruleset]) -> list["Draft"]:
        found = []
        rows = list(rulesets.select_related("live"))
        for ruleset, document in zip(rows, documents.documents_of(rows), strict=True):
            try:
                found.append(cls(ruleset, documents.as_pack(document), (), document))
            except CompileError as error:
                found.append(cls(ruleset, None, error.draft_errors, document))
        return found

    @classmethod
    def of(cls, ruleset: Ruleset) -> "Draft":
        return cls.all_of(Ruleset.objects.filter(pk=ruleset.pk))[0]

    @cached_property
    def content_hash(self) -> str:
        return self.pack.content_hash() if self.pack else ""

    @property
    def has_changes(self) -> bool:
        return self.ruleset.live is None or self.ruleset.live.snapshot_id != self.content_hash

    def check_unchanged(self, previewed: str | None) -> None:
        if previewed is not None and previewed != self.content_hash:
            raise ValidationError(
                "The draft changed while you were looking. Check the changes again."
            )

    @cached_property
    def changes(self) -> list[Difference]:
        live = self.ruleset.live
        return all_differences(live.rules.pack, self.pack) if live and self.pack else []

    @cached_property
    def _compiled(self) -> engine.Edition | CompileError:
        try:
            return compile_pack(self.pack) if self.pack else CompileError(self.unreadable)
        except CompileError as error:
            return error

    @property
    def rules(self) -> engine.Edition | None:
        return None if isinstance(self._compiled, CompileError) else self._compiled

    @cached_property
    def draft_errors(self) -> tuple[DraftError, ...]:
        if isinstance(self._compiled, CompileError):
            return self._compiled.draft_errors
        return (*playability_errors(self._compiled), *missing_files(self._compiled.pack))

    @property
    def warnings(self) -> list[DraftError]:
        return [*warnings(self.rules), *idle_house_rules(self.rules.pack)] if self.rules else []

    def packs_for(self, document: documents.Document) -> tuple[Pack, Pack]:
        """Return its pack and that of a changed copy. The rows that they share are not checked."""
        if self.pack is None:
            raise CompileError(self.unreadable)
        sections: documents.Document = {}
        for name in lists_in(Pack):
            checked = zip(self.document.get(name, []), getattr(self.pack, name), strict=True)
            known = {row["key"]: (row, spec) for row, spec in checked}
            sections[name] = []
            for row in document.get(name, []):
                earlier, spec = known.get(row["key"], (None, None))
                sections[name].append(spec if row == earlier else row)
        return self.pack, documents.as_pack(document | sections)
