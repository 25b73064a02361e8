"""Encounters from a few lines of YAML, ready to be played."""

import re

from everyroll.analysis.simulation import report
from everyroll.analysis.simulation.playing import Player
from everyroll.analysis.simulation.setup import setup_of
from everyroll.analysis.simulation.workers import Workers
from everyroll.content.encounters import encounter_of
from everyroll.engine.grid.squares import name_of
from everyroll.formats import document
from support import RULES

HEROES = ["Orsolya Brandt", "Teodric Pell", "Wren Ashgrove", "Casimir Oake"]
TREE_PARTY = ["Cinder Pedlar", "Moss Bonesetter", "Caravan Shellback", "Twig-end Poacher"]
TREE_BOOK = """packs:
  - pack: Ours
    combat_options: [{name: Lunge, attack: 4, defense: -1}, {name: Cower, attack: -9, defense: 1}]
    critical_hits: [{name: Gash, damage: 1d6, trouble: 1}]
"""


def side(*entries):
    """A name is from the bestiary, `name, count: 2` too. Anything with a brace is written out."""
    written = (f"{{character: {e}}}" if "{" in e else f"{{bestiary: {e}}}" for e in entries)
    return f"[{', '.join(written)}]"


def text(party, foes, game="open-legend", more=""):
    return f"game: {game}\nparty: {side(*party)}\nfoes: {side(*foes)}\n{more}"


def encounter(*arguments, **options):
    return encounter_of(document.parse(text(*arguments, **options).encode(), "fight.yaml"), RULES)


def setup(party, foes, tactics="default", game="open-legend", more="", **settings):
    rules = RULES.with_settings({game: settings})
    return setup_of(encounter(party, foes, game, more), rules, tactics)


def simulated(prepared, fights, seed=1):
    return report.simulate(prepared, fights, seed, Workers(1), lambda _: None)


def told(prepared, fights=12, first=0):
    player, numbers = Player(prepared), range(first, first + fights)
    return "\n".join(line for number in numbers for line in report.log(player, 1, number))


def on_map(rows, floor="", more="", **cast):
    """Each is named by the letter on its square, and has these keys. From O on, they are foes."""
    rows, sides = rows.split(), {False: [], True: []}
    at = {c: name_of((x, y)) for y, row in enumerate(rows) for x, c in enumerate(row)}
    for name, keys in cast.items():
        kind = "" if "kind:" in keys else "kind: npc, "
        sides[name >= "O"].append(f"{{at: {at[name]}, character: {{name: {name}, {kind}{keys}}}}}")
    ground = "".join(f"    {re.sub('[A-Z]', '.', row)}\n" for row in rows)
    party, foes = (", ".join(each) for each in sides.values())
    file = f"game: open-legend\nparty: [{party}]\nfoes: [{foes}]\n{more}\n"
    file += f"map:\n  rows: |\n{ground}{floor}"
    return setup_of(encounter_of(document.parse(file.encode(), "fight.yaml"), RULES), RULES)


class Replayed:
    def __init__(self, rolls):
        self.rolls = list(rolls)

    def roll(self, expression, purpose=None):
        what, roll = self.rolls.pop(0)
        assert what == str(purpose or "")
        return roll
