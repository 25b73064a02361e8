"""Zips and pictures as a GM might bring them, and a campaign's adventure as the GM would see it."""

from dataclasses import replace
from io import BytesIO
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from everyroll.campaign.map.making import every_map
from everyroll.exchange.adventures.gathering import gather
from everyroll.exchange.adventures.merging import Merging
from everyroll.exchange.adventures.reading import read_adventure
from everyroll.exchange.adventures.writing import write_adventure
from everyroll.formats.archives import unzipped, zipped
from everyroll.table.access.seats import GM
from everyroll.table.journal.pages import own_shelf


def png(shade, size=(12, 9), mode="RGB"):
    Image.new(mode, size, (shade * 40 % 256, shade % 256, 90, 128)[: len(mode)]).save(
        out := BytesIO(), "PNG"
    )
    return out.getvalue()


def zip_of(files, method=ZIP_DEFLATED):
    with ZipFile(out := BytesIO(), "w", method) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return out.getvalue()


def exported(campaign, **part):
    return zipped(write_adventure(gather(campaign, **part), campaign.now.rules), "It")


def imported(campaign, data, clashes=None):
    """What it found of each part, by the name that the part has here."""
    data = zip_of(data) if isinstance(data, dict) else data
    read = read_adventure(unzipped(data, "it.zip"), "it.zip", campaign.now.rules)
    (merging := Merging(campaign, read, clashes)).perform(uuid4().hex)
    return {fate.called: fate.found for fates in merging.fates.values() for fate in fates}


def pages_of(campaign):
    return [(page.title, page.text) for page in campaign.pages.on_shelf(own_shelf(GM))]


def prepared(campaign):
    """Read from the campaign itself, with a name for each id."""
    state = campaign.now.state
    names = {m.id: (m.side, m.character.name) for m in state.members.values()}
    names |= {each.id: each.name for each in every_map(state)}
    others = [m for m in state.members.values() if state.role_of(m) != "party"]
    return {
        "pages": pages_of(campaign),
        "clocks": [replace(clock, id=0) for clock in campaign.clocks.all.values()],
        "packs": state.packs,
        "creatures": [
            (m.side, m.character, state.listing(m), state.portraits.get(m.id)) for m in others
        ],
        "maps": {
            each.name: (
                replace(each, id="", tokens={}),
                {names[id]: t for id, t in each.tokens.items() if state.members[id] in others},
            )
            for each in every_map(state)
        },
        "encounters": [
            replace(
                each,
                party=each.party and [names[id] for id in each.party],
                foes=[replace(p, character=names.get(p.character)) for p in each.foes],
                map=names.get(each.map),
                party_at={names.get(id, id): at for id, at in each.party_at.items()},
                surprised={names.get(id, id) for id in each.surprised},
            )
            for each in state.encounters
        ],
        "pictures": {key: campaign.pictures.get(key) for key in campaign.pictures.sizes()},
    }
