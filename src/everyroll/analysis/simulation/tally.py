"""What is kept of many fights. It holds only whole numbers, so the order of adding is nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from everyroll.analysis.simulation.falls import Where

Ending: TypeAlias = Literal["party", "foes", "unfinished"]


class Result(NamedTuple):
    """One fight. `fell` are all who went down at any time, and `used` the abilities, by user."""

    ending: Ending
    rounds: int
    turns: int
    fell: set[str]
    dead: set[str]
    dealt: dict[str, int]
    taken: dict[str, int]
    used: set[tuple[str, str]]
    fled: Sequence[str] = ()
    falls: Sequence[Where] = ()


class Shape(NamedTuple):
    ending: Ending
    rounds: int
    party_fell: int


@dataclass(slots=True)
class Tally:
    shapes: Counter[Shape] = field(default_factory=Counter)
    # The number of the first fight of each shape.
    examples: dict[Shape, int] = field(default_factory=dict)
    turns: int = 0
    fell: Counter[str] = field(default_factory=Counter)
    dead: Counter[str] = field(default_factory=Counter)
    dealt: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)
    used: set[tuple[str, str]] = field(default_factory=set)
    fled: Counter[str] = field(default_factory=Counter)
    falls: Counter[Where] = field(default_factory=Counter)

    @property
    def fights(self) -> int:
        return self.shapes.total()

    def ended(self, ending: Ending) -> int:
        return sum(count for shape, count in self.shapes.items() if shape.ending == ending)

    def add(self, number: int, result: Result, party: set[str]) -> None:
        """Fights come in the order of their numbers."""
        shape = Shape(result.ending, result.rounds, len(result.fell & party))
        self.shapes[shape] += 1
        self.examples.setdefault(shape, number)
        self.turns += result.turns
        self.used |= result.used
        if result.fled or result.falls:
            self.fled.update(result.fled)
            self.falls.update(result.falls)
        for name in result.fell:
            self.fell[name] += 1
        for name in result.dead:
            self.dead[name] += 1
        for totals, own in ((self.dealt, result.dealt), (self.taken, result.taken)):
            for name, amount in own.items():
                totals[name] += amount

    def merge(self, other: "Tally") -> None:
        for shape, number in other.examples.items():
            self.examples[shape] = min(number, self.examples.get(shape, number))
        self.turns += other.turns
        self.used |= other.used
        for name in ("shapes", "fell", "dead", "dealt", "taken", "fled", "falls"):
            getattr(self, name).update(getattr(other, name))

    @property
    def typical(self) -> int:
        """With the usual ending, the middling length for it, and the usual toll for that."""
        ending = max(("party", "foes", "unfinished"), key=self.ended)  # type: ignore[arg-type]
        shapes, passed = sorted(s for s in self.shapes if s.ending == ending), 0
        for shape in shapes:
            passed += self.shapes[shape]
            if 2 * passed >= self.ended(shape.ending):
                break
        alike = (each for each in shapes if each.rounds == shape.rounds)
        return self.examples[max(alike, key=self.shapes.__getitem__)]

    @property
    def worst(self) -> int:
        """The quickest defeat, or failing that the longest fight of those that felled most."""

        def badness(shape: Shape) -> tuple[object, ...]:
            lost = shape.ending == "foes"
            return lost, shape.party_fell, -shape.rounds if lost else shape.rounds, shape.ending

        return self.examples[max(self.shapes, key=badness)]
