"""What is remembered changes nothing."""

import random
from pathlib import Path

import pytest

from everyroll.analysis.simulation.playing import Player
from everyroll.analysis.simulation.setup import setup_of
from everyroll.content.encounters import load_encounter
from everyroll.engine.caches import Memo, Sheets, altered
from everyroll.games.open_legend.rules.character.conditions import SAFE
from everyroll.games.open_legend.rules.character.written import Condition
from everyroll.games.open_legend.rules.game import OpenLegend
from everyroll.library.rules import standard_rules

AMBUSH = Path(__file__).parents[4] / "examples" / "ambush.yaml"


@pytest.mark.parametrize(("tactics", "fights"), [("plain", 4), ("default", 6)])
def test_fights_have_the_same_events_with_caches_off(tactics, fights, monkeypatch):
    rules = standard_rules()
    player = Player(setup_of(load_encounter(AMBUSH, rules), rules, tactics))
    player.tally(7, range(1, 20))
    played = {number: player.transcript(7, number)[0] for number in range(1, fights + 1)}
    assert player.game.sheets.plans

    game = OpenLegend(player.game.catalog, player.game.settings, player.game.offers)
    monkeypatch.setattr(Memo, "keep", lambda self, key, value: value)
    monkeypatch.setattr(
        Sheets, "of", lambda _, who, damage=0: game.sheet(altered(who, damage=damage))
    )
    for number, kept in played.items():
        fight = player.setup.fight.copy()
        player.dice.start(7, number)
        events = game.admit(fight, player._entrances, player.dice)
        for command in kept.commands:
            events += game.decide(fight, command, player.dice)
        # The simulator adds the last, which says who won.
        assert events == kept.events[:-1]
    assert not game.sheets.plans


def test_a_sheet_that_is_made_from_a_like_one_equals_one_derived_afresh():
    rules, chance = standard_rules(), random.Random(1)
    everyone = setup_of(load_encounter(AMBUSH, rules), rules).fight.combatants
    game = OpenLegend(rules.of(OpenLegend).catalog)
    kinds = [("Provoked", 4), ("Provoked", 5), ("Slowed", 1), ("Haste", 2), ("Blinded", 5)]
    borne = [Condition(*kind, source, tally=n) for kind in kinds for n, source in enumerate("AB")]
    borne += [Condition(SAFE, 0, source, "Fear", seconds=60) for source in "AB"]
    for _ in range(400):
        own = everyone[chance.choice(["Raider 1", "Raider 2", "Raider 3"])].character
        own = altered(own, conditions=tuple(chance.sample(borne, chance.randint(1, 3))))
        assert game.sheets.of(own) == game.sheet(own)
