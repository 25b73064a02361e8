"""Open Legend in the browser, as the platform asks for it."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from everyroll.campaign.state import Member
from everyroll.content.rules import Rules, rules_of
from everyroll.engine.characters import Pack
from everyroll.games.open_legend.campaign.gear import spoils
from everyroll.games.open_legend.files.articles import article
from everyroll.games.open_legend.printing import screen
from everyroll.games.open_legend.rules.actions.call_for_rolls import CallForRolls
from everyroll.games.open_legend.rules.character.carrying import everything
from everyroll.games.open_legend.rules.character.equipment import kind_of, traits_of
from everyroll.games.open_legend.rules.character.sheet import Sheet
from everyroll.games.open_legend.rules.character.written import TAGGABLE
from everyroll.games.open_legend.rules.content import attributes
from everyroll.games.open_legend.rules.content.items import ATTACK_TYPES
from everyroll.games.open_legend.rules.creation.advice import meant
from everyroll.games.open_legend.rules.creation.npcs import by_hand
from everyroll.games.open_legend.rules.game import OpenLegend
from everyroll.games.open_legend.rules.play.apply_condition import SHAPED
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Call, Choice
from everyroll.games.open_legend.rules.rolls.advantage import SITUATIONS
from everyroll.games.open_legend.rules.rolls.dice import action_roll, attribute_dice
from everyroll.games.open_legend.web import gm_pages, prompts, suggested
from everyroll.games.open_legend.web.best_choices import best_first
from everyroll.games.open_legend.web.builder import pages as builder
from everyroll.games.open_legend.web.forecast import boss_actions
from everyroll.games.open_legend.web.loot import by_worth
from everyroll.games.open_legend.web.odds import Asked, answer
from everyroll.games.open_legend.web.phrases import roll_phrases
from everyroll.games.open_legend.web.picks import Picks
from everyroll.games.open_legend.web.sheet import values
from everyroll.table.access.seat_view import Moment
from everyroll.web.journal.phrases import RollPhrase
from everyroll.web.provider import GamePages, Interlude, OddsTab


def _lootable(now: Moment) -> bool:
    return bool(now.state.fight and spoils(now.state, now.rules.of(OpenLegend).catalog))


class OpenLegendPages(GamePages):
    health, health_in_a_sentence = "Hit points", "hit points"
    start_fight = "Roll initiative"
    roll_phrase = "Agility CR 18"
    about_settings = "The book’s optional rules."

    dice = ("ol 5",)
    notation = (("ol 5 adv 1", "Open Legend, score 5; or dis 2"),)
    compared = ("ol 5", "ol 6", "ol 5 adv 1")
    odds = OddsTab(Asked, answer)

    routers = (builder.router,)
    gm_routers = (gm_pages.router,)
    character_tabs = (("Builds", "party"),)
    styles = ("builder.css",)
    globals = {
        "ATTRIBUTES": attributes.ATTRIBUTES,
        "ATTACK_TYPES": ATTACK_TYPES,
        "DIFFICULTIES": attributes.DIFFICULTIES,
        "SHAPED": SHAPED,
        "SITUATIONS": SITUATIONS,
        "action_roll": action_roll,
        "TAGGABLE": TAGGABLE,
        "article": article,
        "best_first": best_first,
        "attribute_cost": attributes.cost,
        "attribute_dice": attribute_dice,
        "attribute_groups": attributes.GROUPS,
        "by_hand": by_hand,
        "by_worth": by_worth,
        "everything": everything,
        "kind_of": kind_of,
        "lootable": _lootable,
        "meant": meant,
        "traits_of": traits_of,
    }

    picks = Picks
    # What is looked up in the middle of play comes first, as it does on paper.
    screen_order = (*screen.ROLLS, *screen.TURNS, *chain(*screen.STEPS.values()), *screen.FOES)
    has_distances = has_legend_points = has_contests = True

    def prompts(self, now: Moment, scene: Scene, picks: Picks) -> dict[str, Any]:
        found = prompts.prompts(now, scene, picks)
        return found | {"choosing": bool(found["choices"])}

    def calls(self, scene: Scene) -> dict[str, Call]:
        return {key: each for key, each in scene.fight.choices.items() if isinstance(each, Call)}

    def roll_phrases(self, text: str, rules: Rules) -> Iterable[RollPhrase]:
        return roll_phrases(text)

    def contest_scores(self, scene: Scene, name: str) -> dict[str, dict[str, int]]:
        scores = scene.build(name).scores
        return {"attribute": dict(sorted(scores.items(), key=lambda pair: -pair[1]))}

    def contest(self, rollers: dict[str, dict[str, str]], now: bool) -> CallForRolls:
        attributes = {name: own["attribute"] for name, own in rollers.items()}
        return CallForRolls(rollers=attributes, kind="contest", now=now)

    def picks_for(self, action: object) -> dict[str, Any]:
        return suggested.picks_for(action)

    def awaits(self, choice: Choice) -> dict[str, str]:
        return prompts.awaits(choice)

    def interludes(self, scene: Scene) -> list[Interlude]:
        return boss_actions(scene)

    def sheet_values(
        self, now: Moment, member: Member, sheet: Sheet, picks: Picks
    ) -> dict[str, Any]:
        return values(now, member.id, sheet, picks)

    def replaced_by(self, pack: Pack, rules: Rules) -> list[str]:
        book = rules_of(rules.installed).of(OpenLegend).catalog.sections
        return [n for key, own in pack.sections.items() for n in own if n in book.get(key, ())]
