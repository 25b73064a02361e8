"""Sends a setup to another process, which keeps what it has worked out of the rules and the party.

Balancing tries many foes against one party, and would otherwise start from nothing for each.
"""

import pickle
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from everyroll.analysis.simulation.garbage import collect
from everyroll.analysis.simulation.playing import Player
from everyroll.analysis.simulation.setup import Setup


class Packed(NamedTuple):
    lasting: bytes
    rest: bytes


def pack(setup: Setup) -> Packed:
    party = {n: c.character for n, c in setup.fight.combatants.items() if c.side == "party"}
    return Packed(pickle.dumps((setup.rules, party)), pickle.dumps(replace(setup, rules=None)))  # type: ignore[arg-type]


@lru_cache(maxsize=2)
def _lasting(pickled: bytes) -> Any:
    # What was remembered of earlier rules has cycles, and a server's processes last for days.
    collect.now()
    return pickle.loads(pickled)


@lru_cache(maxsize=2)
def player_of(packed: Packed) -> Player:
    (rules, party), setup = _lasting(packed.lasting), pickle.loads(packed.rest)
    for name, character in party.items():
        setup.fight.combatants[name].character = character
    return Player(replace(setup, rules=rules))
