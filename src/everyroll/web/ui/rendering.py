"""Jinja, set up so that people's text is always escaped."""

import re
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from functools import cache, lru_cache
from itertools import groupby
from types import SimpleNamespace
from typing import Any

import segno
from fastapi.responses import HTMLResponse
from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PackageLoader,
    PrefixLoader,
    StrictUndefined,
)
from markupsafe import Markup
from pydantic_core import to_jsonable_python

from everyroll.analysis.withholding import is_withheld
from everyroll.campaign.cast.listings import CROWD
from everyroll.campaign.events import Event
from everyroll.campaign.provider import GameCampaign
from everyroll.campaign.sheets.events import Edited
from everyroll.engine import groups, wording
from everyroll.engine.events import Noted
from everyroll.engine.installed import HasGames, Installed
from everyroll.engine.modifiers import Breakdown
from everyroll.engine.names import listed
from everyroll.table.views import faces
from everyroll.table.views.transcript import Action
from everyroll.web.map.region import map_region, own_tokens
from everyroll.web.play.standing_orders import standing_orders
from everyroll.web.provider import GamePages, usual_botch_dice
from everyroll.web.ui import viewing

FEATURES = (
    *("ui", "play", "characters", "encounters", "group", "log", "reference", "map", "journal"),
    "help",
)


def _minus(number: object) -> str:
    return str(number).replace("-", "−")


def runs(actions: Iterable[Action]) -> list[list[Action]]:
    """Building a character is many small edits, which the log shows as one entry."""

    def subject(action: Action) -> object:
        first = action.events[0]
        return (
            first.character if isinstance(first, Edited) and not action.events[1:] else id(action)
        )

    return [list(run) for _, run in groupby(actions, subject)]


def told_once(events: Iterable[Event]) -> Iterator[Event]:
    """What is said alike of three or more copies in a row is one sentence."""
    for (_, said), run in groupby(events, _said_of_a_copy):
        own = list(run)
        if said and own[2:]:
            names = (str(each).removesuffix(f" {said}") for each in own)
            kind = own[0].kind if isinstance(own[0], Noted) else "note"
            yield Noted(f"Each of {groups.shortened(listed(names))} {said}", kind)
        else:
            yield from own


def _said_of_a_copy(event: Event) -> tuple[str, str]:
    is_plain = event.type in ("looted", "noted")
    found = is_plain and re.fullmatch(r"([^\d]+) \d+ ((?:is|has|makes|takes) .+)", str(event))
    return (found[1], found[2]) if found else ("", "")


def _qr(link: str) -> Markup:
    code = segno.make(link, error="m")
    return Markup(code.svg_inline(light="#fff", svgclass="qr", omitsize=True, title="A QR code"))


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every import of macros compares these, which is slow with Jinja's own chain of maps."""
        return {**self.globals, **(d or {})}


_FILTERS: dict[str, Any] = {
    "percent": viewing.percent,
    "format": viewing.formatted,
    "precisely": wording.precisely,
    "advantage": wording.advantage,
    "minus": _minus,
    "span": wording.span,
    "signed": lambda number: _minus(f"{number:+}"),
    "plain": to_jsonable_python,
    "zip": zip,
    "tuple": tuple,
    "extract": lambda key, mapping: mapping[key],
    "listed": listed,
    "runs": runs,
    "told_once": told_once,
    "breakdown": lambda parts: Breakdown(tuple(parts)),
}


@cache
def _templates(installed: Installed) -> Environment:
    games = dict(GamePages.each(SimpleNamespace(installed=installed)))
    defaults = PackageLoader("everyroll.web.ui", "templates/game")
    own = {
        name: ChoiceLoader([FileSystemLoader(game.folder / "templates"), defaults])
        for name, game in games.items()
    }
    shared = (PackageLoader(f"everyroll.web.{each}") for each in FEATURES)
    templates = _Environment(
        loader=ChoiceLoader([*shared, PrefixLoader(own)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        # There are few, and a cache with a limit is slower to read.
        cache_size=-1,
    )

    @cache
    def slots(game: str) -> SimpleNamespace:
        """The game's own macros for the places in `game/slots.html`, and the rest as there."""
        usual, filled = (templates.get_template(f"{at}/slots.html").module for at in ("game", game))
        return SimpleNamespace(**(vars(usual) | vars(filled)))

    def from_each_game(slot: str, *arguments: object) -> list[Markup]:
        shown = games if slot == "credits" else filter(viewing.is_played, games)
        return list(filter(None, (getattr(slots(g), slot)(*arguments).strip() for g in shown)))

    def gathered(name: str) -> list[Any]:
        shown = games if name == "styles" else filter(viewing.is_played, games)
        return [each for game in shown for each in getattr(games[game], name)]

    # A stamp depends on the order of a command's keys, such as those of who rolls.
    templates.policies["json.dumps_kwargs"] = {"sort_keys": False}
    templates.filters.update(_FILTERS)
    templates.tests.update(starting=str.startswith, played=viewing.is_played, withheld=is_withheld)
    templates.globals.update(
        qr=_qr,
        CROWD=CROWD,
        # For a macro that shows no odds and reads nothing but its arguments, which must hash.
        remembered=lru_cache(maxsize=1024),
        standing_orders=standing_orders,
        group_kind=groups.kind_of,
        copies_shortened=groups.shortened,
        has_fighting=lambda now, game: bool(GameCampaign.of(now.rules, game).fighting),
        usual_botch_dice=usual_botch_dice,
        map_region=map_region,
        own_tokens=own_tokens,
        games=games,
        slots=slots,
        from_each_game=from_each_game,
        gathered=gathered,
        face_of=faces.of_combatant,
        face_of_member=faces.of_member,
        macros=lambda template: templates.get_template(template).module,
        has_part=lambda game, part: part in installed.named(game).parts,
    )
    for name, game in games.items():
        _add(templates.globals, game.globals, name)
        _add(templates.filters, game.filters, name)
    return templates


def _add(known: MutableMapping[str, Any], own: Mapping[str, Any], game: str) -> None:
    for name, value in own.items():
        if known.setdefault(name, value) is not value:
            raise ValueError(
                f"The templates already have a {name!r}, so {game} needs another name."
            )


def render(rules: HasGames, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    return HTMLResponse(text(rules, template, **values), status)


def text(rules: HasGames, template: str, /, **values: Any) -> str:
    return _templates(rules.installed).get_template(template).render(values)


def macros(rules: HasGames, template: str) -> object:
    return _templates(rules.installed).get_template(template).module
