"""One measurement for `simulation.py`. It counts processor time, and leaves out imports."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from time import process_time

from everyroll.analysis.simulation import report
from everyroll.analysis.simulation.setup import setup_of
from everyroll.analysis.simulation.workers import Workers
from everyroll.content.encounters import load_encounter
from everyroll.dice.expression import pools
from everyroll.games.open_legend.rules.play.initiative import initiative_dice
from everyroll.games.open_legend.rules.rolls.attack_dice import attack_roll
from everyroll.games.open_legend.tactics import provider  # noqa: F401
from everyroll.games.open_legend.tactics.repertoire import first_attack
from everyroll.library.rules import standard_rules

HERE = Path(__file__).parent
ENCOUNTERS = {
    "ambush": HERE.parent / "examples" / "ambush.yaml",
    "map": HERE.parent / "examples" / "ambush-on-a-map.yaml",
    "even": HERE / "even.yaml",
}


def prepared(name, tactics, times=1):
    encounter = load_encounter(ENCOUNTERS[name], standard_rules())
    sides = {
        side: tuple(replace(group, count=group.count * times) for group in getattr(encounter, side))
        for side in ("party", "foes")
    }
    return setup_of(replace(encounter, **sides), standard_rules(), tactics)


def in_d20_notation(expression):
    return "+".join(str(pool).replace("!", f"e{pool.sides}") for pool in pools(expression))


def script(name, fights):
    """What a GM would write: initiative, and then each hits the first enemy standing."""
    import d20

    setup, everyone = prepared(name, "plain"), []
    for each in setup.fight.combatants.values():
        sheet = setup.rules.sheet(each.character)
        attack = attack_roll(sheet.build, 1, first_attack(sheet.build).approach).dice.roll
        rolls = map(in_d20_notation, (initiative_dice(sheet.build).roll, attack))
        everyone.append((each.side, sheet.health.left, sheet.guard.total, *rolls))
    places, wins, start = range(len(everyone)), 0, process_time()
    for _ in range(fights):
        left = [each[1] for each in everyone]
        order = sorted(places, key=lambda place: -d20.roll(everyone[place][3]).total)
        standing = {s: [p for p in places if everyone[p][0] == s] for s in ("party", "foes")}
        while all(standing.values()):
            for place in order:
                enemies = standing["foes" if everyone[place][0] == "party" else "party"]
                if left[place] > 0 and enemies:
                    margin = d20.roll(everyone[place][4]).total - everyone[enemies[0]][2]
                    left[enemies[0]] -= max(margin, 3) if margin >= 0 else 0
                    if left[enemies[0]] <= 0:
                        enemies.pop(0)
        wins += bool(standing["party"])
    return {"seconds": process_time() - start, "chance": wins / fights}


def simulate(name, seed, tactics, fights, precision):
    """All that the command does, with its first fights and what it learns from them."""
    setup, times, start = prepared(name, tactics), [], process_time()
    told = (lambda _: None), (lambda _: times.append(process_time() - start))
    found = report.simulate(setup, fights or 10**6, seed, Workers(1), *told, precision=precision)
    seconds = process_time() - start
    figures = {"chance": found.chance, "fights": found.fights, "megabytes": _megabytes()}
    return {"seconds": seconds, "first": times[0], **figures}


def turns(name, times, fights, seed, tactics="default"):
    """The fights alone, with no note taken of their luck."""
    setup, start = prepared(name, tactics, times), process_time()
    tally = Workers(1).tally(setup, seed, range(1, fights + 1))
    return {"seconds": process_time() - start, "turns": tally.turns}


def duels(game, seeds, fights, precision):
    from support import duels

    (setup, exact), workers = getattr(duels, f"{game}_duel")(), Workers(1)
    found = (
        report.simulate(setup, fights, seed, workers, lambda _: None, precision=precision)
        for seed in range(seeds)
    )
    return {"exact": exact, "runs": [(each.chance, each.chance_interval) for each in found]}


def _megabytes():
    """The peak resident size, which Windows does not tell."""
    if sys.platform == "win32":
        return float("nan")
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


if __name__ == "__main__":
    works = {each.__name__: each for each in (script, simulate, turns, duels)}
    print(json.dumps(works[sys.argv[1]](*json.loads(sys.argv[2]))))
