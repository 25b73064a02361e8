"""Numbers that come with their reasons."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from operator import attrgetter

_amount = attrgetter("amount")


@dataclass(frozen=True, slots=True)
class Part:
    source: str
    amount: int


@dataclass(frozen=True, slots=True)
class Breakdown:
    """A number and the parts that add up to it."""

    parts: tuple[Part, ...] = ()
    total: int = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "total", sum(map(_amount, self.parts)))

    @classmethod
    def of(cls, *parts: Part) -> "Breakdown":
        return cls(parts)

    def plus(self, *parts: Part) -> "Breakdown":
        """With these parts too, leaving out any that change nothing."""
        added = tuple(filter(_amount, parts))
        return Breakdown(self.parts + added) if added else self

    def made(self, total: int, reason: str) -> "Breakdown":
        """Brought to a new total, for a rule that halves or caps."""
        return self.plus(Part(reason, total - self.total))

    def __int__(self) -> int:
        return self.total

    def __str__(self) -> str:
        return ", ".join(f"{part.source} {part.amount:+}" for part in self.parts)


@dataclass(frozen=True, slots=True)
class Modifier:
    """A change to one number, which applies `when` a fact holds, or `unless` it does.

    Of several sources of one `kind`, such as a feat taken twice, only the best counts.
    """

    stat: str
    amount: int
    source: str
    kind: str
    when: str | None = None
    unless: bool = False
    # Whether it comes and goes in play, and so applies even to a number that is set by hand.
    passing: bool = False
    # `when` as people read it.
    said: str = ""


def applying(modifiers: Iterable[Modifier], stat: str, facts: Set[str]) -> list[Part]:
    best: dict[tuple[str, bool], dict[str, int]] = {}
    for m in modifiers:
        if m.stat == stat and (m.when is None or (m.when in facts) != m.unless):
            amounts = best.setdefault((m.kind, m.unless), {})
            amounts[m.source] = amounts.get(m.source, 0) + m.amount
    if not best:
        return []
    return [Part(*max(amounts.items(), key=lambda pair: pair[1])) for amounts in best.values()]
