"""Someone's bound spells and enchanted items, as a page lists them."""

from dataclasses import dataclass

from everyroll.games.world_tree.rules.actions.release import (
    ReadyMagic,
    ReleaseSpell,
    UseEnchantedItem,
)
from everyroll.games.world_tree.rules.character.items import items_of, uses_left
from everyroll.games.world_tree.rules.character.written import Character, Spell
from everyroll.games.world_tree.rules.content.book import Book
from everyroll.games.world_tree.rules.content.spells import in_words
from everyroll.games.world_tree.rules.play.scene import Scene
from everyroll.games.world_tree.web.aiming import first_aim, intent
from everyroll.table.access.seat_view import Moment
from everyroll.web.ui.offers import Line, line


@dataclass(frozen=True, slots=True)
class Ready:
    """`when` is a bound spell's trigger, or the uses that an item has left."""

    name: str
    spell: Spell
    power: int
    when: str
    bound: bool

    @property
    def key(self) -> str:
        return key_of(self.name, self.bound)

    @property
    def does(self) -> str:
        words = " · ".join([f"Power {self.power}", *in_words(self.spell)])
        return ". ".join(filter(None, (words, self.spell.note)))

    def command(
        self, holder: str, targets: tuple[str, ...], willing: tuple[str, ...] | None = None
    ) -> ReadyMagic:
        if self.bound:
            return ReleaseSpell(name=holder, spell=self.name, targets=targets, willing=willing)
        return UseEnchantedItem(name=holder, item=self.name, targets=targets, willing=willing)


def key_of(name: str, bound: bool) -> str:
    return f"{'bound' if bound else 'item'} {name}"


def ready_magic(character: Character, book: Book) -> list[Ready]:
    found = [
        Ready(each.name, book.spelt(each.spell), each.power, each.trigger, bound=True)
        for each in character.bound_spells
    ]
    for item in items_of(character, book).values():
        left = uses_left(character, item)
        uses = "Any number of uses" if left is None else f"{left} of {item.uses} left today"
        found.append(Ready(item.name, item.spell, item.power, uses, bound=False))
    return found


def one_tap(now: Moment, scene: Scene, holder: str) -> list[tuple[Ready, Line]]:
    """Each bound spell, aimed at its likeliest target."""
    held = (each for each in ready_magic(scene[holder].character, scene.book) if each.bound)
    return [
        (each, line(now, each.command(holder, _aim(scene, holder, each.spell)))) for each in held
    ]


def _aim(scene: Scene, holder: str, spell: Spell) -> tuple[str, ...]:
    """One tap does not waste healing on the unhurt."""
    aimed = first_aim(scene, holder, spell)
    return tuple(name for name in aimed if scene[name].damage or intent(spell) != "heal")
