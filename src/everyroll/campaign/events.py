"""What any event of a campaign is, and how events change its state."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Annotated, TypeAlias

from everyroll.campaign.state import State
from everyroll.dice.record import Record
from everyroll.engine.events import FightEvent
from everyroll.engine.slots import Slot


class CampaignEvent:
    """A frozen dataclass, stored by its `type`."""

    __slots__ = ()

    type: str

    @abstractmethod
    def evolve(self, state: State) -> None:
        """Apply this to the state, with no dice and no look-up of a rule."""


Event: TypeAlias = Annotated[CampaignEvent | FightEvent, Slot("event")]


def evolve(state: State, events: Iterable[Event]) -> None:
    for of_rules, run in groupby(events, lambda event: isinstance(event, FightEvent)):
        subject = (state.fight or state.calm(also=state.members)) if of_rules else state
        for event in run:
            event.evolve(subject)  # type: ignore[arg-type]
        if not (isinstance(subject, State) or state.fight):
            state.keep(subject)


def summary(events: Sequence[Event]) -> str:
    if (joined := sum(event.type == "joined" for event in events)) > 1:
        return f"{joined} characters join"
    if (recast := sum(event.type == "role-set" for event in events)) > 1:
        return f"{recast} characters have a new role"
    return next(filter(None, map(str, events)), "")


def in_words(event: Event) -> str:
    """Its sentence, with every die that it threw and what came of them."""
    rolls = [getattr(event, key, None) for key in ("roll", "attack", "defense")]
    dice = " against ".join(str(roll) for roll in rolls if isinstance(roll, Record))
    told = ": ".join(filter(None, (str(event), dice)))
    return ". ".join(filter(None, (told, getattr(event, "result", ""))))
