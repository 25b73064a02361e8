"""What the pages about one World Tree character have in common."""

from typing import Any

from fastapi import HTTPException

from everyroll.campaign.commands import stage
from everyroll.campaign.state import Member
from everyroll.games.world_tree.rules.game import WorldTree
from everyroll.games.world_tree.rules.play.scene import Scene
from everyroll.table.access.seat_view import Moment
from everyroll.web.ui.frame import member_at


def tree_member(now: Moment, character_id: str, *, editing: bool = False) -> Member:
    member = member_at(now, character_id, editing=editing)
    if member.character.game != WorldTree.id:
        title = now.rules.games[member.character.game].title
        raise HTTPException(404, f"That character is {title}’s, which has a builder of its own.")
    return member


def scene_of(now: Moment) -> Scene:
    """The fight if it is this game's, and otherwise everyone as they are between fights."""
    fight = now.state.fight
    if fight and fight.game != WorldTree.id:
        return calm_scene(now)
    here: Any = stage(now.state, WorldTree.id, now.rules)
    return now.rules.of(WorldTree).scene(here)


def calm_scene(now: Moment, *also: str) -> Scene:
    everyone: Any = now.state.calm(WorldTree.id, also)
    return now.rules.of(WorldTree).scene(everyone)
