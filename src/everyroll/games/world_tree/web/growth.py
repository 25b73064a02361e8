"""A character's experience: what is left, what a point would buy, and the ledger."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from everyroll.engine.names import find
from everyroll.errors import EveryrollError
from everyroll.games.world_tree.files.ledger import ledger_words
from everyroll.games.world_tree.odds.gains import purchase_odds
from everyroll.games.world_tree.rules.actions.experience import (
    HIGHEST_SCORE,
    SpendExperience,
    purchase,
)
from everyroll.games.world_tree.rules.character.experience import purse
from everyroll.games.world_tree.rules.character.scores import skill_names, written_score
from everyroll.games.world_tree.rules.character.sheet import Sheet
from everyroll.games.world_tree.rules.character.written import RULE_SKILLS
from everyroll.games.world_tree.rules.content.costs import cost_of
from everyroll.games.world_tree.rules.content.slips import also_a_score, skills_in
from everyroll.games.world_tree.rules.content.spells import HIGHEST_COMPLEXITY
from everyroll.games.world_tree.web.members import calm_scene, tree_member
from everyroll.table.views import board
from everyroll.web.http.seating import Seated
from everyroll.web.ui.frame import framed
from everyroll.web.ui.offers import line

router = APIRouter(include_in_schema=False)


class Asked(BaseModel):
    score: str = Field(default="", max_length=100)
    against: int = Field(default=10, ge=-HIGHEST_SCORE, le=HIGHEST_SCORE)
    complexity: int = Field(default=10, ge=0, le=HIGHEST_COMPLEXITY)


@router.get("/c/{campaign_id}/characters/{character_id}/experience")
def experience(sitting: Seated, character_id: str, asked: Annotated[Asked, Query()]) -> Response:
    now = sitting.now
    member = tree_member(now, character_id)
    name = now.state.name_in_cast(member)
    scene = calm_scene(now, member.owner)
    sheet = board.sheet(now, member)
    assert isinstance(sheet, Sheet)
    book, left = sheet.book, purse(sheet.character.experience)
    earmarked = list(map(book.called, left.earmarked))
    skills: list[str] = []
    for skill in (*skill_names(sheet), *RULE_SKILLS, *earmarked, *skills_in(book)):
        skills += [skill] * (not find(skill, skills) and not also_a_score(skill, book))
    groups = {"Skills": sorted(skills), "Arts": book.all_arts, "Attributes": book.all_attributes}
    every = [score for scores in groups.values() for score in scores]
    score = find(asked.score, every) or find(next(iter(earmarked), ""), every) or every[0]
    command = SpendExperience(
        name=name, score=score, against=asked.against, complexity=asked.complexity
    )
    try:
        gains = purchase_odds(purchase(scene, command))
    except EveryrollError:
        gains = None
    return framed(
        "world-tree/experience.html",
        sitting.campaign,
        now,
        member=board.character(now, member),
        playing_as=now.state.name_of(member),
        book=book,
        purse=left,
        groups={group: {s: _label(sheet, s) for s in scores} for group, scores in groups.items()},
        asked=asked.model_copy(update={"score": score}),
        gains=gains,
        spending=line(now, command),
        ledger=ledger_words(sheet.character.experience, book)[::-1],
    )


def _label(sheet: Sheet, score: str) -> str:
    now = written_score(sheet, score)
    try:
        price = f", costs {cost_of(score, now + 1, sheet.book)}"
    except EveryrollError:
        price = ""
    return f"{score} {now} → {now + 1}{price}".replace(" -", " −")
