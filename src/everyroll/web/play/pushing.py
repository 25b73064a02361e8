"""What is pushed to a seat after a change.

Its page is drawn again, and compared with what it was last sent. So nothing lists what a page
depends on, and no new field can leave a screen stale.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from everyroll.table.access.seat_view import Moment
from everyroll.table.access.seats import Seat
from everyroll.table.campaign import Campaign
from everyroll.web.play import shared
from everyroll.web.play.pages import pushed_page
from everyroll.web.play.patches import CUT, patch
from everyroll.web.ui.frame import version_of

Wants: TypeAlias = Literal["news", "regions", "page"]


class Listener(NamedTuple):
    seat: Seat
    wants: Wants


@dataclass(frozen=True, slots=True)
class Push:
    """`seen` is all that the seat knows. `own` are the parts of its page, with gaps for regions."""

    version: str
    seen: object
    regions: dict[str, str] = field(default_factory=dict)
    own: dict[str, str] | None = None

    def after(self, last: "Push | None", since: str) -> str:
        """The message for a screen that was `last` sent that. With no news, it is empty."""
        stale = self.seen != last.seen if last else self.version != since
        had_regions, had_own = (last.regions, last.own or {}) if last else ({}, {})
        regions, own = _changed(self.regions, had_regions), _changed(self.own or {}, had_own)
        if last and not (stale or regions or own):
            return ""
        told = {"version": self.version, "stale": stale, "regions": regions}
        if self.own is not None:
            told |= {"regions": _patches(regions, had_regions), "own": _patches(own, had_own)}
        return f"data: {json.dumps(told)}\n\n"


def pushes(campaign: Campaign, listeners: Iterable[Listener]) -> dict[Listener, Push]:
    now = campaign.now
    version, asides = version_of(campaign, now), campaign.asides
    found = {}
    for listener in listeners:
        view = now.seen_by(listener.seat)
        found[listener] = push = Push(version, (asides, _seen(view)))
        if view.state.fight and listener.wants == "regions":
            found[listener] = Push(version, push.seen, shared.regions(campaign, view, edits=True))
        elif view.state.fight and listener.wants == "page":
            # One page that fails must not stop the rest. That screen fetches it, and is told why.
            with suppress(Exception):
                found[listener] = Push(version, push.seen, *_page(campaign, view))
    return found


def _page(campaign: Campaign, now: Moment) -> tuple[dict[str, str], dict[str, str]]:
    page, regions = pushed_page(campaign, now), shared.regions(campaign, now)
    used = {name: html for name, html in regions.items() if shared.gap(name) in page}
    return used, {str(place): part for place, part in enumerate(page.split(CUT))}


def _seen(now: Moment) -> object:
    if now.seat.is_gm:
        return now.position
    head = now.log.step(now.position.head)
    told = (step.seq for step in now.log.line(now.position.head) if step.seen_by(now.seat))
    # Whether the latest step is theirs decides what they can undo.
    return next(told, 0), now.position if head and head.seat == now.seat.id else None, now.state


def _changed(parts: dict[str, str], before: dict[str, str]) -> dict[str, str]:
    return {name: html for name, html in parts.items() if before.get(name) != html}


def _patches(parts: dict[str, str], before: dict[str, str]) -> dict[str, list[str | int]]:
    return {name: patch(before.get(name, ""), html) for name, html in parts.items()}
