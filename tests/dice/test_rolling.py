import pytest
from hypothesis import given
from hypothesis import strategies as st

from everyroll import InvalidInput, roll


@pytest.mark.parametrize(
    ("expression", "faces", "shown"),
    [
        ("ol 3 adv 2", [10, 8, 8, 3, 5], "1d20! [10] + 3d8kh1! [~8~, 8! 5, ~3~] = 23"),
        ("ol 4 vicious", [20, 3, 17, 6], "1d20! [20! ~3~ 17] + 1d10! [6] = 43"),
        ("ol 4 vicious", [20, 20, 20, 2, 1, 6], "1d20! [20! 20! ~20~ 2 ~1~] + 1d10! [6] = 48"),
        ("ol 1 vicious destructive", [19, 5, 2], "1d20!>=19 [19! 5] + 1d4!>=3 [2] = 26"),
        ("ol 0 dis 4", [20, 3], "2d20kl1! [~20~, 3] = 3"),
        ("3d8!kh1", [8, 8, 3, 5, 2], "3d8!kh1 [~8!~ ~5~, 8! ~2~, ~3~] = 8"),
        ("2d6!!kl1", [6, 3, 4], "2d6!!kl1 [~6!~ ~4~, 3] = 3"),
        ("2d6r1", [1, 4, 1, 3], "2d6r1 [~1~ ~1~ 3, 4] = 7"),
        ("d6ro<=6", [2, 2], "1d6ro<=6 [~2~ 2] = 2"),
        ("2s20", [1, 20, 1, 1], "2s20 [1 (botch dice 1), 20! 1] = 22, botch 1"),
        ("10 - (d4 - 1) * 2", [3], "10 - (1d4 [3] - 1) * 2 = 6"),
        ("12 / (2 * d4)", [3], "12 / (2 * 1d4 [3]) = 2"),
        ("-d6 / 4", [5], "-1 * 1d6 [5] / 4 = -2"),
        ("2 * ol 1", [3, 2], "2 * (1d20! [3] + 1d4! [2]) = 10"),
    ],
)
def test_a_roll_shows_every_die(expression, faces, shown):
    result = roll(expression, dice=faces)
    assert str(result) == shown
    assert result.faces == faces


@pytest.mark.parametrize(
    "typed",
    ["2D6 − 1", " 2 d 6\t-\u00a01 ", "2d6-1 # sneak attack", "1×2d6 – 1", "\uff12d6-1", "+2d6+-1"],
)
def test_an_expression_as_people_paste_it(typed):
    assert roll(typed, dice=[3, 4]).total == 6


def test_with_no_botch_dice_a_one_is_just_a_one():
    result = roll("s20", dice=[1], botch_dice=0)
    assert (result.total, result.botch) == (1, 0)


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("", "nothing to roll"),
        ("2d6 3", "position 5. Put +"),
        ("2d6 d8", "Cannot drop 8 of 2"),
        ("2d6x10", "Use * to multiply"),
        ("1.5d6", "whole numbers"),
        ("(2d6", "Unclosed bracket at position 1"),
        ("2d6)", "No bracket is open"),
        ("d20 adv", "as in ol 5 adv 1"),
        ("d20 dis 1", "as in ol 5 adv 1"),
        ("d6e7", "No face of a d6"),
        ("d6!>=1", "never end"),
        ("s8", "s20 and s6"),
        ("ol", "from 0 to 10"),
        ("ol 5 adv 101", "100"),
        ("1/(d1-1)", "Division by zero"),
        ("10001d6", "10,000"),
        ("5000d6+5001d6", "10,000"),
        ("10000d100!>1", "100,000"),
        ("1" * 19, "18 digits"),
        ("999999999999 * 999999999999", "18 digits"),
        ("(" * 101 + "1" + ")" * 101, "100"),
        ("1+" * 1000 + "1", "2,000"),
    ],
)
def test_a_refusal_names_its_cause(expression, message):
    with pytest.raises(InvalidInput) as refusal:
        roll(expression)
    assert message in str(refusal.value)


def test_an_error_points_at_its_place():
    with pytest.raises(InvalidInput) as refusal:
        roll("2d6 + foo")
    assert str(refusal.value).splitlines()[1:] == ["  2d6 + foo", "        ^"]


def test_the_deepest_and_longest_allowed_expressions_roll():
    assert str(roll("-(1+2*" * 100 + "0" + ")*0" * 100)).endswith("= 0")
    assert roll("1+" * 999 + "1").total == 1000


def test_a_seed_repeats_and_its_faces_replay():
    first = roll("50d6!kh20 + ol 9 dis 2 + 9s6", seed=7)
    assert roll("50d6!kh20 + ol 9 dis 2 + 9s6", seed=7).faces == first.faces
    assert roll("50d6!kh20 + ol 9 dis 2 + 9s6", seed=8).faces != first.faces
    assert str(roll("50d6!kh20 + ol 9 dis 2 + 9s6", dice=first.faces)) == str(first)


PIECES = [*"0126d!ekr<>=()+-*/%s #", "20", "kh", "dl", "ro", "ol ", "adv", "dis", "!!"]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_a_roll_or_our_own_error(text):
    try:
        result = roll(text, seed=1)
    except InvalidInput as error:
        assert str(error)
    else:
        assert roll(text, dice=result.faces).total == result.total
