from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.db import transaction

from config.hosting.commands import SiteCommand
from config.lib.files import MAX_FILE_BYTES
from rules.drafts.documents import load_pack
from rules.drafts.history import recording
from rules.management.concluding import conclude
from rules.models import Ruleset
from rules.packs import read_pack


class Command(SiteCommand):
    help = "Load a YAML pack as the draft of the ruleset with its key, or as a new ruleset."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--key", metavar="NEW", help="in place of the pack's own key")
        parser.add_argument("--publish", action="store_true", help="publish it at once")
        parser.add_argument("--public", action="store_true", help="list it for everyone")

    def handle(self, *args: Any, file: Path, key: str | None, **options: Any) -> None:
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
        source = read_pack(data)
        key = key or source.key
        for validate in Ruleset._meta.get_field("key").validators:
            validate(key)
        self.set_up_if_new()
        with transaction.atomic():
            ruleset, is_new = Ruleset.objects.get_or_create(key=key)
            if is_new:
                load_pack(ruleset, source)
            else:
                with recording(None, ruleset, f"Imported {file.name}"):
                    load_pack(ruleset, source)
            news = conclude(ruleset, public=options["public"], at_once=options["publish"])
        if not is_new:
            news.insert(1, "Whatever this changed in the draft is in its History, with Undo.")
        self.stdout.write("\n".join(news))
