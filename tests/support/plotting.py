"""Random evenings of either game, with secrets planted in them. Each secret word has `MARK`."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import count

from everyroll.campaign.commands import stage
from everyroll.campaign.fights.entering import Arrive, EndFight, StartFight
from everyroll.campaign.free_roll import RollDice
from everyroll.campaign.gm.hiding import Hide
from everyroll.campaign.roster.commands import AddCharacter, SetAbsent, UseDice
from everyroll.campaign.sheets.health import HealParty
from everyroll.dice.asking import Answer, NeedsDice
from everyroll.engine import turns
from everyroll.errors import Forbidden, InvalidInput, NotAllowed
from everyroll.games.world_tree.rules.actions.attack import Attack, TakeOptions
from everyroll.games.world_tree.rules.actions.call_for_rolls import (
    CallForRolls,
    Roller,
    WithdrawCall,
)
from everyroll.games.world_tree.rules.actions.cast import Cast, Resist
from everyroll.games.world_tree.rules.actions.choose_critical import ChooseCritical
from everyroll.games.world_tree.rules.actions.confirm_death import ConfirmDeath
from everyroll.games.world_tree.rules.actions.gm import AddEffect, SetNumber
from everyroll.games.world_tree.rules.actions.meditate import Meditate
from everyroll.games.world_tree.rules.actions.roll import Roll
from everyroll.games.world_tree.rules.actions.shuffle import Shuffle
from everyroll.games.world_tree.rules.actions.time import Dawn, PassTime
from everyroll.games.world_tree.rules.play.state import Call, Critical, Incoming
from everyroll.table.access.seats import GM
from everyroll.table.files import command_for
from everyroll.table.instructions import Redo, Undo
from support import read
from support.branches import BOOK
from support.improvising import CAST, Improviser

MARK = "Zq"
HIDDEN, ABSENT, SEEN = "Zqlurker", "Zqabsent", "Ogre"
# The health and the cley of the foe that is seen.
HEALTH, CLEY = 864, 753
GAMES = ("open-legend", "world-tree")

_MAGIC = "might: 5, energy: 6, entropy: 6, influence: 6, creation: 6, movement: 6, alteration: 6"
_LEGEND = "game: open-legend, kind: npc, description: Zqstory"
_TREE = """game: world-tree, attributes: {dexterity: 2, stamina: 2, will: 1, memory: 3, wits: 2},
  arts: {creoc: 8, ruloc: 8, pyrador: 8, airador: 8}, skills: {polearms: 9, dodge: 3,
  life base: 9, cley base: 5, meditation: 4, spontaneous force: 3, magic resistance: 4}"""
_KNOWN = "weapons: [Pike], armor: [Buckler], spells: [Scorch, Dart, Knit, Ward, Daze]"
_SPELLS = """[
  {name: Zqbolt, arts: [creoc, pyrador], complexity: 5, damage: 1d4},
  {name: Zqhex, arts: [ruloc, airador], complexity: 5, modifier: {attack: -1, wits: -1, soak: 1,
   defense: -1}, duration: 2 rounds, note: They itch.},
  {name: Zqcurse, arts: [ruloc, airador], complexity: 5, modifier: {trouble: 1}, duration: 1 hour},
  {name: Zqfog, arts: [creoc, airador], complexity: 5, note: It is hard to see.}]"""
_FOES = {
    "open-legend": [
        f"""{_LEGEND}, name: {HIDDEN}, attributes: {{{_MAGIC}}}, hit_points: 70,
          wielding: {{name: Zqblade, like: Longsword, properties: Delayed Ready}},
          items: [{{name: Zqorb, grants: {{Energy: 4}}, properties: Sentient}}]""",
        f"""{_LEGEND}, name: {SEEN}, attributes: {{{_MAGIC}}}, hit_points: {HEALTH},
          wielding: Maul, items: [Zqpurse], feats: [Diehard], legend_points: 3""",
        f"{_LEGEND}, name: {ABSENT}, attributes: {{{_MAGIC}}}, wielding: Zqwhip",
        f"{_LEGEND.replace('npc', 'boss')}, name: Imp, level: 4, attributes: {{{_MAGIC}}}",
    ],
    "world-tree": [
        f"""{_TREE}, name: {HIDDEN}, description: Zqstory, cley: 500, life: 90, spells: {_SPELLS},
          weapons: [{{name: Zqblade, skill: polearms, damage: 2, increment: 4}}]""",
        f"{_TREE}, name: {SEEN}, {_KNOWN}, life: {HEALTH}, cley: {CLEY}, gear: [Zqpurse]",
        f"{_TREE}, name: {ABSENT}, notes: Zqstory, spells: {_SPELLS}, weapons: [Pike]",
        f"{_TREE}, name: Imp, {_KNOWN}, life: 12, cley: 0, notes: Zqstory",
    ],
}


class Weaver:
    """Any World Tree command, sensible or not."""

    def __init__(self, state, rules, rng):
        self.rng, self.fight = rng, stage(state, "world-tree", rules)
        self.actor = self.fight.acting if self.fight.acting and rng.random() < 0.9 else self.any()
        self.sheet = rules.sheet(self.fight.combatants[self.actor].character)

    def any(self, options=None):
        return self.rng.choice(list(self.fight.combatants if options is None else options) or [""])

    def answer(self):
        key, choice = self.any(self.fight.choices.items())
        if isinstance(choice, Incoming):
            return Resist(choice.target, self.any([0, 0, 1]), self.any([True, False]))
        if isinstance(choice, Critical):
            return ChooseCritical(key, self.any(["Gash", "Rattled", None]))
        assert isinstance(choice, Call)
        return self.any([Roll(roller=self.any(choice.rollers).name, call=key), WithdrawCall(key)])

    def command(self):
        actor, fight, any = self.actor, self.fight, self.any
        if [c for c in fight.choices.values() if c.blocks or self.rng.random() < 0.5]:
            return self.answer()
        using, targets = any(self.sheet.weapons), tuple({any(): 1, any(): 1})[: any([0, 1, 1, 2])]
        cast = Cast(caster=actor, spell=any(self.sheet.spells), targets=targets)
        rollers = (Roller(any(), "wits"), Roller(any(), "will"))
        rare = [
            Roll(roller=actor, attribute="wits", threshold=15),
            TakeOptions(actor, ("Brace",)),
            CallForRolls(rollers=rollers, threshold=any([None, 15]), now=any([True, False])),
            AddEffect(name=any(), effect="Chill", stat="Defense", amount=-1),
            SetNumber(any(), "trouble", any([0, 2])),
            ConfirmDeath(any()),
            turns.ChangeHealth(any(), any([3, 30]), any(["damage", "heal", "heal"])),
            turns.Leave(any(), any(["fled", "", ""])),
            turns.ChangeSide(any(), any(["party", "foes"])),
            Shuffle(),
        ]
        calm = [Dawn(), PassTime(70), Meditate(actor), HealParty("world-tree")]
        return any(
            [
                *[Attack(attacker=actor, target=any(), using=using)] * 3,
                *[cast, cast, replace(cast, spontaneous=True), any(rare), any(rare)],
                *[turns.EndTurn() if fight.round else any(calm)] * 4,
            ]
        )


class Plot:
    """The GM's side of an evening. World Tree has a party of its own."""

    def __init__(self, campaign, game, seed, party=CAST["party"]):
        self.campaign, self.game, self.rng = campaign, game, random.Random(seed)
        self._requests = count()
        # With this and the requests' ids, the dice are the same in every run.
        campaign._secret = str(seed).encode()
        if game == "world-tree":
            self.do(command_for(BOOK.encode(), "book", None, campaign.now.rules))
            party = [self._read(f"{_TREE}, name: {n}, {_KNOWN}, cley: 90") for n in ("Ada", "Bo")]
        cast = [("party", c) for c in party] + [("foes", self._read(c)) for c in _FOES[game]]
        joined = (self.do(AddCharacter(c, side))[0].member for side, c in cast)
        self.ids = {member.character.name: member.id for member in joined}
        self.foes = [self.ids[name] for name in (HIDDEN, SEEN, ABSENT, "Imp")]
        self.party = [id for id in self.ids.values() if id not in self.foes]
        for name in (HIDDEN, "Bo"):
            self.do(UseDice(self.ids[name], True))

    def _read(self, keys):
        if self.game == "open-legend":
            return read(f"{{{keys}}}")
        return command_for(f"{{{keys}}}".encode(), "in", None, self.campaign.now.rules).character

    def request(self):
        return f"request-{next(self._requests)}"

    def do(self, command, seat=GM, **options):
        request, answers = self.request(), []
        while True:
            try:
                return self.campaign.perform(request, seat, command, answers=answers, **options)
            except NeedsDice:
                answers.append(Answer(rolled=True))

    def start(self):
        state = self.campaign.now.state
        for name, member in (each for each in state.cast().items() if state.in_scene(each[1])):
            with suppress(NotAllowed):
                self.do(turns.ChangeHealth(name, 1000, "heal"))
            if member.absent:
                self.do(SetAbsent(member.id, False))
        entrants = {id: 1 for name, id in self.ids.items() if name != ABSENT}
        self.do(StartFight(entrants, hidden=(self.ids[HIDDEN],)))

    def command(self, now):
        improviser = Improviser if self.game == "open-legend" else Weaver
        return improviser(now.state, now.rules, self.rng).command()

    def step(self):
        """The GM does something, and gives no secret away on purpose."""
        before = self.campaign.now.position
        for _ in range(200):
            with suppress(InvalidInput, NotAllowed):
                self._try()
            if self.campaign.now.position != before:
                return
        raise AssertionError("The GM can do nothing.")

    def _try(self):
        now, roll = self.campaign.now, self.rng.random()
        if now.state.fight and (now.state.fight.over or roll < 0.01):
            self.do(EndFight())
        elif not now.state.fight and roll < 0.08:
            self.start()
        elif roll > 0.97:
            self.do(RollDice("d20 # Zqlabel"), secret=True)
        elif roll > 0.95:
            self.do(
                self.rng.choice([Undo(), Redo()] * bool(now.state.fight) or [Hide(SEEN, False)])
            )
        elif roll > 0.94:
            self.do(Arrive({self.ids[HIDDEN]: 1}, hidden=(self.ids[HIDDEN],)))
        elif self._keeps_the_secrets(command := self.command(now)):
            secret = hasattr(command, "rollers") and self.rng.random() < 0.5
            command = replace(command, label="Zqlabel") if secret else command
            try:
                self.do(command, secret=secret)
            except Forbidden:
                if self.rng.random() < 0.3:
                    self.do(command, secret=secret, overruling=True)

    def _keeps_the_secrets(self, command):
        if isinstance(command, turns.ChangeSide):
            return MARK not in command.name and SEEN not in command.name
        if getattr(command, "actor", getattr(command, "attacker", "")) == SEEN:
            handles = getattr(command, "deed", "") in ("draw", "retrieve", "switch")
            return not handles and "Zqpurse" not in repr(command)
        return not isinstance(command, StartFight | Arrive)
