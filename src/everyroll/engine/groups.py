"""Copies of a foe that act as a group: they keep one place in the order, and go one by one."""

import re
from collections.abc import Iterable, Sequence

from everyroll.engine.events import AnyFight
from everyroll.engine.grid.squares import FEET

_NEXT_COPY = re.compile(r"(?:,| and) ([^,]{1,100}?) ([0-9]{1,4})\b")


def kind_of(name: str) -> str:
    """A copy's name without its number."""
    return re.sub(r" [0-9]+$", "", name)


def shortened(text: str) -> str:
    """With each run of three or more copies as one: Imp 1, Imp 2 and Imp 3 is Imp 1 to 3."""
    start = 0
    while second := _NEXT_COPY.search(text, start):
        kind, number, start = second[1], int(second[2]), second.end()
        if not text.endswith(f"{kind} {number - 1}", 0, second.start()):
            continue
        last = number
        while (more := _NEXT_COPY.match(text, start)) and more.groups() == (kind, str(last + 1)):
            last, start = last + 1, more.end()
        if last > number:
            text, start = f"{text[: second.start()]} to {last}{text[start:]}", second.start()
    return text


def by_number(names: Iterable[str]) -> list[str]:
    """Copies of one foe, so that 10 follows 9."""
    return sorted(names, key=lambda name: (len(name), name))


def copies_together(names: Iterable[str]) -> list[str]:
    """Each foe's copies by their numbers, where the first of them was."""
    kinds: dict[str, list[str]] = {}
    for name in names:
        kinds.setdefault(kind_of(name), []).append(name)
    return [name for copies in kinds.values() for name in by_number(copies)]


def members(fight: AnyFight, name: str, among: Iterable[str] | None = None) -> list[str]:
    """All of their group, or themselves alone."""
    if not (group := fight.combatants[name].group):
        return [name]
    names = fight.order if among is None else among
    return [each for each in names if fight.combatants[each].group == group]


def yet_to_go(fight: AnyFight) -> list[str]:
    """In a group's turn: whoever is acting, and the rest who still have their turn to come."""
    acting = fight.combatants.get(fight.acting)
    if not (acting and acting.group) or acting.had_turn or fight.suspended:
        return []
    rest = (fight.combatants[n] for n in members(fight, acting.name) if n != acting.name)
    return [acting.name, *(each.name for each in rest if each.able and not each.had_turn)]


def leaders(fight: AnyFight, names: Sequence[str]) -> list[str]:
    """One for each place in the order. A group's is the first of it who stands."""

    def leader(name: str) -> str:
        own = members(fight, name, names)
        return next((each for each in own if fight.combatants[each].able), own[0])

    return [name for name in names if not fight.combatants[name].group or name == leader(name)]


def followed(fight: AnyFight, placed: Iterable[str], names: Sequence[str]) -> tuple[str, ...]:
    """The `placed` leaders, each with all of their group who are among the `names`."""
    return tuple(each for name in placed for each in members(fight, name, names))


def shared_out(fight: AnyFight, attackers: Sequence[str], targets: Sequence[str]) -> dict[str, str]:
    """Evenly, and on a map each to the nearest target that has not had its share.

    Whoever is beside a target stays on one, since walking off could give it an attack.
    """
    tokens = fight.map.tokens if fight.map else {}
    if not (fight.map and tokens.keys() >= {*attackers, *targets}):
        return {name: targets[place % len(targets)] for place, name in enumerate(attackers)}
    feet, aims = fight.map.grid.distance, dict[str, str]()
    pairs = sorted(
        ((name, target) for name in attackers for target in targets),
        key=lambda pair: feet(tokens[pair[0]], tokens[pair[1]]),
    )
    for name in attackers:
        if beside := [t for t in targets if feet(tokens[name], tokens[t]) <= FEET]:
            aims[name] = min(beside, key=list(aims.values()).count)
    least = len(attackers) // len(targets)
    for share in (least, least + 1):
        for name, target in pairs:
            if name not in aims and list(aims.values()).count(target) < share:
                aims[name] = target
    return {name: aims[name] for name in attackers}
