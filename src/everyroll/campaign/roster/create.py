"""Making new characters: blank, copied, or from the bestiary."""

import re
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal

from everyroll.campaign.cast.events import Listed
from everyroll.campaign.commands import FOR_THE_GM, Command, Play, Player
from everyroll.campaign.provider import GameCampaign
from everyroll.campaign.roster.joining import join, namesake
from everyroll.campaign.state import Member, State
from everyroll.content import bestiary
from everyroll.engine.characters import Character, GameOrFirst
from everyroll.engine.fight import Side
from everyroll.errors import NotAllowed, NotYours
from everyroll.formats.fields import LONGEST_NAME

MOST_FOR_A_PLAYER = 10


@dataclass(frozen=True, slots=True)
class AddFromBestiary(Command):
    """A hero joins the party and anything else the foes, unless `side` is given.

    It replaces no one: a second of the same name is numbered.
    """

    name: str
    level: int | None = None
    side: Side | None = None
    type: Literal["add-from-bestiary"] = "add-from-bestiary"

    def carry_out(self, play: Play) -> None:
        entry = bestiary.named(self.name, play.rules)
        usual: Side = "party" if entry.kind == "hero" else "foes"
        add_new(play, entry.character(play.rules, self.level), self.side or usual)


@dataclass(frozen=True, slots=True)
class NewCharacter(Command):
    """A blank character. With no `game`, it is of the first that the table plays."""

    kind: Literal["hero", "npc"] = "hero"
    game: GameOrFirst = field(default_factory=str)
    type: Literal["new-character"] = "new-character"

    def carry_out(self, play: Play) -> None:
        hero = self.kind == "hero"
        game = GameCampaign.of(play.rules, self.game or play.rules.installed[0].id)
        blank = game.blank("New hero" if hero else "New foe", hero, play.state)
        add_new(play, blank, "party" if hero else "foes")

    def permit(self, player: Player) -> None:
        if self.kind != "hero":
            raise NotYours(FOR_THE_GM)
        if len(player.characters & player.state.members.keys()) >= MOST_FOR_A_PLAYER:
            raise NotYours(f"A player has at most {MOST_FOR_A_PLAYER} characters.")


@dataclass(frozen=True, slots=True)
class Duplicate(Command):
    character: str
    type: Literal["duplicate-character"] = "duplicate-character"

    def carry_out(self, play: Play) -> None:
        member = play.state.member(self.character)
        if member.place is not None:
            raise NotAllowed("A companion is copied with its owner.")
        copy = add_new(play, play.state.entry(member), member.side)
        if member.id in play.state.listings:
            play.emit(Listed({copy.id: play.state.listing(member)}))


def add_new(play: Play, character: Character, side: Side) -> Member:
    """It replaces no one."""
    play.emit(joined := join(play.state, with_free_name(play.state, character, side), side))
    return joined.member


def with_free_name(state: State, character: Character, side: Side) -> Character:
    """Wolf, then Wolf 2, then Wolf 3."""
    if not namesake(state, character, side):
        return character
    base = re.sub(r" [0-9]{1,3}$", "", character.name)[: LONGEST_NAME - 4].strip()
    numbered = (replace(character, name=f"{base} {number}") for number in count(2))
    return next(each for each in numbered if not namesake(state, each, side))
