"""The rolls that a text calls for, with each hero's chance, and the clocks that they feed."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from everyroll.campaign.commands import stage
from everyroll.errors import EveryrollError, InvalidInput
from everyroll.table.access.seat_view import Moment, Offer
from everyroll.table.campaign import Campaign
from everyroll.table.journal.clocks import Clock, chance
from everyroll.web.journal.phrases import RollPhrase
from everyroll.web.provider import GamePages


@dataclass(frozen=True, slots=True)
class Called:
    """`at_once` rolls for all of the heroes, without asking them."""

    words: str
    chances: dict[str, float] = field(default_factory=dict)
    at_once: Offer | None = None
    fault: str = ""
    game: str = ""


@dataclass(frozen=True, slots=True)
class ClockView:
    """`roll` and the chances are the GM's. `chance` has the heroes roll in turn."""

    id: int
    name: str
    successes: int
    failures: int
    succeeded: int
    failed: int
    secret: bool
    roll: str = ""
    chance: float | None = None
    alone: dict[str, float] = field(default_factory=dict)


def phrases(now: Moment, text: str) -> Iterator[tuple[str, RollPhrase]]:
    """Each with its game."""
    for game, pages in GamePages.each(now.rules):
        yield from ((game, phrase) for phrase in pages.roll_phrases(text, now.rules))


def phrase_in(now: Moment, words: str) -> tuple[str, RollPhrase]:
    if found := next(phrases(now, words), None):
        return found
    raise InvalidInput(f"That is not a roll. Word it like {' or '.join(examples(now))}.")


def examples(now: Moment) -> list[str]:
    worded = (GamePages.of(now.rules, game).roll_phrase for game in now.games)
    return [f"“{words}”" for words in worded if words]


def heroes(now: Moment, game: str) -> list[str]:
    standing = stage(now.state, game, now.rules).standing()
    return [c.name for c in standing if c.side == "party" and not (c.bearer or c.role)]


def called(now: Moment, words: str) -> Called:
    try:
        game, phrase = phrase_in(now, words)
        if not (names := heroes(now, game)):
            return Called(words, fault=f"No {now.rules.games[game].title} hero is here to roll.")
        offer = now.offer(phrase.call(names, "").in_secret())
    except EveryrollError as error:
        return Called(words, fault=str(error))
    rolls = offer.odds.rolls if offer.odds else ()
    return Called(words, {roll.roller: roll.marks[0].chance for roll in rolls}, offer, game=game)


def clocks(campaign: Campaign, now: Moment, *, odds: bool) -> list[ClockView]:
    return [_view(campaign, now, each, odds) for each in campaign.clocks.seen_by(now.seat)]


def _view(campaign: Campaign, now: Moment, clock: Clock, odds: bool) -> ClockView:
    so_far = campaign.clocks.progress(clock, now.log, now.position.head)
    marks = clock.successes, clock.failures, so_far.successes, so_far.failures
    view = ClockView(clock.id, clock.name, *marks, clock.secret)
    if not (odds and now.seat.is_gm and clock.roll):
        return view
    left = clock.successes - so_far.successes, clock.failures - so_far.failures
    chances = called(now, clock.roll).chances
    in_turn = [chances[name] for name in sorted(chances, key=so_far.rollers.count)]
    return replace(
        view,
        roll=clock.roll,
        chance=chance(*left, in_turn) if in_turn else None,
        alone={name: chance(*left, [own]) for name, own in chances.items()},
    )
