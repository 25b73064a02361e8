"""The action that is being put together on the table page, as its form has it so far."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator

from everyroll.engine.events import AnyFight
from everyroll.engine.fight import STILL_HERE
from everyroll.engine.groups import copies_together
from everyroll.engine.names import find
from everyroll.table.access.seat_view import Moment
from everyroll.web.map.aiming import Aim
from everyroll.web.ui.offers import Line

Number = Annotated[int | None, BeforeValidator(lambda typed: None if typed == "" else typed)]


class Picks(BaseModel):
    """With a `turn`, they count only in that turn. A game, or a form, adds its own fields."""

    turn: Number = None
    actor: str = ""
    do: str = ""
    # Whether the action's form has been touched. Until then it is as it was last time.
    touched: bool = False
    # The spell, target or the like that the picks which depend on one were made for.
    picked_for: str = ""
    target: list[str] = []
    # The targets of the action that was being put together before this one.
    aimed: list[str] = []
    # Where its area lies on the map.
    placed: str = ""
    using: str = ""
    attribute: str = ""
    rating: Number = None
    call: str = ""
    kind: str = ""
    label: str = ""
    each: list[str] = []
    count: int = 1
    secret: bool = False
    # The called roll that these picks were made for.
    asked: str = ""

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


@dataclass(frozen=True, slots=True)
class TargetRow:
    """`usual` ones are listed at once, and the rest on request. `odds` are of aiming at it."""

    name: str
    picked: bool
    usual: bool
    odds: Any = None


@dataclass(frozen=True, slots=True)
class Composer:
    """One action's form: its picks made good, its lists to pick from, and what it comes to."""

    picks: Picks
    line: Line | None
    lists: dict[str, Any] = field(default_factory=dict)
    targets: Sequence[TargetRow] = ()
    aim: Aim | None = None


@dataclass(frozen=True, slots=True)
class Form:
    """How an option is put together. `compose` is given the moment, the scene and the picks."""

    compose: Callable[[Moment, Any, Any], Composer]
    # In the game's `templates/forms/`, if not under the option's own name. With no such file, the
    # form shows its targets and a button.
    template: str = ""
    # For a form with fields of its own: a subclass of its game's picks.
    picks: type[Picks] | None = None
    # Whether its targets are handed on to the next form that is opened.
    aims: bool = False
    # Whether it asks who acts, even in someone's turn.
    asks_who: bool = False
    # Whether its template draws the whole card, and not only the fields.
    whole: bool = False


def one_of(picked: str, options: Iterable[str]) -> str:
    """What was picked if it is still on offer, or else the first that is."""
    options = list(options)
    return find(picked, options) or next(iter(options), "")


def candidates(fight: AnyFight, actor: str, *, friendly: bool) -> dict[str, bool]:
    """Everyone who can be aimed at, and whether each is a usual target. The usual come first."""
    side = fight.combatants[actor].side
    here = [fight.combatants[name] for name in copies_together(fight.order or fight.combatants)]
    usual = {
        c.name: (c.side == side if friendly else c.side != side and c.able) and not c.bearer
        for c in here
        if c.out in STILL_HERE and not c.hazard
    }
    return dict(
        sorted(usual.items(), key=lambda entry: (not entry[1], entry[0] != actor or not friendly))
    )


def aimed_at(picked: Sequence[str], known: dict[str, bool], *, several: bool) -> tuple[str, ...]:
    found = tuple(name for name in known if name in picked)
    return found if several else (found or tuple(known))[:1]
