"""How a module in `hooks` says whose rule it is, and how the rules find it."""

from enum import Enum, auto
from functools import cache, lru_cache

from everyroll.engine.hooks import Hooks, Rule, Rulebook

FEAT, CONDITION, PROPERTY, ITEM = "feat", "condition", "property", "item"
MOUNT = "mount"
RULEBOOK = Rulebook(f"{__name__.rsplit('.', 2)[0]}.hooks")


class Flag(Enum):
    # A feat that waits on a choice, or on where people stand.
    CHOSEN = auto()
    # A feat whose use comes back with a new day, not with a new evening of play.
    DAILY = auto()
    # A feat of those who have trained to Defend.
    GUARDS = auto()
    # Its bearer is its source's minion.
    CONTROLS = auto()
    # It is a creature: any number can be kept up, and none outlasts a fight.
    CREATURE = auto()
    # Anyone can help to resist it.
    CURABLE = auto()
    # It is borne once for each source.
    EACH_SOURCE = auto()
    # A damaging attack can put it on any foe whose defense the roll meets.
    ANY_FOE = auto()
    ENDS_WITH_FIGHT = auto()
    # It acts on those who are in it.
    FIELD = auto()
    GRAPPLES = auto()
    # It lies on a place, whoever is noted as its bearer.
    ON_AN_AREA = auto()
    # An item that has it sustains what it brings.
    KEPT_BY_ITEM = auto()
    # A free move can pay for it.
    MOVES = auto()
    # Something can earn its bearer a free resist roll, and whether failing that does not count.
    PROMPTED = auto()
    PROMPTED_SAFELY = auto()
    # It gives new physical scores, and new extraordinary ones.
    RESHAPES = auto()
    RESHAPES_EXTRAORDINARY = auto()
    STACKS = auto()

    __hash__ = object.__hash__


def feat(name: str, *flags: Flag) -> Rule:
    return Rule(FEAT, name, flags)


def bane(name: str, *flags: Flag) -> Rule:
    return Rule(CONDITION, name, flags)


boon = bane


def item_property(name: str) -> Rule:
    return Rule(PROPERTY, name)


def item(name: str, *flags: Flag) -> Rule:
    return Rule(ITEM, name, flags)


def item_hooks(special_of: str) -> Hooks:
    """Of one item's Special rule, whoever has it."""
    return RULEBOOK.gather((ITEM, special_of))


def mount_rule(name: str) -> Rule:
    return Rule(MOUNT, name)


@cache
def having(flag: Flag) -> tuple[str, ...]:
    return RULEBOOK.having(flag)


@lru_cache(maxsize=512)
def hooks_of(condition: str) -> Hooks:
    """Of one bane or boon, whoever bears it."""
    return RULEBOOK.gather((CONDITION, condition))
