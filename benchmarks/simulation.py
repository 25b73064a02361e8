"""Times the simulator beside a bare loop of attacks on the d20 library.

Name some rows to run only those: `simulation.py plain default`. With none, it runs the timed rows.
`memory` and `bias` are long, and run only by name. Balancing is compared with the first release,
which is exported from git unless `RELEASED` is the path of a checkout of it.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path
from statistics import fmean, median, stdev
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "8345697"
SEEDS = 1, 2, 3
_Z = 1.959964
# It uses only the public functions, so that the first release can be asked the same.
_BALANCING = """
import everyroll, json, sys, time
everyroll.simulate(sys.argv[1], fights=1, tactics="plain")
start = time.process_time()
offers = everyroll.balance(sys.argv[1], 0.7, seed=1, **json.loads(sys.argv[2]))
seconds = time.process_time() - start
intervals = (getattr(each, "chance_interval", each.interval) for each in offers)
print(json.dumps({"seconds": seconds, "points": max(50 * (b - a) for a, b in intervals)}))
"""


def run(work, *arguments):
    return measured(ROOT, ROOT / "benchmarks" / "simulated.py", work, json.dumps(arguments))


def measured(source, *arguments):
    """In a new process, so that no cache is warm."""
    command = [sys.executable, *arguments]
    paths = os.pathsep.join(map(str, (Path(source) / "src", ROOT / "tests")))
    done = subprocess.run(command, stdout=subprocess.PIPE, env=os.environ | {"PYTHONPATH": paths})
    if done.returncode:
        sys.exit("A measurement failed.")
    return json.loads(done.stdout)


def middle(runs, key="seconds"):
    return median(each[key] for each in runs)


def in_turn(encounter, *ours):
    """The script's runs and ours, which take turns."""
    pairs = [
        (run("script", encounter, 1_000), run("simulate", encounter, seed, *ours)) for seed in SEEDS
    ]
    theirs, mine = zip(*pairs, strict=True)
    if ours[0] == "plain" and abs(middle(theirs, "chance") - middle(mine, "chance")) > 0.08:
        sys.exit("The script and the plain tactics disagree about who wins.")
    return 1_000 / middle(theirs), mine


def to_precision(encounter, tactics, points, target):
    """The script's time is for the fights that a plain share needs, at the same chance."""
    rate, mine = in_turn(encounter, tactics, None, points)
    chance, seconds = middle(mine, "chance"), middle(mine)
    needed = chance * (1 - chance) * (100 * _Z / points) ** 2
    ratio = needed / rate / seconds
    told = f"{seconds:.1f} s and {middle(mine, 'fights'):,} fights, against {needed / rate:.1f} s"
    told = f"{ratio:.2f} times: {told} and {needed:,.0f}, at {chance:.0%}"
    yield f"To ±{points}, {tactics}, {encounter}", told, f"{target} times", ratio >= target


def rate():
    theirs, judged = in_turn("ambush", "plain", 2_000, None)
    alone = [run("turns", "ambush", 1, 2_000, seed, "plain") for seed in SEEDS]
    for name, mine in (("alone", alone), ("with luck", judged)):
        ratio = 2_000 / middle(mine) / theirs
        told = f"{ratio:.2f} times: {ratio * theirs:,.0f}, against {theirs:,.0f}"
        yield f"Plain fights a second, {name}", told, "1.2 times", ratio >= 1.2


def wait():
    for encounter, tactics in (("ambush", "default"), ("map", "default"), ("even", "plain")):
        mine = [run("simulate", encounter, seed, tactics, None, 2) for seed in SEEDS]
        told = f"{middle(mine):.1f} s and {middle(mine, 'fights'):,} fights"
        told += f", with a first answer after {middle(mine, 'first'):.2f} s"
        yield f"To ±2, {tactics}, {encounter}", told, "", True


def balance():
    with TemporaryDirectory() as folder:
        if not (released := os.environ.get("RELEASED")):
            archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(released := folder, filter="data")
        asking = "-c", _BALANCING, ROOT / "examples" / "ambush.yaml"
        theirs = measured(released, *asking, "{}")
    ways = {"as precisely": {"precision": round(theirs["points"], 1)}, "600 fights an offer": {}}
    for name, options in ways.items():
        mine = measured(ROOT, *asking, json.dumps(options))
        ratio = theirs["seconds"] / mine["seconds"]
        told = f"{ratio:.2f} times: {mine['seconds']:.1f} s for ±{mine['points']:.1f}"
        told += f", against {theirs['seconds']:.1f} s for ±{theirs['points']:.1f}"
        yield f"Balancing to 70%, {name}", told, "5 times", ratio >= 5


def by_the_turn(usual, other):
    pairs = [[run("turns", *each, seed) for each in (usual, other)] for seed in SEEDS]
    sides = zip(*pairs, strict=True)
    return (median(1e6 * each["seconds"] / each["turns"] for each in side) for side in sides)


def crowd():
    few, many = by_the_turn(("ambush", 1, 600), ("ambush", 10, 60))
    told = f"{many / few:.2f} times: {many:.0f} µs, against {few:.0f} µs"
    yield "A turn with ten times the combatants", told, "within 2 times", many <= 2 * few


def on_map():
    without, on = by_the_turn(("ambush", 1, 400), ("map", 1, 400))
    told = f"{on / without:.2f} times: {on:.0f} µs, against {without:.0f} µs"
    yield "A turn on a 30 by 30 map", told, "within 3 times", on <= 3 * without


def memory():
    for encounter, tactics in (("ambush", "plain"), ("ambush", "default")):
        runs = (run("simulate", encounter, 1, tactics, fights, None) for fights in (2_000, 20_000))
        few, many = (each["megabytes"] for each in runs)
        told = f"{few:.0f} MB for 2,000 fights, and {many:.0f} MB for 20,000"
        yield (
            f"Memory, {tactics}, {encounter}",
            told,
            "level, under 200",
            many < min(200, 1.15 * few),
        )


def bias(seeds=300):
    """A fair interval misses the truth so often that 92 in 100 is within 2.4 standard errors."""
    for game in ("open_legend", "world_tree"):
        for name, how in (("200 fights", (200, None)), ("to ±2", (100_000, 2))):
            found = run("duels", game, seeds, *how)
            exact, chances = found["exact"], [chance for chance, _ in found["runs"]]
            off, error = 100 * (fmean(chances) - exact), 100 * stdev(chances) / seeds**0.5
            held = fmean(low <= exact <= high for _, (low, high) in found["runs"])
            told = f"{off:+.3f} ± {error:.3f} points off, and held in {held:.1%} of {seeds} seeds"
            met = abs(off) < 3 * error and held >= 0.92
            yield f"A duel, {game.replace('_', ' ').title()}, {name}", told, "no bias, 95%", met


TIMED = {
    "plain": lambda: to_precision("even", "plain", 0.5, 8),
    "default": lambda: to_precision("ambush", "default", 1, 1.5),
    "rate": rate,
    "balance": balance,
    "crowd": crowd,
    "map": on_map,
    "wait": wait,
}
ROWS = TIMED | {"memory": memory, "bias": bias}


def main(chosen):
    if unknown := set(chosen) - set(ROWS):
        sys.exit(f"Unknown row {', '.join(unknown)}. Choose from {', '.join(ROWS)}.")
    line = "{:37} {:72} {:17} {}".format
    print(line("Work", "Everyroll", "Target", ""))
    for row in chosen or TIMED:
        for *cells, met in ROWS[row]():
            print(line(*cells, "" if met else "MISSED"), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
