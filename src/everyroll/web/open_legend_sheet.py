"""What an Open Legend sheet offers: each roll with its odds, and each item with its place."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from everyroll.errors import EveryrollError
from everyroll.games.open_legend import numbers
from everyroll.games.open_legend.attributes import ATTRIBUTES, DEFENSES, highest_score
from everyroll.games.open_legend.character import PreferredAttack, PreferredBoon
from everyroll.games.open_legend.means import granted_attributes
from everyroll.games.open_legend.repertoire import other_attacks, other_boons
from everyroll.games.open_legend.sheet import Sheet
from everyroll.table.moment import Moment, Offer
from everyroll.table.sheet_commands import RollAttack, RollAttribute, RollBoon, SheetRoll
from everyroll.web.play.picks import Picks


@dataclass(frozen=True, slots=True)
class Line:
    """A roll on offer, or why it cannot be made."""

    name: str
    offer: Offer | None
    fault: str = ""
    special: str = ""


def line(now: Moment, command: SheetRoll, name: str, special: str = "") -> Line:
    try:
        return Line(name, now.offer(command), special=special)
    except EveryrollError as error:
        return Line(name, None, str(error), special)


def values(now: Moment, member_id: str, sheet: Sheet, picks: Picks) -> dict[str, Any]:
    build, extra = sheet.build, picks.advantage

    def attacks(each: Iterable[PreferredAttack]) -> list[Line]:
        return [line(now, RollAttack(member_id, a, extra), a.name, a.special) for a in each]

    def boons(each: Iterable[PreferredBoon]) -> list[Line]:
        return [line(now, RollBoon(member_id, b, extra), b.name, b.special) for b in each]

    damaging, banes = other_attacks(build)
    return {
        "picks": picks,
        "catalog": build.catalog,
        "attribute_rolls": {
            name: line(now, RollAttribute(member_id, name, "", extra), name) for name in ATTRIBUTES
        },
        "item_rolls": [
            line(now, RollAttribute(member_id, name, gear.name, extra), f"{name}, by {gear.name}")
            for gear in build.gear
            for name in granted_attributes(gear)
        ],
        "attacks": attacks([*build.character.attacks, *damaging]),
        "banes": attacks(banes),
        "boons": boons(build.character.boons),
        "other_boons": boons(other_boons(build)),
        "sometimes": {name: numbers.sometimes(build, name) for name in DEFENSES},
        "has_trance": any(modifier.when == "in a trance" for modifier in build.modifiers),
        "highest_score": highest_score(sheet.level),
    }
