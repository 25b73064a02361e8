"""Runs the app on loopback."""

import errno
import os
import socket
import webbrowser
from contextlib import suppress
from threading import Thread

import uvicorn
from fastapi import FastAPI

from everyroll.errors import InvalidInput

HOST = "127.0.0.1"


def listen(port: int) -> socket.socket:
    """From here on a browser's request waits for the server, rather than failing."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InvalidInput(
                f"Port {port} is in use, perhaps by another Everyroll. "
                "Stop that program, or choose another port with --port."
            ) from None
        raise InvalidInput(
            f"Port {port} cannot be used: {os.strerror(error.errno or 0)}."
        ) from None
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}"


def run(app: FastAPI, listener: socket.socket, opening: str | None) -> None:
    """Until Ctrl-C. `opening` is a link to open in the browser."""
    if opening:
        Thread(target=webbrowser.open, args=(opening,), daemon=True).start()
    config = uvicorn.Config(app, log_level="error", lifespan="off", timeout_graceful_shutdown=1)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
