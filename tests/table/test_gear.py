"""Buying, giving, dropping and looting."""

import pytest
from building import edit, fighter, join, seen, send, upload

from everyroll import InvalidInput, NotAllowed
from everyroll.errors import Stale


def gear(table, who):
    """In hand, worn and stowed."""
    c = seen(table, who).character
    return list(map(str, c.wielding)), c.armor and c.armor.name, list(map(str, c.items))


def ground(table):
    return list(map(str, table.board.ground))


def buy(table, who, level):
    send(table, "buy-item", character=who, item={"name": f"Ware {level}", "wealth": level})


def wealth(table, who):
    return seen(table, who).numbers["wealth"].total


@pytest.mark.parametrize(
    ("score", "level", "after", "strained"),
    [(4, 3, 4, False), (5, 5, 5, True), (4, 5, 3, False), (1, 0, 1, False), (1, 2, 0, False)],
)
def test_a_purchase(table, score, level, after, strained):
    ada = join(table, "Ada", f"wealth: {score}")
    buy(table, ada, level)
    assert (wealth(table, ada), bool(seen(table, ada).character.strain)) == (after, strained)
    assert gear(table, ada) == ([], None, [f"Ware {level}"])


@pytest.mark.parametrize(("score", "level"), [(2, 4), (0, 1)])
def test_what_is_out_of_reach_is_not_bought(table, score, level):
    ada = join(table, "Ada", f"wealth: {score}")
    with pytest.raises(NotAllowed, match=f"Wealth {score} cannot buy"):
        buy(table, ada, level)
    assert (wealth(table, ada), gear(table, ada)) == (score, ([], None, []))


@pytest.mark.parametrize("item", ["Rope", "Reaver"])
def test_what_has_no_wealth_level_is_not_for_sale(table, item):
    with pytest.raises(NotAllowed, match="no wealth level"):
        send(table, "buy-item", character=join(table, "Ada", "wealth: 9"), item=item)


def test_after_a_taxing_purchase_only_cheaper_things_are_bought_until_it_is_lifted(table):
    ada = join(table, "Ada", "wealth: 5")
    buy(table, ada, 5)
    buy(table, ada, 4)
    for level in (5, 6):
        with pytest.raises(NotAllowed, match="14 more days"):
            buy(table, ada, level)
    edit(table, ada, "strain")
    buy(table, ada, 6)
    assert wealth(table, ada) == 4


@pytest.mark.parametrize(
    ("keys", "bonus"),
    [("feats: Wealthy", 1), ("items: {name: Purse, effects: {stat: wealth, amount: 3}}", 3)],
)
def test_a_bonus_to_wealth_can_be_spent_down(table, keys, bonus):
    ada = join(table, "Ada", keys)
    for score in range(bonus, 0, -1):
        buy(table, ada, score + 1)
        assert wealth(table, ada) == score - 1


def test_a_companion_buys_on_its_owners_wealth(table):
    ada = join(table, "Ada", "wealth: 2, feats: Companion, companions: {name: Wolf}")
    buy(table, f"{ada}-0", 3)
    assert (wealth(table, ada), gear(table, ada)[2], gear(table, f"{ada}-0")[2]) == (
        1,
        [],
        ["Ware 3"],
    )


def test_new_gear_is_put_to_use_while_there_is_room(table):
    ada = join(table, "Ada")
    for item in ("longsword", "Steelsilk", "2 Daggers", "Chainmail", "Torch x3", "2x Torch"):
        send(table, "add-item", character=ada, item=item)
    assert gear(table, ada) == (
        ["Longsword", "Dagger"],
        "Steelsilk",
        ["Dagger", "Chainmail", "Torch × 5"],
    )


def test_what_is_in_the_way_is_stowed(table):
    ada = join(
        table, "Ada", "wielding: [Mace, Dagger], armor: Steelsilk, items: [Longbow, Chainmail]"
    )
    send(table, "wield-item", character=ada, item="longbow")
    send(table, "wear-item", character=ada, item="Chainmail")
    assert gear(table, ada) == (["Longbow"], "Chainmail", ["Dagger", "Mace", "Steelsilk"])
    send(table, "stow-item", character=ada, item="Chainmail")
    assert gear(table, ada)[1] is None


def test_a_changed_item_stays_where_it_was(table):
    ada = join(table, "Ada", "wielding: Mace, items: Dagger")
    send(table, "add-item", character=ada, replaces=1, item={"name": "Fang", "like": "Dagger"})
    send(table, "add-item", character=ada, replaces=0, item={"name": "Thud", "like": "Mace"})
    assert gear(table, ada) == (["Thud"], None, ["Fang"])


def test_giving_dropping_and_taking_lose_nothing(table):
    ada, bo = join(table, "Ada", "items: Arrow x20"), join(table, "Bo", "items: Arrow")
    send(table, "give-item", character=ada, item="arrow", quantity=5, to=bo)
    send(table, "drop-item", character=ada, item="Arrow", quantity=4)
    send(table, "take-item", character=bo, item="Arrow", quantity=3)
    table.restart()
    assert (gear(table, ada)[2], gear(table, bo)[2], ground(table)) == (
        ["Arrow × 11"],
        ["Arrow × 9"],
        ["Arrow"],
    )
    send(table, "discard-item", character=ada, item="Arrow")
    send(table, "clear-ground")
    assert (gear(table, ada)[2], ground(table)) == ([], [])


def test_an_owner_and_a_companion_can_give_either_way(table):
    ada = join(table, "Ada", "items: Bone, companions: {name: Wolf, items: Stick}")
    wolf = f"{ada}-0"
    send(table, "give-item", character=ada, item="Bone", to=wolf)
    send(table, "give-item", character=wolf, item="Stick", to=ada)
    assert (gear(table, ada)[2], gear(table, wolf)[2]) == (["Stick"], ["Bone"])


def test_each_form_has_its_own_gear(table):
    ada = join(table, "Ada", "forms: {name: Bear}, form: Bear")
    send(table, "add-item", character=ada, item="Honey")
    send(table, "add-item", character=ada, item="Book", form="")
    character = seen(table, ada).character
    assert [c.items[0].name for c in (character, *character.forms)] == ["Book", "Honey"]


@pytest.mark.parametrize(
    ("command", "keys", "error", "message"),
    [
        ("drop-item", {"item": "Arow"}, InvalidInput, "Did you mean Arrow"),
        ("drop-item", {"item": "Arrow", "quantity": 4}, InvalidInput, "from 1 to 3"),
        ("drop-item", {"item": "Arrow", "quantity": 0}, InvalidInput, "from 1 to 3"),
        ("drop-item", {"item": "Arrow", "index": 0}, Stale, "no longer there"),
        ("wear-item", {"item": "Mace"}, NotAllowed, "not armor"),
        ("give-item", {"item": "Mace", "to": "nobody"}, InvalidInput, "not in the campaign"),
        ("take-item", {"item": "Mace"}, NotAllowed, "no Mace there"),
        ("add-item", {"item": " "}, InvalidInput, "a name"),
        ("add-item", {"item": "Arrow x9999"}, InvalidInput, "9,999"),
        ("add-item", {"item": "Rope", "replaces": 2}, InvalidInput, "no item at index 2"),
    ],
)
def test_a_refusal_moves_nothing(table, command, keys, error, message):
    ada = join(table, "Ada", "wielding: Mace, items: Arrow x3")
    with pytest.raises(error, match=message):
        send(table, command, character=ada, **keys)
    assert (gear(table, ada), ground(table)) == ((["Mace"], None, ["Arrow × 3"]), [])


@pytest.fixture
def orc(table):
    """Three orcs are fighting Ada, and two have fallen."""
    keys = "wielding: [Mace, {name: Tusks, like: Unarmed Strike}], armor: Steelsilk, items: Coin x5"
    orc = join(table, "Orc", f"kind: npc, {keys}")
    send(table, "start-fight", [4, 3, 2, 1], entrants={join(table, "Ada"): 1, orc: 3})
    for name in ("Orc 1", "Orc 2"):
        send(table, "damage", who=name, amount=10)
    return orc


SPOILS = ["Mace × 2", "Steelsilk × 2", "Coin × 10"]


def test_the_fallen_are_looted_once_of_all_but_their_tusks(table, orc):
    send(table, "loot")
    table.restart()
    assert ground(table) == SPOILS
    assert [fighter(table, f"Orc {n}").numbers["guard"].total for n in (1, 2, 3)] == [10, 10, 11]
    with pytest.raises(NotAllowed, match="No fallen foe"):
        send(table, "loot")
    send(table, "end-fight")
    assert (ground(table), gear(table, orc)[1]) == (SPOILS, "Steelsilk")


def test_looting_is_undone(table, orc):
    send(table, "loot")
    send(table, "undo")
    assert (ground(table), fighter(table, "Orc 1").numbers["guard"].total) == ([], 11)


@pytest.mark.xfail(strict=True, reason="Edited gives every copy of a foe its whole gear again")
@pytest.mark.parametrize("change", ["an edit", "a pack"])
def test_the_looted_stay_looted(table, orc, change):
    send(table, "loot")
    if change == "an edit":
        edit(table, orc, "resolve", 12)
    else:
        upload(table, "{game: open-legend, pack: Fens, perks: {name: Fen Born}}")
    with pytest.raises(NotAllowed, match="No fallen foe"):
        send(table, "loot")
