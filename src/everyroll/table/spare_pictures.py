"""The pictures of maps that were removed. They stay for undo's sake, until their room is needed."""

from everyroll.campaign.map.events import MapChanged, MapMade
from everyroll.campaign.map.making import every_map
from everyroll.table.access.seat_view import Moment
from everyroll.table.store.database import CampaignFile


def spare_pictures(file: CampaignFile, now: Moment) -> list[str]:
    """The oldest first. It reads the whole log, so it is for a campaign that is full."""
    events = (event for step in now.log.line(now.position.head) for event in step.events)
    maps = (
        e.map if isinstance(e, MapMade) else e
        for e in events
        if isinstance(e, MapMade | MapChanged)
    )
    used = {each.picture.hash for each in every_map(now.state) if each.picture}
    used.update(key for (key,) in file.run("SELECT hash FROM page_pictures"))
    latest_first = dict.fromkeys(each.picture.hash for each in maps if each.picture)
    return [key for key in reversed(latest_first) if key not in used]
