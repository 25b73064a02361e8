"""Starting a fight, letting people into it, and ending it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice
from math import inf
from typing import Literal

from everyroll.campaign.cast.commands import move
from everyroll.campaign.commands import Command, Play, stage, this_turn
from everyroll.campaign.fights.bands import Band
from everyroll.campaign.fights.events import Arrived, Entrant, FightEnded, FightStarted
from everyroll.campaign.map.tokens import place_entrants
from everyroll.campaign.provider import GameCampaign
from everyroll.campaign.roster.joining import public_name
from everyroll.campaign.roster.standing_orders import give_usual_orders
from everyroll.campaign.state import Member, State, unused
from everyroll.content.rules import Rules
from everyroll.dice.limits import within
from everyroll.engine.events import Grouped, Left
from everyroll.engine.names import fold, listed
from everyroll.engine.turns import Entrance
from everyroll.errors import InvalidInput, NotAllowed

MOST_COMBATANTS = 60


@dataclass(frozen=True, slots=True)
class Entering(Command):
    """`entrants` gives, for each character's id, how many of them fight.

    The foes whose ids are in `hidden` are not shown to the players.
    In a game that has them, `surprised` lists ids, `drawing` gives the weapon that each will
    draw first, and with `grouped` the copies of a foe share one initiative roll.
    On a map, `at` gives the squares of each one's copies. The rest are placed beside their side.
    Copies of a foe act as a group if there are at least `group_from` of them. `bands` enter too,
    each on its own terms. With `usual_orders`, foes get the standing orders of their kind.
    The neutrals whose ids are in `bystanders` have a square and can be harmed, but take no turn.
    """

    entrants: dict[str, int]
    surprised: tuple[str, ...] = ()
    drawing: dict[str, str] = field(default_factory=dict)
    grouped: bool = False
    hidden: tuple[str, ...] = ()
    at: dict[str, tuple[str, ...]] = field(default_factory=dict)
    group_from: int = 0
    bands: tuple[Band, ...] = ()
    usual_orders: bool = False
    bystanders: tuple[str, ...] = ()

    def carry_out(self, play: Play) -> None:
        event, entrances, named = _entering(play.state, self, play.rules)
        entering = (play.state.member(each.character) for each in event.entrants)
        # They are seen in the fight, and keep their wounds and their place after it.
        move(play, [play.state.members[m.owner] for m in entering if m.side == "party"], "scene")
        play.emit(event)
        squares: dict[str, list[str]] = {}
        for names, band in named:
            squares.setdefault(band.character, []).extend(
                (*band.at, *[""] * len(names))[: len(names)]
            )
            if self.usual_orders:
                give_usual_orders(play, play.state.member(band.character))
            if band.character in self.bystanders:
                play.emit(Left(names[0], "watching"))
            if band.group and names[1:]:
                play.emit(Grouped(names, names[0]))
        if self.at or any(band.at for band in self.bands):
            place_entrants(play, event.entrants, squares)
        fight = stage(play.state, play.state.running_fight().game, play.rules)
        play.events += play.rules.games[fight.game].admit(fight, entrances, play.dice)


@dataclass(frozen=True, slots=True)
class StartFight(Entering):
    type: Literal["start-fight"] = "start-fight"


@dataclass(frozen=True, slots=True)
class Arrive(Entering):
    type: Literal["arrive"] = "arrive"


@dataclass(frozen=True, slots=True)
class EndFight(Command):
    type: Literal["end-fight"] = "end-fight"

    def carry_out(self, play: Play) -> None:
        fight = play.state.running_fight()
        play.events += play.rules.games[fight.game].finish(fight, play.dice)
        left = GameCampaign.of(play.rules, fight.game).left_behind(play.state, play.rules)
        play.emit(FightEnded(), *left)

    def held_to(self, state: State) -> list[object]:
        return this_turn(state)


def _entering(
    state: State, command: Entering, rules: Rules
) -> tuple[FightStarted | Arrived, list[Entrance], list[tuple[tuple[str, ...], Band]]]:
    fight = state.running_fight() if isinstance(command, Arrive) else None
    if state.fight and not fight:
        raise NotAllowed("A fight is going on. End it first.")
    if not fight and (waiting := [key for key, each in state.choices.items() if each.blocks]):
        raise NotAllowed(f"First settle the {listed(waiting)}.")
    bands = sorted(_bands(state, command), key=lambda b: state.member(b.character).side != "party")
    chosen = [(state.member(band.character), band.count) for band in bands]
    games = {member.character.game for member, _ in chosen} | ({fight.game} if fight else set())
    if len(games) > 1:
        raise NotAllowed("A fight has one game, and these characters are from both.")
    present = fight.combatants if fight else {}
    if (total := len(present) + sum(number for _, number in chosen)) > MOST_COMBATANTS:
        raise InvalidInput(f"A fight has at most {MOST_COMBATANTS} combatants, not {total}.")
    named = list(_named(state, chosen))
    names = (name for name, _ in named)
    banded = [(tuple(islice(names, band.count)), band) for band in bands]
    hidden = {name for own, band in banded if band.hidden for name in own}
    entrants = tuple(_entrants(state, named, hidden, rules))
    fighting = (each for each in entrants if each.character not in command.bystanders)
    standing = {state.member(each.character).side for each in fighting if not each.down}
    for side, someone in () if fight else (("party", "one of the party"), ("foes", "one foe")):
        if side not in standing:
            raise NotAllowed(f"A fight needs at least {someone} standing.")
    if not chosen:
        raise InvalidInput("Choose who arrives.")
    entrances = [
        Entrance(
            name,
            band.surprised,
            own[0] if band.group else band.character * command.grouped,
            command.drawing.get(band.character, ""),
        )
        for own, band in banded
        for name in own
    ]
    game = named[0][1].character.game
    return (Arrived(entrants) if fight else FightStarted(game, entrants)), entrances, banded


def _entrants(
    state: State, named: list[tuple[str, Member]], hidden: set[str], rules: Rules
) -> Iterator[Entrant]:
    """What befell a foe between fights goes in with its first copy, unless it was felled."""
    entered: set[str] = set()
    for member_id, copies in groupby(named, lambda each: each[1].id):
        member = state.member(member_id)
        first, *others = (name for name, _ in copies)
        marked, unseen = member_id in state.entries.keys() - entered, first in hidden
        entered.add(member_id)
        down = rules.sheet(state.entry(member)).health.down
        if marked and not rules.sheet(member.character).health.down:
            yield Entrant(first, member_id, False, unseen, "after")
        else:
            yield Entrant(first, member_id, down, unseen, "before" if marked else "")
        yield from (Entrant(name, member_id, down, name in hidden) for name in others)


def _bands(state: State, command: Entering) -> Iterator[Band]:
    least = within("The size of a group", command.group_from, 0, MOST_COMBATANTS) or inf
    plain = (
        Band(
            id, n, id in command.surprised, id in command.hidden, n >= least, command.at.get(id, ())
        )
        for id, n in command.entrants.items()
    )
    party: set[str] = set()
    for band in (*plain, *command.bands, *_bystanders(state, command)):
        member, number = state.member(band.character), band.count
        most = 1 if member.side == "party" else MOST_COMBATANTS
        if within(f"The number of {member.character.name}", number, 0, most) and not member.absent:
            if state.fighting_as(member) or member.id in party:
                raise NotAllowed(f"{member.character.name} is already in the fight.")
            party |= {member.id} if member.side == "party" else set()
            yield band


def _bystanders(state: State, command: Entering) -> Iterator[Band]:
    """One whom the players have not seen stays hidden."""
    for member in map(state.member, dict.fromkeys(command.bystanders)):
        name, id = member.character.name, member.id
        if member.side == "party":
            raise InvalidInput(f"{name} is on the party’s side, and cannot be a bystander.")
        if command.entrants.get(id) or any(b.character == id and b.count for b in command.bands):
            raise InvalidInput(f"{name} can join the foes or be a bystander, but not both.")
        hidden = id in command.hidden or id not in state.revealed
        yield Band(id, hidden=hidden, at=command.at.get(id, ()))


def _named(state: State, chosen: list[tuple[Member, int]]) -> Iterator[tuple[str, Member]]:
    """The party first, and every combatant with a name of its own: Wolf 1, Wolf 2."""
    taken = set(map(fold, state.fight.combatants if state.fight else ()))
    for member, number in sorted(chosen, key=lambda entry: entry[0].side != "party"):
        base = public_name(member)
        copies = sum(count for other, count in chosen if other.id == member.id)
        several = copies > 1 or fold(f"{base} 1") in taken
        for _ in range(number):
            taken.add(fold(name := unused(base, taken, first=several)))
            yield name, member
