"""What a game provides so that it can be played in the browser. All of it has a default.

Beside a game's provider lie its `forms/`, `static/` and `templates/`. A template is named by the
game's id and its file, and one that the game lacks is taken from `ui/templates/game/`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from inspect import getfile
from pathlib import Path
from typing import Any, ClassVar

from fastapi import APIRouter
from pydantic import BaseModel

from everyroll.campaign.state import Member
from everyroll.content.rules import Rules
from everyroll.dice.limits import USUAL_BOTCH_DICE
from everyroll.engine.actions import Action
from everyroll.engine.characters import Health
from everyroll.engine.installed import Provider
from everyroll.table.access.seat_view import Moment
from everyroll.web.http.routes import Routes
from everyroll.web.journal.phrases import RollPhrase
from everyroll.web.play.picks import Form, Picks


@dataclass(frozen=True, slots=True)
class OddsTab:
    """`answer` is given what was `asked`, and gives the values of the game's `odds.html`."""

    asked: type[BaseModel]
    answer: Callable[[Any, Rules], dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Interlude:
    """An extra turn of `name`, such as a boss's action, that is due `after` someone's turn."""

    after: str
    name: str
    label: str


class GamePages(Provider):
    part = "pages"

    # Its words.
    health: ClassVar[str] = "Health"
    health_in_a_sentence: ClassVar[str] = "health"
    start_fight: ClassVar[str] = "Start the fight"
    about_settings: ClassVar[str] = ""
    # An example of its `roll_phrases`.
    roll_phrase: ClassVar[str] = ""

    # Its own dice: on the roller's buttons, explained, botching, and compared on the odds page.
    dice: ClassVar[tuple[str, ...]] = ()
    notation: ClassVar[tuple[tuple[str, str], ...]] = ()
    botching: ClassVar[tuple[str, ...]] = ()
    compared: ClassVar[tuple[str, ...]] = ()
    odds: ClassVar[OddsTab | None] = None

    # Its own pages, for any seat and for the GM alone, and its own routes of the API.
    routers: ClassVar[tuple[APIRouter, ...]] = ()
    gm_routers: ClassVar[tuple[APIRouter, ...]] = ()
    api: ClassVar[tuple[Routes, ...]] = ()
    # The name and path of each tab that it adds under Characters, before and after the bestiary.
    character_tabs: ClassVar[tuple[tuple[str, str], ...]] = ()
    content_tabs: ClassVar[tuple[tuple[str, str], ...]] = ()

    # Those of its static files that every page links to.
    styles: ClassVar[tuple[str, ...]] = ()
    # What its templates use. Every game's are in one namespace.
    globals: ClassVar[Mapping[str, Any]] = {}
    filters: ClassVar[Mapping[str, Callable[..., Any]]] = {}

    # The fields that its forms, prompts and sheet share.
    picks: ClassVar[type[Picks]] = Picks
    # Whether it has `contest_scores` and `contest`.
    has_contests: ClassVar[bool] = False
    # The tables that its GM screen opens with, by name.
    screen_order: ClassVar[Sequence[str]] = ()
    # Whether an encounter can start at a distance.
    has_distances: ClassVar[bool] = False
    # Whether its heroes can be assumed to spend them.
    has_legend_points: ClassVar[bool] = False

    @property
    def folder(self) -> Path:
        return Path(getfile(type(self))).parent

    def form(self, option: str) -> Form:
        """The `FORM` of the module in `forms/` that has the option's name."""
        package = type(self).__module__.rpartition(".")[0]
        found: Form = import_module(f"{package}.forms.{option.replace('-', '_')}").FORM
        return found

    def is_low(self, health: Health) -> bool:
        """Whether its bar warns of it."""
        return health.left * 2 <= health.full.total

    def prompts(self, now: Moment, scene: Any, picks: Any) -> dict[str, Any]:
        """The values of its `prompts.html`. With `choosing`, ending the turn skips a choice."""
        return {}

    def calls(self, scene: Any) -> dict[str, Any]:
        """The open calls for rolls, by key. Each has a `label`, and `rollers` with their totals."""
        return {}

    def roll_phrases(self, text: str, rules: Rules) -> Iterable[RollPhrase]:
        """The rolls that a line of the journal calls for."""
        return ()

    def contest_scores(self, scene: Any, name: str) -> dict[str, dict[str, int]]:
        """What they can bring to a contest: their scores, under "attribute" and perhaps "skill"."""
        return {}

    def contest(self, rollers: dict[str, dict[str, str]], now: bool) -> Action[Any]:
        """The call for a contest, given each one's picks. With `now`, all of them roll at once."""
        raise NotImplementedError

    def botch_dice(self, rules: Rules) -> int | None:
        """How many its `botching` dice have at this table, until someone says otherwise."""
        return None

    def picks_for(self, action: object) -> dict[str, Any]:
        """The query that opens its form, filled in. It is empty for one that has no form."""
        return {}

    def awaits(self, choice: Any) -> dict[str, str]:
        """Those whom an open choice waits on, each with a word or two for what they are to do."""
        return {}

    def interludes(self, scene: Any) -> Sequence[Interlude]:
        """The extra turns that are still to come in this round."""
        return ()

    def sheet_values(self, now: Moment, member: Member, sheet: Any, picks: Any) -> dict[str, Any]:
        """What its `sheet.html` needs besides the member and the sheet."""
        return {}

    def replaced_by(self, pack: Any, rules: Rules) -> list[str]:
        """The book's own entries that a pack takes the place of."""
        return []


def usual_botch_dice(rules: Rules) -> int:
    own = (game.botch_dice(rules) for _, game in GamePages.each(rules))
    return next((number for number in own if number is not None), USUAL_BOTCH_DICE)
