"""World Tree in the browser, as the platform asks for it."""

from collections.abc import Iterable
from typing import Any

from everyroll.campaign.state import Member
from everyroll.content.rules import Rules
from everyroll.engine.characters import Health
from everyroll.games.world_tree.files.articles import described, described_in_full
from everyroll.games.world_tree.rules.actions.call_for_rolls import CallForRolls, Roller
from everyroll.games.world_tree.rules.actions.gm import liftable
from everyroll.games.world_tree.rules.character import written
from everyroll.games.world_tree.rules.character.scores import as_rolled, score, skill_names
from everyroll.games.world_tree.rules.character.sheet import Sheet
from everyroll.games.world_tree.rules.game import WorldTree
from everyroll.games.world_tree.rules.play.scene import Scene
from everyroll.games.world_tree.rules.play.state import Call, Choice
from everyroll.games.world_tree.rules.rolls.skill import THRESHOLDS
from everyroll.games.world_tree.web import advisor, book, builder, growth, prompts, suggested
from everyroll.games.world_tree.web.api import routes
from everyroll.games.world_tree.web.best_choices import heaviest_first
from everyroll.games.world_tree.web.odds import Asked, answer
from everyroll.games.world_tree.web.phrases import roll_phrases
from everyroll.games.world_tree.web.picks import Picks
from everyroll.games.world_tree.web.sheet import sheet_values
from everyroll.table.access.seat_view import Moment
from everyroll.web.journal.phrases import RollPhrase
from everyroll.web.provider import GamePages, OddsTab


class WorldTreePages(GamePages):
    health = health_in_a_sentence = "Life"
    roll_phrase = "Wits + Riding, Tricky"
    about_settings = (
        "Our readings of what the reference sheet leaves open. Change any to match your book. "
        "Turn order by cards or by a roll is set in the group’s book, under Characters."
    )

    dice = ("s6", "s20")
    notation = (("s20 + 7", "World Tree stress die; or s6"),)
    botching = ("s20", "s6")
    odds = OddsTab(Asked, answer)

    routers = (builder.router, book.router, growth.router, advisor.router)
    api = (routes,)
    content_tabs = (("Book", "book"),)
    styles = ("world-tree.css",)
    globals = {
        "THRESHOLDS": THRESHOLDS,
        "called": lambda names, known: list(map(known.called, names)),
        "described": described,
        "described_in_full": described_in_full,
        "as_rolled": as_rolled,
        "score_of": score,
        "skill_names": skill_names,
        "liftable": liftable,
        "heaviest_first": heaviest_first,
        "world_tree": written,
    }

    picks = Picks
    has_contests = True

    def is_low(self, health: Health) -> bool:
        return health.condition != "healthy"

    def prompts(self, now: Moment, scene: Scene, picks: Picks) -> dict[str, Any]:
        found = prompts.prompts(now, scene, picks)
        return found | {"choosing": bool(found["criticals"])}

    def calls(self, scene: Scene) -> dict[str, Call]:
        return {key: each for key, each in scene.fight.choices.items() if isinstance(each, Call)}

    def roll_phrases(self, text: str, rules: Rules) -> Iterable[RollPhrase]:
        return roll_phrases(text, rules.of(WorldTree).book)

    def contest_scores(self, scene: Scene, name: str) -> dict[str, dict[str, int]]:
        sheet = scene.sheet(name)
        attributes = {each: sheet.attribute(each).amount for each in scene.book.all_attributes}
        skills = {each: as_rolled(sheet, each).amount for each in sorted(skill_names(sheet))}
        return {"attribute": attributes, "skill": skills}

    def contest(self, rollers: dict[str, dict[str, str]], now: bool) -> CallForRolls:
        return CallForRolls(rollers=tuple(Roller(n, **own) for n, own in rollers.items()), now=now)

    def botch_dice(self, rules: Rules) -> int:
        return rules.of(WorldTree).settings.botch_dice

    def picks_for(self, action: object) -> dict[str, Any]:
        return suggested.picks_for(action)

    def awaits(self, choice: Choice) -> dict[str, str]:
        return prompts.awaits(choice)

    def sheet_values(
        self, now: Moment, member: Member, sheet: Sheet, picks: Picks
    ) -> dict[str, Any]:
        return sheet_values(now, member, sheet, picks)
