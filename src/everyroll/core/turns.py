"""Taking turns, the same way in both games."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from everyroll.core.events import FightEvent, FightWon, Ordered, RoundBegan, TurnBegan, TurnEnded
from everyroll.core.fight import Character, Combatant, Fight
from everyroll.core.names import listed
from everyroll.dice.expression import Pool
from everyroll.dice.limits import within
from everyroll.dice.rolling import Source
from everyroll.errors import NotAllowed


@dataclass(frozen=True, slots=True)
class EndTurn:
    type: Literal["end-turn"] = "end-turn"


@dataclass(frozen=True, slots=True)
class Reorder:
    """Move a combatant to a place in the order, counting from 1."""

    name: str
    place: int
    type: Literal["reorder"] = "reorder"


def ending(fight: Fight[Any, Any]) -> list[FightEvent]:
    return [FightWon(fight.winner)] if fight.over else []


def open_round(fight: Fight[Any, Any], order: Sequence[str]) -> list[FightEvent]:
    first = next(name for name in order if not fight.combatants[name].down)
    return [RoundBegan(fight.round + 1), _turn_of(fight.combatants[first])]


def end_turn(fight: Fight[Any, Any]) -> list[FightEvent]:
    require_open(fight)
    waiting = [c for c in fight.standing() if not c.had_turn and c.name != fight.acting]
    following = [_turn_of(waiting[0])] if waiting else open_round(fight, fight.order)
    return [TurnEnded(fight.acting), *following]


def reorder(fight: Fight[Any, Any], command: Reorder) -> list[FightEvent]:
    name = fight.combatant(command.name).name
    order = [other for other in fight.order if other != name]
    order.insert(within("The place", command.place, 1, len(fight.order)) - 1, name)
    return set_order(fight, order)


def set_order(fight: Fight[Any, Any], order: Sequence[str]) -> list[FightEvent]:
    """Those who have had their turn wait for the next round, wherever they now stand."""
    require_open(fight)
    ordered = [fight.combatants[name] for name in order]
    events: list[FightEvent] = [Ordered(tuple(order))]
    due = next((c for c in ordered if not c.down and not c.had_turn), None)
    if fight.action == "ready" and due and due.name != fight.acting:
        events.append(_turn_of(due))
    return events


def shuffled(names: Iterable[str], dice: Source) -> list[str]:
    left, drawn = list(names), []
    while len(left) > 1:
        drawn.append(left.pop(dice.roll(Pool(1, len(left))).total - 1))
    return drawn + left


def require_open(fight: Fight[Any, Any]) -> None:
    if fight.over:
        raise NotAllowed("The fight is over: one side has no one standing.")
    require_settled(fight)


def require_settled(fight: Fight[Any, Any]) -> None:
    if fight.choices:
        raise NotAllowed(f"First settle the choice for {listed(fight.choices)}.")


def actor(fight: Fight[Character, Any], name: str) -> Combatant[Character]:
    """The named combatant, if it is their turn and they still have their action."""
    require_open(fight)
    combatant = fight.combatant(name)
    if combatant.name != fight.acting:
        raise NotAllowed(f"It is {fight.acting}’s turn, not {combatant.name}’s.")
    if fight.action == "spent":
        raise NotAllowed(f"{combatant.name} has already attacked this turn.")
    if fight.action == "forfeit":
        raise NotAllowed(f"{combatant.name} gave up this turn’s major action to Defend.")
    return combatant


def _turn_of(combatant: Combatant[Any]) -> TurnBegan:
    return TurnBegan(combatant.name, forfeit=combatant.owes_action)
