"""The manual has every key of a file, and the GM screen every table of the reference sheet."""

import pytest
from support import ROOT

from everyroll.content.articles import topics
from everyroll.games.world_tree.files import character, entries, pack
from everyroll.library.rules import standard_rules


@pytest.mark.parametrize(
    "section",
    [
        *(character.CharacterFile, character.EffectSection),
        *(character.BoundSection, character.ExperienceSection),
        *(entries.ItemSection, entries.TraitSection),
        *(entries.WeaponSection, entries.ArmorSection, entries.SpellSection),
        *(pack.PackFile, pack.OptionSection, pack.CriticalSection),
    ],
)
def test_every_key_is_in_the_manual(section):
    manual = (ROOT / "docs" / "reference" / "world-tree.md").read_text("utf-8")
    assert [key for key in section.model_fields if f"`{key}`" not in manual] == []


def test_the_screen_has_every_table_of_the_sheet():
    shown = {topic.name for topic in topics("world-tree", standard_rules()) if topic.facts}
    assert shown >= {
        *("Skill roll", "Stress die", "Botch dice", "Trouble", "Combat totals", "Combat", "Life"),
        *("Daily cley", "Meditation", "Pattern magic", "Spontaneous magic", "Magic resistance"),
    }
