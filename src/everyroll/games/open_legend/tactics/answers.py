"""How Open Legend's default tactics answer a choice: Defend, or what a hit or a miss brings."""

from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from everyroll.analysis.simulation.tactics import IN_VIEW, LEANINGS, Step
from everyroll.dice.expression import Expression
from everyroll.engine.caches import Memo
from everyroll.engine.fight import Side
from everyroll.engine.referee import STRICT
from everyroll.errors import EveryrollError
from everyroll.games.open_legend.rules.actions import defend
from everyroll.games.open_legend.rules.actions.act import Act
from everyroll.games.open_legend.rules.actions.choose import Choose
from everyroll.games.open_legend.rules.actions.defend import Defend
from everyroll.games.open_legend.rules.character.sheet import Sheet
from everyroll.games.open_legend.rules.content.effects import fact
from everyroll.games.open_legend.rules.content.own_rules import Flag, having
from everyroll.games.open_legend.rules.map.positions import token_at
from everyroll.games.open_legend.rules.play import failed_rolls
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Combatant, Fight, Hit, Option, Pick, Strike
from everyroll.games.open_legend.rules.rolls.blows import blow, defense_against
from everyroll.games.open_legend.rules.rolls.rolled_with import REACH
from everyroll.games.open_legend.tactics.appraisal import Appraiser, remembered, totals
from everyroll.games.open_legend.tactics.feats import holding, wants_trance
from everyroll.games.open_legend.tactics.plain import taking_hit
from everyroll.games.open_legend.tactics.ratings import WORTH
from everyroll.games.open_legend.tactics.repertoire import LEGEND_POINTS, TRANCE

_RETRIBUTION, _REACTIONARY = "Battlefield Retribution", "Reactionary Trance"
# What a point of one's own side's health is worth, against a point of the enemy's.
SAVED = 0.6
# How many turns someone who is kept from falling is likely to have.
_TURNS_LEFT = 1.3
_MEAN_HEALING = 3
_MELEE = fact("against", "melee")


class Answers:
    def __init__(self, appraiser: Appraiser, fight: Fight) -> None:
        self.appraiser, self.memo = appraiser, Memo(4_000)
        self._options = Memo(4_000)
        self._reacting = holding(fight, _REACTIONARY)
        self._redirecting = holding(fight, "Attack Redirection")
        self._guards: dict[Side, list[str]] = {"party": [], "foes": []}
        for each in fight.combatants.values():
            # They stay near enough to Defend others.
            build = appraiser.fresh(each).build
            trained = build.tier(_RETRIBUTION) or build.bonus("extra_defends")
            if (trained or each.character.role == "guardian") and len(
                self._guards[each.side]
            ) < IN_VIEW:
                self._guards[each.side].append(each.name)

    def steps(self, scene: Scene) -> Iterator[Step]:
        """A choice that offers nothing of worth is left to lapse."""
        choices, waiting = scene.fight.choices, None
        for hit in choices.values():
            if type(hit) is Hit:
                waiting = waiting or hit
                if hit.target in self._reacting and wants_trance(scene.build(hit.target)):
                    yield Step(Act(hit.target, "trance"), hit.target, TRANCE, (_REACTIONARY,))
                if defending := self._defending(scene, hit):
                    yield defending
        if waiting:
            yield taking_hit(waiting.strike.attacker)
        for key, pick in choices.items():
            if type(pick) is Pick and (picking := self._picking(scene, key, pick)):
                yield picking

    def _defending(self, scene: Scene, hit: Hit) -> Step | None:
        """Whoever gains more by it than by the attack that it costs them."""
        everyone, appraiser = scene.fight.combatants, self.appraiser
        if (target := everyone[hit.target]).down:
            return None
        left = scene.sheets.of(target.character).health_at(target.damage).left
        banes = -sum([appraiser.worth(target, bane) for bane in hit.strike.banes])
        falling = appraiser.threat_of(target) * _TURNS_LEFT
        damage, total = hit.blow.damage, hit.strike.total
        most_left, gains = min(left, damage + 1), []
        for name in (hit.target, *self._guards[target.side]):
            if (defender := everyone[name]).down:
                continue
            attribute, roll, strikes_back = self._defense(scene.sheets.of(defender.character))
            if not roll:
                continue
            if not (odds := self.memo.get(key := (roll, total, hit.defense, damage, most_left))):
                odds = self.memo.keep(key, _odds(roll, hit, most_left))
            saved, missed, spared, struck = odds
            worth = SAVED * (saved + missed * banes) + spared * falling + struck * strikes_back
            if name in self._redirecting and _MELEE in hit.strike.against:
                worth += missed * damage
            owing = defender.ledger and defender.ledger.owes_major
            cost = 0 if owing else appraiser.threat_of(defender)
            if (gain := worth * LEANINGS[defender.character.role].defending - cost) > 0:
                gains.append((gain, name, attribute))
        for _, name, attribute in sorted(gains, key=WORTH, reverse=True):
            if defend.may_defend(scene, hit, name):
                return _defends(hit.target, name, attribute, hit.number, hit.strike.attacker)
        return None

    @remembered
    def _defense(self, sheet: Sheet) -> tuple[str, "_Roll | None", bool]:
        """The attribute to Defend with, its roll, and whether they strike back."""
        attribute = defend.usual_defenses(sheet.build)[0]
        try:
            dice = defend.defend_dice(sheet.build, Defend("", "", attribute), STRICT)[1]
        except EveryrollError:
            return attribute, None, False
        return attribute, _roll(dice.roll), bool(sheet.build.tier(_RETRIBUTION))

    def _picking(self, scene: Scene, key: str, pick: Pick) -> Step | None:
        """The GM chooses for the foes, and gives no twists."""
        side, options = scene[pick.owner].side if pick.owner else "foes", pick.options
        if pick.urgent:
            return Step(Choose(key, len(options) - 1), pick.owner, LEGEND_POINTS)
        if options[0].group == failed_rolls.TWIST or options[0].instead:
            return None
        best, most = 0, 0.0
        for place, option in enumerate(options):
            if option.damage or option.healing or option.redirect:
                worth = self._worth(scene, side, option, pick.owner)
            elif known := self._options.get(id(option) * 2 + (side == "party")):
                worth = known[0]
            else:
                worth = self._worth(scene, side, option, pick.owner)
                self._options.keep(id(option) * 2 + (side == "party"), (worth, option))
            if worth > most:
                best, most = place, worth
        if not most:
            return None
        sources = (each.source for option in options for each in option.conditions)
        # A feat's question begins with its name.
        feat = next(filter(pick.question.startswith, having(Flag.CHOSEN)), "")
        return _chooses(key, best, pick.owner or next(sources, ""), feat)

    def _worth(self, scene: Scene, side: Side, option: Option, owner: str) -> float:
        worth = 2.0 * bool(option.ends)
        for name in option.targets:
            target = scene[name]
            if option.damage and not target.able:
                continue
            gain = -1.5 * option.damage + _MEAN_HEALING * bool(option.healing)
            if option.redirect:
                gain = -self._redirected(scene, option.redirect, owner, target)
            if option.damage:
                left = scene.sheets.of(target.character).health_at(target.damage).left
                gain -= 10 * (option.damage >= left)
            for condition in option.conditions:
                gain += self.appraiser.worth(target, condition)
            worth += gain if target.side == side else -gain
        return worth

    def _redirected(self, scene: Scene, strike: Strike, defender: str, target: Combatant) -> float:
        """The harm of sending it at them. On a map they must be as near as its question says."""
        if _MELEE not in strike.against:
            return 0
        if scene.fight.map:
            own, there = token_at(scene, defender), token_at(scene, target.name)
            if own and there and not scene.fight.map.grid.reaches(own, there, REACH):
                return 0
        sheet = scene.sheet(target.name)
        defense = defense_against(scene.sheet(strike.attacker), sheet, strike.vs, strike.against)
        if not (struck := blow(strike.total, defense.total, not strike.banes)).hit:
            return 0
        banes = sum(self.appraiser.worth(target, bane) for bane in strike.banes)
        return min(struck.damage, sheet.health.left) - banes


class _Roll:
    """A Defend's totals, and from each on: their chance, and their share of the mean."""

    def __init__(self, roll: Expression) -> None:
        self.totals, self.chances = zip(*totals(roll), strict=True)
        shares = (total * chance for total, chance in reversed(totals(roll)))
        self.chance_from = [*accumulate(reversed(self.chances), initial=0.0)][::-1]
        self.mean_from = [*accumulate(shares, initial=0.0)][::-1]


_roll = lru_cache(maxsize=256)(_Roll)


def _odds(roll: _Roll, hit: Hit, left: int) -> tuple[float, float, float, float]:
    """The damage saved, the chances of a miss and of not falling, and the margin to strike with."""
    total, damage = hit.strike.total, hit.blow.damage
    beating = bisect(roll.totals, total)
    missed = roll.chance_from[beating]
    saved, spared = missed * min(damage, left), missed * (damage >= left > 0)
    for place in range(bisect(roll.totals, hit.defense), beating):
        after, chance = hit.against(roll.totals[place]).damage, roll.chances[place]
        saved += chance * (min(damage, left) - min(after, left))
        spared += chance * (damage >= left > after)
    return saved, missed, spared, roll.mean_from[beating] - total * missed


@lru_cache(maxsize=512)
def _defends(target: str, defender: str, attribute: str, number: int, attacker: str) -> Step:
    return Step(Defend(target, defender, attribute, hit=number * (number > 1)), attacker)


@lru_cache(maxsize=512)
def _chooses(key: str, option: int, by: str, feat: str) -> Step:
    return Step(Choose(key, option), by, feat)
