"""When an Open Legend combatant would rather invoke a boon than attack."""

from collections.abc import Iterator
from contextlib import suppress
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from everyroll.analysis.simulation.tactics import IN_VIEW, LEANINGS, Step, allies
from everyroll.engine.caches import Memo
from everyroll.engine.fight import Side
from everyroll.errors import EveryrollError
from everyroll.games.open_legend.rules.actions.invoke import Invoke
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.character.conditions import SUMMON
from everyroll.games.open_legend.rules.character.sheet import Sheet
from everyroll.games.open_legend.rules.character.written import Condition, PreferredBoon
from everyroll.games.open_legend.rules.content.attributes import ATTRIBUTES, boon_rating
from everyroll.games.open_legend.rules.content.catalog import Boon
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Combatant, Fight
from everyroll.games.open_legend.rules.rolls.boon_roll import BoonRoll, Invoking, boon_roll
from everyroll.games.open_legend.tactics import repertoire
from everyroll.games.open_legend.tactics.appraisal import (
    BOON_ROUNDS,
    PREVENTED,
    Appraiser,
    mean_dice,
    remembered,
    totals,
)

_RESTORATION = "Restoration"
_SPECIALIST, _EXPERT = "Multi-Target Boon Specialist", "Multi-Target Boon Expert"
# Its worth, the boon, its targets, and what it names.
_Choice: TypeAlias = tuple[float, PreferredBoon, tuple[str, ...], str]
# A lasting boon is worth less and less as the fight wears on.
_FADING = 0.8


class _Known(NamedTuple):
    """`levels` are the power levels that it can come at, with their chances."""

    wanted: PreferredBoon
    boon: Boon
    levels: tuple[tuple[int, float], ...]
    # Its mean healing, if it heals.
    healing: float
    chance: float
    # For a specialist in several targets: what it keeps of its power on one, on two, and so on.
    shares: tuple[float, ...]


class Boons:
    def __init__(self, appraiser: Appraiser, fight: Fight) -> None:
        self.appraiser, self.memo = appraiser, Memo(5_000)
        self._everyone = list(fight.combatants.values())

    def better_than(
        self, attacking: float, scene: Scene, actor: Combatant, sustaining: int
    ) -> Iterator[Step]:
        fresh = self.appraiser.fresh(actor)
        if not (known := self._known(fresh)):
            return
        side = allies(scene.fight, actor)
        if len(side) > IN_VIEW:
            side = sorted(side, key=lambda ally: -ally.damage)[:IN_VIEW]
        least = attacking / LEANINGS[actor.character.role].help
        free = sustaining <= fresh.build.bonus("extra_sustains")
        fading = _FADING ** (scene.fight.round - 1)
        found: list[_Choice] = []
        for place, each in enumerate(known):
            boon = each.boon
            if boon.sustained and not free:
                continue
            plain = not (boon.does or each.shares) and boon.name != _RESTORATION
            if plain and self._most(fresh, place, actor.side) * fading <= least:
                continue
            worths: list[_Choice] = []
            for ally in (actor,) if boon.name == SUMMON else side:
                choice = ""
                if boon.does == "healing":
                    worth = self._healing(scene, ally, each) if ally.damage else 0
                elif boon.name == _RESTORATION:
                    worth = self._restoring(scene, ally, each) if ally.character.conditions else 0
                elif ally.down or (boon.does and not ally.damage):
                    continue
                else:
                    worth, choice = self._lasting(fresh, place, ally)
                    worth *= fading
                enough = worth > (0 if each.shares else least)
                if enough and not (boon.lasts and scene.borne(ally.name, boon.name)):
                    worths.append((worth, each.wanted, (ally.name,), choice))
            found += _shared(worths, each.shares, least) if each.shares else worths
        for _, wanted, targets, choice in sorted(found, key=itemgetter(0), reverse=True):
            command = Invoke(
                invoker=actor.name,
                targets=targets,
                boon=wanted.boon,
                using=wanted.using,
                power=wanted.power,
                choice=choice,
                advantage=max(wanted.advantage, 0),
                disadvantage=max(-wanted.advantage, 0),
            )
            step = Step(command, actor.name, wanted.name or wanted.boon)
            if targets[1:]:
                step = step._replace(also=(_SPECIALIST, _EXPERT))
            yield step

    def _most(self, fresh: Sheet, place: int, side: Side) -> float:
        """What a lasting boon is worth at best, to anyone who began the fight."""
        most: float | None = self.memo.get(key := (fresh.build.memo, place, side))
        if most is None:
            own = (each for each in self._everyone if each.side == side)
            most = self.memo.keep(key, max(self._lasting(fresh, place, c)[0] for c in own))
        return most

    @remembered
    def _known(self, fresh: Sheet) -> list[_Known]:
        found = []
        for wanted in repertoire.boons(fresh.build):
            try:
                how = Invoking(boon=wanted.boon, using=wanted.using, power=wanted.power)
                made = boon_roll(fresh.build, 1, how)
            except EveryrollError:
                continue
            boon = made.boon
            useful = boon.effects or boon.dice or boon.name in (_RESTORATION, SUMMON)
            if not useful or not made.action.endswith("action"):
                continue
            chances = _chances(made)
            healing = sum(chance * mean_dice(boon, level) for level, chance in chances.items())
            levels = tuple(pair for pair in chances.items() if pair[1] > 0.01)
            shares = _shares(fresh.build, how, chances) if boon.name != SUMMON else ()
            found.append(_Known(wanted, boon, levels, healing, sum(chances.values()), shares))
        return found

    def _healing(self, scene: Scene, ally: Combatant, known: _Known) -> float:
        """Mending the fallen brings back their attacks. Otherwise it only undoes a blow."""
        healed = min(known.healing, ally.damage)
        threat = self.appraiser.threat_of(ally)
        if ally.down:
            return PREVENTED * (healed + 1.5 * threat * known.chance)
        health = scene.sheets.of(ally.character).health_at(ally.damage)
        return healed * (1 + 2 * threat / max(health.left + healed, 1))

    def _restoring(self, scene: Scene, ally: Combatant, known: _Known) -> float:
        banes = [] if ally.down else scene.borne(ally.name, *scene.catalog.banes)
        return -sum(
            chance * self.appraiser.worth(ally, bane)
            for bane in banes
            for level, chance in known.levels
            if level >= bane.power
        )

    def _lasting(self, fresh: Sheet, place: int, ally: Combatant) -> tuple[float, str]:
        theirs = self.appraiser.fresh(ally)
        key = fresh.build.memo, place, theirs.build.memo, ally.side
        known: tuple[float, str] | None = self.memo.get(key)
        if known:
            return known
        wanted, boon, levels, *_ = self._known(fresh)[place]
        choice = self._choice(boon, wanted, theirs, ally.side)
        if boon.name == SUMMON:
            # A minion soaks up a blow, and makes a few of its own at about half its power level.
            worth = sum(chance * level * (1 + BOON_ROUNDS / 2) for level, chance in levels)
        else:
            each = ((p, Condition(boon.name, level, choice=choice)) for level, p in levels)
            worth = sum(p * self.appraiser.worth(ally, condition) for p, condition in each)
        return self.memo.keep(key, (worth, choice))

    def _choice(self, boon: Boon, wanted: PreferredBoon, ally: Sheet, side: Side) -> str:
        if boon.choice == "attribute":
            favourite = self.appraiser.favourite(ally, side)
            own = wanted.special if wanted.special in ATTRIBUTES else "Might"
            return favourite.means.attribute if favourite else own
        if boon.choice == "energy":
            feared = self.appraiser.feared(side)
            energy = feared.damage_type if feared and feared.means.attribute == "Energy" else ""
            return wanted.special or energy or "Fire"
        return ""


def _chances(made: BoonRoll) -> dict[int, float]:
    """Of each power level."""
    chances = dict.fromkeys(made.levels, 0.0)
    for total, chance in totals(made.plan.roll):
        total = max(total, made.plan.assured or 0)
        if reached := [level for level in made.levels if total >= boon_rating(level)]:
            chances[reached[-1]] += chance
    return chances


def _shares(build: Build, how: Invoking, alone: dict[int, float]) -> tuple[float, ...]:
    def power(chances: dict[int, float]) -> float:
        return sum(level * chance for level, chance in chances.items())

    found = [1.0] if build.tier(_SPECIALIST) and power(alone) else []
    with suppress(EveryrollError):
        for targets in range(2, IN_VIEW + 1) if found else ():
            found.append(power(_chances(boon_roll(build, targets, how))) / power(alone))
    return tuple(found)


def _shared(worths: list[_Choice], shares: tuple[float, ...], least: float) -> list[_Choice]:
    """On the best one, the best two and so on, of those who want the same choice."""
    worths.sort(key=itemgetter(0), reverse=True)
    found, total, names = worths[1:], 0.0, tuple[str, ...]()
    alike = (each for each in worths if each[3] == worths[0][3])
    for (worth, wanted, name, choice), share in zip(alike, shares, strict=False):
        total, names = total + worth, names + name
        found.append((total * share, wanted, names, choice))
    return [each for each in found if each[0] > least]
