"""World Tree's tactics. Its rules have no distances, and the group's book has the options."""

from collections.abc import Iterator
from operator import itemgetter
from typing import TypeAlias

from everyroll.analysis.simulation.morale import Morale, fleeing
from everyroll.analysis.simulation.setup import Setup
from everyroll.analysis.simulation.tactics import (
    END_TURN,
    IN_VIEW,
    LEANINGS,
    Step,
    Tactics,
    allies,
    harm_worth,
    in_view,
)
from everyroll.engine import fight as core
from everyroll.engine.caches import Memo, altered
from everyroll.engine.wording import ROUND, seconds
from everyroll.errors import EveryrollError
from everyroll.games.world_tree.odds import arrays as dice
from everyroll.games.world_tree.odds.previews import attack_odds, cast_odds, ready_odds
from everyroll.games.world_tree.rules.actions.attack import Attack
from everyroll.games.world_tree.rules.actions.cast import Cast, Resist, SpellPlan, target_of
from everyroll.games.world_tree.rules.actions.choose_critical import ChooseCritical
from everyroll.games.world_tree.rules.actions.release import (
    ReadyPlan,
    ReleaseSpell,
    UseEnchantedItem,
)
from everyroll.games.world_tree.rules.character.items import items_of, uses_left
from everyroll.games.world_tree.rules.character.sheet import Sheet
from everyroll.games.world_tree.rules.character.written import Character, Effect, Spell
from everyroll.games.world_tree.rules.content.amounts import amount
from everyroll.games.world_tree.rules.content.spells import acts
from everyroll.games.world_tree.rules.game import WorldTree
from everyroll.games.world_tree.rules.play.state import Critical, Incoming, Ledger
from everyroll.games.world_tree.rules.rolls.blows import Approach, plan_attack
from everyroll.games.world_tree.rules.rolls.casting import (
    Manner,
    highest_complexity,
    plan_cast,
    plan_resistance,
    resistance_roll,
)
from everyroll.games.world_tree.rules.rolls.skill import Circumstances

Combatant: TypeAlias = core.Combatant[Character, Ledger]
Rated: TypeAlias = tuple[float, Step]

_LASTING_ROUNDS = 3
_PREVENTED = 1.5
# What one cley must add to the chance of resisting, for someone who has spells to spend it on.
_WORTH_A_CLEY = 0.35
_ENOUGH_CLEY = 3
_FIRST = 1e9


class Plain(Tactics):
    """One attack a turn with the first weapon. The unarmed do nothing."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.game, self.memo = setup, setup.rules.of(WorldTree), Memo(20_000)

    def abilities(self, name: str) -> list[str]:
        sheet = self.game.sheets.of(own := self.setup.fight.combatants[name].character)
        ready = (*items_of(own, sheet.book), *(bound.spell.name for bound in own.bound_spells))
        return list(dict.fromkeys((*sheet.weapons, *sheet.spells, *ready)))

    def steps(self) -> Iterator[Step]:
        if any(type(choice) is Incoming for choice in self.fight.choices.values()):
            yield Step(Resist())
        actor = self.fight.combatants[self.fight.acting]
        if self.may_act(actor) and (enemies := in_view(self.fight, actor)):
            for weapon in list(self.game.sheets.of(actor.character).weapons)[:1]:
                yield self.attack(actor.name, enemies[0].name, weapon)
        yield END_TURN

    def may_act(self, actor: Combatant) -> bool:
        return actor.able and not (actor.ledger and actor.ledger.acted == self.fight.round)

    def attack(self, name: str, target: str, weapon: str, options: tuple[str, ...] = ()) -> Step:
        step: Step | None = self.memo.get(key := (name, target, weapon, options))
        if step is None:
            command = Attack(attacker=name, target=target, using=weapon, options=options)
            step = self.memo.keep(key, Step(command, name, weapon))
        return step


class Default(Plain):
    """Whatever is worth most just now. Odds are worked out as if no effect lay on anyone."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._morale = Morale(setup) if setup.assumptions.morale else None

    def steps(self) -> Iterator[Step]:
        for key, choice in list(self.fight.choices.items()):
            if type(choice) is Incoming:
                yield Step(Resist(choice.target, self._cley_against(choice)), choice.caster)
                yield Step(Resist(), choice.caster)
            elif type(choice) is Critical and self.fight.combatants[choice.target].able:
                yield from self._critical(key, choice)
        actor = self.fight.combatants[self.fight.acting]
        if self._morale and actor.able and self._morale.is_broken(self.fight):
            yield fleeing(actor.name)
        if self.may_act(actor) and (enemies := in_view(self.fight, actor, self.spared)):
            found = [self._strike(actor, enemy) for enemy in enemies]
            own = actor.character
            if own.bound_spells or own.enchanted_items:
                found += self._ready(actor, enemies)
            if own.spells and own.cley != 0:
                found += self._spells(actor, enemies)
            for worth, step in sorted(found, key=itemgetter(0), reverse=True):
                if worth > 0:
                    yield step
        yield END_TURN

    def _seen(self, combatant: Combatant) -> Sheet:
        """One sheet for each of their conditions, so that its odds are worked out once."""
        first = self.setup.fight.combatants[combatant.name].character
        condition = self.game.sheets.of(first, combatant.damage).condition
        if not (sheet := self.memo.get(key := (combatant.name, condition))):
            cley = first.cley and max(first.cley, _ENOUGH_CLEY)
            own = altered(first, cley=cley, effects=())
            wounds = (self.game.sheets.of(own, damage) for damage in range(combatant.damage + 1))
            now = self.game.sheets.of(own, combatant.damage)
            sheet = next((each for each in wounds if each.condition == condition), now)
            self.memo.keep(key, sheet)
        return sheet

    def _left(self, combatant: Combatant) -> int:
        return self.game.sheets.of(combatant.character, combatant.damage).health.left

    def _dealt(
        self,
        attacker: Sheet,
        target: Sheet,
        ours: tuple[str, ...] = (),
        theirs: tuple[str, ...] = (),
    ) -> tuple[float, float, str]:
        """The mean damage of their best weapon, its chance to hit, and its name."""
        if known := self.memo.get(key := (id(attacker), id(target), ours, theirs)):
            return known[0]  # type: ignore[no-any-return]
        found = [(0.0, 0.0, "")]
        for weapon in () if attacker.health.down or target.health.down else attacker.weapons:
            plan = plan_attack(attacker, target, Approach(using=weapon, options=ours), theirs)
            odds = attack_odds(plan).targets[0]
            found.append((round(odds.mean_damage, 9), round(odds.hit, 9), weapon))
        return self.memo.keep(key, (max(found), attacker, target))[0]

    def _harm(self, actor: Combatant, enemy: Combatant, dealt: float, hit: float) -> float:
        left, blow = max(self._left(enemy), 1), dealt / (hit or 1)
        threat = self._dealt(self._seen(enemy), self._seen(actor))[0]
        leaning = LEANINGS[actor.character.role]
        return harm_worth(hit * min(blow, left), hit * (blow >= left), left, threat, leaning)

    def _strike(self, actor: Combatant, enemy: Combatant) -> Rated:
        """With the one combat option, or none, that gains most over what it lays open."""
        ours, theirs = self._seen(actor), self._seen(enemy)
        if not (known := self.memo.get(key := (id(ours), id(theirs)))):
            care = LEANINGS[actor.character.role].defending

            def gain(options: tuple[str, ...]) -> float:
                taken = self._dealt(theirs, ours, (), options)[0]
                return self._dealt(ours, theirs, options)[0] - care * taken / 2

            options = max([(), *((name,) for name in self.game.book.combat_options)], key=gain)
            known = self.memo.keep(
                key, (options, *self._dealt(ours, theirs, options), ours, theirs)
            )
        options, dealt, hit, weapon, *_ = known
        step = self.attack(actor.name, enemy.name, weapon, options)
        return self._harm(actor, enemy, dealt, hit), step

    def _spells(self, actor: Combatant, enemies: list[Combatant]) -> Iterator[Rated]:
        ours = self._seen(actor)
        for spell in ours.spells.values():
            for worth, targets in self._aims(actor, enemies, spell, None):
                beyond = self._is_beyond(ours, spell)
                cast = Cast(
                    caster=actor.name, spell=spell.name, targets=targets, spontaneous=beyond
                )
                yield worth, Step(cast, actor.name, spell.name)

    def _ready(self, actor: Combatant, enemies: list[Combatant]) -> Iterator[Rated]:
        """A bound spell takes no turn, so one that is of any use comes before all else."""
        name, own, book = actor.name, actor.character, self.game.book
        for bound in own.bound_spells:
            for worth, targets in self._aims(actor, enemies, book.spelt(bound.spell), bound.power):
                release = ReleaseSpell(name=name, spell=bound.name, targets=targets)
                yield _FIRST + worth, Step(release, name, bound.spell.name)
        for item in items_of(own, book).values():
            if uses_left(own, item) != 0:
                for worth, targets in self._aims(actor, enemies, item.spell, item.power):
                    use = UseEnchantedItem(name=name, item=item.name, targets=targets)
                    yield worth, Step(use, name, item.name)

    def _aims(
        self, actor: Combatant, enemies: list[Combatant], spell: Spell, power: int | None
    ) -> Iterator[tuple[float, tuple[str, ...]]]:
        """Its worth on the best of each side. With no `power`, it has yet to be cast."""
        if not acts(spell):
            return
        leaning = LEANINGS[actor.character.role]
        for friendly in (False, True):
            if spell.damage if friendly else spell.healing:
                continue
            group = enemies
            if friendly:
                group = sorted(allies(self.fight, actor), key=lambda ally: -ally.damage)[:IN_VIEW]
            rated = [
                (self._on(actor, spell, power, c, friendly, enemies[0]), c.name) for c in group
            ]
            rated = sorted((r for r in rated if r[0] > 0), key=itemgetter(0), reverse=True)
            if rated := rated[: spell.targets or self.setup.assumptions.area_catches]:
                worths, targets = zip(*rated, strict=True)
                weight = leaning.help if friendly else leaning.spread if targets[1:] else 1
                yield sum(worths) * weight, targets

    def _is_beyond(self, sheet: Sheet, spell: Spell) -> bool:
        found: bool | None = sheet.memo.get(key := (Default, spell.name))
        if found is None:
            beyond = spell.complexity > highest_complexity(sheet, spell.arts).total
            found = sheet.memo.keep(key, beyond)
        return found

    def _on(
        self,
        actor: Combatant,
        spell: Spell,
        power: int | None,
        target: Combatant,
        friendly: bool,
        enemy: Combatant,
    ) -> float:
        ours, theirs = self._seen(actor), self._seen(target)
        rival = self._seen(enemy if friendly else actor)
        which = spell.name if power is None else (spell, power)
        if not (known := self.memo.get(key := (which, id(ours), id(theirs), id(rival)))):
            figures = self._figures(ours, spell, power, theirs, rival, friendly)
            known = self.memo.keep(key, (*figures, ours, theirs, rival))
        lands, damage, healing, change, *_ = known
        if any(effect.name == spell.name for effect in target.character.effects):
            change = 0
        if not friendly:
            banes = -change * LEANINGS[actor.character.role].banes
            return float(self._harm(actor, target, damage, lands) + banes)
        left = self._left(target)
        if target.down:
            return float(2 * healing if left + healing > 0 else 0)
        return float(
            min(healing, target.damage) * (0.8 if theirs.condition == "healthy" else 1.6) + change
        )

    def _figures(
        self,
        caster: Sheet,
        spell: Spell,
        ready: int | None,
        target: Sheet,
        rival: Sheet,
        friendly: bool,
    ) -> tuple[float, float, float, float]:
        """Its chance to land, its mean damage and healing, and its effect's worth to the target."""
        try:
            aimed, settings = (target_of(target, 0, None, willing=friendly),), self.game.settings
            if ready is None:
                how = Manner(spontaneous=self._is_beyond(caster, spell))
                odds = cast_odds(SpellPlan(spell, plan_cast(caster, spell, how), aimed, settings))
            else:
                odds = ready_odds(ReadyPlan(spell, ready, aimed, settings))
        except EveryrollError:
            return 0, 0, 0, 0
        on, power, change = odds.targets[0], round(odds.mean_power), 0.0
        lands = odds.cast * (1 - on.resisted)
        if spell.modifier:
            modifier = tuple((stat, round(_mean(text, power))) for stat, text in spell.modifier)
            effect = self.game.book.as_kept(Effect(spell.name, modifier))
            own = target.character
            under = self.game.sheets.of(altered(own, effects=(effect,)), own.damage)
            change = self._dealt(under, rival)[0] - self._dealt(target, rival)[0]
            change -= self._dealt(rival, under)[0] - self._dealt(rival, target)[0]
            length = seconds(spell.duration) or _LASTING_ROUNDS * ROUND
            change *= _PREVENTED * lands * min(length / ROUND, _LASTING_ROUNDS)
        return (
            round(lands, 9),
            round(on.mean_damage, 9),
            round(on.mean_healing, 9),
            round(change, 9),
        )

    def _cley_against(self, incoming: Incoming) -> int:
        """One cley, if it is likely to make the difference. Uncounted cley is not spent."""
        target = self.fight.combatants[incoming.target]
        if not target.character.cley:
            return 0
        sheet = self._seen(target)
        if not (known := self.memo.get(key := (id(sheet), incoming.power))):
            rolls = (resistance_roll(sheet, cley, Circumstances()) for cley in (0, 1))
            plans = (plan_resistance(roll, incoming.power, self.game.settings) for roll in rolls)
            without, spending = map(dice.success, plans)
            needed = _WORTH_A_CLEY if sheet.spells else 0.05
            known = self.memo.keep(key, (int(spending - without > needed), sheet))
        return int(known[0])

    def _critical(self, key: str, offered: Critical) -> Iterator[Step]:
        known = self.game.book.critical_hits.values()
        if best := max(known, key=lambda c: _mean(c.damage, 0) + c.trouble, default=None):
            yield Step(ChooseCritical(key, best.name), offered.attacker)


def _mean(text: str, power: int) -> float:
    return sum(n * p for n, p in dice.amounts(amount(text), {power: 1.0})) if text else 0
