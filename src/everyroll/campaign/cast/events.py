"""What changes how the cast is filed."""

from dataclasses import dataclass, replace
from typing import Literal

from everyroll.campaign.cast.listings import SIDES, Listing
from everyroll.campaign.events import CampaignEvent
from everyroll.campaign.state import State
from everyroll.engine.fight import Role

CALLED: dict[Role, str] = {
    "party": "one of the party",
    "ally": "an ally",
    "neutral": "neutral",
    "foe": "a foe",
}


@dataclass(frozen=True, slots=True)
class Listed(CampaignEvent):
    """By members' ids. Whoever leaves the scene leaves the map, and the players' sight."""

    listings: dict[str, Listing]
    what: str = ""
    type: Literal["listed"] = "listed"

    def evolve(self, state: State) -> None:
        state.listings = state.listings | self.listings
        gone = {id for id, listing in self.listings.items() if listing.where != "scene"}
        state.places = {k: t for k, t in state.places.items() if k.partition("-")[0] not in gone}
        state.revealed = frozenset(k for k in state.revealed if k.partition("-")[0] not in gone)

    def __str__(self) -> str:
        return self.what


@dataclass(frozen=True, slots=True)
class RoleSet(CampaignEvent):
    character: str
    name: str
    role: Role
    type: Literal["role-set"] = "role-set"

    def evolve(self, state: State) -> None:
        member, side = state.members[self.character], SIDES[self.role]
        was_seen = member.side == "party" and state.in_scene(member)
        if side != member.side:
            state.members[member.id] = replace(member, side=side)
            state.forget_entries(member.id)
        # A friend who turns on the party does not vanish.
        if was_seen and side == "foes":
            state.revealed |= {each.id for each in (member, *member.companions)}
        was = state.listing(member)
        listing = replace(was, role=self.role if self.role in ("ally", "neutral") else "")
        if self.role == "party" and was.where == "elsewhere":
            listing = replace(listing, where="scene")
        state.listings = state.listings | {member.id: listing}

    def __str__(self) -> str:
        return f"{self.name} is now {CALLED[self.role]}"
