import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from config.hosting.backups import database_in_use, is_backup
from config.hosting.backups.writing import write_backup
from config.hosting.commands import SiteCommand


class Command(SiteCommand):
    help = "Write the whole site to one file. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="or - for standard output")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if str(file) == "-":
            write_backup(sys.stdout.buffer)
            return
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}.")
        if file.exists() and not (file.is_file() and (is_backup(file) or not file.stat().st_size)):
            raise CommandError(f"{file} exists and is no backup. Choose another name.")
        # An older backup of this name stays whole until the new one is.
        handle, draft = tempfile.mkstemp(dir=file.parent, prefix=f"{file.name}.")
        try:
            with os.fdopen(handle, "wb") as stream:
                rows = write_backup(stream)
                stream.flush()
                os.fsync(handle)
            Path(draft).replace(file)
        finally:
            Path(draft).unlink(missing_ok=True)
        self.stdout.write(f"Wrote {rows:,} rows of {database_in_use()} to {file}. Keep it private.")
