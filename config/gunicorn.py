"""gunicorn's settings in the container."""

import logging
import os
from typing import Any

from gunicorn.sock import close_sockets, create_sockets

from config.hosting.logs import HideSecrets
from config.hosting.open_files import allow_open_files

logging.getLogger("gunicorn.error").addFilter(HideSecrets())

wsgi_app = "config.wsgi:application"
bind = os.environ.get("MUSTERBOOK_BIND") or "0.0.0.0:8000"
workers = int(os.environ.get("WEB_CONCURRENCY") or min(os.cpu_count() or 2, 4))
worker_class = "gthread"
threads = 4
# A process that holds its fill of connections leaves new visitors waiting until one closes.
worker_connections = allow_open_files(8192) - 128
# Each process listens for itself, or one takes most of the connections and keeps them.
# A socket file, or a socket that systemd hands over, cannot be opened twice.
reuse_port = not (bind.startswith(("unix:", "fd://")) or "LISTEN_FDS" in os.environ)
preload_app = True
keepalive = 20  # longer than the pause between an open page's polls
control_socket_disable = True


def on_starting(server: Any) -> None:
    """Stop if the port is taken: with ``reuse_port``, two sites would share their visitors."""
    if server.cfg.reuse_port and not server.master_pid:
        server.cfg.set("reuse_port", False)
        close_sockets(create_sockets(server.cfg, server.log))
        server.cfg.set("reuse_port", True)


def post_worker_init(worker: object) -> None:
    from config.hosting.warming import warm_up  # Django is set up only by now

    warm_up()
