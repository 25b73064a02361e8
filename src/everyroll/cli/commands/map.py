"""everyroll map"""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from rich.text import Text

from everyroll.analysis.map_odds import Other
from everyroll.analysis.previews import GameOdds
from everyroll.analysis.simulation.on_map import placed_fight
from everyroll.analysis.simulation.setup import setup_of
from everyroll.cli import map_drawing, options, output
from everyroll.content.encounters import load_encounter
from everyroll.content.maps import load_floor
from everyroll.content.universal_vtt import is_universal_vtt
from everyroll.engine import wording
from everyroll.engine.events import AnyFight
from everyroll.engine.grid.areas import Placement
from everyroll.engine.grid.battle_map import BattleMap
from everyroll.engine.grid.events import map_of
from everyroll.engine.grid.squares import Square, direction_named, name_of
from everyroll.engine.names import listed
from everyroll.errors import InvalidInput
from everyroll.library.sheets import rules_with


@click.command("map")
@click.argument("file", type=options.FILE)
@click.option("--from", "who", metavar="NAME", help="How the others stand to this combatant.")
@click.option("--with", "using", metavar="WEAPON", help="Their chance to hit each enemy.")
@click.option("--to", metavar="SQUARE", help="What a move there costs, and whom it provokes.")
@click.option("--area", metavar="SHAPE:SIZE", help="Whom cube:10, cone:15 or line:2 catches.")
@click.option("--at", metavar="SQUARE", help="A cube's top-left square, or a line's first.")
@click.option("--toward", metavar="DIRECTION", help="Where a cone or a line points, such as NE.")
@click.option("--flip", is_flag=True, help="A straight cone leans to its maker's left.")
@options.packs
@options.as_json
def map(
    file: str,
    who: str | None,
    using: str | None,
    to: str | None,
    area: str | None,
    at: str | None,
    toward: str | None,
    flip: bool,
    packs: tuple[str, ...],
    as_json: bool,
) -> None:
    """Draw an encounter's map or a Universal VTT file, and answer questions about it."""
    if who is None and (using, to, area) != (None, None, None):
        raise InvalidInput("Say who it is about, with --from NAME.")
    if area is None and (at or toward or flip):
        raise InvalidInput(
            "--at, --toward and --flip place an area. Name it, as in --area cube:10."
        )
    if is_universal_vtt(file):
        if who is not None:
            raise InvalidInput(
                f"No one stands on {file}. Name it in an encounter, as its map's file."
            )
        _show(BattleMap(load_floor(Path(file))), None, {}, [], as_json)
        return
    encounter = load_encounter(file, rules_with(packs))
    if not encounter.map:
        raise InvalidInput(f"{file} has no map. Give it one, with rows or a file.")
    setup = setup_of(replace(encounter, map=None), rules_with(packs))
    fight, found, lines, lit = (
        placed_fight(setup.fight, setup.rules.games[encounter.game], encounter),
        dict[str, Any](),
        [],
        frozenset[Square](),
    )
    if who is not None:
        # It is as on their own turn.
        fight.round, fight.acting = 1, fight.combatant(who).name
        name, scene = fight.acting, setup.rules.games[fight.game].scene(fight)
        odds = GameOdds.of(setup.rules, fight.game)
        survey = odds.survey(scene, name, using or "")
        found = {
            "engaged": survey.engaged,
            "others": [_keys(o, bool(using)) for o in survey.others],
        }
        lines = [f"From {name}{', who has an enemy within reach' * survey.engaged}:"]
        lines += (f"  {other.name}: {_words(other, bool(using))}" for other in survey.others)
        if to is not None:
            found["cost"], found["provokes"] = cost, provokes = odds.route(scene, name, to)
            lines.append(
                f"To {to.upper()} is {cost} ft, and provokes {listed(provokes or ['no one'])}."
            )
        if area is not None:
            placement = Placement(at or "", direction_named(toward) if toward else None, flip)
            found["caught"], lit = odds.caught(scene, name, area, placement)
            lines.append(f"The area catches {listed(found['caught'] or ['no one'])}.")
    _show(map_of(fight), fight, found, lines, as_json, lit)


def _keys(other: Other, attacking: bool) -> dict[str, Any]:
    keys = {key: getattr(other, key) for key in ("name", "distance", "clear", "flanked")}
    if attacking and other.is_enemy:
        keys |= {key: other.shot and getattr(other.shot, key) for key in ("advantage", "hit")}
    return keys


def _words(other: Other, attacking: bool) -> str:
    words = [
        f"{other.distance} ft",
        *["no clear line"] * (not other.clear),
        *["flanked"] * other.flanked,
    ]
    if other.shot and other.shot.hit is not None:
        words.append(f"{wording.percent(other.shot.hit)} to hit")
        words.append(wording.advantage(other.shot.advantage))
    elif attacking and other.is_enemy:
        words.append("cannot be attacked")
    return ", ".join(words)


def _show(
    battle_map: BattleMap,
    fight: AnyFight | None,
    found: dict[str, Any],
    lines: list[str],
    as_json: bool,
    lit: Collection[Square] = (),
) -> None:
    floor = battle_map.floor
    if as_json:
        options.print_json({"width": floor.width, "height": floor.height} | found)
        return
    marks: dict[Square, Text] = {}
    legend = []
    for number, (name, token) in enumerate(battle_map.tokens.items(), 1):
        side = fight.combatants[name].side if fight else ""
        mark = Text(f"{number % 100:>2}", "bold green" if side == "party" else "bold red")
        marks |= dict.fromkeys(token.squares, mark)
        legend.append(Text.assemble(mark, f" {name}, at {name_of(token.at)}"))
    legend += (Text(f"   {name_of(square)}: {text}") for square, text in battle_map.labels)
    console, key = output.console(), Text(map_drawing.KEY, "dim")
    for line in (*map_drawing.drawing(battle_map, marks, lit), key, *legend, *lines):
        console.print(line, soft_wrap=True)
