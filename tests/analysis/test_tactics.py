import pytest
from support.simulating import HEROES, TREE_BOOK, TREE_PARTY, setup, simulated, told

from everyroll.analysis.simulation import report
from everyroll.analysis.simulation.playing import Player
from everyroll.analysis.simulation.tactics import Tactics
from everyroll.content import bestiary
from everyroll.library.rules import standard_rules

DUMMY = "{{name: {}, kind: npc, hit points: {}, guard: 12, attributes: {{might: {}}}}}".format


class Mixed(Tactics):
    """The foes keep to plain tactics, and leave every choice to the party's."""

    def __init__(self, party, foes):
        self.party, self.foes = party, foes

    def begin(self, fight):
        for each in (super(), self.party, self.foes):
            each.begin(fight)

    def steps(self):
        ours = self.fight.combatants[self.fight.acting].side == "party"
        waiting = any(choice.blocks for choice in self.fight.choices.values())
        for step in (self.party if ours or waiting else self.foes).steps():
            defender = self.fight.combatants.get(getattr(step.command, "defender", ""))
            if not (defender and defender.side == "foes"):
                yield step

    def done(self, step):
        self.party.done(step)

    def abilities(self, name):
        return []


@pytest.mark.parametrize(
    ("party", "foes", "game", "more"),
    [
        (HEROES, ["Turnpike Cudgeller, count: 7"], "open-legend", ""),
        (TREE_PARTY, ["Sapwood Mauler, count: 3"], "world-tree", TREE_BOOK),
    ],
)
def test_default_tactics_beat_plain_ones_against_the_same_plain_foes(party, foes, game, more):
    plain, sensible = (Player(setup(party, foes, t, game, more)) for t in ("plain", "default"))
    sensible.tactics = Mixed(sensible.tactics, plain.tactics)
    before = report.interval(plain.tally(1, range(1_000)).ended("party"), 1_000)
    after = report.interval(sensible.tally(1, range(60)).ended("party"), 60)
    assert after[0] > before[1] + 0.1


def test_open_legend_tactics_use_their_options():
    log = told(setup(HEROES, ["Mother Nettlecap", "Tallow Friar", "Kiln Boar"]))
    for words in ("invokes Heal", " defends ", " resists ", "to inflict", "battle trance"):
        assert words in log
    for words in ("Add a bane", "takes a boss action", " and Kiln Boar with "):
        assert words in log


def test_a_boon_that_is_worth_it_is_invoked_and_sustained():
    coach = "{name: Coach, attributes: {presence: 8, will: 5}, boons: [Bolster]}"
    log = told(setup([coach, DUMMY("Champion", 60, 7)], [DUMMY("Wall", 150, 1)]), 3)
    assert "Champion has Bolster" in log
    assert "Coach sustains Bolster" in log


def test_world_tree_tactics_use_options_spells_and_critical_hits():
    log = told(setup(TREE_PARTY, ["Sapwood Mauler, count: 3"], "default", "world-tree", TREE_BOOK))
    for words in ("(Lunge)", "casts Closing Sale", "casts Moss and Twine", "Rusty Knees", "Gash"):
        assert words in log
    assert "Cower" not in log


def test_fire_is_focused_on_the_dangerous_and_nearly_beaten():
    foes = [DUMMY("Hale", 40, 1), DUMMY("Spent", 4, 7)]
    prepared = setup([DUMMY("Hero", 200, 4)], foes, more="assumptions: {area catches: 1}")
    assert next(x for x in told(prepared).splitlines() if "Hero attacks" in x).startswith(
        "Hero attacks Spent with"
    )


def test_distance_favours_the_bow():
    archer = (
        "{name: Archer, kind: npc, attributes: {agility: 5}, wielding: Longbow, hit points: 20}"
    )
    near, far = (
        setup([archer], ["Turnpike Cudgeller"], more=f"assumptions: {{distance: {feet}}}")
        for feet in (0, 200)
    )
    assert simulated(far, 150).interval[0] > simulated(near, 150).interval[1]
    assert "Turnpike Cudgeller moves up to 30 ft" in told(far, 1)


def test_an_area_catches_as_many_as_is_assumed():
    one, five = (
        setup(
            ["Casimir Oake"],
            ["Thatch Nipper, count: 5"],
            more=f"assumptions: {{area catches: {n}}}",
        )
        for n in (1, 5)
    )
    assert simulated(five, 80).interval[0] > simulated(one, 80).interval[1]


def test_what_was_never_used_is_listed():
    unused = simulated(setup(HEROES, ["Tallow Friar, count: 2"], "plain"), 5).unused
    assert {"Ring the bell", "Battle Trance"} <= set(unused["Orsolya Brandt"])
    assert "Maul" not in unused["Orsolya Brandt"]
    assert "Mend" in unused["Wren Ashgrove"]
    assert "Tallow Friar" in unused


def test_a_fight_that_cannot_end_is_counted_apart():
    idle = "{{name: {}, life: 5}}".format
    for tactics in ("plain", "default"):
        found = simulated(setup([idle("A")], [idle("B")], tactics, "world-tree"), 3)
        assert (found.unfinished, found.party_wins, found.foes_win) == (1, 0, 0)
        assert (found.mean_rounds, found.rounds) == (None, {})


def test_every_creature_fights_to_an_end_and_does_harm():
    creatures = [e.name for e in bestiary.entries(standard_rules()) if e.game == "open-legend"]
    for place in range(0, len(creatures), 4):
        names = [f'"{name}"' for name in creatures[place : place + 4]]
        found = simulated(setup(names[:2], names[2:], more="assumptions: {distance: 30}"), 5)
        assert not found.unfinished, names
        assert sum(each.damage_dealt for each in found.combatants) > 0
