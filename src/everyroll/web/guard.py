"""What every request and response passes through: host, origin, size and headers."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_REQUEST = 1_000_000
LOOPBACK = ("127.0.0.1", "localhost")

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Keeps other sites out, even those open in the GM's own browser."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                static = scope["path"].startswith("/static/")
                headers["Cache-Control"] = "no-cache" if static else "no-store"
            await send(message)

        refusal = _refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        app = JSONResponse({"error": refusal[1]}, refusal[0]) if refusal else self.app
        await app(scope, receive, with_headers)


def _refusal(headers: Headers) -> tuple[int, str] | None:
    host = headers.get("host", "")
    if host.partition(":")[0].lower() not in LOOPBACK:
        return 403, "This table answers only at 127.0.0.1 or localhost."
    if headers.get("origin", f"http://{host}") != f"http://{host}":
        return 403, "Another site may not use this table."
    if "transfer-encoding" in headers:
        return 411, "Send the request with its Content-Length."
    if int(headers.get("content-length", 0)) > LARGEST_REQUEST:
        return 413, f"The request is larger than the limit of {LARGEST_REQUEST:,} bytes."
    return None
