import signal
import sys
from typing import Any

from django.core.management import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from config.accounts.owner import setup_path
from config.commands import SiteCommand

HOST = "127.0.0.1"
MAX_BODY_BYTES = 8 * 1024 * 1024


class Command(SiteCommand):
    help = "Migrate, install the shipped rulesets, and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        for news in self.set_up():
            self.stdout.write(news)
        try:
            server: Any = create_server(
                get_wsgi_application(),
                host=HOST,
                port=port,
                threads=8,
                max_request_body_size=MAX_BODY_BYTES,
            )
        except (OSError, ValueError, OverflowError) as error:
            raise CommandError(f"Cannot serve on port {port}: {error}. Try --port.") from None

        address = f"http://{HOST}:{server.effective_port}"
        self.stdout.write(f"Musterbook is running at {address}/ (Ctrl+C stops it)")
        if path := setup_path():
            self.stdout.write(f"Create the site's owner with this one-time link:\n{address}{path}")
        self.stdout.flush()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        server.run()
