from support.playing import CATALOG

from everyroll.games.open_legend.rules.play.state import Option, Pick
from everyroll.games.open_legend.web.best_choices import best_first


def test_a_long_choice_leads_with_what_is_worth_most_and_loses_nothing():
    banes = ("Deafened 4", "Silenced 2", "Stunned 4", "Forced Move 2", "Persistent Damage 4")
    options = [Option(label, "Add a bane") for label in (*banes, "Blinded 5")]
    options.append(Option("Haste", "End a boon that they sustain"))
    best, rest = best_first(Pick("Ada", "An exceptional success", tuple(options)), CATALOG)
    leading = {options[place].label for place in best}
    assert leading == {"Haste", "Blinded 5", "Stunned 4", "Persistent Damage 4"}
    assert sorted(best + rest) == list(range(len(options)))


def test_the_same_bane_on_each_of_many_copies_leads_once():
    names = (*(f"Imp {number}" for number in range(1, 9)), "Ogre")
    options = tuple(Option(f"Provoked 5 on {name}", targets=(name,)) for name in names)
    best, _ = best_first(Pick("Ada", "An exceptional success", options), CATALOG)
    assert [names[place] for place in best[:2]] == ["Imp 1", "Ogre"]


def test_one_bane_leads_once_whoever_it_could_go_on():
    labels = ("Provoked 7", "Provoked 7 on Imp 1", "Provoked 7 on Ogre", "Slowed 1", "Knockdown 1")
    options = tuple(Option(label) for label in (*labels, "Deafened 4"))
    best, _ = best_first(Pick("Ada", "An exceptional success", options), CATALOG)
    assert sorted(best) == [0, 3, 4, 5]
