"""A map's picture: what is taken in, and what each seat is sent of it."""

import json
import random
import shutil
import struct
import zlib
from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image
from support import RULES
from support.gathering import Gathering

from everyroll.campaign.map.drawing import SetFog
from everyroll.campaign.map.making import MakeMap
from everyroll.table.campaign import Campaign
from everyroll.web.map import tiles

RED, BLUE = (200, 30, 30), (30, 30, 200)


def saved(image, kind="PNG", **options):
    image.save(out := BytesIO(), kind, **options)
    return out.getvalue()


def noise(seed, size):
    return Image.frombytes("RGB", size, random.Random(seed).randbytes(3 * size[0] * size[1]))


def chequered(across, down, side):
    small = Image.new("RGB", (across, down))
    small.putdata([(RED, BLUE)[(x + y) % 2] for y in range(down) for x in range(across)])
    return small.resize((across * side, down * side), Image.Resampling.NEAREST)


def put_up(gm, data, width, height, **laid):
    picture = gm.upload("/map/pictures", data).json()
    gm.do({"type": "make-map", "width": width, "height": height, "picture": picture | laid})
    return picture


def colour_of(person, x, y, span=4):
    """At the middle of that square, to the nearest of those that the tests use."""
    tile = Image.open(BytesIO(person.get(f"/map/tiles/{span}/{x // span}/{y // span}").content))
    found = tile.getpixel([int((each % span + 0.5) * 512 / span) for each in (x, y)])
    return min((RED, BLUE, (0, 0, 0)), key=lambda c: sum(map(abs, map(int.__sub__, c, found))))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_lies_under_its_grid_and_is_never_served_as_it_came(group, kind):
    (exif := Image.Exif())[0x010E] = "Zqsecret"
    data = saved(chequered(7, 6, 30), kind, exif=exif) + b"Zqsecret"
    picture = put_up(group.gm, data, 6, 5, square=30, left=30, top=0)
    for span in (4, 16):
        row = [colour_of(group.gm, x, 4, span) for x in range(6)]
        assert row == [BLUE, RED] * 3
    for path in (f"/map/pictures/{picture['hash']}", "/map/tiles/8/0/0"):
        answer = group.gm.get(path)
        assert answer.headers["content-type"] == "image/webp"
        assert b"Zqsecret" not in answer.content
    assert b"Zqsecret" not in group.campaign.pictures.get(picture["hash"]).data


def test_a_player_is_sent_each_square_only_while_it_is_revealed(group):
    ann = group.join("Ann")
    picture = put_up(group.gm, saved(chequered(4, 4, 20)), 4, 4, square=20)
    whole = ann.get("/map/tiles/4/0/0")
    again = {"If-None-Match": whole.headers["etag"]}
    assert ann.http.get(whole.url, headers=again).status_code == 304
    group.gm.do(SetFog(True, ("B1:D1",)))
    assert ann.http.get(whole.url, headers=again).status_code == 200
    assert [colour_of(ann, x, 0) for x in (0, 1)] == [RED, (0, 0, 0)]
    assert colour_of(group.gm, 1, 0) == BLUE
    assert ann.get(f"/map/pictures/{picture['hash']}").status_code == 403
    group.gm.do({"type": "undo"})
    assert ann.get("/map/tiles/4/0/0").content == whole.content
    for path in ("4/1/0", "4/-1/0", "5/0/0"):
        assert ann.get(f"/map/tiles/{path}").status_code == 404
    group.gm.do({"type": "show-map"})
    assert ann.get("/map/tiles/4/0/0").status_code == 404


@pytest.mark.usefixtures("unhurried")
@pytest.mark.parametrize(
    ("side", "left", "most_kept"), [(32, 0, 10**6), (23, 9, 10**6), (47, 5, 60_000)]
)
def test_pictures_that_differ_only_under_fog_send_a_player_the_same_bytes(
    tmp_path, monkeypatch, side, left, most_kept
):
    """With squares that end inside a pixel, and a picture that is scaled as it is taken in."""
    monkeypatch.setattr(tiles, "MOST_PIXELS_KEPT", most_kept)
    covered = {"C2": (2, 1), "E1": (4, 0), "E5": (4, 4), "F5": (5, 4), "I7": (8, 6), "A4": (0, 3)}
    Campaign(base := tmp_path / "base.everyroll", RULES).close()
    sent = []
    for world in (1, 2):
        image = noise(0, (left + 9 * side, 7 * side))
        for x, y in covered.values():
            image.paste(noise(world, (side, side)), (left + x * side, y * side))
        (folder := tmp_path / str(world)).mkdir()
        with Gathering(Campaign(type(folder)(shutil.copy(base, folder)), RULES)) as group:
            ann, picture = group.join("Ann"), group.gm.upload("/map/pictures", saved(image)).json()
            scale = picture["width"] / image.width
            picture |= {"square": side * scale, "left": left * scale}
            group.gm.do({"type": "make-map", "width": 9, "height": 7, "picture": picture})
            group.gm.do(SetFog(True, tuple(covered)))
            paths = [
                f"/map/tiles/{span}/{x}/{y}"
                for span in tiles.SPANS
                for x in range(8 // span + 1)
                for y in range(6 // span + 1)
            ]
            answers = [ann.get(path) for path in (*paths, "/map")]
            assert all(answer.is_success for answer in answers)
            theirs = [(answer.content, answer.headers.get("etag")) for answer in answers]
            sent.append((theirs, group.gm.get(paths[0]).content))
    assert sent[0][0] == sent[1][0]
    assert sent[0][1] != sent[1][1]


def test_a_universal_vtt_file_brings_its_picture_walls_and_doors(group):
    def points(*pairs):
        return [{"x": x, "y": y} for x, y in pairs]

    keys = {
        "resolution": {"map_size": {"x": 8, "y": 6}},
        "line_of_sight": [points((4, 0), (4, 2))],
        "portals": [{"bounds": points((4, 2), (4, 3)), "closed": True}],
        "image": b64encode(saved(chequered(8, 6, 150))).decode(),
    }
    for _ in range(2):
        query = {"file": "crypt.dd2vtt", "covered": True, "id": "the-same-one"}
        assert group.gm.upload("/map/files", json.dumps(keys), **query).is_success
    found = group.gm.get("/map").json()
    assert [each["name"] for each in found["maps"] if "crypt" in each["name"]] == ["crypt"]
    assert found["map"]["floor"]["walls"] == [[4, 0, 4, 2]]
    assert found["map"]["doors"] == [{"ends": [4, 2, 4, 3], "open": False}]
    assert set(found["map"]["floor"]["fog"]) == {"#" * 8}
    assert [colour_of(group.gm, x, 5) for x in (6, 7)] == [BLUE, RED]


def claiming(width, height):
    """A PNG's header, with no pixels behind it."""
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    chunk = struct.pack(">I", 13) + header + struct.pack(">I", zlib.crc32(header))
    return b"\x89PNG\r\n\x1a\n" + chunk + b"\0\0\0\0IDAT"


def test_a_bad_file_is_named_and_changes_nothing(group):
    before = group.campaign.now.position, group.campaign.pictures.sizes()
    wrapped = {"resolution": {"map_size": {"x": 2, "y": 2}}, "image": "AAAA"}
    for path, data, cause in (
        ("pictures", claiming(12_001, 10), "a.x is 12,001 by 10 pixels"),
        ("pictures", b"<svg xmlns='http://www.w3.org/2000/svg'/>", "a.x is not a PNG"),
        ("pictures", saved(noise(0, (60, 60)))[:900], "a.x is damaged"),
        ("pictures", b"", "a.x is not a PNG"),
        ("files", b'{"resolution"', "a.x, line 1"),
        ("files", json.dumps(wrapped), "a.x’s picture is not a PNG"),
    ):
        answer = group.gm.upload(f"/map/{path}", data, file="a.x")
        assert answer.status_code == 422
        assert cause in answer.json()["error"]
    answer = group.gm.upload("/map/pictures", bytes(50_000_001))
    assert (answer.status_code, "50,000,000" in answer.text) == (413, True)
    assert (group.campaign.now.position, group.campaign.pictures.sizes()) == before


def test_a_ping_reaches_each_stream_and_is_not_stored(group):
    ann = group.join("Ann")
    assert ann.post("/map/pings", at="A1").status_code == 409
    group.gm.do(MakeMap())
    stream = group.gm.listen()
    stream.next()
    assert "off the map" in ann.post("/map/pings", at="Z99").text
    assert group.join("Wall", role="screen").post("/map/pings", at="A1").status_code == 403
    stream.next()
    before = group.campaign.file.path.read_bytes()
    assert ann.post("/map/pings", at="c4", start="A1").is_success
    assert stream.next() == {"by": "Ann", "at": [2, 3], "start": [0, 0]}
    assert group.campaign.file.path.read_bytes() == before
    stream.close()


def test_a_removed_maps_picture_stays_for_undo_until_its_room_is_needed(group, monkeypatch):
    gm, kept = group.gm, group.campaign.pictures
    files = [saved(noise(seed, (80, 80))) for seed in range(4)]
    first, second = (put_up(gm, data, 4, 4, square=20)["hash"] for data in files[:2])
    monkeypatch.setattr("everyroll.table.store.pictures.MOST_BYTES", kept.total() + 1_000)
    assert "no room" in gm.upload("/map/pictures", files[2]).json()["error"]
    gm.do({"type": "remove-map", "map": "m3"})
    gm.do({"type": "undo"})
    assert gm.get("/map/tiles/4/0/0").is_success

    gm.do({"type": "remove-map", "map": "m3"})
    assert not gm.upload("/map/pictures", saved(noise(9, (120, 120)))).is_success
    assert kept.has(second)
    third = gm.upload("/map/pictures", files[2]).json()["hash"]
    assert set(kept.sizes()) == {first, third}
    gm.do({"type": "undo"})
    assert gm.get("/map").json()["map"]["id"] == "m3"
    assert gm.get("/map/tiles/4/0/0").status_code == 404


def test_an_encounters_file_says_that_it_lacks_its_picture(group):
    put_up(group.gm, saved(chequered(4, 4, 8)), 4, 4, square=8)
    group.gm.do({"type": "place-token", "name": "Toll Wight", "at": "D4"}, overrule=True)
    group.gm.do({"type": "save-placements", "name": "Crypt"})
    pictured, plain = (group.gm.get("/encounter-file", name=n) for n in ("Crypt", "The toll house"))
    assert pictured.text.startswith("# The map's picture is not") and plain.text.startswith("game")
    assert group.gm.page("/encounters").text.count("Only Zip includes its picture") == 1


def test_a_campaign_with_no_one_in_it_takes_a_map_and_shows_it(tmp_path):
    with Gathering(Campaign(tmp_path / "empty.everyroll", RULES)) as empty:
        assert 'id="map-with-walls"' in empty.gm.page().text
        empty.gm.do(MakeMap("Crypt"))
        assert "data-up" in empty.gm.page().text
