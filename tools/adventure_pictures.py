"""Draws the pictures of the games' ready adventures, as SVG that Chromium renders."""

import random
import shutil
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright
from ruamel.yaml import YAML

GAMES = Path(__file__).resolve().parent.parent / "src" / "everyroll" / "games"
MERE, BARGE = (GAMES / game / "data" / "adventure" for game in ("open_legend", "world_tree"))
SQUARE = 64
BLURS = "".join(
    f'<filter id="b{n}" x="-1" y="-3" width="3" height="7"><feGaussianBlur stdDeviation="{n}"/>'
    "</filter>"
    for n in (3, 10, 26)
)
rng = random.Random(0)


def tag(name: str, **keys: object) -> str:
    if blur := keys.pop("blur", 0):
        keys["filter"] = f"url(#b{blur})"
    return f"<{name} " + " ".join(f'{k.replace("_", "-")}="{v}"' for k, v in keys.items()) + "/>"


def shape(d: str, fill: str, **keys: object) -> str:
    return tag("path", d=d, fill=fill, **keys)


def line(d: str, colour: str, width: float, **keys: object) -> str:
    return shape(d, "none", stroke=colour, stroke_width=width, stroke_linecap="round", **keys)


def oval(x: float, y: float, wide: float, high: float, fill: str, **keys: object) -> str:
    return tag("ellipse", cx=x, cy=y, rx=wide, ry=high, fill=fill, **keys)


def box(x: float, y: float, wide: float, high: float, fill: str, **keys: object) -> str:
    return tag("rect", x=x, y=y, width=wide, height=high, fill=fill, **keys)


def sky(*colours: str) -> str:
    stops = (
        tag("stop", offset=n / (len(colours) - 1), stop_color=c) for n, c in enumerate(colours)
    )
    gradient = f'<linearGradient id="sky" x2="0" y2="1">{"".join(stops)}</linearGradient>'
    return gradient + '<rect width="100%" height="100%" fill="url(#sky)"/>'


def lamp(x: float, y: float, size: float) -> str:
    return oval(x, y, size * 4, size * 4, "#ffc45e", blur=10, opacity=0.7) + oval(
        x, y, size, size, "#fff0c2"
    )


def scattered(count: int, *bounds: tuple[float, float]) -> Iterator[list[float]]:
    return ([round(rng.uniform(*each), 2) for each in bounds] for _ in range(count))


def chapel() -> Iterator[str]:
    dark = "#101c28"
    yield sky("#0d1730", "#28465c", "#7f9fa3", "#24404e", "#0a141d")
    for x, y, size in scattered(70, (0, 1200), (0, 220), (0.5, 1.5)):
        yield oval(x, y, size, size, "#dfe9f2", opacity=0.7)
    yield oval(850, 190, 190, 190, "#cfe3dc", blur=26, opacity=0.35)
    yield oval(850, 190, 112, 112, "#eef3df")
    yield box(0, 400, 1200, 275, "#12293a", opacity=0.6)
    for x, y, wide in scattered(90, (770, 930), (410, 670), (8, 60)):
        yield line(f"M{x - wide / 2} {y}h{wide}", "#dce9d8", 2, opacity=0.3)
    tower = "M742 412l6-232-8-2 44-96 42 98-8 2 4 230z"
    nave = "M560 412l3-96 38-52 22 34 16-6 10 30 26-8 14 18 30-14 30 8v86z"
    yield shape(tower + nave + "M520 416q140-30 350 0z", dark)
    mirrored = "matrix(1 0 0 -.55 0 642)"
    yield shape(tower + nave, dark, transform=mirrored, blur=3, opacity=0.55)
    yield oval(783, 228, 46, 46, "#ffc45e", blur=10, opacity=0.5)
    yield shape("M764 258v-38q19-36 38 0v38z", "#ffd98a")
    yield shape("M769 246q6-6 6-18q8-16 16 0q0 12 6 18zM781 246h4v5h-4z", dark)
    for x in (590, 650, 700):
        yield shape(f"M{x} 392v-34q10-20 20 0v34z", "#5d7f88")
    yield shape("M150 675Q420 520 590 412h22Q520 520 420 675z", "#2b4048")
    for step in range(16):
        far = (step / 16) ** 1.7
        x, y = 600 - 310 * far - 22 * far * (1 - far), 416 + 259 * far
        yield line(f"M{x - 10 - 115 * far} {y}h{20 + 230 * far}", dark, 1 + 4 * far, opacity=0.6)
        if step % 3 == 2:
            yield line(f"M{x + 22 + 130 * far} {y}l3-{18 + 90 * far}", dark, 2 + 8 * far)
    for x, y, wide in scattered(12, (0, 1200), (370, 450), (120, 260)):
        yield oval(x, y, wide, 14, "#c4d8d6", blur=26, opacity=0.4)
    for x, high, lean in scattered(130, (-170, 170), (60, 250), (-40, 40)):
        x %= 1200
        yield line(f"M{x} 680q0-{high / 2} {lean}-{high}", "#060c12", 3)
        if high > 215:
            yield oval(x + lean, 680 - high, 5, 17, "#060c12")


def barge() -> Iterator[str]:
    dark = "#231526"
    yield sky("#27224d", "#7b4a72", "#e58a62", "#f8cf8c")
    yield shape("M930 0q-30 340 20 675h250V0z", "#6d4466", opacity=0.6)
    yield shape("M950 250Q700 130 380 110L372 84Q700 70 950 110z", "#5d3c62")
    for x, y, size in scattered(60, (330, 900), (30, 90), (14, 40)):
        yield oval(x, y, size * 1.5, size * 0.7, "#4b3560", opacity=0.8)
    for x, y in scattered(22, (560, 860), (96, 130)):
        yield lamp(x, y, 1.6)
    for x, y, wide in scattered(16, (0, 1200), (470, 680), (110, 240)):
        yield oval(x, y, wide, 24, "#ffe9c4", blur=10, opacity=0.5)
    yield shape("M0 400q170 10 290 52q-110 60-290 190z", dark)
    yield box(200, 436, 230, 11, dark) + line("M420 446L250 490M300 440v-30M360 440v-30", dark, 6)
    yield line("M416 440V340h22", dark, 6) + lamp(438, 354, 6)
    for x, y, size in scattered(46, (-20, 130), (230, 400), (18, 42)):
        yield oval(x, y, size, size * 0.6, dark, transform=f"rotate({size * 9} {x} {y})")
    wing = "M690 380Q560 300 540 170Q680 190 690 380Q720 150 900 150Q890 320 690 380z"
    yield shape(wing, "#f6e2b8", stroke=dark, stroke_width=4)
    yield line("M690 380L580 215M690 380L850 190M690 380L790 180M690 380L868 250", "#b98a68", 2)
    yield oval(818, 232, 22, 22, "#b9604f") + oval(818, 232, 9, 9, dark)
    yield oval(600, 240, 15, 15, "#b9604f") + oval(600, 240, 6, 6, dark)
    yield shape("M470 410q40 30 90 30h290q60 0 100-56q-10 130-140 130H580q-90 0-110-104z", dark)
    yield line("M690 440V200M690 200L945 392M690 200L476 412", dark, 3)
    yield line("M690 440V330", dark, 9) + shape("M560 506q130 90 290-2z", dark)
    yield box(760, 396, 70, 46, dark) + box(590, 412, 40, 30, dark) + box(634, 422, 26, 20, dark)
    yield line("M416 420q30 40 66 6", dark, 2)
    yield "".join(lamp(x, 472, 5) for x in (610, 680, 750, 820)) + lamp(795, 416, 6)


def portrait(colours: tuple[str, str], *parts: str) -> list[str]:
    return [sky(*colours), oval(128, 112, 88, 88, "#fff", opacity=0.22, blur=10), *parts]


def bust(coat: str, skin: str, eyes: str = "#1c1820") -> str:
    body = shape("M28 256q8-78 100-84q92 6 100 84z", coat) + oval(128, 128, 42, 50, skin)
    return body + oval(111, 126, 5, 5, eyes) + oval(145, 126, 5, 5, eyes)


def furred(coat: str, fur: str, ear: int) -> str:
    """No one on the Tree is human."""
    ears = (
        oval(x, 84 - ear, 15, 15 + ear, fur, transform=f"rotate({x - 128} {x} 100)")
        for x in (96, 160)
    )
    muzzle = oval(128, 152, 25, 19, "#f3e3c8") + oval(128, 143, 9, 6, "#1c1820")
    whiskers = line("M110 152l-34-4M110 158l-32 6M146 152l34-4M146 158l32 6", "#f3e3c8", 2)
    return "".join(ears) + bust(coat, fur) + muzzle + whiskers


def portraits() -> dict[Path, list[str]]:
    ink = "#1c1820"
    return {
        MERE / "pictures/pell.webp": portrait(
            ("#6fa39a", "#27484a"),
            line("M214 256V70M198 36v34h32V36M214 70V28", ink, 6),
            oval(128, 140, 56, 50, "#dedbd2") + bust("#4d5a38", "#c9976f"),
            shape("M50 112q22-14 34-22q8-46 44-46t44 46q12 8 34 22q-78-14-156 0z", "#d9ab3f"),
            line("M114 156q16 8 30-2M100 138l8 3M156 138l-8 3", "#6d452f", 3),
        ),
        MERE / "pictures/sexton.webp": portrait(
            ("#27485a", "#0a141d"),
            shape("M64 210Q56 50 128 36q72 14 64 174z", "#101c28"),
            bust("#101c28", "#93b1a8", "#12262b"),
            lamp(111, 126, 2.5) + lamp(145, 126, 2.5) + oval(128, 158, 8, 11, "#12262b"),
            line("M96 92q-10 40 0 96M160 92q12 50-2 110M112 82q-6 14-4 24", "#35583f", 6),
            shape("M104 246q10-10 10-26q14-24 28 0q0 16 10 26z", "#d9ab3f"),
        ),
        MERE / "pictures/mudlark.webp": portrait(
            ("#76866a", "#2b3529"),
            line("M110 84q-14-30-34-36M128 80q2-34-8-52M146 84q14-26 36-30", "#2f5a34", 7),
            shape("M44 256q10-56 36-70q-18-104 48-110q66 6 48 110q26 14 36 70z", "#43352a"),
            lamp(108, 134, 7) + lamp(150, 138, 5) + line("M112 170q16-8 34 2", ink, 4),
        ),
        BARGE / "pictures/captain.webp": portrait(
            ("#f0b078", "#8a4f62"),
            furred("#27405f", "#8a5a3a", 0),
            shape("M76 104q-4-52 52-52t52 52z", "#27405f") + box(70, 96, 116, 13, ink, rx=6),
            oval(128, 78, 9, 9, "#e8c15c") + line("M114 156h26l26 12", ink, 4),
            box(160, 154, 17, 22, ink, rx=5) + line("M128 204v4M128 232v4", "#e8c15c", 10),
        ),
        BARGE / "pictures/lisk.webp": portrait(
            ("#c9a0c4", "#4c2f5c"),
            furred("#7d2438", "#d2783a", 14) + shape("M108 178h40l-20 46z", "#f6efe0"),
            shape("M140 70q30-66 98-48q-22 50-98 48z", "#f6efe0"),
            shape("M26 116q30-26 60-30q4-44 42-44t42 42q34-4 60-18q-50 52-204 50z", ink),
            line("M116 160q14 6 26-5", ink, 4),
        ),
        BARGE / "pictures/salvor.webp": portrait(
            ("#a9a2b8", "#45405c"),
            line("M204 256L218 80q0-22-22-16", ink, 9) + furred("#5c4a3a", "#8f8c96", 6),
            shape("M84 112q0-44 44-44t44 44z", "#a8443c"),
            shape("M88 172h80q-8 30-40 44q-32-14-40-44z", "#a8443c"),
        ),
        BARGE / "pictures/grub.webp": portrait(
            ("#a9794c", "#43291c"),
            *(
                oval(128 + 16 * n, 130 + 30 * n, 62, 54, "#efe0b8", stroke="#b39a68")
                for n in (4, 3, 2, 1, 0)
            ),
            oval(120, 122, 42, 38, "#a5582c") + oval(104, 112, 5, 5, ink),
            oval(136, 112, 5, 5, ink) + line("M100 142q-6 26 14 32M140 142q6 26-14 32", ink, 9),
        ),
    }


def squares(file: Path) -> Iterator[tuple[int, int, str]]:
    for row, text in enumerate(YAML(typ="safe").load(file)["rows"].split()):
        yield from ((column * SQUARE, row * SQUARE, each) for column, each in enumerate(text))


def chapel_floor() -> Iterator[str]:
    yield sky("#1b3a48", "#16303d")
    for x, y, wide in scattered(160, (0, 1152), (0, 640), (10, 40)):
        yield line(f"M{x} {y}q{wide / 2} 6 {wide} 0", "#6f9ba3", 2, opacity=0.3)
    for x, y, kind in squares(MERE / "maps/chapel.yaml"):
        inside = 4 * SQUARE <= x < 17 * SQUARE and 3 * SQUARE <= y < 9 * SQUARE
        vestry = 12 * SQUARE <= x < 16 * SQUARE and SQUARE <= y < 3 * SQUARE
        if inside or vestry or (x < 4 * SQUARE and 5 * SQUARE <= y < 7 * SQUARE):
            stone = f"hsl({rng.randint(150, 190)} 9% {rng.randint(36, 44)}%)"
            yield box(x + 1, y + 1, 62, 62, stone, rx=5, stroke="#25333a", stroke_width=2)
        if kind == "~":
            yield box(x, y, 64, 64, "#1f4a5a", opacity=0.7)
            yield box(x + 22, y + 4, 18, 56, "#54402c", rx=3, stroke="#2a2018", stroke_width=2)
        if kind == "#":
            yield oval(x + 32, y + 32, 28, 28, "#8a9490", stroke="#25333a", stroke_width=5)
    for x, y, size in scattered(46, (250, 1090), (190, 580), (6, 20)):
        yield oval(x, y, size, size * 0.6, "#3f6b3f", blur=3, opacity=0.45)
    walls = "M256 320V192H832M896 192H1088V576H256V448M768 192V64H1024V192"
    yield line(walls, "#10191f", 20) + line(walls, "#b4bcb4", 12)
    yield oval(1040, 384, 110, 110, "#ffc45e", blur=26, opacity=0.35)
    yield oval(1052, 384, 27, 27, "#c9993a", stroke="#5c4318", stroke_width=5)
    yield oval(1052, 384, 11, 11, "#eccb78")


def deck() -> Iterator[str]:
    edge = {"stroke": "#3a2416", "stroke_width": 9}
    yield sky("#3b2f5c", "#a5607a")
    for x, y, wide in scattered(24, (0, 1152), (0, 640), (60, 170)):
        yield oval(x, y, wide, 26, "#ffd9b4", blur=26, opacity=0.4)
    hull = "M130 188H860Q1040 230 1120 384Q1040 538 860 580H130Q58 540 58 384T130 188z"
    yield f'<clipPath id="hull"><path d="{hull}"/></clipPath><g clip-path="url(#hull)">'
    for row in range(19):
        for start in range(-(row * 83 % 190), 1152, 190):
            wood = f"hsl(30 40% {rng.randint(40, 48)}%)"
            yield box(start, 186 + row * 21.3, 190, 21.3, wood, stroke="#573a22")
    yield "</g>" + shape(hull, "none", **edge)
    yield shape("M440 60H740q50 10 70 36q-20 26-70 36H440q-24-36 0-72z", "#7a5a4c", **edge)
    yield box(586, 116, 44, 90, "#c9a06a", stroke="#3a2416", stroke_width=3)
    yield box(514, 386, 60, 60, "#2a1a12", stroke="#6b4527", stroke_width=7)
    yield line("M30 384H130", "#3a2416", 12)
    for x, y, kind in squares(BARGE / "maps/deck.yaml"):
        if kind == "~":
            yield box(x + 6, y + 6, 52, 52, "#c9a06a", stroke="#573a22", stroke_width=4)
            yield line(f"M{x + 8} {y + 8}l48 48m0-48l-48 48", "#573a22", 3)
    yield lamp(1090, 384, 6) + lamp(130, 196, 5) + lamp(130, 572, 5)


def main() -> None:
    drawings = {
        MERE / "pictures/chapel.webp": (1200, 675, list(chapel())),
        BARGE / "pictures/barge.webp": (1200, 675, list(barge())),
        MERE / "pictures/chapel-floor.webp": (18 * SQUARE, 10 * SQUARE, list(chapel_floor())),
        BARGE / "pictures/deck.webp": (18 * SQUARE, 10 * SQUARE, list(deck())),
    } | {path: (256, 256, parts) for path, parts in portraits().items()}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for path, (width, height, parts) in drawings.items():
            page.set_content(
                f'<svg width="{width}" height="{height}">{BLURS}{"".join(parts)}</svg>'
            )
            image = Image.open(BytesIO(page.locator("svg").screenshot()))
            image.convert("RGB").save(path, quality=85, method=6)


if __name__ == "__main__":
    main()
