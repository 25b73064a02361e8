"""Carries out one order on a state: decides its events, and applies them."""

from typing import Annotated, Any, TypeAlias, TypeVar

from everyroll.campaign.commands import Command, History, Instruction, Play
from everyroll.campaign.encounters.waves import bring_in_those_due
from everyroll.campaign.events import Event
from everyroll.campaign.fights.acting import Acting
from everyroll.campaign.map.tokens import ActingOnMap, settle_tokens
from everyroll.campaign.sheets.health import ChangingHealth
from everyroll.campaign.state import State
from everyroll.content.rules import Rules
from everyroll.dice.rolling import Source
from everyroll.engine.actions import Action
from everyroll.engine.events import FightWon
from everyroll.engine.grid.actions import TokenAction
from everyroll.engine.slots import Slot
from everyroll.engine.turns import ChangeHealth

Order: TypeAlias = Annotated[Instruction | Action[Any], Slot("order")]
Given = TypeVar("Given", bound=Instruction)


def as_command(order: Given | Action[Any]) -> Given | Command:
    if isinstance(order, ChangeHealth):
        return ChangingHealth(order)
    if isinstance(order, TokenAction):
        return ActingOnMap(order)
    return Acting(order) if isinstance(order, Action) else order


def play(
    state: State,
    order: Command | Action[Any],
    rules: Rules,
    dice: Source,
    overruling: bool = False,
    history: History | None = None,
    head: int = 0,
    *,
    hurried: bool = False,
) -> list[Event]:
    """Changes `state`, perhaps halfway before a refusal, so it must be a copy."""
    playing = Play(state, rules, dice, overruling, history, head, hurried=hurried)
    was_going = bool(state.fight and not state.fight.over)
    as_command(order).carry_out(playing)
    if playing.events and state.waves:
        bring_in_those_due(playing)
    if playing.events and state.map_up:
        settle_tokens(playing)
    if was_going and (fight := state.fight) and fight.over:
        playing.emit(FightWon(fight.winner))
    return playing.events
