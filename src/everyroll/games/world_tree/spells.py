"""What makes a spell sound, whether it is read from a file or made up on the spot."""

from dataclasses import replace

from everyroll.core.names import choose, find, quoted
from everyroll.core.wording import seconds
from everyroll.dice.limits import within
from everyroll.errors import InvalidInput
from everyroll.games.world_tree import amounts
from everyroll.games.world_tree.book import Book
from everyroll.games.world_tree.character import ARTS, ATTRIBUTES, RULE_SKILLS, STATS, Spell

HIGHEST_COMPLEXITY = 1_000
MOST_TARGETS = 60
MOST_MODIFIERS = 10
LONGEST_NAME, LONGEST_NOTE = 100, 5_000


def art_named(typed: str, book: Book) -> str:
    """Our name for it still serves, where the group has its own."""
    ours = None if find(typed, book.all_arts) else find(typed, ARTS)
    return book.called(ours) if ours else choose(typed, book.all_arts, "Art")


def attribute_named(typed: str, book: Book) -> str:
    ours = None if find(typed, book.all_attributes) else find(typed, ATTRIBUTES)
    return book.called(ours) if ours else choose(typed, book.all_attributes, "attribute")


def stat_named(typed: str, book: Book) -> str:
    """What is none of the known numbers is a skill, which can have any name."""
    known = [*STATS, *book.all_attributes, *book.all_arts, *RULE_SKILLS, *book.rename]
    return book.called(find(typed, known) or _short(typed))


def duration(typed: str) -> str:
    text = " ".join(typed.lower().split())
    if text and not 0 < (seconds(text[:20]) or 0) < 10**9:
        raise InvalidInput(f"A duration is like 3 rounds, 1 hour or 2 days, not {quoted(typed)}.")
    return text


def checked(spell: Spell, book: Book) -> Spell:
    arts = tuple(dict.fromkeys(art_named(art, book) for art in spell.arts))
    given = [(stat, amount) for stat, amount in spell.modifier if stat.strip() or amount.strip()]
    within("The number of modifiers", len(given), 0, MOST_MODIFIERS)
    if not all(stat.strip() and amount.strip() for stat, amount in given):
        raise InvalidInput("A modifier needs both what it changes and by how much.")
    return replace(
        spell,
        name=_short(spell.name) or " ".join(arts),
        arts=arts,
        complexity=within("The complexity", spell.complexity, 0, HIGHEST_COMPLEXITY),
        damage=amounts.checked(spell.damage),
        healing=amounts.checked(spell.healing),
        modifier=tuple({stat_named(s, book): amounts.checked(a) for s, a in given}.items()),
        note=spell.note.strip()[:LONGEST_NOTE],
        duration=duration(spell.duration),
        targets=within("The number of targets", spell.targets, 0, MOST_TARGETS),
    )


def in_words(spell: Spell) -> list[str]:
    """All that it does, each in a few words."""
    words = [f"Damage {spell.damage}{', less Soak' * spell.soak}"] * bool(spell.damage)
    words += [f"Heals {spell.healing}"] * bool(spell.healing)
    words += [f"{stat} {'+' * (n[0] not in '+-−')}{n}" for stat, n in spell.modifier]
    words += [f"for {spell.duration}"] * bool(spell.duration)
    return words + [f"{spell.targets} target{'s' * (spell.targets > 1)}"] * bool(spell.targets)


def _short(text: str) -> str:
    return " ".join(text.split())[:LONGEST_NAME].strip()
