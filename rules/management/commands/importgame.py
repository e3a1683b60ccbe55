import tempfile
from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.db import transaction

from config.hosting.commands import SiteCommand
from rules.datafiles import importing, sources
from rules.management.concluding import conclude
from rules.models import Ruleset


class Command(SiteCommand):
    help = "Load BattleScribe-format data as a new game, or as an update of the one with that key."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", help="a zip, a .bsr, a folder, or github:OWNER/NAME")
        parser.add_argument("--key", required=True)
        parser.add_argument("--system", default="", metavar="NAME", help="if there are several")
        parser.add_argument(
            "--points", default="", metavar="NAME", help="the cost that the cap limits"
        )
        parser.add_argument("--publish", action="store_true", help="publish it at once")
        parser.add_argument("--public", action="store_true", help="list it for everyone")

    def handle(self, *args: Any, path: str, key: str, **options: Any) -> None:
        for validate in Ruleset._meta.get_field("key").validators:
            validate(key)
        self.set_up_if_new()
        repository = path.removeprefix("github:") if path.startswith("github:") else ""
        with tempfile.TemporaryDirectory() as folder:
            archive = Path(folder, "game.zip") if repository else Path(path)
            if repository:
                sources.download(repository, archive)
            with sources.opened(archive) as source:
                contents = importing.read_files(source, lambda done, total: None)
        known = Ruleset.objects.filter(key=key).first()
        data = importing.choose(contents, known, options["system"], options["points"], asks=False)
        news = data.report()
        with transaction.atomic():
            ruleset = known or Ruleset.objects.create(key=key, name=data.name)
            importing.load(None, ruleset, data)
            ruleset.repository = repository or ruleset.repository
            ruleset.save(update_fields=["repository"])
            news += conclude(ruleset, public=options["public"], at_once=options["publish"])
        self.stdout.write("\n".join(news))
