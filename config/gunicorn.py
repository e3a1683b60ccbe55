"""gunicorn's settings in the container."""

import os

from config.open_files import allow_open_files

wsgi_app = "config.wsgi:application"
bind = os.environ.get("MUSTERBOOK_BIND") or "0.0.0.0:8000"
workers = int(os.environ.get("WEB_CONCURRENCY") or min(os.cpu_count() or 2, 4))
worker_class = "gthread"
threads = 4
# A process that holds its fill of connections leaves new visitors waiting until one closes.
worker_connections = allow_open_files(8192) - 128
reuse_port = True  # or one process takes most of the connections, and keeps them
preload_app = True
keepalive = 20  # longer than the pause between an open page's polls
control_socket_disable = True


def post_worker_init(worker: object) -> None:
    from config.warming import warm_up  # Django is set up only by now

    warm_up()
