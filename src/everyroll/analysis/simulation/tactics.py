"""What tactics must provide, and what they all share."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable
from typing import Any, NamedTuple

from everyroll.engine.events import AnyFight
from everyroll.engine.fight import Combatant
from everyroll.engine.grid.squares import distance
from everyroll.engine.roles import Role
from everyroll.engine.turns import EndTurn

# No one weighs up more than the first few of a side who are standing.
IN_VIEW = 6


class Step(NamedTuple):
    """A command, who is behind any damage that it does, and the ability of theirs that it uses."""

    command: Any
    by: str = ""
    ability: str = ""
    # What else of the sender's it uses, such as a feat, and what it is for, as in "to flank Ada".
    also: tuple[str, ...] = ()
    why: str = ""


END_TURN = Step(EndTurn())


class Leaning(NamedTuple):
    """How much more a role makes of each thing than others do."""

    damage: float = 1
    felling: float = 1
    danger: float = 1
    spread: float = 1
    banes: float = 1
    help: float = 1
    defending: float = 1


LEANINGS: dict[Role | None, Leaning] = {
    None: Leaning(),
    "brute": Leaning(damage=1.15, defending=0.5),
    "skirmisher": Leaning(felling=2),
    "sniper": Leaning(danger=1.5),
    "blaster": Leaning(spread=1.25),
    "controller": Leaning(banes=1.6),
    "healer": Leaning(help=1.5),
    "guardian": Leaning(defending=1.5),
}


class Tactics(ABC):
    """They never draw a random number, so a fight depends on its dice alone."""

    # Enemies who are left alone while there are others.
    spared: Container[str] = frozenset()

    def begin(self, fight: AnyFight) -> None:
        """A new playing of the fight starts."""
        self.fight = fight

    @abstractmethod
    def steps(self) -> Iterable[Step]:
        """What to do next, the best first. The first that the rules allow is done."""

    def done(self, step: Step) -> None:  # noqa: B027
        """The rules allowed it."""

    def abilities(self, name: str) -> list[str]:
        """All that they could be seen to use, whether or not these tactics ever would."""
        return []


def in_view(
    fight: AnyFight, of: Combatant[Any, Any], spared: Container[str] = (), most: int = IN_VIEW
) -> list[Combatant[Any, Any]]:
    """Their enemies, in the encounter's order. On a map, the nearest come first."""
    found, side = [], of.side
    tokens = fight.map.tokens if fight.map else None
    own = tokens and tokens.get(of.bearer or of.name)
    for each in fight.combatants.values():
        if each.side == side or each.down or each.out or each.bearer or each.passive:
            continue
        if each.name not in spared:
            found.append(each)
            if len(found) == most and not own:
                break
    if own and tokens and found[1:]:
        found.sort(key=lambda each: distance(own, tokens.get(each.name, own)))
        del found[most:]
    return found or (in_view(fight, of, (), most) if spared else found)


def allies(fight: AnyFight, of: Combatant[Any, Any]) -> list[Combatant[Any, Any]]:
    """Themselves too, and the fallen who may yet be brought back."""
    side = of.side
    return [c for c in fight.combatants.values() if c.side == side and not (c.out or c.bearer)]


def harm_worth(dealt: float, felled: float, left: int, threat: float, leaning: Leaning) -> float:
    """Damage counts for more on the dangerous and the nearly beaten, which is what focuses fire."""
    share = dealt / max(left, 1)
    return leaning.damage * (
        dealt + threat * (2 * share * leaning.danger + felled * leaning.felling)
    )
