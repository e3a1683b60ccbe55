import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from config.hosting.backups import database_in_use
from config.hosting.backups.restoring import restore_backup
from config.hosting.commands import SiteCommand


class Command(SiteCommand):
    help = "Load a backup into an SQLite or PostgreSQL database that nobody has used yet."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="or - for standard input")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        self.check_secret_key()
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as stream:
            rows = restore_backup(stream)
        for news in [*self.set_up(), f"Restored {rows:,} rows into {database_in_use()}."]:
            self.stdout.write(news)
