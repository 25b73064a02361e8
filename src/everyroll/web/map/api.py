"""The JSON API of the map. What changes it is a command, like any other."""

from typing import Annotated

from fastapi import Query

from everyroll.analysis.map_odds import Areas, Asked, Moves
from everyroll.engine.grid.actions import Gait
from everyroll.engine.grid.squares import HIGHEST
from everyroll.table.views import map_view
from everyroll.web.http.routes import Routes
from everyroll.web.http.seating import Seated

routes = Routes("/api/campaigns")

Name = Annotated[str, Query(max_length=200)]


@routes.get("/{campaign_id}/map")
def get_map(
    sitting: Seated,
    known: Annotated[
        str, Query(max_length=64, description="The `floor_version` that you already have.")
    ] = "",
) -> map_view.Maps:
    """The map that is up, as this seat sees it."""
    return map_view.maps(sitting.now, known)


@routes.get("/{campaign_id}/map/moves")
def get_moves(
    sitting: Seated,
    name: Name,
    gait: Gait = "walk",
    using: Name = "",
    bane: Name = "",
    height: Annotated[
        int | None, Query(ge=0, le=HIGHEST, description="In feet, when flying or climbing.")
    ] = None,
) -> Moves:
    """Every square that a token can reach, with its cost, its openings and the odds from there."""
    return map_view.moves(sitting.now, name, gait, Asked(using, bane, height=height))


@routes.get("/{campaign_id}/map/areas")
def get_areas(
    sitting: Seated, name: Name, area: Name = "", using: Name = "", bane: Name = "", boon: Name = ""
) -> Areas:
    """Every placement of an area, with whom it catches, their odds, and the best of them."""
    return map_view.areas(sitting.now, name, Asked(using, bane, boon, area))
