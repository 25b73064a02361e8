"""The map as data in the table page, which the browser draws."""

from typing import Any

from markupsafe import Markup
from pydantic import TypeAdapter

from everyroll.table.access.seat_view import Moment
from everyroll.table.views.map_view import MapView, floor_version, map_view

_JSON = TypeAdapter[MapView | None](MapView | None)
# It is pushed to every player alike, so it says nothing of one seat.
_OF_A_SEAT: Any = {"tokens": {"__all__": {"yours"}}, "asks": True}


def map_region(now: Moment) -> Markup:
    """The floor is large and seldom changes, so the browser fetches that by itself."""
    up = now.state.map_up
    view = map_view(now, floor_version(up)) if up else None
    text = _JSON.dump_json(view, exclude=_OF_A_SEAT).decode()
    data = Markup(text.replace("<", r"\u003c"))
    tag = Markup('<script type="application/json" id="map-data"{}>{}</script>')
    return tag.format(" data-up" if up else "", data)


def own_tokens(now: Moment) -> list[str]:
    """The GM moves them all."""
    if not now.state.map_up or now.seat.role != "player":
        return []
    return now.played
