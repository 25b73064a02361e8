"""Writes docs/reference/automation.md from the catalog and the rules. Run it with no arguments."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from everyroll.engine.names import listed
from everyroll.games.open_legend.rules.character.written import Feat
from everyroll.games.open_legend.rules.content import mounts
from everyroll.games.open_legend.rules.content.catalog import Bane, Boon, Entry
from everyroll.games.open_legend.rules.content.effects import Moment
from everyroll.games.open_legend.rules.content.feats import is_applied
from everyroll.games.open_legend.rules.content.items import PROPERTIES, SPECIAL
from everyroll.games.open_legend.rules.content.own_rules import (
    ITEM,
    RULEBOOK,
    Flag,
    having,
    hooks_of,
)
from everyroll.games.open_legend.rules.game import OpenLegend
from everyroll.games.open_legend.rules.play import moments
from everyroll.library.rules import standard_rules

PAGE = Path(__file__).parent.parent / "docs" / "reference" / "automation.md"
_OPENING = """\
# What is automated

Everyroll applies whatever in Open Legend is a number, a die, an action or a condition. What needs
someone's judgement is a reminder, shown in a roll's preview or in the log.

Every bane and boon is rolled, timed, resisted and sustained, whatever its row says. **Automated**
is about what it then does. Without a map, people state distances and who is in an area.

`python tools/automation.py` writes this page from the code.
"""
_WHEN: dict[Moment, str] = {
    "lands": "as it lands",
    "ends": "as it ends",
    "turn": "as the bearer’s turn begins",
    "roll": "before an action roll",
    "attack": "before an attack",
    "area": "before an area attack",
    "invoke": "before an invocation",
    "move": "on moving",
    "time": "as days pass",
}
Row = tuple[str, bool, str]


def _row(entry: Entry, automated: bool) -> Row:
    when = ", and ".join(_WHEN[moment] for moment in entry.remind)
    only = f" of {listed(entry.remind_for, 'or')}" if entry.remind_for else ""
    return entry.name, automated, when[:1].upper() + when[1:] + only


def _invocation(entry: Bane | Boon) -> Row:
    own_rule = hooks_of(entry.name)[moments.lands] or entry.name in having(Flag.FIELD)
    return _row(entry, bool(entry.effects or entry.does or own_rule))


def _table(title: str, rows: Iterable[Row]) -> Iterator[str]:
    yield from (f"## {title}", "", "| Name | Automated | Reminder |", "| --- | --- | --- |")
    for name, automated, when in sorted(rows):
        yield f"| {name} | {'Yes' if automated else 'No'} | {when or 'None'} |"
    yield ""


def page() -> str:
    catalog = standard_rules().of(OpenLegend).catalog
    feats = (_row(e, is_applied(Feat(name), catalog)) for name, e in catalog.feats.items())
    special = "Before a roll with the item"
    tables = {
        "Banes": map(_invocation, catalog.banes.values()),
        "Boons": map(_invocation, catalog.boons.values()),
        "Feats": feats,
        "Mounts and vehicles": ((name, True, "") for name in mounts.PROPERTIES),
        "Properties": ((p, p != SPECIAL, special * (p == SPECIAL)) for p in PROPERTIES),
        "Special rules of items": (
            (name, (ITEM, name) in RULEBOOK.rules or bool(gear.slays), special)
            for name, gear in catalog.items.items()
            if gear.is_special
        ),
    }
    return "\n".join([_OPENING, *(line for each in tables.items() for line in _table(*each))])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
