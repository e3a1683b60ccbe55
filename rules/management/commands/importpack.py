from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.db import transaction

from config.commands import SiteCommand
from rules.drafts import load_pack
from rules.models import Ruleset, Visibility
from rules.packs import read_pack, write_pack
from rules.publishing import Draft, publish
from rules.uploads import MAX_FILE_BYTES


class Command(SiteCommand):
    help = "Load a YAML pack as the draft of the ruleset with its key, or as a new public ruleset."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--key", metavar="NEW", help="in place of the pack's own key")
        parser.add_argument("--publish", action="store_true", help="publish it at once")

    def handle(self, *args: Any, file: Path, key: str | None, **options: Any) -> None:
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
        source = read_pack(data)
        key = key or source.key
        for validate in Ruleset._meta.get_field("key").validators:
            validate(key)
        self.set_up_if_new()
        with transaction.atomic():
            ruleset, is_new = Ruleset.objects.get_or_create(
                key=key, defaults={"visibility": Visibility.PUBLIC}
            )
            ruleset.lock_draft()
            before = Draft.of(ruleset)
            load_pack(ruleset, source)
            after = Draft.of(ruleset)
            if options["publish"] and after.has_changes:
                news = f"Published {publish(actor=None, ruleset=ruleset)}, under the key {key}."
            elif after.has_changes:
                news = f"Loaded {ruleset} as a draft, under the key {key}. Publish it in the admin."
            else:
                news = f"{ruleset} already reads as this pack."
            if not is_new and before.has_changes and before.content_hash != after.content_hash:
                self._keep(before)
        self.stdout.write(news)

    def _keep(self, draft: Draft) -> None:
        if draft.pack:
            path = settings.DATA_DIR / f"{draft.pack.key}-draft-{draft.content_hash[:8]}.yaml"
            path.write_bytes(write_pack(draft.pack))
            self.stdout.write(f"The unpublished draft that this replaced is kept in {path}")
