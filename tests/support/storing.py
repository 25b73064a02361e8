"""Makes a stored campaign of each game, and records what it holds: `python -m support.storing`.

Once a format has been released, its files are never made again. A new format adds its own.
"""

import json
import sys
from collections import Counter
from contextlib import closing, suppress
from datetime import date
from functools import partial
from pathlib import Path

from everyroll.campaign.cast.commands import EnterScene, LeaveScene, SetRole, SetTags
from everyroll.campaign.encounters import commands as encounter_commands
from everyroll.campaign.encounters.commands import StartEncounter
from everyroll.campaign.encounters.lineups import FoePick, Lineup
from everyroll.campaign.encounters.waves import CallWave
from everyroll.campaign.fights.entering import Arrive, EndFight, StartFight
from everyroll.campaign.fights.hazards import AddHazard, HazardStrikes
from everyroll.campaign.free_roll import RollDice
from everyroll.campaign.gm.bringing_back import BringBack
from everyroll.campaign.gm.corrections import Correct
from everyroll.campaign.gm.hiding import Hide, HideDefenses
from everyroll.campaign.gm.showing import ChooseGames, HideOdds
from everyroll.campaign.map import drawing
from everyroll.campaign.map.making import ChangeMap, MakeMap, RemoveMap, ShowMap
from everyroll.campaign.roster.commands import (
    ChangeSetting,
    MoveCharacter,
    RemoveCharacter,
    SetAbsent,
)
from everyroll.campaign.roster.create import Duplicate
from everyroll.campaign.roster.packs import RemovePack
from everyroll.campaign.roster.portraits import RemovePortrait, SetPortrait
from everyroll.campaign.roster.standing_orders import SetStandingOrder
from everyroll.campaign.sheets.edits import Edit
from everyroll.campaign.sheets.events import HealthChanged
from everyroll.content.changes import Change
from everyroll.engine import turns
from everyroll.engine.grid.actions import PlaceToken
from everyroll.engine.grid.battle_map import Picture
from everyroll.engine.grid.events import ZoneSet
from everyroll.errors import NotAllowed
from everyroll.games.open_legend.campaign.events import GroundChanged, Looted, SheetRolled
from everyroll.games.open_legend.campaign.gear import GetItem, Loot
from everyroll.games.open_legend.campaign.heroes import SetStartingLevel
from everyroll.games.open_legend.campaign.mounts import NewMount
from everyroll.games.open_legend.campaign.sheet_rolls import RollAttribute
from everyroll.games.open_legend.rules.actions.attack import Attack
from everyroll.games.open_legend.rules.actions.call_for_rolls import CallForRolls
from everyroll.games.open_legend.rules.actions.defend import TakeHit
from everyroll.games.open_legend.rules.actions.gm import AddEffect
from everyroll.games.open_legend.rules.actions.on_map import ChooseSquare
from everyroll.games.open_legend.rules.actions.time import PassTime
from everyroll.games.world_tree.rules.actions import attack, call_for_rolls
from everyroll.games.world_tree.rules.actions.call_for_rolls import Roller
from everyroll.games.world_tree.rules.actions.cast import Cast
from everyroll.games.world_tree.rules.actions.experience import AwardExperience
from everyroll.games.world_tree.rules.actions.time import Dawn
from everyroll.table.access.seats import GM
from everyroll.table.campaign import Campaign
from everyroll.table.evenings import ending
from everyroll.table.files import command_for
from everyroll.table.instructions import Undo
from everyroll.table.journal.notes_files import keep_picture
from everyroll.table.store.database import FORMAT_VERSION
from everyroll.table.store.snapshots import SNAPSHOT_EVERY
from support import ROOT, RULES, SCHEMAS, read, storing_adventure
from support.adventuring import png
from support.plotting import GAMES, HIDDEN, SEEN, Plot

STORED = ROOT / "tests" / "stored"
_PACK = "{game: world-tree, pack: Spare, weapons: [{name: Flail, skill: polearms, damage: 5}]}"
_FROM_BESTIARY = {"open-legend": "Kiln Boar", "world-tree": "Gall Hopper"}
_CACHES = {"derived"}
_OPEN_LEGENDS = {HealthChanged, SheetRolled, GroundChanged, Looted, ZoneSet}
_HERO = """{game: open-legend, name: %s, attributes: {might: 5, fortitude: 3}, wielding: Maul,
  feats: [Tough as Nails], items: [Rope], companions: {name: Cat of %s}, legend_points: 1,
  wealth: 2}"""


def summary(campaign):
    """Only what was stored, so that no change to a rule or to its wording changes it."""
    state, steps = campaign.now.state, list(campaign.log.line(campaign.now.position.head))
    fight, events = state.fight, [event for step in steps for event in step.events]

    def faring(own):
        lying = own.effects if own.game == "world-tree" else own.conditions
        return [own.name, own.damage, own.attributes, [each.name for each in lying]]

    return {
        "position": list(campaign.now.position),
        "events": dict(sorted(Counter(event.type for event in events).items())),
        "shown": sum(len(step.shown) for step in steps),
        "secret steps": [step.seq for step in steps if step.secret],
        "totals": [event.roll.total for event in events if getattr(event, "roll", None)],
        "characters": {m.id: [m.side, m.real_dice, *faring(m.character)] for m in state.everyone()},
        "former": [member.character.name for member in state.former_members],
        "packs": [[pack.name for pack in packs] for packs in (state.packs, state.former_packs)],
        "encounters": [
            [
                [each.name, [[foe.character, foe.bestiary, foe.count] for foe in each.foes]]
                for each in kept
            ]
            for kept in (state.encounters, state.former_encounters)
        ],
        "settings": [state.settings, state.starting_level, state.clock, state.corrections],
        "fight": [fight.game, fight.round, fight.acting, list(fight.order), sorted(state.hidden)],
        "combatants": [[c.side, c.out, *faring(c.as_wounded)] for c in fight.combatants.values()],
        "choices": {key: choice.type for key, choice in fight.choices.items()},
        "seats": [[s.role, s.name, sorted(s.characters)] for s in campaign.seats.seated.values()],
        "removed": [seat.name for seat in campaign.seats.removed.values()],
        "notes": [[n.seat, n.text, n.secret, n.deleted] for n in campaign.notes.all.values()],
        "proposals": [each.keys["name"] for each in campaign.proposals.all.values()],
    }


def _between_fights(plot):
    do, ada, rules = plot.do, plot.ids["Ada"], plot.campaign.now.rules
    spare = do(Duplicate(ada))[0].member
    foes = FoePick(plot.ids[SEEN], count=2), FoePick(bestiary=_FROM_BESTIARY[plot.game])
    lineups = (Lineup(name=name, game=plot.game, foes=foes) for name in ("Ford", "Mill"))
    for command in (
        *map(encounter_commands.SaveEncounter, lineups),
        encounter_commands.RemoveEncounter("Mill"),
        command_for(_PACK.encode(), "pack", None, rules),
        RemovePack("Spare"),
        SetStartingLevel(2),
        ChangeSetting("world-tree", "dying", "this round"),
        Edit(ada, (Change("description", "Née “Ada”, of Ærø"),)),
        RemoveCharacter(spare.id),
        BringBack(spare.character.name),
        *(MoveCharacter(spare.id, side) for side in ("foes", "party")),
        SetAbsent(spare.id, True),
        SetRole((spare.id,), "ally"),
        SetTags((spare.id,), ("Ærø", "guide")),
        LeaveScene((spare.id,)),
        EnterScene((spare.id,)),
        *map(HideDefenses, (True, False)),
        Hide(SEEN, False),
        *map(HideOdds, (True, False)),
        *map(ChooseGames, ((plot.game,), ())),
        SetPortrait(ada, keep_picture(plot.campaign.file, png(7), "Ada.png")),
        RemovePortrait(ada),
    ):
        do(command)
    ending.end(plot.campaign, plot.request(), date(2027, 3, 5), with_recap=True)
    do(RollDice("4d6kh3! + s20 # Hush"), secret=True)
    (clock,) = plot.campaign.clocks.all
    plot.campaign.clocks.expect(clock, "feeds")
    feed = partial(plot.campaign.perform, "feeds", GM)
    if plot.game == "open-legend":
        do(GetItem(character=ada, item="Club", type="buy-item"))
        do(RollAttribute(ada, "Might")), do(PassTime(90))
        feed(CallForRolls(rollers={"Ada": "Will"}, now=True))
    else:
        feed(call_for_rolls.CallForRolls(rollers=(Roller("Ada", "wits"),), threshold=15, now=True))
        do(Dawn()), do(Cast(caster="Ada", spell="Ward", targets=("Ada",)))
        do(AwardExperience(names=("Ada",), points=3))
    return spare.id


def _on_a_map(plot):
    door, picture = (3, 0, 3, 1), keep_picture(plot.campaign.file, png(8, (90, 60)), "Crypt.png")
    for command in (
        MakeMap("Spare"),
        MakeMap("Crypt", 9, 6, picture=Picture(picture, 90, 60, 10)),
        RemoveMap("Spare"),
        ChangeMap(diagonals="alternating"),
        drawing.Paint(("A1:B2",), "difficult"),
        drawing.DrawWall(((3, 0), (3, 2.5), (8, 2.5))),
        drawing.Erase(((3, 2.5, 8, 2.5),)),
        drawing.DrawDoor(door),
        drawing.SetDoor(door),
        drawing.SetLabel("E1", "Well"),
        drawing.SetFog(True, ("H1:I6",)),
        PlaceToken("Ada", "A1", height=5),
    ):
        plot.do(command)
    if plot.game == "open-legend":
        held = AddEffect(name="Ada", effect="Telekinesis", power=3, source="Ada")
        plot.do(held), plot.do(ChooseSquare("square for Ada", "B1"))
    plot.do(ShowMap())


def _a_whole_fight(plot, spare):
    do = plot.do
    entrants = {plot.ids["Ada"]: 1, plot.ids[SEEN]: 1}
    if plot.game == "open-legend":
        entrants[do(NewMount(mount="Horse", side="party"))[0].member.id] = 1
    do(StartFight(entrants))
    do(turns.ChangeHealth(spare, 2, "damage")), do(turns.ChangeHealth("Ada", 5, "damage"))
    hurt = plot.campaign.now.position.head
    do(Correct(hurt, "Ada", 3))
    do(turns.ChangeSide("Ada", "foes")), do(turns.ChangeSide("Ada", "party"))
    do(turns.ChangeHealth(SEEN, 1000, "damage"))
    if plot.game == "open-legend":
        do(Loot())
    do(EndFight()), do(Correct(hurt, "Ada", 1))


def _an_ambush(plot):
    do, imp = plot.do, plot.ids["Imp"]
    foes = (FoePick(imp, count=2, group=True), FoePick(imp, round=2, hidden=True))
    do(StartEncounter(Lineup(game=plot.game, party=(plot.ids["Ada"],), foes=foes)))
    do(SetStandingOrder(plot.ids["Ada"], "defend" if plot.game == "open-legend" else "resist"))
    do(AddHazard(name="Geyser", damage="1"))
    while plot.campaign.now.state.fight.acting != "Geyser":
        do(turns.EndTurn())
    do(HazardStrikes(("Imp 1",))), do(CallWave(2)), do(EndFight())


def _up_to_a_choice(plot):
    do, campaign = plot.do, plot.campaign
    plot.start()
    do(Arrive({plot.ids["Imp"]: 1})), do(turns.Leave("Imp", "watching"))
    do(turns.Leave("Imp", "fled"))
    if plot.game == "open-legend":
        do(AddEffect(name="Ada", effect="Slowed", power=1, source=HIDDEN))
        do(Attack(attacker="Ada", targets=(SEEN,), legend=1), overruling=True)
        with suppress(NotAllowed):
            do(TakeHit())
        call = CallForRolls(rollers={"Ada": "Will"})
        last = Attack(attacker=SEEN, targets=("Bo",), advantage=9)
    else:
        do(attack.Attack(attacker="Ada", target=SEEN, using="Pike"), overruling=True)
        call = call_for_rolls.CallForRolls(rollers=(Roller("Ada", "wits"),), threshold=15)
        last = Cast(caster=HIDDEN, spell="Zqhex", targets=("Bo",))
    do(turns.EndTurn())
    while campaign.now.position.seq <= SNAPSHOT_EVERY:
        do(turns.EndTurn())
    do(call), do(RollDice("d6")), do(Undo())
    do(last, overruling=True)
    while not any(choice.blocks for choice in campaign.now.state.fight.choices.values()):
        do(Undo()), do(last, overruling=True)


def _seat_the_group(plot):
    campaign, seats = plot.campaign, plot.campaign.seats
    joining = (("Ann", "player"), ("Wall", "screen"), ("Gone", "player"))
    (ann, token), _, (gone, _) = (seats.join(name, role) for name, role in joining)
    seats.claim(plot.ids["Bo"], ann.id), seats.remove(gone.id)
    campaign.proposals.add(campaign.now, ann, read(f"{{game: {plot.game}, name: Wren}}"), None)
    for number, (seat, secret) in enumerate(((GM, True), (ann, False), (ann, True))):
        campaign.notes.add(f"note-{number}", seat, number, f"Note {number}\n«two» lines", secret)
    campaign.notes.delete(3, ann, deleted=True)
    ann = seats.seat(ann.id)
    campaign.proposals.note_taken(campaign.now.seen_by(ann), plot.ids["Bo"])
    storing_adventure.write(plot, ann)
    return {"gm": seats.issue_token(GM), "player": token}


def make(folder, game):
    (path := folder / f"format-{FORMAT_VERSION}-{game}.sqlite").unlink(missing_ok=True)
    with closing(Campaign(path, RULES)) as campaign:
        heroes = [read(_HERO % (name, name)) for name in ("Ada", "Bo")]
        plot = Plot(campaign, game, 0, heroes)
        storing_adventure.prepare(plot)
        _on_a_map(plot)
        _a_whole_fight(plot, _between_fights(plot))
        _an_ambush(plot)
        _up_to_a_choice(plot)
        record = {"tokens": _seat_the_group(plot), "holds": summary(campaign)}
        record["adventure"] = storing_adventure.summary(campaign)
        record["table"] = storing_adventure.at_the_table(campaign)
        record["zip"] = storing_adventure.export(campaign, path.with_suffix(".zip"))
        tables = campaign.file.run("SELECT name FROM sqlite_schema WHERE type = 'table'")
        empty = {name for (name,) in tables if not campaign.file.run(f"SELECT * FROM {name}")}
        steps = campaign.log.line(campaign.now.position.head)
        kinds = {type(event) for step in steps for event in step.events}
    other = "world_tree" if game == "open-legend" else "open_legend"
    wanted = {kind for kind in SCHEMAS.kinds_of_event if other not in kind.__module__}
    missing = wanted - kinds - (_OPEN_LEGENDS if game == "world-tree" else set())
    assert not missing, f"The stored campaign needs these events too: {missing}"
    assert empty <= _CACHES, f"The stored campaign needs a row in these tables too: {empty}"
    path.with_name(f"{path.name}.lock").unlink(missing_ok=True)
    parts = (f'"{name}": {{\n  {_lines(part)}\n}}' for name, part in record.items())
    path.with_suffix(".json").write_text("{" + ", ".join(parts) + "}\n", "utf-8")
    return path


def _lines(part):
    return ",\n  ".join(f'"{key}": {json.dumps(value)}' for key, value in part.items())


if __name__ == "__main__":
    for each in GAMES:
        print(make(Path(sys.argv[1]) if sys.argv[1:] else STORED, each))
