"""The simple builds of NPCs, bosses and minions."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from everyroll.core.names import choose
from everyroll.dice.limits import within
from everyroll.errors import InvalidInput
from everyroll.games.open_legend.attributes import ATTRIBUTES, DEFENSES, xp_at
from everyroll.games.open_legend.character import Character, Kind, Stated

HIGHEST_LEVEL = 20
MOST_PRIMARY = 3
MINION_SHARE = 4

Strength: TypeAlias = Literal["low", "middle", "high"]

_BOSS_HIT_POINTS = (40, 50, 60, 70, 75, 80, 85, 90, 95, 100)


class Row(NamedTuple):
    """A row of the book's table. Hit points and defenses are their lowest and highest."""

    hit_points: tuple[int, int]
    defenses: tuple[int, int]
    primary: int
    secondary: int


def boss_edge(level: int) -> int:
    return 1 + min(level, HIGHEST_LEVEL) // 3


def row(kind: Kind, level: int) -> Row:
    within("An NPC’s level", level, 1, HIGHEST_LEVEL)
    # Past level 10, defenses rise only on every other level.
    rise = level if level <= 10 else 5 + level // 2
    if kind == "boss":
        points = _BOSS_HIT_POINTS[level - 1] if level <= 10 else 50 + 5 * rise
        step = (level - 1) // 2
        return Row((points, points), (11 + rise, 16 + rise), min(6 + step, 10), min(4 + step, 9))
    primary, secondary = min(4 + level // 2, 10), min(3 + (level - 1) // 2, 9)
    return Row((8 + 2 * level, 20 + 2 * level), (9 + rise, 15 + rise), primary, secondary)


def simple_build(
    name: str,
    kind: Kind,
    level: int,
    primary: Sequence[str],
    secondary: Sequence[str] = (),
    strengths: Mapping[str, Strength] | None = None,
) -> Character:
    """`strengths` puts hit points and each defense low, in the middle, or high in its range."""
    if not 1 <= len(primary) <= MOST_PRIMARY:
        raise InvalidInput(f"Pick from 1 to {MOST_PRIMARY} primary attributes, not {len(primary)}.")
    table = row(kind, level)
    scores = {choose(a, ATTRIBUTES, "attribute"): table.secondary for a in secondary}
    scores |= {choose(a, ATTRIBUTES, "attribute"): table.primary for a in primary}
    spans: dict[Stated, tuple[int, int]] = {"hit_points": table.hit_points}
    spans |= dict.fromkeys(DEFENSES, table.defenses)
    picked = {choose(stat, spans, "number"): pick for stat, pick in (strengths or {}).items()}
    stated = {
        stat: {"low": low, "middle": (low + high) // 2, "high": high}[picked.get(stat, "middle")]
        for stat, (low, high) in spans.items()
    }
    if kind == "minion":
        stated["hit_points"] //= MINION_SHARE
    return Character(name=name, kind=kind, xp=xp_at(level), attributes=scores, stated=stated)
