"""Decides a roll from a character's sheet. It spends no action, and is only for the log."""

from everyroll.catalog.rules import Rules
from everyroll.dice.rolling import Source
from everyroll.games.open_legend import sheet_rolls
from everyroll.games.open_legend.actions import plan_action
from everyroll.games.open_legend.marks import MarkPlan, attempt
from everyroll.games.open_legend.rolling import Boosts
from everyroll.table import sheet_commands as commands
from everyroll.table.sheet_events import SheetRolled
from everyroll.table.state import State


def plan(state: State, command: commands.SheetRoll, rules: Rules) -> MarkPlan:
    member = state.current(command.character)
    build = rules.open_legend.sheet(member.open_legend).build
    match command:
        case commands.RollAttribute(_, attribute, using, advantage):
            fighting = bool(state.combatants_of(member))
            return plan_action(
                build, attribute, Boosts.of(advantage), using=using, fighting=fighting
            )
        case commands.RollAttack(_, attack, advantage):
            return sheet_rolls.plan_preferred_attack(build, attack, advantage)
        case commands.RollBoon(_, boon, advantage):
            return sheet_rolls.plan_boon(build, boon, advantage)


def decide(state: State, command: commands.SheetRoll, rules: Rules, dice: Source) -> SheetRolled:
    planned = plan(state, command, rules)
    roll, total = attempt(planned, dice)
    parts = planned.dice.advantage.parts if roll else ()
    return SheetRolled(
        command.character, *planned.purpose, planned.dice.score, parts, roll, planned.result(total)
    )
