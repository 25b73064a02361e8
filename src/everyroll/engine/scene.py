"""A command being carried out. Each event is applied as it is decided, so later rules see it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Generic, Protocol, TypeVar

from everyroll.dice.expression import Expression
from everyroll.dice.rolling import Purpose, Roll, Source
from everyroll.engine.caches import Sheets, reused
from everyroll.engine.events import ChoiceClosed, FightEvent, Noted
from everyroll.engine.fight import Character, Choice, Combatant, Fight, Ledger
from everyroll.engine.names import listed, whole_names
from everyroll.engine.referee import Referee
from everyroll.engine.situation import Ground, Situation, Standing
from everyroll.errors import InvalidInput, NotAllowed, Stale

Sheet = TypeVar("Sheet")
Wanted = TypeVar("Wanted")
_closed, _noted = reused(ChoiceClosed), reused(Noted)
_whole_names = lru_cache(maxsize=16)(whole_names)


@lru_cache(maxsize=1024)
def _mentioned(text: str, *names: str) -> list[str]:
    # One pattern serves all of a fight's sentences.
    return _whole_names(names).findall(text) if any(name in text for name in names) else []


class _NoDice:
    def roll(self, expression: Expression, purpose: Purpose | None = None) -> Roll:
        raise AssertionError("Planning rolls nothing.")


NO_DICE = _NoDice()


class TurnRules(Protocol):
    """A game's own rules for the actions that every game has."""

    @property
    def on_map(self) -> Any: ...

    def end_turn(self, scene: Any) -> None: ...

    def reorder(self, scene: Any, action: Any) -> None: ...

    def leave(self, scene: Any, action: Any) -> None: ...

    def change_health(self, scene: Any, action: Any) -> None: ...


class Scene(Referee, Generic[Character, Choice, Ledger, Sheet]):
    """Planning uses one too, with `NO_DICE`, and emits nothing."""

    # With none, things stand as people state them.
    ground: Ground | None = None

    def __init__(
        self,
        game: TurnRules,
        fight: Fight[Character, Choice, Ledger],
        sheets: Sheets[Character, Sheet],
        dice: Source = NO_DICE,
        overruling: bool = False,
    ) -> None:
        self.overruling, self.overruled = overruling, []
        self.game, self.fight, self.dice = game, fight, dice
        self.events: list[FightEvent] = []
        self.sheets = sheets

    @property
    def fighting(self) -> bool:
        return bool(self.fight.round)

    def __getitem__(self, name: str) -> Combatant[Character, Ledger]:
        try:
            return self.fight.combatants[name]
        except KeyError:
            pass
        return self.fight.combatant(name)

    def has_turn(self, name: str) -> bool:
        """A game may let one share in another's."""
        return name == self.fight.acting

    def sheet(self, name: str) -> Sheet:
        c = self.fight.combatants.get(name) or self[name]
        return self.sheets.of(c.character, c.damage)

    def situation(self, actor: str, targets: Sequence[str], stated: Standing) -> Situation:
        """Every rule that depends on where people stand learns it here."""
        if (ground := self.ground) is None:
            return Situation((stated,) * len(targets))
        return Situation(ground.standing(actor, self[each].name, stated) for each in targets)

    def names(self, typed: tuple[str, ...], what: str) -> list[str]:
        found = [self[name].name for name in typed]
        if found[1:] and len(set(found)) < len(found):
            raise InvalidInput(f"{what} names each of its targets once.")
        return found

    def emit(self, *events: FightEvent) -> None:
        for event in events:
            event.evolve(self.fight)
        self.events += events

    def note(self, text: str, *about: str) -> None:
        """`about` are the combatants that it names, which decides who is told it."""
        self.emit(_noted(text, "note", about))

    def remind(self, text: str, *about: str, evident: bool = False) -> None:
        self.emit(_noted(text, "reminder", about, evident))

    def rule(self, text: str, *about: str) -> None:
        self.emit(_noted(text, "ruling", about))

    def mentioned(self, text: str) -> list[str]:
        """Whom a sentence is about, where it was put together before its subjects were kept."""
        return [*_mentioned(text, *self.fight.combatants)]

    def done(self) -> list[FightEvent]:
        for reason in self.overruled:
            self.rule(f"The GM allows it. {reason}", *self.mentioned(reason))
        return self.events

    def choice(self, key: str, kind: type[Wanted]) -> Wanted:
        if not isinstance(found := self.fight.choices.get(key), kind):
            raise Stale("That choice is no longer open. Nothing was done.")
        return found

    def new_key(self, kind: str) -> str:
        number = 1
        while (key := f"{kind} {number}") in self.fight.choices:
            number += 1
        return key

    def require_settled(self, *but: type) -> None:
        """`but` are the kinds of choice that this action may come in the middle of."""
        choices = self.fight.choices
        if choices and (
            waiting := [key for key, c in choices.items() if c.blocks and not isinstance(c, but)]
        ):
            raise NotAllowed(f"First settle the {listed(waiting)}.")

    def require_open(self) -> None:
        if self.fight.choices:
            self.require_settled()
        if not self.fight.round:
            raise NotAllowed("No fight is going on.")
        if self.fight.over:
            raise NotAllowed("The fight is over: one side has no one standing.")

    def require_calm(self, what: str) -> None:
        if self.fighting:
            raise NotAllowed(f"{what} must wait until the fight has ended.")

    def lapse(self, *kinds: type) -> None:
        """Closes the choices of these kinds that were left unanswered."""
        if open_now := self.fight.choices.items():
            self.close(*[key for key, choice in open_now if isinstance(choice, kinds)])

    def close(self, *keys: str) -> None:
        self.emit(*map(_closed, keys))
