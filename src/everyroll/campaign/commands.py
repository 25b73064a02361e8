"""A command is one order to a campaign, declared once: what it does, and who may send it."""

from abc import abstractmethod
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol, Self

from everyroll.campaign.events import Event, evolve
from everyroll.campaign.state import Fight, State
from everyroll.content.rules import Rules
from everyroll.dice.rolling import Source
from everyroll.engine.actions import Action
from everyroll.errors import NotAllowed, NotYours

FOR_THE_GM = "That is for the GM to do, or is no longer open."


@dataclass(frozen=True, slots=True)
class Player:
    """Someone who is not the GM. `state` is as they see it, so a refusal gives nothing away."""

    state: State
    characters: frozenset[str]

    def owns(self, character: str) -> bool:
        member = self.state.find(character)
        return bool(member and member.side == "party" and member.owner in self.characters)

    def plays(self, name: str) -> bool:
        member = self.state.controller(name)
        return bool(member and self.owns(member.id))

    def require(self, own: bool) -> None:
        if not own:
            raise NotYours("That is not your character.")


class Done(Protocol):
    """A step of the log. An attack and its choices are steps of one `action`."""

    @property
    def seq(self) -> int: ...

    @property
    def parent(self) -> int: ...

    @property
    def action(self) -> int: ...

    @property
    def events(self) -> Sequence[Event]: ...


class History(Protocol):
    def line(self, head: int) -> Iterator[Done]:
        """The steps that lead to `head`, the latest first."""

    def state_at(self, head: int) -> State: ...


class Unprepared(Exception):
    """A `hurried` command has slow work to do first. It is sent again after `prepare`."""

    def __init__(self, prepare: Callable[[], object]) -> None:
        self.prepare = prepare


@dataclass(slots=True)
class Play:
    """A command being carried out. Each event is applied as it is decided, so later rules see it.

    It changes `state`, perhaps halfway before a refusal, so that must be a copy.
    """

    state: State
    rules: Rules
    dice: Source
    overruling: bool = False
    history: History | None = None
    head: int = 0
    events: list[Event] = field(default_factory=list)
    # Other steps are waiting for this one.
    hurried: bool = False

    def emit(self, *events: Event) -> None:
        evolve(self.state, events)
        self.events += events

    def by_rules(
        self, game: str, action: Action[Any], overruling: bool = False, also: Container[str] = ()
    ) -> None:
        fight = stage(self.state, game, self.rules, also)
        self.events += self.rules.games[game].decide(fight, action, self.dice, overruling)
        if not self.state.fight:
            self.state.keep(fight)


class Instruction:
    """A frozen dataclass whose fields are the keys of its order, and whose `type` names it.

    One with no `type` holds what has been read from a file, and cannot be sent as JSON.
    """

    __slots__ = ()

    # Whether a player may keep it from the other players.
    private: ClassVar[bool] = False

    def permit(self, player: Player) -> None:
        """Raises `NotYours` unless this player may send it."""
        raise NotYours(FOR_THE_GM)

    def shows_odds_to_all(self, state: State) -> bool:
        return False

    def plan(self, state: State, rules: Rules, overruling: bool) -> object:
        """What it depends on, such as its first roll."""
        return None

    def held_to(self, state: State) -> list[object]:
        """What besides its plan must not have changed since it was offered."""
        return []

    def actor(self, state: State) -> str:
        """The combatant who does it, if any."""
        return ""

    def uses_real_dice(self, state: State, roller: str) -> bool:
        member = state.member_named(roller)
        return bool(member and member.real_dice)

    def in_secret(self) -> Self:
        """As it is done when the players are not to know of it."""
        return self


class Command(Instruction):
    __slots__ = ()

    @abstractmethod
    def carry_out(self, play: Play) -> None: ...


class OnOwnCharacter(Command):
    """A player may send it for one of their own."""

    __slots__ = ()

    character: str

    def permit(self, player: Player) -> None:
        player.require(player.owns(self.character))


def stage(state: State, game: str, rules: Rules, also: Container[str] = ()) -> Fight:
    """Where a game is played now: the fight, or between fights its part of the scene."""
    state.note_unseen()
    return as_staged(state, game, rules, also)


def as_staged(state: State, game: str, rules: Rules, also: Container[str] = ()) -> Fight:
    """For a state that has not changed since it noted who is unseen, as a moment's has not."""
    if state.fight:
        if state.fight.game != game:
            title = rules.games[state.fight.game].title
            raise NotAllowed(f"That is the other game’s action. This fight is {title}.")
        return state.fight
    calm = state.calm(game, also)
    for combatant in calm.combatants.values():
        combatant.down = rules.sheet(combatant.character).health.down
    return calm


def this_turn(state: State, actor: str = "") -> list[object]:
    """With what the actor has spent, two people's taps cannot use up two of their actions."""
    if not (fight := state.fight):
        return []
    acting = fight.combatants.get(actor) if actor == fight.acting else None
    return [state.fights, fight.turn, acting and acting.ledger]
