"""What the GM can do with the cast. `characters` are ids, and a companion goes with its owner."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from everyroll.campaign.cast.events import CALLED, Listed, RoleSet
from everyroll.campaign.cast.listings import SIDES, Where
from everyroll.campaign.commands import Command, Play
from everyroll.campaign.gm.hiding import reveal
from everyroll.campaign.roster.joining import at_rest, namesake, whole
from everyroll.campaign.state import Member, State
from everyroll.engine.fight import Role
from everyroll.engine.names import choose, find, fold, listed, written
from everyroll.errors import InvalidInput, NotAllowed

MOST_TAGS, LONGEST_TAG = 12, 30
_MOST_NAMED = 4


@dataclass(frozen=True, slots=True)
class SetRole(Command):
    """An ally's `side` is the party, and a neutral's is the foes."""

    characters: tuple[str, ...]
    role: Role
    type: Literal["set-role"] = "set-role"

    def carry_out(self, play: Play) -> None:
        state, side = play.state, SIDES[self.role]
        chosen = _chosen(state, self.characters)
        if not (changing := [each for each in chosen if state.role_of(each) != self.role]):
            raise NotAllowed(f"{_are(chosen)} already {CALLED[self.role]}.")
        for member in changing:
            if member.side != side and namesake(state, member.character, side):
                raise NotAllowed(f"That side already has a {member.character.name}.")
            play.emit(RoleSet(at_rest(state, member).id, member.character.name, self.role))


@dataclass(frozen=True, slots=True)
class SetTags(Command):
    """Commas part one tag from the next. With `only`, they have no tags but those in `add`."""

    characters: tuple[str, ...]
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    only: bool = False
    type: Literal["set-tags"] = "set-tags"

    def carry_out(self, play: Play) -> None:
        state, chosen = play.state, _chosen(play.state, self.characters)
        added, removed = tags_of(self.add), set(map(fold, tags_of(self.remove)))
        if not (added or removed or self.only):
            raise InvalidInput("Type a tag.")
        # A tag is spelt as the rest of the cast has it.
        others = state.members.keys() - {member.id for member in chosen}
        known = sorted({t for id in others for t in state.listing(state.members[id]).tags})
        added = [find(tag, known) or tag for tag in added]
        listings = {}
        for member in chosen:
            was = state.listing(member)
            kept = [tag for tag in was.tags if not self.only and fold(tag) not in removed]
            if len(tags := tuple(tags_of([*kept, *added]))) > MOST_TAGS:
                name = member.character.name
                raise InvalidInput(f"{name} would have {len(tags)} tags. The most is {MOST_TAGS}.")
            if tags != was.tags:
                listings[member.id] = replace(was, tags=tags)
        if listings:
            whose = _named([state.members[id] for id in listings])
            play.emit(Listed(listings, f"The tags of {whose} change"))


@dataclass(frozen=True, slots=True)
class EnterScene(Command):
    """Those `characters`, and all outside the archive whose name or tag is `called` so.

    With `only`, everyone else but the party and its allies leaves. Players see an ally at once,
    and anyone else if `seen` is set.
    """

    characters: tuple[str, ...] = ()
    called: str = ""
    only: bool = False
    seen: bool = False
    type: Literal["enter-scene"] = "enter-scene"

    def carry_out(self, play: Play) -> None:
        state, before = play.state, len(play.events)
        chosen = _chosen(state, (*self.characters, *_called(state, self.called)))
        move(play, chosen, "scene")
        if self.only:
            ids = {member.id for member in chosen}
            move(play, [m for m in _strangers(state) if m.id not in ids], "elsewhere")
        for member in chosen if self.seen else ():
            if member.side == "foes" and member.id not in state.revealed:
                if state.fight:
                    raise NotAllowed("During a fight, players see only those who are in it.")
                reveal(play, state.name_of(member))
        if len(play.events) == before:
            raise NotAllowed(f"{_are(chosen)} already in the scene.")


@dataclass(frozen=True, slots=True)
class LeaveScene(Command):
    characters: tuple[str, ...]
    type: Literal["leave-scene"] = "leave-scene"

    def carry_out(self, play: Play) -> None:
        state, chosen = play.state, _chosen(play.state, self.characters)
        if not (others := [each for each in chosen if state.role_of(each) != "party"]):
            raise NotAllowed("The party is always in the scene. Mark a player as away instead.")
        if not move(play, list(filter(state.in_scene, others)), "elsewhere"):
            raise NotAllowed(f"{_are(others)} not in the scene.")


@dataclass(frozen=True, slots=True)
class ClearScene(Command):
    """Everyone leaves but the party and its allies."""

    type: Literal["clear-scene"] = "clear-scene"

    def carry_out(self, play: Play) -> None:
        if not move(play, _strangers(play.state), "elsewhere"):
            raise NotAllowed("Only the party and its allies are in the scene.")


@dataclass(frozen=True, slots=True)
class Archive(Command):
    """Out of the archive, one of the party rejoins it, and anyone else waits outside the scene."""

    characters: tuple[str, ...]
    archived: bool = True
    type: Literal["archive"] = "archive"

    def carry_out(self, play: Play) -> None:
        state, chosen = play.state, _chosen(play.state, self.characters)
        kept = [each for each in chosen if state.listing(each).where == "archive"]
        if len(kept) == len(chosen) * self.archived:
            raise NotAllowed(f"{_are(chosen)} {'already' if kept else 'not'} in the archive.")
        if self.archived:
            move(play, chosen, "archive")
            return
        listings = {
            m.id: replace(
                state.listing(m), where="scene" if state.role_of(m) == "party" else "elsewhere"
            )
            for m in kept
        }
        play.emit(Listed(listings, f"{_are(kept)} out of the archive"))


def move(play: Play, members: Iterable[Member], where: Where) -> bool:
    """Whether anyone was not there already."""
    state = play.state
    moving = {m.id: m for m in members if state.listing(m).where != where}
    for member in moving.values():
        if where != "scene" and member.side == "party":
            at_rest(state, member)
    if moving:
        listings = {id: replace(state.listing(m), where=where) for id, m in moving.items()}
        play.emit(Listed(listings, moved(list(moving.values()), where)))
    return bool(moving)


def moved(members: Sequence[Member], where: Where) -> str:
    one, several = {
        "scene": ("enters the scene", "enter the scene"),
        "elsewhere": ("leaves the scene", "leave the scene"),
        "archive": ("is archived", "are archived"),
    }[where]
    return f"{_named(members)} {several if members[1:] else one}"


def _chosen(state: State, ids: Iterable[str]) -> list[Member]:
    if not (chosen := [whole(state, id) for id in dict.fromkeys(ids)]):
        raise InvalidInput("Choose someone first.")
    return chosen


def _strangers(state: State) -> list[Member]:
    return [m for m in state.members.values() if m.side == "foes" and state.in_scene(m)]


def _called(state: State, called: str) -> list[str]:
    if not called:
        return []
    words = {
        id: (member.character.name, *state.listing(member).tags)
        for id, member in state.members.items()
        if state.listing(member).where != "archive"
    }
    known = dict.fromkeys(word for own in words.values() for word in own)
    word = choose(called, known, "name or tag")
    return [id for id, own in words.items() if find(word, own)]


def tags_of(typed: Iterable[str]) -> list[str]:
    tags: dict[str, str] = {}
    for part in (part for each in typed for part in each.split(",")):
        if len(tag := " ".join(part.split()).lstrip("# ")) > LONGEST_TAG:
            raise InvalidInput(f"A tag has at most {LONGEST_TAG} characters. Part tags by commas.")
        if fold(tag := written(tag)):
            tags.setdefault(fold(tag), tag)
    return list(tags.values())


def _named(members: Sequence[Member]) -> str:
    names = [member.character.name for member in members]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
    return listed(names)


def _are(members: Sequence[Member]) -> str:
    return f"{_named(members)} {'are' if members[1:] else 'is'}"
