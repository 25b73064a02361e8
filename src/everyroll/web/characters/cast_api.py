"""Searching the cast. What changes it is a command."""

from typing import Annotated

from fastapi import Query

from everyroll.engine.fight import Role
from everyroll.table.views import cast
from everyroll.web.http.routes import Routes
from everyroll.web.http.seating import Gm

Words = Annotated[str, Query(max_length=200)]

routes = Routes("/api/campaigns/{campaign_id}")


@routes.get("/cast")
def search_cast(
    sitting: Gm, q: Words = "", tag: Words = "", among: cast.Among = "all", role: Role | None = None
) -> list[cast.CastEntry]:
    """Those who have all of the words in `q`. `among=all` leaves out the archive."""
    return cast.found(sitting.now, q, tag, among, role)
