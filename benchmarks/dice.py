"""Times Everyroll beside icepool, dyce and d20, and prints the ratios.

Every run is a new process, so no cache is warm on either side. The two sides take turns, the median
counts, and their answers must agree. Name some of the work to run only that: `dice.py table shell`.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from contenders import CONTENDERS, POOLS

RUNS = 15
# A peer that takes longer than this many seconds is run only once.
SLOW = 10
EVERYROLL = str(Path(sys.executable).with_name("everyroll"))
D20_LINE = "import d20; print(d20.roll('1d20e20 + 2d6e6'))"


class Work(NamedTuple):
    title: str
    target: float
    # Exact answers must agree to 1e-12. A mean of rolls must agree to 6 standard errors or so.
    within: float = 1e-12
    give_up: int = 10


WORK = {
    "table": Work("The whole Open Legend table", 25),
    **{name: Work(name, 5) for name in POOLS},
    "singles": Work("50,000 single rolls", 5, within=0.35, give_up=60),
    "million": Work("A million totals", 300, within=0.08, give_up=600),
    "shell": Work("One roll from the shell", 1),
}


def run(work: str, who: str) -> dict[str, Any]:
    if work == "shell":
        ours = who == "everyroll"
        command = [EVERYROLL, "roll", "ol 5"] if ours else [sys.executable, "-c", D20_LINE]
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return {"seconds": time.perf_counter() - start, "megabytes": None, "answer": []}
    command = [sys.executable, str(Path(__file__).with_name("contenders.py")), work, who]
    done = subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=WORK[work].give_up)
    return json.loads(done.stdout)


def race(work: str) -> dict[str, list[dict[str, Any]]]:
    results: dict[str, list[dict[str, Any]]] = {
        who: [] for who in CONTENDERS.get(work, ("everyroll", "d20"))
    }
    for _ in range(RUNS):
        for who, runs in list(results.items()):
            if not runs or runs[0]["seconds"] < SLOW:
                try:
                    runs.append(run(work, who))
                except subprocess.TimeoutExpired:
                    print(f"({who} had no answer for {work} in {WORK[work].give_up} s)")
                    del results[who]
    for who, runs in results.items():
        pairs = zip(results["everyroll"][0]["answer"], runs[0]["answer"], strict=True)
        if any(abs(ours - theirs) > WORK[work].within for ours, theirs in pairs):
            sys.exit(f"{who} and everyroll disagree about {work}.")
    return results


def main(chosen: list[str]) -> None:
    if unknown := set(chosen) - set(WORK):
        sys.exit(f"Unknown work {', '.join(unknown)}. Choose from {', '.join(WORK)}.")
    line = "{:28} {:>11} {:>7} {:>20} {:>12} {:>8} {:>7}  {}".format
    print(line("Work", "Everyroll", "Memory", "Fastest peer", "Its time", "Ratio", "Target", ""))
    for work in chosen or WORK:
        results = race(work)
        times = {who: median(r["seconds"] for r in runs) for who, runs in results.items()}
        ours = times.pop("everyroll")
        peer = min(times, key=times.__getitem__)
        memory = max(r["megabytes"] or 0 for r in results["everyroll"])
        ratio, (title, target, *_) = times[peer] / ours, WORK[work]
        cells = (f"{ours * 1e3:,.2f} ms", f"{memory:.0f} MB" if memory else "", peer)
        figures = (f"{times[peer] * 1e3:,.1f} ms", f"{ratio:,.1f}", f"{target:g}")
        print(line(title, *cells, *figures, "" if ratio >= target else "MISSED"), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
