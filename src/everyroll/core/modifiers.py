"""Numbers that come with their reasons."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, field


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
        object.__setattr__(self, "total", sum(part.amount for part in self.parts))

    @classmethod
    def of(cls, *parts: Part) -> "Breakdown":
        return cls(parts)

    def plus(self, *parts: Part) -> "Breakdown":
        """With these parts too, leaving out any that change nothing."""
        return Breakdown(self.parts + tuple(part for part in parts if part.amount))

    def made(self, total: int, reason: str) -> "Breakdown":
        """Brought to a new total, for a rule that halves or caps."""
        return self.plus(Part(reason, total - self.total))

    def __int__(self) -> int:
        return self.total

    def __str__(self) -> str:
        return ", ".join(f"{part.source} {part.amount:+}" for part in self.parts)


@dataclass(frozen=True, slots=True)
class Modifier:
    """A change to one number, which applies when the fact named by `when` holds."""

    stat: str
    amount: int
    source: str
    when: str | None = None


def applying(modifiers: Iterable[Modifier], stat: str, facts: Set[str]) -> list[Part]:
    return [
        Part(modifier.source, modifier.amount)
        for modifier in modifiers
        if modifier.stat == stat and (modifier.when is None or modifier.when in facts)
    ]
