"""Getting a mount or a vehicle from the catalog."""

from dataclasses import dataclass, replace
from typing import Literal

from everyroll.campaign.commands import Command, OnOwnCharacter, Play
from everyroll.campaign.roster.create import add_new
from everyroll.campaign.sheets.edits import rewrite
from everyroll.campaign.state import unused
from everyroll.content.characters import reread
from everyroll.engine.fight import Side
from everyroll.engine.names import choose, fold
from everyroll.games.open_legend.campaign.members import legend_of
from everyroll.games.open_legend.rules.character.wealth import Purchase, purchase
from everyroll.games.open_legend.rules.character.written import Character
from everyroll.games.open_legend.rules.game import OpenLegend


@dataclass(frozen=True, slots=True)
class GetMount(OnOwnCharacter):
    """It is kept among its owner's companions. With no `name`, it is called after its kind."""

    character: str
    mount: str
    name: str = ""
    type: Literal["add-mount", "buy-mount"] = "add-mount"

    def carry_out(self, play: Play) -> None:
        member = play.state.current(play.state.member(self.character).owner)
        owner, mount = legend_of(member), _from_catalog(play, self.mount, self.name)
        what = f"{owner.name} gets {mount.name}"
        if self.type == "buy-mount":
            cost = price(owner, mount, play.rules.of(OpenLegend))
            what = f"{owner.name} buys {mount.name}: {cost}"
            owner = cost.paid_by(owner)
        owner = replace(owner, companions=(*owner.companions, mount))
        rewrite(play, what, (member, owner), bought=self.type == "buy-mount")


@dataclass(frozen=True, slots=True)
class NewMount(Command):
    """One that belongs to a side, and to no character."""

    mount: str
    side: Side = "foes"
    name: str = ""
    type: Literal["new-mount"] = "new-mount"

    def carry_out(self, play: Play) -> None:
        mount = replace(_from_catalog(play, self.mount, self.name), kind="npc")
        add_new(play, reread(mount, play.rules), self.side)


def price(buyer: Character, mount: Character, game: OpenLegend) -> Purchase:
    level = mount.mount.wealth_level if mount.mount else 0
    return purchase(game.sheet(buyer).wealth.total, buyer.strain, level)


def _from_catalog(play: Play, kind: str, name: str) -> Character:
    """Riders know it by its name, so it gets one that no one else has."""
    known = play.rules.of(OpenLegend).catalog.mounts
    entry = known[choose(kind, known, "mount")]
    taken = {fold(member.character.name) for member in play.state.everyone()}
    return replace(entry, name=unused(name.strip() or entry.name, taken), archetype=entry.name)
