"""A hazard has its own place in the order, and on its turn attacks or deals damage."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Literal

from everyroll.campaign.commands import Command, Play, this_turn
from everyroll.campaign.events import CampaignEvent
from everyroll.campaign.fights.entering import MOST_COMBATANTS
from everyroll.campaign.fights.groups import Settle, fighting
from everyroll.campaign.gm.harming import damage_dice, deal
from everyroll.campaign.state import State, unused
from everyroll.content.rules import Rules
from everyroll.dice.expression import Pool
from everyroll.dice.limits import within
from everyroll.engine import groups
from everyroll.engine.characters import Character
from everyroll.engine.events import Left, Noted, Ordered
from everyroll.engine.fight import STILL_HERE, Combatant, Hazard
from everyroll.engine.names import fold, listed, written
from everyroll.engine.turns import EndTurn
from everyroll.errors import InvalidInput, NotAllowed


@dataclass(frozen=True, slots=True, kw_only=True)
class AddHazard(Command):
    """It needs an `attack` or `damage`. With no `place` in the order, it goes last."""

    name: str
    attack: int | None = None
    against: str = ""
    damage: str = ""
    victims: int = 1
    place: int | None = None
    hidden: bool = False
    type: Literal["add-hazard"] = "add-hazard"

    def checked(
        self, rules: Rules, game: str, taken: Container[str] = ()
    ) -> tuple[Character, Hazard]:
        """The character that stands for it, with a name that is not `taken`, and what it does."""
        if not (typed := written(self.name)[:90].strip()):
            raise InvalidInput("Give the hazard a name.")
        if self.attack is None and not written(self.damage):
            raise InvalidInput("A hazard needs an attack, or damage to deal.")
        victims = within("The number of victims", self.victims, 1, MOST_COMBATANTS)
        hazard = Hazard(self.attack, self.against, written(self.damage), victims)
        if hazard.attack is None:
            damage_dice(hazard.damage, rules)
        return fighting(rules, game).hazard(unused(typed, taken), hazard)

    def carry_out(self, play: Play) -> None:
        fight = play.state.running_fight()
        play.rules.games[fight.game].scene(fight).require_open()
        if len(fight.combatants) >= MOST_COMBATANTS:
            raise InvalidInput(f"A fight has at most {MOST_COMBATANTS} combatants.")
        character, hazard = self.checked(play.rules, fight.game, set(map(fold, fight.combatants)))
        name = character.name
        places = groups.leaders(fight, fight.order)
        last = len(places) + 1
        place = within("The place", last if self.place is None else self.place, 1, last) - 1
        before = groups.followed(fight, places[:place], fight.order)
        after = groups.followed(fight, places[place:], fight.order)
        passed = any(each == fight.acting or fight.combatants[each].had_turn for each in after)
        play.emit(
            HazardAdded(character, hazard, self.hidden, passed), Ordered((*before, name, *after))
        )


@dataclass(frozen=True, slots=True)
class HazardAdded(CampaignEvent):
    character: Character
    hazard: Hazard
    hidden: bool = False
    had_turn: bool = False
    type: Literal["hazard-added"] = "hazard-added"

    @property
    def name(self) -> str:
        return self.character.name

    def evolve(self, state: State) -> None:
        name = self.name
        state.running_fight().combatants[name] = Combatant(
            name, "foes", self.character, had_turn=self.had_turn, bearer=name, hazard=self.hazard
        )
        state.hidden |= {name} if self.hidden else set()

    def __str__(self) -> str:
        return f"A hazard: {self.name}"


@dataclass(frozen=True, slots=True)
class RemoveHazard(Command):
    name: str
    type: Literal["remove-hazard"] = "remove-hazard"

    def carry_out(self, play: Play) -> None:
        fight = play.state.running_fight()
        if not (own := fight.combatant(self.name)).hazard or own.out == "gone":
            raise NotAllowed(f"{own.name} is not one of this fight’s hazards.")
        play.rules.games[fight.game].scene(fight).require_settled()
        play.emit(Left(own.name, "gone"))
        if own.name == fight.acting and not fight.over:
            play.by_rules(fight.game, EndTurn())


@dataclass(frozen=True, slots=True)
class HazardStrikes(Command):
    """The hazard whose turn it is strikes, and its turn ends. With no `targets`, it picks."""

    targets: tuple[str, ...] = ()
    type: Literal["hazard-strikes"] = "hazard-strikes"

    def plan(self, state: State, rules: Rules, overruling: bool) -> Hazard:
        fight = state.running_fight()
        scene = rules.games[fight.game].scene(fight)
        scene.require_open()
        if not (hazard := fight.combatants[fight.acting].hazard):
            raise NotAllowed(f"It is {fight.acting}’s turn, and not a hazard’s.")
        for name in scene.names(self.targets, "A hazard"):
            if scene[name].bearer or scene[name].out not in STILL_HERE:
                raise NotAllowed(f"{name} is not there to be struck.")
        return hazard

    def carry_out(self, play: Play) -> None:
        hazard, fight = self.plan(play.state, play.rules, False), play.state.running_fight()
        name, own = fight.acting, fighting(play.rules, fight.game)
        targets = [fight.combatant(each).name for each in self.targets]
        left = [each.name for each in fight.standing("party") if not each.bearer]
        while not self.targets and left and len(targets) < hazard.victims:
            picking = len(left) > hazard.victims - len(targets)
            targets.append(left.pop(play.dice.roll(Pool(1, len(left))).total - 1 if picking else 0))
        if hazard.attack is None:
            play.emit(Noted(f"{name} strikes {listed(targets)}", about=(name, *targets)))
            deal(play, targets, hazard.damage)
        else:
            play.by_rules(fight.game, own.hazard_attack(name, targets), play.overruling)
        play.by_rules(fight.game, Settle(fight.acting == name))

    def held_to(self, state: State) -> list[object]:
        return this_turn(state)

    def actor(self, state: State) -> str:
        return state.fight.acting if state.fight else ""
