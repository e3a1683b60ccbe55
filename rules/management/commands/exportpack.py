from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from config.hosting.commands import SiteCommand
from rules.drafts.draft import Draft
from rules.models import Ruleset
from rules.packs import write_pack


class Command(SiteCommand):
    help = "Write a whole ruleset to one YAML file: its draft, or one of its editions."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("key")
        parser.add_argument("file", type=Path)
        parser.add_argument("--edition", type=int, help="in place of the draft")

    def handle(self, *args: Any, key: str, file: Path, edition: int | None, **options: Any) -> None:
        self.set_up_if_new()
        ruleset = Ruleset.objects.filter(key=key).first()
        if ruleset is None:
            keys = ", ".join(Ruleset.objects.exclude(key="").values_list("key", flat=True)[:20])
            raise CommandError(f"There is no ruleset “{key}”. There are: {keys}.")
        if edition is None:
            draft = Draft.of(ruleset)
            if draft.pack is None:
                raise CommandError(f"The draft cannot be written. {draft.draft_errors[0]}")
            source = draft.pack
        else:
            found = ruleset.editions.filter(number=edition).first()
            if found is None:
                raise CommandError(f"{ruleset} has no edition {edition}.")
            source = found.rules.pack
        file.write_bytes(write_pack(source))
