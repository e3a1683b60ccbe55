import errno
import logging
import signal
import socket
import sys
import threading
import time
from datetime import timedelta
from ipaddress import ip_address
from typing import Any

import ifaddr
from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError, connection
from waitress.server import create_server

from config.accounts.personal.expiry import tidy
from config.hosting.open_files import allow_open_files
from config.hosting.warming import warm_up
from config.management.commands import prepare

LOOPBACK = "127.0.0.1"
MOST_CONNECTIONS = 500
"""Every open page keeps one. Windows can watch no more than 512."""
OTHER_FILES = 64


def network_addresses() -> list[str]:
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    ipv4 = [ip_address(address) for address in found if isinstance(address, str)]
    return [str(address) for address in ipv4 if not (address.is_loopback or address.is_link_local)]


def connection_limit() -> int:
    """Count the connections that the limit on open files allows. Each may have a file open too."""
    allowed = allow_open_files(2 * MOST_CONNECTIONS + OTHER_FILES)
    return max((allowed - OTHER_FILES) // 2, 10)


def tidy_daily() -> None:
    while True:
        time.sleep(timedelta(days=1).total_seconds())
        try:
            tidy()
        except DatabaseError:
            logging.getLogger("musterbook").exception("Could not tidy today.")
        finally:
            connection.close()


class Command(prepare.Command):
    help = "Migrate, install the shipped rulesets, and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument(
            "--lan", action="store_true", help="let in other devices on this network"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        server = self._listen("0.0.0.0" if options["lan"] else LOOPBACK, options["port"])  # noqa: S104
        self.prepare(with_demo=options["demo"])
        warm_up()
        hosts = []
        if options["lan"]:
            hosts = network_addresses()
            name = socket.gethostname()
            settings.ALLOWED_HOSTS += [*hosts, name, f"{name}.local"]
        addresses = [f"http://{host}:{server.effective_port}" for host in hosts or [LOOPBACK]]
        self.stdout.write(f"Musterbook is running at {'/ and '.join(addresses)}/ (Ctrl+C stops it)")
        if options["lan"]:
            self.stdout.write("Anyone on this network can reach it, and nothing is encrypted.")
        self.invite_an_owner(addresses[0])
        threading.Thread(target=tidy_daily, daemon=True).start()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        server.run()

    def _listen(self, host: str, port: int) -> Any:
        if not 0 <= port <= 65535:
            raise CommandError("A port is a number from 0 to 65535.")
        try:
            return create_server(
                get_wsgi_application(),
                # Waitress's own socket would, on Windows, share a port that is in use.
                sockets=[socket.create_server((host, port))],
                threads=8,
                connection_limit=connection_limit(),
                channel_timeout=30,
                asyncore_use_poll=True,
                clear_untrusted_proxy_headers=False,  # the settings say which to believe
                # Up to here the site itself refuses a body, with a page that says why.
                max_request_body_size=8 * settings.MAX_BODY_BYTES,
                # Past these it would use temporary files, which a full disk refuses.
                inbuf_overflow=settings.MAX_BODY_BYTES + 1,
                outbuf_overflow=2 * settings.MAX_BODY_BYTES,
            )
        except OSError as error:
            cause = "it is already in use" if error.errno == errno.EADDRINUSE else error.strerror
            raise CommandError(f"Cannot serve on port {port}: {cause}. Try --port.") from None
