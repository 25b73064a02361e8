"""Runs the app, on loopback unless it is for the local network."""

import asyncio
import errno
import gc
import os
import socket
import sys
import webbrowser
from contextlib import closing, suppress
from threading import Thread

import uvicorn
from anyio import to_thread
from fastapi import FastAPI

from everyroll.errors import InvalidInput
from everyroll.web.http.waiting import MOST_THREADS

_PATIENCE_SECONDS = 0.3


def listen(port: int, *, lan: bool = False) -> socket.socket:
    """From here on a browser's request waits for the server, rather than failing."""
    try:
        listener = socket.create_server(("" if lan else "127.0.0.1", port), backlog=2048)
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


class _Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        to_thread.current_default_thread_limiter().total_tokens = MOST_THREADS
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Streams and simulations are ended first, or stopping would wait for them."""
        self.config.app.state.streams.close()  # type: ignore[union-attr]
        self.config.app.state.simulations.close()  # type: ignore[union-attr]
        asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        """On any phone that went to sleep in the middle of a request."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def run(app: FastAPI, listener: socket.socket, opening: str | None) -> None:
    """Until Ctrl-C. `opening` is a link to open in the browser."""
    if opening:
        Thread(target=webbrowser.open, args=(opening,), daemon=True).start()
    # Anyone behind a tunnel could write the headers in which a proxy says who is asking.
    config = uvicorn.Config(
        app, log_level="error", lifespan="off", proxy_headers=False, timeout_graceful_shutdown=5
    )
    # Or the collector searches all that was imported, while every table waits.
    gc.freeze()
    # Each page leaves garbage. Collected seldom, it would hold up one step in twenty for 50 ms.
    # A full collection finds little, and with many tables takes a third of a second.
    gc.set_threshold(2_000, 10, 500)
    # A push waits this long for each page that is being drawn, at each of its steps.
    sys.setswitchinterval(0.001)
    with closing(app.state.simulations), suppress(KeyboardInterrupt):
        _Server(config).run([listener])
