"""A scene of Open Legend, with the small changes that every rule makes."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from everyroll.dice.expression import Explode, Pool
from everyroll.dice.record import Record
from everyroll.dice.rolling import Purpose
from everyroll.engine import scene as core
from everyroll.engine.caches import altered
from everyroll.games.open_legend.rules.character import bonds, inventory
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.character.carrying import everything
from everyroll.games.open_legend.rules.character.conditions import ASSISTED
from everyroll.games.open_legend.rules.character.sheet import Sheet
from everyroll.games.open_legend.rules.character.written import Character, Condition
from everyroll.games.open_legend.rules.content.catalog import Catalog
from everyroll.games.open_legend.rules.play.events import (
    ChoiceOpened,
    ConditionChanged,
    LedgerSet,
    Rewritten,
)
from everyroll.games.open_legend.rules.play.state import Choice, Ledger, Option, Pick
from everyroll.games.open_legend.rules.rolls.advantage import Dice
from everyroll.games.open_legend.rules.rolls.rolled_with import Means
from everyroll.games.open_legend.rules.settings import Settings

MOST_OPEN = 12
_UNUSED = Ledger()


@lru_cache(maxsize=256)
def _exploding(dice: str) -> Pool:
    count, sides = map(int, dice.split("d"))
    return Pool(count, sides, (Explode(range(sides, sides + 1)),))


class Scene(core.Scene[Character, Choice, Ledger, Sheet]):
    # As its game has them.
    catalog: Catalog
    settings: Settings
    offers: bool

    def build(self, name: str) -> Build:
        return self.sheets.of((self.fight.combatants.get(name) or self[name]).character).build

    def is_hero(self, name: str) -> bool:
        """Only a player's failed roll is more than a failure."""
        c = self[name]
        return c.side == "party" and c.character.kind == "hero" and not c.role

    def ledger(self, name: str) -> Ledger:
        return (self.fight.combatants.get(name) or self[name]).ledger or _UNUSED

    def keep(self, name: str, ledger: Ledger) -> None:
        combatant = self.fight.combatants.get(name) or self[name]
        if self.fight.round and ledger.__dict__ != (combatant.ledger or _UNUSED).__dict__:
            self.emit(self.setting(combatant.name, ledger))
            if (other := ledger.shares_with) and self.ledger(other).shares_with == combatant.name:
                self.keep(other, self.ledger(other).with_actions_of(ledger))

    def setting(self, name: str, ledger: Ledger) -> LedgerSet:
        """Equal ledgers become one object, so that what follows from one is soon found again."""
        ledgers = self.sheets.ledgers
        known: LedgerSet | None = ledgers.get(id(ledger))
        if known and known.name == name:
            return known
        if not (known := ledgers.get(key := (name, *ledger.__dict__.values()))):
            known = ledgers.keep(id(ledger), ledgers.keep(key, LedgerSet(name, ledger)))
        return known

    def has_turn(self, name: str) -> bool:
        """Their own, or a share in their pilot's."""
        acting = self.fight.acting
        return name == acting or (bool(acting) and self.ledger(name).shares_with == acting)

    def mark(self, name: str, **changes: Any) -> None:
        self.keep(name, altered(self.ledger(name), **changes))

    def rewrite(self, name: str, what: str = "", **changes: Any) -> None:
        self.emit(Rewritten(self[name].name, altered(self[name].character, **changes), what))

    def rewrite_form(
        self, name: str, change: Callable[[Character], Character], what: str = ""
    ) -> None:
        """Gear, a trance and numbers set by hand belong to the form that they are in."""
        whole = self[name].character
        changed = bonds.with_form(whole, whole.form, change(bonds.stored_form(whole, whole.form)))
        self.emit(Rewritten(self[name].name, changed, what))

    def borne(self, name: str, *kinds: str) -> list[Condition]:
        """Their own conditions, in force or not, of these names or of any."""
        own = (self.fight.combatants.get(name) or self[name]).character.conditions
        if not (own and kinds):
            return [*own]
        found = []
        for each in own:
            if each.name in kinds:
                found.append(each)
        return found

    def change(
        self, name: str, before: Condition | None, after: Condition | None, what: str = ""
    ) -> None:
        self.emit(ConditionChanged(self[name].name, before, after, what))

    def put(self, name: str, state: Condition, what: str = "") -> None:
        """Gives them a state, in place of any that is alike."""
        same = state.source, state.choice
        alike = (c for c in self.borne(name, state.name) if (c.source, c.choice) == same)
        self.change(name, next(alike, None), state, what)

    def lapse(self, *kinds: type) -> None:
        """What is urgent must be answered."""
        if open_now := self.fight.choices.items():
            self.close(
                *[
                    k
                    for k, c in open_now
                    if isinstance(c, kinds) and not getattr(c, "urgent", False)
                ]
            )

    def offer(self, owner: str, question: str, options: Sequence[Option]) -> None:
        if options and self.offers:
            # Outside a fight little makes a choice lapse, so the oldest go when there are many.
            if not self.fighting:
                picks = [
                    k for k, c in self.fight.choices.items() if isinstance(c, Pick) and not c.urgent
                ]
                self.close(*picks[: 1 - MOST_OPEN])
            self.emit(ChoiceOpened(self.new_key("choice"), Pick(owner, question, tuple(options))))

    def throw(self, dice: str, roller: str, what: str) -> Record:
        """Healing and damage dice, which explode like any others."""
        return self.dice.roll(_exploding(dice), Purpose(roller, what)).record

    def use_up(self, name: str, item: str) -> None:
        def without(own: Character) -> Character:
            place = inventory.locate(everything(own), item, None)
            return inventory.take(own, place, 1)[0]

        self.rewrite_form(name, without, f"One {item} is used up")

    def pay_for(self, name: str, dice: Dice | None, means: Means | None = None) -> None:
        """What a roll uses up: legend points, an ally's help, and an item that is for one use."""
        if dice and dice.legend:
            left = max(self[name].character.legend_points - dice.legend, 0)
            spent = f"{dice.legend} legend point{'s' * (dice.legend > 1)}"
            self.rewrite(name, f"{self[name].name} spends {spent}", legend_points=left)
        for assisted in self.borne(name, ASSISTED):
            if dice and str(assisted) in {part.source for part in dice.advantage.parts}:
                self.change(name, assisted, None)
        if means and means.item and means.item.is_used_up:
            self.use_up(name, means.item.name)
