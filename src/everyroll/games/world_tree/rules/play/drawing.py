"""Drawing the order of turns: at random, by cards, or by the group's own roll."""

from collections.abc import Sequence

from everyroll.dice.expression import Pool, plus
from everyroll.dice.rolling import Purpose
from everyroll.engine import groups
from everyroll.engine import turns as core
from everyroll.engine.events import Rolled
from everyroll.engine.fight import STILL_HERE
from everyroll.engine.modifiers import Breakdown, Part
from everyroll.games.world_tree.rules.character.scores import score
from everyroll.games.world_tree.rules.character.sheet import Sheet
from everyroll.games.world_tree.rules.content.turn_order import CARDS, order_roll
from everyroll.games.world_tree.rules.play.scene import Scene

# From the lowest card to the highest.
DECK = tuple(f"{face}{suit}" for face in (*range(2, 11), "J", "Q", "K", "A") for suit in "♣♦♥♠")


def drawn_afresh(scene: Scene) -> tuple[str, ...]:
    if not scene.book.turn_order:
        return core.shuffled_order(scene.fight, scene.dice)
    return with_newcomers(scene, (), scene.fight.order or tuple(scene.fight.combatants))


def with_newcomers(scene: Scene, order: Sequence[str], names: Sequence[str]) -> tuple[str, ...]:
    """Each draws, and goes before the first who drew lower. A tie leaves them behind.

    A group draws once.
    """
    fight, everyone = scene.fight, (*order, *names)
    placed = groups.leaders(fight, order)
    for name in groups.leaders(fight, names):
        rank = _draw(scene, name, placed) if scene[name].out in STILL_HERE else None
        ranks = (scene.ledger(other).rank for other in placed)
        lower = (p for p, r in enumerate(ranks) if r is not None and rank is not None and r < rank)
        placed.insert(next(lower, len(placed)), name)
        if rank is None:
            scene.mark(name, drew="", rank=None)
        for other in groups.members(fight, name, names):
            scene.mark(other, drew=scene.ledger(name).drew, rank=rank)
    return groups.followed(fight, placed, everyone)


def order_bonus(sheet: Sheet) -> Breakdown:
    roll, parts = order_roll(sheet.book.turn_order), []
    for sign, name in roll.scores:
        part = Part(name, sheet.trouble.total) if name == "Trouble" else score(sheet, name)
        parts.append(Part(part.source, sign * part.amount))
    return Breakdown.of(*parts).plus(Part("The group’s roll", roll.rest.number))


def _draw(scene: Scene, name: str, placed: Sequence[str]) -> int:
    if scene.book.turn_order == CARDS:
        held = {scene.ledger(other).drew for other in placed}
        # A fight may have more in it than a deck has cards, and then a second deck is opened.
        left = [card for card in DECK if card not in held] or list(DECK)
        card = left[scene.dice.roll(Pool(1, len(left))).total - 1]
        scene.note(f"{name} draws the {card}", name)
        scene.mark(name, drew=card, rank=DECK.index(card))
        return DECK.index(card)
    bonus = order_bonus(scene.sheet(name))
    total = bonus.total
    if dice := order_roll(scene.book.turn_order).rest.dice:
        roll = scene.dice.roll(plus(dice, total), Purpose(name, "turn order"))
        scene.emit(Rolled(name, "rolls for turn order", roll.record, bonus=bonus.parts))
        total = roll.total
    scene.mark(name, drew=str(total), rank=total)
    return total
