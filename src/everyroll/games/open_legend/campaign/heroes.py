"""Changing form, awarding XP, and the level at which heroes start."""

from dataclasses import dataclass, replace
from typing import Literal

from everyroll.campaign.commands import Command, OnOwnCharacter, Play
from everyroll.campaign.sheets.edits import rewrite
from everyroll.dice.limits import within
from everyroll.errors import NotAllowed
from everyroll.games.open_legend.campaign.events import StartingLevelSet
from everyroll.games.open_legend.campaign.members import is_hero, legend_of
from everyroll.games.open_legend.rules.character import bonds, shapes
from everyroll.games.open_legend.rules.content.attributes import MOST_XP, level_at
from everyroll.games.open_legend.rules.creation import advancement, npcs
from everyroll.games.open_legend.rules.game import OpenLegend


@dataclass(frozen=True, slots=True)
class ChangeForm(OnOwnCharacter):
    """With no `form`, back to their own."""

    character: str
    form: str = ""
    type: Literal["change-form"] = "change-form"

    def carry_out(self, play: Play) -> None:
        member = play.state.current(self.character)
        before = legend_of(member)
        after = replace(before, form=bonds.form_named(before, self.form))
        if after.form == before.form:
            raise NotAllowed(f"{before.name} is already in that form.")
        if play.rules.sheet(before).health.down:
            raise NotAllowed(f"{before.name} is unconscious, and cannot change form.")
        after = shapes.refitted(after, play.rules.of(OpenLegend).catalog)
        what = f"{before.name} changes {f'into {after.form}' if after.form else 'back'}"
        rewrite(play, what, (member, after))


@dataclass(frozen=True, slots=True)
class AwardXp(Command):
    """With no `character`, to every Open Legend hero in the party."""

    amount: int
    character: str | None = None
    type: Literal["award-xp"] = "award-xp"

    def carry_out(self, play: Play) -> None:
        state, amount = play.state, within("The XP", self.amount, 1, MOST_XP)
        if self.character is None:
            members = [m for m in state.members.values() if is_hero(state, m)]
        else:
            members = [state.member(state.member(self.character).owner)]
        if not members:
            raise NotAllowed("The party has no Open Legend heroes.")
        for member in members:
            before = legend_of(state.current(member.id))
            xp = within(f"{before.name}’s XP", before.xp + amount, 0, MOST_XP)
            what = f"{before.name} gains {amount} XP: {advancement.gains(before.xp, xp)}"
            rewrite(play, what, (member, npcs.following(before, replace(before, xp=xp))))


@dataclass(frozen=True, slots=True)
class SetStartingLevel(Command):
    level: int
    type: Literal["set-starting-level"] = "set-starting-level"

    def carry_out(self, play: Play) -> None:
        play.emit(StartingLevelSet(within("The level", self.level, 1, level_at(MOST_XP))))
