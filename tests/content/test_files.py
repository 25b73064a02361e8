import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import FILES, RULES, read

from everyroll import InvalidInput

CLEAN = """game: open-legend
name: Zoë
attributes:
  agility: 2
  might: 5
feats:
  - Attack Specialization II (Longbow)
  - Well-Rounded
wielding:
  - Great Axe
"""
OL = "game: open-legend\n"
WT = "game: world-tree\n"


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(e) for e in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(": ", ":\t").replace("  ", "\t"),
        CLEAN.replace("ë", "e\u0308"),
        CLEAN.replace(": 5", ": 5.0").replace(": 2", ": '+2'"),
        CLEAN.replace(": 5", ": “5”"),
        CLEAN.replace("Specialization II (Longbow)", "specialization (long bow) 2"),
        CLEAN.replace("Well-Rounded", "well_rounded\n  - Attack Specialization I (Longbow)"),
        CLEAN.replace("\n  - Great Axe", " greataxe"),
        CLEAN.replace("(Longbow)\n  - ", "(Longbow), ").replace("feats:\n  -", "feats:"),
        f"---\n{CLEAN}armor: none\nitems: ~\nxp: ''\n---\n",
        f"{CLEAN}\x1a",
        f"```yaml\n// Zoë\n{CLEAN}```\n",
        CLEAN.replace("  might", "\tmight"),
        CLEAN.replace("  ", "    ").replace("    might", "\tmight"),
        CLEAN.replace("  ", "    ").replace("    agility", "\tagility"),
        CLEAN.replace("  ", "    ").replace("    - Attack", "\t- Attack"),
        CLEAN.replace("Axe", "Axe."),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(saved):
    assert read(saved) == read(CLEAN)


@pytest.mark.parametrize("name", ["No", "007", "1e3", "2026-01-01", "true"])
def test_a_name_stays_text(name):
    assert read(f"{OL}name: {name}").name == name


def test_json_escapes():
    assert read(r'{"game":"open-legend","name":"\ud83c\udfb2 a\/b\u001b"}').name == "🎲 a/b"


def test_a_nameless_character_is_called_after_its_file():
    assert read(OL).name == "hero"


BOMB = "a: &a [x,x,x,x,x,x,x,x,x]\n" + "".join(
    f"{b}: &{b} [{f'*{a},' * 9}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name: Bo", "the game is not named"),
        ("gmae: open-legend", "line 1: Unknown key 'gmae'. Did you mean game?"),
        ("game: chess", "open-legend or world-tree"),
        ("- a\n- b", "not a character"),
        ("# only a comment", "is empty"),
        (f"{OL}weilding: Maul", "line 2: Unknown key 'weilding'. Did you mean wielding?"),
        (f"{OL}hp: 3", "Did you mean hit_points?"),
        (f"{OL}attributes: {{might:5}}", "space after the colon in 'might:5'"),
        (f"{OL}attributes:\n  might:5", "space after the colon in 'might:5'"),
        (f"{OL}weilding:", "Did you mean wielding?"),
        (f"{OL}hit points: 3\nHit_Points: 4", "line 3: 'Hit_Points' is given twice"),
        (f"{OL}attributes: {{might: 11}}", "from 0 to 10, not '11'"),
        (f"{OL}attributes: {{might: 2.5}}", "not '2.5'"),
        (f"{OL}attributes: {{might: true}}", "not 'true'"),
        (f"{OL}attributes: [might]", "line 2: attributes must hold keys and values"),
        (f"{OL}damage: 1,000", "not '1,000'"),
        (f"{OL}level: 1\nxp: 9", "9 XP is level 4, not 1"),
        (f"{OL}feats:\n - Climbing\n - Tough as Nials", "line 4: Unknown feat"),
        (f"{OL}feats: Tough as Nails III", "tiers 1 to 2"),
        (f"{OL}feats: Bane Focus (Stuned)", "Did you mean Stunned?"),
        (f"{OL}feats: Attribute Substitution (Logic)", "Logic > Might"),
        (f"{OL}feats: [Climbing, climbing]", "listed twice"),
        (f"{OL}armor: Chainmale", "Did you mean Chainmail?"),
        (f"{OL}armor: [Chainmail, Small Shield]", "goes under wielding"),
        (f"{OL}wielding:\n - name: X\n   like: Lngbow", "line 4: Unknown weapon"),
        (f"{OL}wielding: {{like: Longbow}}", "needs a name"),
        (f"{OL}wielding: {{name: X, properties: Deadlie 1}}", "Did you mean Deadly?"),
        (f"{OL}name: Bo: the Bold", "line 2: check the indentation, and put quotes"),
        (f"{OL}name:Bo\nxp: 1", "line 2: put a space after the colon"),
        (f"{OL}feats: [Climbing\nxp: 1", "line 2: a bracket"),
        (f"{OL}items:\n  - Rope\n    - Maul", "line 4: this does not line up"),
        (f"{OL}attributes:\n\tmight: 1\n      will: 2", "Line 3 is indented with a tab"),
        (f"{OL}name: *Bo*", "must be in quotes"),
        (f"{OL}name: !Xu Bo", "must be in quotes"),
        (f"{OL}name: {'x' * 101}", "limit is 100"),
        (f"{OL}---\n{OL}", "second document"),
        (f"{WT}arts: {{creok: 1}}", "Did you mean Creoc?"),
        (f"{WT}weapons: Sabre", "line 2: the group’s book has no weapon called Sabre"),
        (f"{WT}weapons: [{{name: A}}, {{name: a}}]", "listed twice"),
        ("[" * 5000, "limit of 20"),
        (BOMB, "limit of 20,000"),
        ("#" * 200_001, "limit of 200,000 bytes"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not plain text"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(InvalidInput) as refusal:
        read(text)
    assert message in str(refusal.value)
    assert str(refusal.value).startswith("hero.yaml")


@st.composite
def mangled(draw):
    data = (FILES / draw(st.sampled_from(["veteran.yaml", "orrel.yaml"]))).read_bytes()
    start = draw(st.integers(0, len(data)))
    junk = draw(
        st.binary(max_size=3) | st.text("[]{}:,-&*!?|>'\"\\%\n 0", max_size=4).map(str.encode)
    )
    return data[:start] + junk + data[start + draw(st.integers(0, 12)) :]


@given(st.binary() | mangled())
def test_any_bytes_give_a_sheet_or_our_own_error(data):
    try:
        assert RULES.sheet(read(data)).name
    except InvalidInput as error:
        assert str(error).startswith("hero.yaml")
