"""What each of someone's attacks is worth against one enemy, as the two of them stand."""

from dataclasses import replace
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import NamedTuple, TypeAlias

from everyroll.analysis.simulation.tactics import LEANINGS, harm_worth
from everyroll.engine.caches import Memo
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.character.conditions import entry_of
from everyroll.games.open_legend.rules.character.derived_in_play import likeness
from everyroll.games.open_legend.rules.character.sheet import Sheet
from everyroll.games.open_legend.rules.character.written import Character, Condition
from everyroll.games.open_legend.rules.content.catalog import Catalog
from everyroll.games.open_legend.rules.content.items import Area
from everyroll.games.open_legend.rules.content.own_rules import hooks_of
from everyroll.games.open_legend.rules.play.state import Combatant
from everyroll.games.open_legend.rules.rolls.advantage import FLANKING
from everyroll.games.open_legend.rules.rolls.attack_dice import OFF_GUARD, AttackRoll
from everyroll.games.open_legend.rules.rolls.blows import AttackPlan
from everyroll.games.open_legend.tactics.appraisal import Appraiser, Outlook, outlook
from everyroll.games.open_legend.tactics.repertoire import Move

WORTH, _NAME = itemgetter(0), attrgetter("name")
Rated: TypeAlias = tuple[float, Move]


class Stance(NamedTuple):
    """With no `distance`, the target is wherever the attack needs it to be."""

    distance: int | None = None
    engaged: bool = False
    flanking: bool = False
    # Whether the target has an ally of the attacker beside it, for one who gains by that.
    beside: bool = False
    charging: bool = False


ANYWHERE = Stance()


class Worths(NamedTuple):
    """The best attack on them alone with the best that deals damage, and those on several."""

    singles: list[Rated]
    several: list[Rated]
    # Only on a map. Elsewhere an area is one more way to attack several.
    areas: dict[Move, float]


class Seen(NamedTuple):
    """One token stands for all who are alike `attacking`, and one for all alike as a `target`."""

    character: Character
    sheet: Sheet
    attacking: object
    provokers: tuple[str, ...]
    target: object


class _Aimed(NamedTuple):
    move: Move
    outlook: Outlook
    # What its banes would be worth, if it has any.
    banes: float | None
    area: Area | None


class Ratings:
    def __init__(self, appraiser: Appraiser, *, on_map: bool) -> None:
        self._appraiser, self._sheets, self._on_map = appraiser, appraiser.game.sheets, on_map
        self._aims, self._worths, self._kinds = Memo(4_000), Memo(6_000), Memo(2_000)
        self._seen: dict[str, Seen] = {}
        # A table's sheets outlast these tactics, so their memos get only this to keep.
        self._key = object()

    def seen(self, combatant: Combatant) -> Seen:
        own, seen = combatant.character, self._seen.get(combatant.name)
        if seen and seen[0] is own:
            return seen
        sheet = self._sheets.of(own)
        if (known := sheet.build.memo.get(self._key)) is None:
            borne, catalog = sorted(own.conditions, key=_NAME), sheet.build.catalog
            felt = [each for each in borne if not _only_lies_on_them(each.name, catalog)]
            key = likeness(own, felt)
            names = [each.name for each in borne if each.name in catalog.banes]
            attacking, target = (
                (self._kinds.get(each) or self._kinds.keep(each, (object(), own)))[0]
                for each in (key, (key, *names))
            )
            provokers = tuple(c.source for c in sheet.build.conditions if c.name == "Provoked")
            known = sheet.build.memo.keep(self._key, (attacking, provokers, target))
        seen = self._seen[combatant.name] = Seen(own, sheet, *known)
        return seen

    def of(self, actor: Combatant, own: Seen, enemy: Combatant, stance: Stance, n: int) -> Worths:
        """`n` is how many enemies there are to share an attack among."""
        theirs = self._seen.get(enemy.name)
        if not (theirs and theirs[0] is enemy.character):
            theirs = self.seen(enemy)
        key = own[2], theirs[4], enemy.side, enemy.name in own[3], stance, n, enemy.damage
        found: Worths | None = self._worths.get(key)
        if found is None:
            if (aimed := self._aims.get(pair := key[:-1])) is None:
                aimed = self._aims.keep(pair, self._aimed(actor, own, enemy, theirs, stance, n))
            found = self._worths.keep(key, self._rated(actor, enemy, theirs.sheet, aimed, n))
        return found

    def aim(
        self, sheet: Sheet, move: Move, target: Sheet, stance: Stance, count: int = 1
    ) -> tuple[AttackPlan, AttackRoll] | None:
        """None if the rules forbid it. Only an attack in melee flanks, or ends a charge."""
        if stance == ANYWHERE:
            return self._appraiser.aimed(sheet, move, target, count)
        made = _made_from(move, stance)
        both = self._appraiser.aimed(sheet, made, target, count, int(stance.charging))
        if not both or (both[1].reach.melee and not both[1].reach.area):
            return both
        if stance.flanking and not stance.charging:
            return self.aim(sheet, move, target, stance._replace(flanking=False), count)
        return None if stance.charging else both

    def _aimed(
        self, actor: Combatant, own: Seen, enemy: Combatant, theirs: Seen, stance: Stance, n: int
    ) -> list[_Aimed]:
        """Each attack that the rules allow."""
        found, appraiser, target = [], self._appraiser, theirs.sheet
        for move in appraiser.useful(appraiser.fresh(actor), appraiser.fresh(enemy), enemy.side):
            if both := self.aim(own.sheet, move, target, stance, min(move.targets, n)):
                plan, made = both
                landing = (b for b in plan.banes if _may_land(target.build, b))
                banes = -sum(appraiser.worth(enemy, b) for b in landing) if plan.banes else None
                odds = outlook(plan.roll, plan.targets[0].defense.total)
                found.append(_Aimed(move, odds, banes, made.reach.area if self._on_map else None))
        return found

    def _rated(
        self, actor: Combatant, enemy: Combatant, target: Sheet, aimed: list[_Aimed], n: int
    ) -> Worths:
        left = max(target.health_at(enemy.damage).left, 1)
        fresh, leaning = self._appraiser.fresh(enemy), LEANINGS[actor.character.role]
        threat = self._appraiser.threat(fresh, enemy.side) * (1 + fresh.build.edge)
        if target.build.because("helpless"):
            threat /= 2
        singles, several, areas = found = Worths([], [], {})
        for move, odds, banes, area in aimed:
            hit, dealt, felled = odds.at(left)
            if banes is not None:
                # A bane is wasted on someone who is about to fall.
                worth = hit * banes * leaning.banes * min(left / 12, 1)
            else:
                worth = harm_worth(dealt, felled, left, threat, leaning)
            if worth <= 0:
                continue
            if area:
                areas[move] = worth * leaning.spread
            elif n > 1 and move.targets > 1:
                several.append((worth * leaning.spread, move))
            else:
                singles.append((worth, move))
        singles.sort(key=WORTH, reverse=True)
        singles[1:] = [each for each in singles[1:] if not each[1].approach.bane][:1]
        return found


@lru_cache(maxsize=2048)
def _made_from(move: Move, stance: Stance) -> Move:
    how = move.approach
    situations = how.situations + (OFF_GUARD,) * stance.beside + (FLANKING,) * stance.flanking
    how = replace(how, distance=stance.distance, engaged=stance.engaged, situations=situations)
    return Move("", how)


def _only_lies_on_them(name: str, catalog: Catalog) -> bool:
    """Whether a bane or a boon changes no roll and no defense, as with damage each turn."""
    entry = entry_of(name, catalog)
    return bool(entry and entry.does and not entry.effects and not any(hooks_of(name).values()))


def _may_land(build: Build, bane: Condition) -> bool:
    """As far as their numbers tell. If the rules then refuse it, the next best is done."""
    return not (
        build.condition(bane.name)
        or build.is_immune(build.catalog.banes[bane.name], bane.attribute)
    )
