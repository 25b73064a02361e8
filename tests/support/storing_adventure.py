"""The part of a stored campaign that came with format 2: its journal, pictures, maps and cast."""

from contextlib import closing
from dataclasses import astuple
from pathlib import Path
from tempfile import TemporaryDirectory

from everyroll.campaign.map.making import every_map
from everyroll.table.access.seats import GM
from everyroll.table.campaign import Campaign
from everyroll.table.journal.pages import own_shelf
from support import RULES
from support.adventuring import exported, imported, png

_FILES = {
    "adventure.yaml": """adventure: The Ærø bell
creatures: [{file: guide.yaml, role: ally, tags: [ferry], portrait: face.png}]
clocks: [{name: Tide, successes: 3, failures: 2, secret: true}]""",
    "maps/Quay.yaml": "rows: [.~.., '..#.']\npicture: floor.png\nlabels: {A1: Steps}",
    "The quay.md": "Ask [[Pell]]. ![[art.png]]\n\n> Rain, and a «bell».",
    **{f"{name}.png": png(shade) for shade, name in enumerate(["face", "floor", "art"])},
}


def prepare(plot):
    imported(plot.campaign, _FILES | {"guide.yaml": f"game: {plot.game}\nname: Pell"})


def write(plot, player):
    campaign, pages = plot.campaign, plot.campaign.pages
    page = pages.get(GM, pages.named(GM, "The quay"))
    page = pages.edit("edit", GM, page.id, page.version, page.title, f"{page.text}\n\nLater.")
    campaign.showing.show(page.id, page.version, 1, player.id)
    pages.add("own", player, own_shelf(player), "Clues", "The bell is cracked.")
    pages.delete(GM, pages.add("gone", GM, own_shelf(GM), "Draft", "No.").id, deleted=True)
    with campaign.file.transaction():
        campaign.notices.tell(player.id, "Your file was accepted.", None)
    campaign.notices.load()


def export(campaign, path):
    """What the zip gives a new campaign. That leaves out recaps, and pictures that are unused."""
    path.write_bytes(exported(campaign))
    with (
        TemporaryDirectory() as folder,
        closing(Campaign(Path(folder, "new.everyroll"), RULES)) as new,
    ):
        imported(new, path.read_bytes())
        return summary(new)


def summary(campaign):
    state = campaign.now.state
    names = {member.id: member.character.name for member in state.everyone()}
    others = (m for m in state.members.values() if state.role_of(m) != "party")
    return {
        "pages": [[page.title, page.text] for page in campaign.pages.on_shelf(own_shelf(GM))],
        "clocks": [list(astuple(clock)[1:6]) for clock in campaign.clocks.all.values()],
        "cast": {
            names[m.id]: [state.role_of(m), [*state.listing(m).tags], state.portraits.get(m.id)]
            for m in others
        },
        "maps": {
            each.name: {
                "rows": list(each.floor.rows),
                "walls": [list(segment) for segment in each.floor.segments],
                "doors": [[*door.segment, door.open] for door in each.floor.doors],
                "labels": [[*at, text] for at, text in each.labels],
                "fog": each.fog,
                "picture": each.picture and list(astuple(each.picture)),
            }
            for each in every_map(state)
        },
        "encounters": [each.name for each in state.encounters],
        "pictures": {
            key: len(campaign.pictures.get(key).data) for key in campaign.pictures.sizes()
        },
    }


def at_the_table(campaign):
    state, log, pages = campaign.now.state, campaign.log, campaign.pages
    seats = {seat.name: seat for seat in (GM, *campaign.seats.seated.values())}

    def history(seat, page):
        versions = (pages.as_of(page, version) for version, *_ in pages.versions(page))
        return [page.shelf, page.title, page.deleted, [each.text for each in versions]]

    def readable(seat):
        found = (pages.find(seat, id) for (id,) in campaign.file.run("SELECT id FROM pages"))
        return [history(seat, page) for page in found if page]

    def marks(clock):
        progress = campaign.clocks.progress(clock, log, campaign.now.position.head)
        return [progress.successes, progress.failures, list(progress.rollers)]

    return {
        "readable": {name: readable(seat) for name, seat in seats.items()},
        "on show": {n: getattr(campaign.showing.before(s), "text", "") for n, s in seats.items()},
        "notices": {n: [each.text for each in campaign.notices.of(s)] for n, s in seats.items()},
        "marks": [marks(clock) for clock in campaign.clocks.all.values()],
        "evenings": [[e.number, str(e.date), e.step, e.recap] for e in state.evenings],
        "orders": {member.character.name: member.orders for member in state.everyone()},
        "tokens": {m.name: {k: list(t) for k, t in m.tokens.items()} for m in every_map(state)},
    }
