"""The production web server."""

import gc
import socket
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.db import connections
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication

from explain.errors import InputError

THREADS = 4
GRACE = 4  # seconds that a request may still take after SIGTERM


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), backlog=1024)
    except OSError as error:
        raise InputError(f"can't listen on {host}:{port} ({error.strerror}). Choose another --port.") from None


class WebServer(BaseApplication):
    def __init__(self, listener: socket.socket, processes: int) -> None:
        self.options = {
            "bind": f"fd://{listener.detach()}",
            "workers": processes,
            "worker_class": "gthread",
            "threads": THREADS,
            "keepalive": 0,  # a kept connection would tie its client to one process, however busy that is
            "preload_app": True,
            "graceful_timeout": GRACE,
            "loglevel": "warning",
            "control_socket_disable": True,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        application = get_wsgi_application()
        get_resolver().check()  # imports every view once, before the processes fork
        connections.close_all()
        gc.freeze()  # the collector need never walk what is loaded by now
        return application
