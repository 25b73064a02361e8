"""Stat blocks of our own making, in the layouts that people use."""

import pytest
from click.testing import CliRunner
from support import FILES, ROOT, RULES, read
from support.importing import characters, differences, imported, remarks

from everyroll import InvalidInput
from everyroll.cli.main import main
from everyroll.content import bestiary
from everyroll.content.characters import load_character
from everyroll.exchange.exporting.stat_block import as_stat_block
from everyroll.games.open_legend.rules.character.written import Feat

FORUM = """Fen Cat (Level 3)
Attributes: Agility 5, Might 2, Energy 4
Defenses: Guard 17, Toughness 13, Resolve 12
HP: 19
Speed: 40'
Feats: Climbing, Fleet of Foot II
"""
LAYOUTS = {
    "forum": FORUM,
    "shouted": FORUM.upper().replace("FEN CAT", "Fen Cat"),
    "spaced": FORUM.replace("\n", "\r\n\r\n").replace(": ", " :\u00a0"),
    "quoted": "".join(f"> {line}\n" for line in FORUM.splitlines()),
    "fenced": f"```text\n{FORUM}```",
    "one line": FORUM.strip().replace("\n", ". "),
    "book": """### Fen Cat

Level 3 NPC

**:** Agility 5 (2d6), Might 2 (1d6), Energy
4 (1d10) <br/>
**Hit Points:** 19<br/>
**Guard:** 17 <br/>
**Toughness:** 13 <br/>
**Resolve:** 12 <br/>
**Speed:** 40’

**Feats:** Climbing,
Fleet of Foot II""",
    "brewery": """___
> ## Fen Cat
>*Medium NPC*
> ___
> - **Level** 3
> - **Hit Points** 19
> - **Speed** 40 ft.
>___
>|Guard|Toughness|Resolve|
>|:---:|:---:|:---:|
>|17|13|12|
>
>|Agility|Might|Energy|
>|:---:|:---:|:---:|
>|5 (2d6)|2 (1d6)|4 (1d10)|
> - **Feats** Climbing, Fleet of Foot II""",
    "web page": """Fen Cat

Medium

Level 3, NPC

  • Hit points: 19
  • Guard: 17
  • Toughness: 13
  • Resolve: 12
  • Speed: 40ft.
  • Feats: Climbing, Fleet of Foot 2

Attributes

Primary

Agility: 5 (2d6)

Secondary

Might: 2 (1d6)

Energy: 4 (1d10)""",
    "no labels": """Fen Cat - HP 19
Lvl 3
Guard:17
Toughness 13
Resolve = 12
Move 40 feet
Might: 2
Agility:5
Energy - 4

Climbing
Fleet of Foot II""",
    "keys": "Name: Fen Cat\nLevel: 3\n" + FORUM.partition("\n")[2],
    "bbcode": "[b]Fen Cat[/b], level 3\n[b]HP[/b] 19 | [b]Guard[/b] 17 | Toughness 13 | Resolve 12"
    "\nSpeed 40\n5 Agility, 2 Might, 4 Energy\nFeats\n[list]\n[*]Climbing\n[*]Fleet of Foot II\n",
    "slashes": "**Fen Cat** (3rd level)\n**HP:**19; Speed 40\nGuard/Toughness/Resolve: 17/13/12\n"
    "Agi 5 / Might 2 / Energy 4\nFeats:\n1. Climbing\n2. Fleet of Foot II",
    "tabs": "Fen Cat\nLevel\tHP\tGuard\tToughness\tResolve\tSpeed\n3\t19\t17\t13\t12\t40\n"
    "Agility Might Energy\n5 2 4\nFeats\tClimbing; Fleet of Foot II",
    "upright": "# Fen Cat\n| Stat | Value |\n|--|--|\n| Level | 3 |\n| HP | 19 |\n| Guard | 17 |\n"
    "| Toughness | 13 |\n| Resolve | 12 |\n| Speed | 40 |\n## Attributes\n- Agility 5\n- Might 2\n"
    "- Energy 4\n## Feats\n- Climbing\n- Fleet of Foot II",
    "two colons": "{{monster,frame\n## Fen Cat\n*Level 3*\n___\n**Hit Points** :: 19\n"
    "**Guard** :: 17\n**Toughness**::13\n**Resolve** :: 12\n**Speed** :: 40ft\n"
    "Agility 5, Might 2, Energy 4\n**Feats** :: Climbing, Fleet of Foot II\n}}",
    "cut short": "Fen Cat, level 3\nHP = 19, G/T/R = 17/13/12, speed 40\nAGI 5  MIG 2  ENE 4\n"
    "Feats: Climbing, Fleet of Foot II",
    "stacked": "Fen Cat\nLevel\n3\nHP\n19\nGuard\n17\nToughness\n13\nResolve\n12\nSpeed\n40\n"
    "Agility\n5\nMight\n2\nEnergy\n4\nFeats\nClimbing\nFleet of Foot II",
}
CAT = read(
    "{game: open-legend, name: Fen Cat, kind: npc, level: 3, hit_points: 19, guard: 17, "
    "toughness: 13, resolve: 12, attributes: {agility: 5, might: 2, energy: 4}, "
    "feats: [Climbing, Fleet of Foot II]}"
)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_creature(layout):
    reading = imported(LAYOUTS[layout])
    assert (reading.things, remarks(reading)) == ([CAT], [])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_several_are_told_apart_and_talk_is_said_to_be_passed_over(layout):
    one = LAYOUTS[layout]
    other = one.replace("Fen Cat", "Bog Cat").replace("19", "21")
    reading = imported(f"These suit a party of level 2.\n\n{one}\n\n{other}")
    found = [(c.name, c.xp, c.stated["hit_points"], c.feats) for c in reading.things]
    assert found == [("Fen Cat", 6, 19, CAT.feats), ("Bog Cat", 6, 21, CAT.feats)]
    assert len(remarks(reading)) == 1
    assert "These suit" in remarks(reading)[0]


def rolls(action, more=""):
    scores = "Attributes: Agility 5, Might 5, Energy 5, Entropy 5, Creation 4, Presence 4"
    reading = imported(f"Hag\n{scores}\nHP: 20\n{more}\nFavored Actions:\n{action}")
    (summary,) = reading.preview().read
    assert summary.problems == ()
    return reading.things[0], summary.facts[-1]


@pytest.mark.parametrize(
    ("action", "roll"),
    [
        ("_**Rake**_ (damaging attack): Might vs. Guard", "Rake: Might 5 vs Guard"),
        ("• Rake - Might (d20+2d6 w/ Adv 2) vs Guard", "Rake: Might 5 vs Guard, advantage 2"),
        ("Rake Agility(d20+2d6) vs Guard, disadvantage 1",
         "Rake: Agility 5 vs Guard, disadvantage 1"),
        ("Rake: Might vs Guard, advantage 1 if hidden", "Rake: Might 5 vs Guard"),
        ("Rake - Might vs Guard, triggers Slowed on 5 damage", "Rake: Might 5 vs Guard"),
        ("Energy Spit: 20' line Energy vs Toughness",
         "Energy Spit: Energy 5 vs Toughness, disadvantage 2, line:2"),
        ("Death Glare (10’ cone): Entropy vs Resolve",
         "Death Glare: Entropy 5 vs Resolve, disadvantage 2, cone:10"),
        ("Fan (2 targets): Energy vs Guard, disadvantage 2",
         "Fan: Energy 5 vs Guard, disadvantage 2, 2 targets"),
        ("Howl (inflict _fear_): Might vs. Resolve", "Howl: Might 5 vs Resolve, Fear 5"),
        ("Wail (inflict demoralize): Entropy vs Resolve",
         "Wail: Entropy 5 vs Resolve, Demoralized 3"),
        ("Rot (Bane) - Entropy vs Toughness (Sickened Bane)",
         "Rot: Entropy 5 vs Toughness, Sickened 5"),
        ("Burn (inflict persistent damage): Energy vs Guard",
         "Burn: Energy 5 vs Guard, Persistent Damage 4"),
        ("Fear: Entropy vs Resolve", "Fear: Entropy 5 vs Resolve, Fear 5"),
        ("Knit (invoke _heal_): Creation vs. 12 - 16 (PL 1 - 3)", "Knit: Creation 4 up to Heal 3"),
        ("Urge (Boon) - Presence, Bolster PL 3", "Urge: Presence 4 up to Bolster 3"),
    ],
)  # fmt: skip
def test_an_action_becomes_a_named_roll(action, roll):
    assert rolls(action)[1].partition(", major action")[0] == roll


def test_printed_advantage_is_not_added_to_what_the_rules_give():
    hag, roll = rolls("Maul: Might vs Guard, advantage 2", "Feats: Attack Specialization (Maul)")
    assert (hag.attacks[0].advantage, roll) == (0, "Maul: Might 5 vs Guard, advantage 2")


def test_an_action_keeps_its_range_and_its_other_words():
    hag, _ = rolls("Quills (once a fight): range 60’ Agility vs Guard\nSulk: does nothing at all")
    assert (hag.attacks[0].using, hag.wielding[0].categories) == ("Quills", ("medium ranged",))
    assert "once a fight" in hag.attacks[0].special
    assert "Sulk: does nothing at all" in hag.description


def test_a_feat_for_a_bite_gives_it_one():
    _, roll = rolls("Low Bite - Agility vs Guard", "Feats: Attack Specialization II (Bite)")
    assert roll == "Low Bite: Agility 5 vs Guard, advantage 2, Bite"


@pytest.mark.parametrize(
    ("written", "feat"),
    [
        ("Multi-Target Attack Specialization II (Ranged)",
         Feat("Multi-Target Attack Specialist", 2, "Ranged")),
        ("Fleet of Feet 2", Feat("Fleet of Foot", 2)),
        ("Fleet of Foot (Tier 2)", Feat("Fleet of Foot", 2)),
        ("Energy Resistence: Fire", Feat("Energy Resistance", 1, "Fire")),
        ("Flying - only at night, of course", Feat("Flying")),
        ("Multi-Target Specialist", None),
        ("Smells of fish", None),
    ],
)  # fmt: skip
def test_a_near_miss_is_matched_and_said(written, feat):
    reading = imported(FORUM.replace(" Climbing, Fleet of Foot II", f"\n- {written}"))
    assert reading.things[0].feats == tuple(filter(None, [feat]))
    (said,) = remarks(reading)
    assert written in said
    assert ("is read as" in said) == bool(feat)


def test_gear_goes_where_it_is_used():
    gear = "Equipment: Small Shield, Cane (treat as Club), Leather Armor, 2 Daggers, Lamp"
    (cat,) = characters(FORUM + gear)
    assert (cat.armor.like, [(w.name, w.like) for w in cat.wielding]) == (
        "Leather Armor",
        [("Cane", "Club")],
    )
    assert list(map(str, cat.items)) == ["Small Shield", "Dagger × 2", "Lamp"]
    assert RULES.sheet(cat).guard.total == 17


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("(Level 3)", "(Level 3 Boss)", "boss"),
        ("(Level 3)", "(Minion)", "minion"),
        (" (Level 3)", "\nLarge beast\nLevel 3, BOSS monster", "boss"),
        ("HP", "Boss edge: 2\nHP", "boss"),
    ],
)
def test_its_kind(old, new, kind):
    (cat,) = characters(FORUM.replace(old, new))
    assert (cat.name, cat.kind) == ("Fen Cat", kind)


@pytest.mark.parametrize(
    "line",
    [
        *("Strategy: Hides, then bites.", "Initiative: 5", "XP: 200", "Damage: 4", "Size: 9 ft"),
        *("Might: 7", "HP: 4", "It flees at HP 5, and Might 3 will hold it.", "Will: 14"),
    ],
)
def test_the_rest_is_a_note_and_changes_no_number(line):
    reading = imported(FORUM + line)
    (cat,) = reading.things
    assert (cat.stated, cat.attributes, cat.xp, cat.damage) == (CAT.stated, CAT.attributes, 6, 0)
    assert line.rpartition(": ")[2] in cat.description
    assert len(remarks(reading)) == 1


@pytest.mark.parametrize("written", ["14-18", "2d6", "1.5", "lots"])
def test_what_is_no_number_is_not_taken_for_one(written):
    reading = imported(FORUM.replace("19", written))
    assert "hit_points" not in reading.things[0].stated
    assert written in " ".join(remarks(reading))


def test_in_the_party_it_is_a_hero_whose_numbers_are_worked_out():
    reading = imported(FORUM, side="party")
    assert (reading.things[0].kind, "guard" in reading.things[0].stated) == ("hero", False)
    assert ("Fen Cat", "Hit points", "19", "10", "file") in differences(reading)


def test_a_world_tree_opponent():
    (found,) = characters(
        "Toll Bandit\nDexterity 2, Agility 1, Stamina -1\nSkills: Dodge 4, Edged weapons 6\n"
        "Life: 20, Soak: 2, Defense: 5\nWeapons: Sabre (Attack Base 9, damage 6, increment 3)"
    )
    sheet = RULES.sheet(found)
    assert found.attributes == {"Dexterity": 2, "Agility": 1, "Stamina": -1}
    assert [n.total for n in sheet.numbers.values()] == [20, 0, 5, 2, 0]
    assert (sheet.attack_base["Sabre"].total, sheet.weapons["Sabre"].damage) == (9, 6)


OURS = [*FILES.glob("*.yaml"), *(ROOT / "examples").glob("*.yaml")]
OURS += (ROOT / "src").glob("everyroll/games/*/data/demo/*/*.yaml")
OURS = sorted(path for path in OURS if "\nfoes:" not in path.read_text("utf-8"))


@pytest.mark.parametrize("path", OURS, ids=lambda path: path.stem)
def test_our_own_export_reads_back(path):
    text = as_stat_block(load_character(path, RULES), RULES)
    (back,) = characters(text)
    assert as_stat_block(back, RULES) == text


def test_a_description_in_our_export_stays_words():
    words = "HP: 3\\nBear (Level 9)\\nFeats: Flying\\n# *Big* <b>\\ngame: chess"
    hero = read(f'{{game: open-legend, name: "1. *Bo* | Level 2", description: "{words}"}}')
    assert characters(as_stat_block(hero, RULES)) == [hero]


def test_the_command_takes_pasted_text():
    result = CliRunner().invoke(main, ["import", "-"], input=FORUM)
    assert "Fen Cat  Level 3 NPC: Hit points 19, Guard 17" in result.stdout
    result = CliRunner().invoke(main, ["import", "-"], input="See you on Friday: bring dice")
    assert (result.exit_code, "A stat block needs" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("name: Bo\nguard: 12\nhit_points: 3", "bo.yaml", "the game is not named"),
        ("a\n" * 500_001, "notes.md", "limit of 1,000,000 characters"),
        (FORUM * 501, "many.txt", "limit of 500"),
    ],
    ids=["yaml", "long", "many"],
)
def test_a_refusal_names_its_cause(text, name, message):
    with pytest.raises(InvalidInput, match=message):
        imported(text, name)


@pytest.mark.parametrize("entry", bestiary.entries(RULES), ids=lambda entry: entry.name)
def test_the_bestiary_reads_back_from_markdown(entry):
    text = as_stat_block(entry.character(RULES), RULES)
    assert as_stat_block(characters(text)[0], RULES) == text


def test_a_narrow_column_reads_as_a_wide_one():
    wide = """Dock Thug
HP 16, Guard 14, Might 4
Feats
Attack Specialization I (Club), Overpowering Strike
Actions
Cosh (damaging attack): Might vs. Guard, advantage 1
Trip: Might vs Guard (Knockdown PL1)
It sulks for 3 rounds"""
    narrow = wide.replace(" (Club)", "\n(Club)").replace("vs. ", "vs.\n")
    (thug,) = characters(narrow)
    assert [thug] == characters(wide)
    assert thug.attributes == {"Might": 4} and thug.attacks[0].name == "Cosh"
    assert thug.attacks[1].bane == "Knockdown"
