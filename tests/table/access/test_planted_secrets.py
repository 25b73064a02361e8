"""Random play with secrets planted in it. `EVENINGS=20` plays more of it."""

import os
import re
from contextlib import suppress
from dataclasses import replace

import pytest
from pydantic_core import to_json
from support.adventuring import png, zip_of
from support.gathering import Gathering, filled, routes
from support.plotting import CLEY, GAMES, HEALTH, HIDDEN, MARK, Plot

from everyroll.campaign.events import in_words
from everyroll.campaign.gm.hiding import HideDefenses
from everyroll.engine.secrecy import UNSEEN
from everyroll.errors import EveryrollError, InvalidInput, NotAllowed
from everyroll.table.access.seats import Seat
from everyroll.table.views import board as view

SEEDS = range(int(os.environ.get("EVENINGS", "1")))
PICTURES = ("journal/pictures", "map/pictures", "portraits")
LONGER = 1 if len(SEEDS) == 1 else 5
evenings = pytest.mark.parametrize(
    ("game", "guarded", "seed"),
    [(g, guarded, 2 * s + guarded) for g in GAMES for guarded in (False, True) for s in SEEDS],
)


def leaks(plot, texts):
    # Tokens are random letters, and a planted word is the mark and a word after it.
    words = rf"{MARK}(lurker|absent|story|blade|orb|purse|whip|bolt|hex|curse|fog|label|note)"
    numbers = rf"(?<![\w.'-])({HEALTH}|{CLEY})(?![\w.'-])"
    planted = re.compile("|".join([words, numbers, *plot.foes]), re.IGNORECASE)
    found = ((text, planted.search(text)) for text in texts)
    return [f"{t[:60]} ... {t[max(m.start() - 200, 0) : m.end() + 80]}" for t, m in found if m]


def plant_in_the_journal(gm):
    """An adventure, of which one quotation is shown."""
    files = {
        "adventure.yaml": """adventure: Zqstory
creatures: [{file: a.yaml, role: ally, portrait: face.png}]
clocks: [{name: Zqcurse, successes: 2, failures: 2, secret: true}]""",
        "a.yaml": "game: open-legend\nname: Old Zqblade",
        "maps/Zqfog.yaml": "rows: [....]\npicture: floor.png",
        "Zqstory.md": "Zqnote ![[art.png]]\n\n> Rain on [[Old Zqblade|a friend]].",
        **{f"{name}.png": png(shade) for shade, name in enumerate(["face", "floor", "art"])},
    }
    page = gm.upload("/adventure", zip_of(files)).json()["page"]
    assert gm.post(f"/journal/pages/{page}/show", version=1, part=1).is_success


def look_round(person, plot, everywhere):
    """Every route that reads, for one of the characters, combatants and actions each time."""
    any, now = plot.rng.choice, plot.campaign.now
    names = [name for name in (now.state.fight or now.state.calm()).combatants if MARK not in name]
    values = {"campaign_id": plot.campaign.id, "game": plot.game}
    for method, path in everywhere:
        if method == "GET" and not path.endswith("/stream"):
            address = filled(path, character_id=any(plot.party), **values)
            person.ask("GET", address, params={"game": plot.game, "name": any([*names, UNSEEN])})
    for do in plot.rng.sample(["attack", "bane", "boon", "cast", "improvise", "roll", "more"], 2):
        person.page(do=do, actor=any(names))
    person.page("/log", q=any(["unseen", "attacks", "a"]))


@evenings
@pytest.mark.usefixtures("unhurried")
def test_no_byte_sent_to_a_player_or_a_screen_holds_a_secret(table, game, guarded, seed):
    plot = Plot(table.campaign, game, seed)
    plot.do(HideDefenses(guarded))
    with Gathering(table.campaign) as group:
        player, screen = group.join("Player", *plot.party), group.join("Screen", role="screen")
        streams = [player.listen("table=true"), player.listen(), screen.listen("table=true")]
        streams += [player.listen("own=true"), screen.listen("own=true")]
        group.gm.post("/notes", text="Zqnote", secret=True)
        everywhere = [route for route in routes(group.app) if "{campaign_id}" in route[1]]
        group.gm.do(
            {"type": "set-tags", "characters": [*plot.party, *plot.foes], "add": ["Zqlabel"]}
        )
        plot.start()
        plant_in_the_journal(group.gm)
        hashes = table.campaign.pictures.sizes()
        assert len(hashes) == 3
        for step in range(8 * LONGER):
            for _ in range(4):
                plot.step()
                command = plot.command(table.campaign.now.seen_by(Seat(0, "screen", "")))
                player.post("/previews", command=command)
                order = {"id": plot.request(), "answers": []}
                while player.send(command, **order).status_code == 428:
                    order["answers"].append({"rolled": True})
            look_round(screen if step % 4 == 3 else player, plot, everywhere)
            if step % 4 == 3:
                number = group.gm.post("/evenings").json()["number"]
                assert group.gm.post(f"/evenings/{number}/publish").is_success
        published = (each["published"] for each in player.get("/evenings").json())
        recaps = [player.get(f"/journal/pages/{page}").json()["text"] for page in published]
        assert "## Foes beaten" in "".join(recaps)
        exported = group.gm.get("/log.md", players=True).text
        assert "### A fight begins" in exported and leaks(plot, [exported]) == []
        for foe in plot.foes:
            for path in (
                f"/characters/{foe}",
                f"/characters/{foe}/build",
                f"/characters/{foe}/edit",
                f"/print/characters/{foe}",
                f"/print/characters/{foe}/sheet.pdf",
            ):
                assert player.http.get(player.home + path).status_code == 404
            for path in ("file", "export"):
                assert player.http.get(f"{player.api}/characters/{foe}/{path}").status_code == 404
        assert player.log(q=MARK) == []
        for person in (player, screen):
            assert (
                person.get("/journal", q="rain").json()["pages"][0]["title"] == "Rain on a friend."
            )
            assert person.get("/journal", q=MARK).json()["pages"] == []
            assert not any(key in text for key in hashes for text in person.heard)
            for path in (f"/{at}/{key}" for key in hashes for at in PICTURES):
                assert person.get(path).status_code in (403, 404)
        assert len(group.gm.get("/journal", q=MARK).json()["pages"]) == 1
        # The same search finds each kind of secret in what the GM is sent.
        told = group.gm.get().text + group.gm.get("/log.md").text
        for secret in (HIDDEN, "Zqnote", "Zqpurse", f" {HEALTH} ", plot.foes[0]):
            assert secret.strip() in told
            assert leaks(plot, [secret])
    assert all(len(stream.heard) > 10 for stream in streams)
    assert leaks(plot, (text for each in (player, screen, *streams) for text in each.heard)) == []


def twin(state, guarded):
    """The same for all that the players may know, and otherwise as different as can be."""
    other, unseen = state.copy(), state.unseen() if state.fight else ()
    for c in other.fight.combatants.values() if state.fight else ():
        own = c.character
        if c.name in unseen or (c.name == "Ogre" and guarded):
            c.character = own = replace(own, attributes={"Agility": 7, "Will": 6}, description="")
        if c.name == "Ogre" and not c.down and own.game == "world-tree":
            c.character = replace(own, life=own.life * 2, cley=3, gear=())
            c.damage *= 2
        elif c.name == "Ogre" and not c.down:
            kept = tuple(item for item in own.items if MARK not in item.name)
            stated = own.stated | {"hit_points": 5000}
            c.character = replace(own, stated=stated, items=kept, legend_points=9)
            c.damage += 1
    other.members = {id: m for id, m in state.members.items() if m.character.name != "Zqabsent"}
    return other


def offered(now, command):
    try:
        return now.offer(command)
    except EveryrollError as error:
        return str(error)


@evenings
def test_what_a_player_is_offered_is_exact_and_depends_on_no_secret(table, game, guarded, seed):
    campaign, compared = table.campaign, 0
    plot = Plot(campaign, game, seed + 1000)
    plot.do(HideDefenses(guarded))
    seat = campaign.seats.join("Player", "player")[0]
    seat = replace(seat, characters=frozenset(plot.party))
    plot.start()
    for _ in range(60 * LONGER):
        plot.step()
        now = campaign.now
        seen = now.seen_by(seat)
        other = now.then(twin(now.state, guarded), now.position).seen_by(seat)
        board, step = view.board(campaign, seen), campaign.log.step(now.position.head)
        assert board == view.board(campaign, other)
        told = step.seen_by(seat)
        assert leaks(plot, [to_json([board, told]).decode(), *map(in_words, told)]) == []
        for command in (plot.command(seen) for _ in range(4)):
            offer = offered(seen, command)
            assert offer == offered(other, command)
            if getattr(offer, "odds", None) and not guarded:
                assert figures(offer.odds) == figures(now.offer(command).odds), command
                compared += 1
            elif getattr(offer, "odds", None):
                aimed_at = {target.name for target in getattr(offer.odds, "targets", ())}
                assert aimed_at <= now.secrets.party
                compared += 1
            if not isinstance(offer, str) and plot.rng.random() < 0.2:
                with suppress(InvalidInput, NotAllowed):
                    told = plot.do(command, seat, stamp=offer.stamp)
                    assert leaks(plot, [to_json(told).decode()]) == []
                    break
    assert compared > 5


def figures(odds):
    """Without its words, since a part of a bonus may be named after a secret spell."""
    return re.sub(r'"source":"[^"]*"', "", to_json(odds).decode())
