from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from rules.datafiles import jobs


class Command(BaseCommand):
    help = "Run an import that the workbench has begun. The site starts this itself."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("job", type=int)

    def handle(self, *args: Any, job: int, **options: Any) -> None:
        jobs.run(job)
