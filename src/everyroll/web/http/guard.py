"""What every request and response passes through: host, origin, size and headers."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from everyroll.content import universal_vtt
from everyroll.formats.archives import LARGEST_ZIP
from everyroll.formats.pictures import LARGEST_PICTURE
from everyroll.table.store.database import LARGEST_FILE
from everyroll.web.http.reach import CHECK_PATH, Reach

LARGEST_REQUEST = 1_000_000
_LARGER = {
    # The one route that checks the seat before it reads a body, and that keeps it out of memory.
    "restore": LARGEST_FILE,
    # An import is in base 64, and so a third larger than its files.
    "imports": 7_000_000,
    "import-previews": 7_000_000,
    # These read a body only once the seat is known to be one that may send it.
    "map/pictures": LARGEST_PICTURE,
    "portraits": LARGEST_PICTURE,
    "journal/pictures": LARGEST_PICTURE,
    "adventure": LARGEST_ZIP,
    "adventure-previews": LARGEST_ZIP,
    "map/files": universal_vtt.LARGEST_FILE,
}
_OF_A_CAMPAIGN = re.compile(r"^/api/campaigns/[^/]+/")

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = {
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Keeps other sites out, even those open in the GM's own browser."""

    def __init__(self, app: ASGIApp, reach: Reach) -> None:
        self.app, self.reach = app, reach

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Content-Security-Policy", POLICY)
                static = scope["path"].startswith("/static/")
                headers.setdefault("Cache-Control", "no-cache" if static else "no-store")
            await send(message)

        refusal = _refusal(scope, self.reach) if scope["type"] == "http" else None
        app = JSONResponse({"error": refusal[1]}, refusal[0]) if refusal else self.app
        await app(scope, receive, with_headers)


def _refusal(scope: Scope, reach: Reach) -> tuple[int, str] | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if not reach.answers_at(host):
        return (
            403,
            "This table does not answer at that name. The GM can paste it on the Group page.",
        )
    foreign = "origin" in headers and not reach.is_own(headers["origin"], host)
    if foreign and scope["path"] != CHECK_PATH:
        return 403, "Another site may not use this table."
    if "transfer-encoding" in headers:
        return 411, "Send the request with its Content-Length."
    largest = _LARGER.get(_OF_A_CAMPAIGN.sub("", scope["path"]), LARGEST_REQUEST)
    if int(headers.get("content-length", 0)) > largest:
        return 413, f"The request is larger than the limit of {largest:,} bytes."
    return None
