import ast
import os
import re
import shutil
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import grimp
import pytest
from support.playing import CATALOG, character

import everyroll
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.character.written import RIDING
from everyroll.games.open_legend.rules.content import mounts
from everyroll.games.open_legend.rules.content.items import PROPERTIES
from everyroll.games.open_legend.rules.content.own_rules import (
    CONDITION,
    FEAT,
    ITEM,
    MOUNT,
    PROPERTY,
    RULEBOOK,
)
from everyroll.games.open_legend.rules.play import moments

ROOT = Path(__file__).parents[4]
PACKAGE = "everyroll.games.open_legend.rules"
RULES = Path(import_module(PACKAGE).__file__).parent
NAMES = {
    FEAT: CATALOG.feats,
    CONDITION: [*CATALOG.banes, *CATALOG.boons, RIDING],
    PROPERTY: PROPERTIES,
    MOUNT: [mounts.MOUNTED, *mounts.PROPERTIES],
}
NAMES[ITEM] = [name for name, gear in CATALOG.items.items() if gear.is_special]
NAMELESS = [
    *(f"play.{name}" for name in ("turns", "initiative", "economy", "health", "resolve_hit")),
    *(f"play.{name}" for name in ("apply_condition", "resist_rolls", "scene")),
    *(f"actions.{name}" for name in ("attack", "defend", "invoke", "resist")),
    *(f"rolls.{path.stem}" for path in sorted((RULES / "rolls").glob("[a-z]*.py"))),
]
# Words that are only shown, or that mean something else. No rule turns on whether someone has one.
WORDS = {
    "play.economy": ["Haste"],  # The label of any extra action.
    "play.resist_rolls": ["Potent"],  # The label of a condition's `potent`.
    "rolls.attack_dice": ["Area"],  # A kind of targeting, beside Melee and Ranged.
}


def names_in(source, values):
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant):
            found.append(node.value)
        elif isinstance(node, ast.Name | ast.Attribute):
            owner = isinstance(node, ast.Attribute) and values.get(getattr(node.value, "id", ""))
            held = getattr(owner, node.attr, None) if owner else values.get(getattr(node, "id", ""))
            found += held if isinstance(held, tuple | list | set | frozenset) else [held]
    return [n for n in found if isinstance(n, str) and any(n in kind for kind in NAMES.values())]


@pytest.mark.parametrize("name", NAMELESS)
def test_the_turn_and_the_attack_name_no_rule(name):
    module = import_module(f"{PACKAGE}.{name}")
    assert names_in(Path(module.__file__).read_text("utf-8"), vars(module)) == WORDS.get(name, [])


def test_the_scan_sees_literals_and_constants():
    conditions = import_module(f"{PACKAGE}.character.conditions")
    found = names_in("f('Diehard', SOME, c.SUMMON)", {"SOME": ("Reach",), "c": conditions})
    assert found == ["Diehard", "Reach", "Summon Creature"]


def test_every_rule_is_of_something_in_the_catalog():
    assert RULEBOOK.rules
    assert [name for kind, name in RULEBOOK.rules if name not in NAMES[kind]] == []


def test_a_sheet_has_only_its_own_hooks():
    assert not any(Build.of(character("Plain"), CATALOG).hooks.values())
    hardy = Build.of(character("Hardy", "fortitude: 3, feats: [Diehard]"), CATALOG)
    assert [moment for moment, hooks in hardy.hooks.items() if hooks] == [moments.would_be_hurt]


def test_the_rules_have_no_import_circle():
    graph = grimp.build_graph("everyroll", cache_dir=None)
    inside = graph.find_descendants(PACKAGE)
    imports = {each: graph.find_modules_directly_imported_by(each) & inside for each in inside}
    assert set(TopologicalSorter(imports).static_order()) == inside


PLAYED = """
from support.playing import character
from everyroll.dice.sources import RandomDice
from everyroll.engine.fight import Combatant, Fight
from everyroll.engine.turns import Entrance
from everyroll.games.open_legend.rules.game import OpenLegend
from support import RULES

game, hero = RULES.of(OpenLegend), character("Ash", "feats: [Second Wind II]")
cast = [Combatant("Ash", "party", hero, 5), Combatant("Orc", "foes", character("Orc"), 5)]
fight = Fight(game.id, {each.name: each for each in cast})
game.admit(fight, [Entrance("Ash"), Entrance("Orc")], RandomDice(1))
game.end_turn(game.scene(fight))
print(game.sheet(hero).hit_points.total, *(each.damage for each in cast))
"""


def test_a_feat_is_added_as_the_manual_says(tmp_path):
    manual = (ROOT / "docs" / "contributors" / "contributing.md").read_text("utf-8")
    section = manual.partition("## Adding a feat")[2].partition("\n## ")[0]
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", section, re.DOTALL))
    shutil.copytree(Path(everyroll.__file__).parent, tmp_path / "everyroll")
    game = tmp_path / "everyroll" / "games" / "open_legend"
    with (game / re.search(r"`(data/\S+feats.toml)`", section)[1]).open("a", encoding="utf-8") as f:
        f.write(f"\n{blocks['toml']}")
    (game / re.search(r"`(rules/hooks/\S+.py)`", section)[1]).write_text(blocks["python"], "utf-8")
    places = {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT / "tests")))}
    command = [sys.executable, "-c", PLAYED]
    done = subprocess.run(
        command, env=os.environ | places, capture_output=True, text=True, check=False
    )
    assert done.stdout.split() == ["14", "3", "5"], done.stderr
