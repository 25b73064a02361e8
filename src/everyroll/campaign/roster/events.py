"""Who joins and leaves a campaign, and what changes the rules that they play by."""

from dataclasses import dataclass, replace
from typing import Literal

from everyroll.campaign.events import CampaignEvent
from everyroll.campaign.state import Member, State
from everyroll.engine.characters import GameId, Pack
from everyroll.engine.fight import Side
from everyroll.engine.settings import Value

_SIDES = {"party": "the party", "foes": "the foes"}


@dataclass(frozen=True, slots=True)
class Joined(CampaignEvent):
    member: Member
    replaces: bool = False
    type: Literal["joined"] = "joined"

    def evolve(self, state: State) -> None:
        if self.member.id in state.members:
            state.set_aside(self.member.id)
        state.members[self.member.id] = self.member

    def __str__(self) -> str:
        name = self.member.character.name
        if self.replaces:
            return f"{name} is replaced from a file"
        return f"{name} joins {_SIDES[self.member.side]}"


@dataclass(frozen=True, slots=True)
class Moved(CampaignEvent):
    character: str
    name: str
    side: Side
    type: Literal["moved"] = "moved"

    def evolve(self, state: State) -> None:
        state.members[self.character] = replace(state.members[self.character], side=self.side)
        state.forget_entries(self.character)
        if was := state.listings.get(self.character):
            joins = self.side == "party" and was.where == "elsewhere"
            plain = replace(was, role="", where="scene" if joins else was.where)
            state.listings = state.listings | {self.character: plain}

    def __str__(self) -> str:
        return f"{self.name} moves to {_SIDES[self.side]}"


@dataclass(frozen=True, slots=True)
class Removed(CampaignEvent):
    character: str
    name: str
    type: Literal["removed"] = "removed"

    def evolve(self, state: State) -> None:
        state.set_aside(self.character)
        del state.members[self.character]

    def __str__(self) -> str:
        return f"{self.name} is removed"


@dataclass(frozen=True, slots=True)
class DiceChosen(CampaignEvent):
    character: str
    name: str
    real: bool
    type: Literal["dice-chosen"] = "dice-chosen"

    def evolve(self, state: State) -> None:
        state.members[self.character] = replace(state.members[self.character], real_dice=self.real)

    def __str__(self) -> str:
        return f"{self.name} uses {'real' if self.real else 'rolled'} dice"


@dataclass(frozen=True, slots=True)
class AbsenceSet(CampaignEvent):
    character: str
    name: str
    absent: bool
    type: Literal["absence-set"] = "absence-set"

    def evolve(self, state: State) -> None:
        state.members[self.character] = replace(state.members[self.character], absent=self.absent)

    def __str__(self) -> str:
        return f"{self.name}’s player is {'away' if self.absent else 'here'}"


@dataclass(frozen=True, slots=True)
class SettingChanged(CampaignEvent):
    game: GameId
    name: str
    value: Value
    what: str
    type: Literal["setting-changed"] = "setting-changed"

    def evolve(self, state: State) -> None:
        own = state.settings.get(self.game, {}) | {self.name: self.value}
        state.settings = state.settings | {self.game: own}

    def __str__(self) -> str:
        return self.what


@dataclass(frozen=True, slots=True)
class PackLoaded(CampaignEvent):
    """The campaign's own copy. It takes the place of the pack named by `replaces`."""

    pack: Pack
    contents: str
    replaces: str | None = None
    what: str = ""
    type: Literal["pack-loaded"] = "pack-loaded"

    def evolve(self, state: State) -> None:
        packs = tuple(self.pack if pack.name == self.replaces else pack for pack in state.packs)
        state.packs = packs if self.replaces else (*packs, self.pack)

    def __str__(self) -> str:
        verb = "updated" if self.replaces else "loaded"
        return self.what or f"The pack {self.pack.name} is {verb}: {self.contents}"


@dataclass(frozen=True, slots=True)
class PackRemoved(CampaignEvent):
    name: str
    type: Literal["pack-removed"] = "pack-removed"

    def evolve(self, state: State) -> None:
        others = (pack for pack in state.former_packs if pack.name != self.name)
        state.former_packs = (*others, *(pack for pack in state.packs if pack.name == self.name))
        state.packs = tuple(pack for pack in state.packs if pack.name != self.name)

    def __str__(self) -> str:
        return f"The pack {self.name} is removed"
