"""Decides a roll from a character's sheet. It spends no action, and is only for the log."""

from everyroll.catalog.rules import Rules
from everyroll.core.plans import carry_out
from everyroll.dice.rolling import Source
from everyroll.games.open_legend import sheet_rolls
from everyroll.games.open_legend.sheet_rolls import SheetPlan
from everyroll.table import sheet_commands as commands
from everyroll.table.sheet_events import SheetRolled
from everyroll.table.state import State


def plan(state: State, command: commands.SheetRoll, rules: Rules) -> SheetPlan:
    member = state.member(command.character)
    build = rules.open_legend.sheet(member.open_legend).build
    match command:
        case commands.RollAttribute(_, attribute, using, advantage):
            fighting = bool(state.combatants_of(member))
            return sheet_rolls.plan_action(build, attribute, using, advantage, fighting=fighting)
        case commands.RollAttack(_, attack, advantage):
            return sheet_rolls.plan_preferred_attack(build, attack, advantage)
        case commands.RollBoon(_, boon, advantage):
            return sheet_rolls.plan_boon(build, boon, advantage)


def decide(state: State, command: commands.SheetRoll, rules: Rules, dice: Source) -> SheetRolled:
    planned = plan(state, command, rules)
    rolls, total = ([], planned.marks[-1].rating) if planned.certain else carry_out(planned, dice)
    return SheetRolled(
        command.character,
        *planned.purpose,
        planned.score,
        planned.advantage.parts if rolls else (),
        rolls[0].record if rolls else None,
        planned.result(total),
    )
