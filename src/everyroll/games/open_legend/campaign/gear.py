"""Buying, giving, dropping and looting gear."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import JsonValue

from everyroll.campaign.commands import Command, OnOwnCharacter, Play, Player
from everyroll.campaign.events import Event
from everyroll.campaign.sheets.edits import rewrite
from everyroll.campaign.state import Member, State
from everyroll.content.rules import Rules
from everyroll.engine.names import listed
from everyroll.errors import InvalidInput, NotAllowed, NotYours
from everyroll.formats import document
from everyroll.games.open_legend.campaign.events import GroundChanged, Looted
from everyroll.games.open_legend.campaign.members import legend_of
from everyroll.games.open_legend.files.items import ItemSection, read_item
from everyroll.games.open_legend.rules.character import bonds, inventory
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.character.carrying import Place, everything, placed
from everyroll.games.open_legend.rules.character.equipment import equip
from everyroll.games.open_legend.rules.character.wealth import Purchase, purchase
from everyroll.games.open_legend.rules.character.written import Character
from everyroll.games.open_legend.rules.content.catalog import Catalog
from everyroll.games.open_legend.rules.content.items import Item
from everyroll.games.open_legend.rules.game import OpenLegend

_MOVES: dict[str, tuple[Place, str]] = {
    "wield-item": ("hand", "takes up"),
    "wear-item": ("body", "puts on"),
    "stow-item": ("pack", "stows"),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class GetItem(OnOwnCharacter):
    """`item` is as in a character's file. It takes the place of the item that `replaces` names.

    Here and below, `index` tells apart two items of one name, and `form` is the one that they
    are in unless it is given.
    """

    character: str
    item: JsonValue
    replaces: str | None = None
    index: int | None = None
    form: str | None = None
    type: Literal["add-item", "buy-item"]

    def carry_out(self, play: Play) -> None:
        _get(play, self)


@dataclass(frozen=True, slots=True, kw_only=True)
class MoveItem(OnOwnCharacter):
    """All of it, unless a `quantity` is given."""

    character: str
    item: str
    index: int | None = None
    quantity: int | None = None
    to: str = ""
    form: str | None = None
    type: Literal["wield-item", "wear-item", "stow-item", "give-item", "drop-item", "discard-item"]

    def carry_out(self, play: Play) -> None:
        _move(play, self)

    def permit(self, player: Player) -> None:
        player.require(player.owns(self.character))
        if self.to and player.state.member(self.to).side != "party":
            raise NotYours("Only the GM hands something to a foe.")


@dataclass(frozen=True, slots=True, kw_only=True)
class TakeItem(OnOwnCharacter):
    """From the ground."""

    character: str
    item: str
    index: int | None = None
    quantity: int | None = None
    type: Literal["take-item"] = "take-item"

    def carry_out(self, play: Play) -> None:
        taker = _Bearer.of(play.state, self.character)
        index = inventory.locate(play.state.ground, self.item, self.index)
        ground, item = inventory.taken(play.state.ground, index, self.quantity)
        given = taker.given(item, play.rules.of(OpenLegend).catalog)
        rewrite(play, f"{taker.name} takes {item}", given)
        play.emit(GroundChanged(ground))


@dataclass(frozen=True, slots=True)
class Loot(Command):
    """Puts the gear of the fallen foes on the ground."""

    type: Literal["loot"] = "loot"

    def carry_out(self, play: Play) -> None:
        if not (found := spoils(play.state, play.rules.of(OpenLegend).catalog)):
            raise NotAllowed("No fallen foe has anything to loot.")
        ground = _piled(play.state.ground, (item for _, items in found for item in items))
        looted = [Looted(bare.name, bare, tuple(map(str, items))) for bare, items in found]
        play.emit(*looted, GroundChanged(ground))


@dataclass(frozen=True, slots=True)
class ClearGround(Command):
    type: Literal["clear-ground"] = "clear-ground"

    def carry_out(self, play: Play) -> None:
        if not play.state.ground:
            raise NotAllowed("There is nothing on the ground.")
        play.emit(GroundChanged((), "What was on the ground is left behind"))


@dataclass(frozen=True, slots=True)
class _Bearer:
    """A member, and which of their forms has the gear."""

    member: Member
    form: str

    @classmethod
    def of(cls, state: State, member_id: str, form: str | None = None) -> "_Bearer":
        member = state.current(member_id)
        whole = legend_of(member)
        return cls(member, whole.form if form is None else bonds.form_named(whole, form))

    @property
    def name(self) -> str:
        return self.member.character.name

    @property
    def own(self) -> Character:
        return bonds.stored_form(legend_of(self.member), self.form)

    def left_as(self, own: Character) -> tuple[Member, Character]:
        return self.member, bonds.with_form(legend_of(self.member), self.form, own)

    def given(self, item: Item, catalog: Catalog) -> tuple[Member, Character]:
        return self.left_as(inventory.put(self.own, item, "pack", catalog))


def item_of(keys: JsonValue, catalog: Catalog) -> Item:
    node = document.of(keys, "the item")
    if node.value is None:
        raise InvalidInput("Give the item a name.")
    return read_item(ItemSection.model_validate(node), catalog)


def price(state: State, member: Member, item: Item, rules: Rules) -> Purchase:
    """A companion buys on its owner's wealth."""
    buyer = legend_of(state.member(member.owner))
    level = equip(item, rules.of(OpenLegend).catalog).wealth_level
    if not level:
        raise NotAllowed(f"{item.name} has no wealth level. The GM can give it one.")
    return purchase(rules.of(OpenLegend).sheet(buyer).wealth.total, buyer.strain, level.total)


def spoils(state: State, catalog: Catalog) -> list[tuple[Character, list[Item]]]:
    """Each fallen foe that has gear, as it would be left, with that gear."""
    found = []
    for combatant in state.running_fight().combatants.values():
        whole = combatant.character
        if combatant.down and combatant.side == "foes" and isinstance(whole, Character):
            bare, items = inventory.spoils(bonds.stored_form(whole, whole.form), catalog)
            found.append((bonds.with_form(whole, whole.form, bare), items))
    return [(bare, items) for bare, items in found if items]


def left_by_the_fallen(state: State, rules: Rules) -> list[Event]:
    """What was not looted goes on the ground when the fight ends."""
    found = [item for _, items in spoils(state, rules.of(OpenLegend).catalog) for item in items]
    if not found:
        return []
    what = f"The fallen leave {listed(map(str, _piled((), found)))} on the ground"
    return [GroundChanged(_piled(state.ground, found), what)]


def _piled(ground: tuple[Item, ...], items: Iterable[Item]) -> tuple[Item, ...]:
    for item in items:
        ground = inventory.stacked(ground, item, spilling=True)
    return ground


def _get(play: Play, command: GetItem) -> None:
    state, rules = play.state, play.rules
    catalog = rules.of(OpenLegend).catalog
    bearer = _Bearer.of(state, command.character, command.form)
    own, item = bearer.own, item_of(command.item, catalog)
    what = f"{bearer.name} gets {item}"
    stowed = False
    if command.replaces is not None:
        index = inventory.locate(everything(own), command.replaces, command.index)
        stowed = placed(own)[index][0] == "pack"
        own, old = inventory.take(own, index, None)
        item = replace(item, worn=old.worn) if item.worn is None else item
        own = inventory.renamed(own, old.name, item.name, catalog)
        what = f"{bearer.name}’s {old.name} is changed"
    place = "pack" if stowed else inventory.usual_place(own, item, catalog)
    member, whole = bearer.left_as(inventory.put(own, item, place, catalog))
    if command.type == "add-item":
        rewrite(play, what, (member, whole), building=True)
        return
    cost = price(state, member, item, rules)
    buyer = state.current(member.owner).holding(member, whole)
    paid = cost.paid_by(legend_of(buyer))
    rewrite(play, f"{bearer.name} buys {item}: {cost}", (buyer, paid), bought=True)


def _move(play: Play, command: MoveItem) -> None:
    state, rules = play.state, play.rules
    catalog = rules.of(OpenLegend).catalog
    bearer = _Bearer.of(state, command.character, command.form)
    index = inventory.locate(everything(bearer.own), command.item, command.index)
    own, item = inventory.take(bearer.own, index, command.quantity)
    build = Build.of(replace(bearer.own, conditions=legend_of(bearer.member).conditions), catalog)
    if command.type not in ("wield-item", "wear-item", "discard-item") and build.is_bound(
        build.gear[index]
    ):
        raise NotAllowed(f"{item.name} is Cursed, and stays until Restoration lifts the curse.")
    if command.type in _MOVES:
        place, verb = _MOVES[command.type]
        item = inventory.taken_off(item, catalog) if place == "pack" else replace(item, worn=None)
        own = inventory.put(own, item, place, catalog)
        equipped = {each.name for where, each in placed(own) if where != "pack" or each.worn}
        for bound in filter(build.is_bound, build.gear):
            if bound.name not in equipped:
                raise NotAllowed(
                    f"{bound.name} is Cursed, and stays until Restoration lifts the curse."
                )
        moved = bearer.left_as(own)
        rewrite(play, f"{bearer.name} {verb} {item.name}", moved)
        return
    item = replace(item, worn=None)
    if command.type == "give-item":
        taker = _Bearer.of(state, command.to)
        if taker.member.id == bearer.member.id:
            raise NotAllowed(f"{bearer.name} already has it.")
        # An owner is stored before its companion, or it would bring the old companion back.
        both = sorted((bearer.left_as(own), taker.given(item, catalog)), key=lambda c: c[0].id)
        rewrite(play, f"{bearer.name} gives {item} to {taker.name}", *both)
        return
    dropping = command.type == "drop-item"
    what = f"{bearer.name} {'drops' if dropping else 'is rid of'} {item}"
    rewrite(play, what, bearer.left_as(own))
    if dropping:
        play.emit(GroundChanged(_piled(state.ground, [item])))
