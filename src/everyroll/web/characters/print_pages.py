"""PDFs of a campaign's sheets, screens and cards, and the page that lists them.

No route is `async`, so each compiles in a worker thread while the table plays on.
"""

import re
from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from everyroll.analysis.withholding import withholding
from everyroll.campaign.fights.entering import MOST_COMBATANTS
from everyroll.campaign.state import Combatant, Member, State
from everyroll.engine.names import quoted
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.exchange.printing import printouts
from everyroll.exchange.printing.printouts import Foe
from everyroll.exchange.printing.typesetting import Paper, Printout, font_warning
from everyroll.table.access.seat_view import Moment
from everyroll.web.http.downloads import attached
from everyroll.web.http.seating import Played, Seated, Sitting
from everyroll.web.ui.frame import framed, member_at

_PREFIX = "/c/{campaign_id}/print"
_COUNT = "count."

router = APIRouter(prefix=_PREFIX, include_in_schema=False)
gm_router = APIRouter(prefix=_PREFIX, include_in_schema=False)


def chosen_foes(state: State, counts: Mapping[str, int]) -> list[Foe]:
    """By member's id. With no counts at all, one of every foe."""
    counts = counts or {member.id: 1 for member in _foes(state)}
    foes = [Foe(state.entry(state.member(key)), count) for key, count in counts.items() if count]
    if not foes:
        raise InvalidInput("Choose at least one foe.")
    return foes


def fighting_foes(now: Moment) -> list[Foe]:
    """Copies of a foe share a card, with what each has left."""
    state = now.state
    kinds: dict[str, list[Combatant]] = {}
    for combatant in state.running_fight().combatants.values():
        if combatant.side == "foes" and combatant.out != "gone":
            kinds.setdefault(state.origins.get(combatant.name, combatant.name), []).append(
                combatant
            )
    if not kinds:
        raise NotAllowed("No foe is in the fight.")

    def foe(copies: list[Combatant]) -> Foe:
        member = state.member_named(copies[0].name)
        left = {each.name: now.rules.sheet(each.as_wounded).health.left for each in copies}
        return Foe((member or copies[0]).character, len(copies), left)

    return [foe(copies) for copies in kinds.values()]


def _foes(state: State) -> list[Member]:
    return [member for member in _outside_archive(state) if member.side == "foes"]


def _outside_archive(state: State) -> list[Member]:
    return [m for m in state.members.values() if state.listing(m).where != "archive"]


def _counts(request: Request) -> dict[str, int]:
    asked = {
        k.removeprefix(_COUNT): n for k, n in request.query_params.items() if k.startswith(_COUNT)
    }
    for count in asked.values():
        if not re.fullmatch("[0-9]{1,9}", count):
            raise InvalidInput(
                f"A number of foes is from 0 to {MOST_COMBATANTS}, not {quoted(count)}."
            )
    return {key: int(count) for key, count in asked.items()}


def _own_member(sitting: Seated, character_id: str) -> Member:
    """The character whose sheet is asked for."""
    return member_at(sitting.now, character_id)


Counts = Annotated[dict[str, int], Depends(_counts)]
OwnMember = Annotated[Member, Depends(_own_member)]


@router.get("/characters/{character_id}")
def own_page(sitting: Seated, member: OwnMember, paper: Paper = "a4") -> Response:
    return _page(sitting, sitting.now, [member], paper, None)


@router.get("/characters/{character_id}/sheet.pdf")
def sheet(sitting: Seated, member: OwnMember, paper: Paper = "a4") -> Response:
    now = sitting.now
    with withholding(now.hides_odds):
        return _download(printouts.sheet(member.character, now.rules), paper)


@router.get("/{game}/blank.pdf")
def blank_sheet(sitting: Seated, game: Played, paper: Paper = "a4") -> Response:
    with withholding(sitting.now.hides_odds):
        return _download(printouts.blank_sheet(game, sitting.now.rules), paper)


@gm_router.get("")
def gm_page(sitting: Seated, counts: Counts, paper: Paper = "a4") -> Response:
    now = sitting.now
    foes = [(member, counts.get(member.id, 1)) for member in _foes(now.state)]
    return _page(sitting, now, _outside_archive(now.state), paper, foes)


@gm_router.get("/{game}/screen.pdf")
def screen(sitting: Seated, game: Played, paper: Paper = "a4") -> Response:
    return _download(printouts.screen(game, sitting.now.rules), paper)


@gm_router.get("/cards.pdf")
def cards(sitting: Seated, counts: Counts, paper: Paper = "a4") -> Response:
    now = sitting.now
    return _download(printouts.cards(chosen_foes(now.state, counts), now.rules), paper)


@gm_router.get("/fight.pdf")
def fight_cards(sitting: Seated, paper: Paper = "a4") -> Response:
    now = sitting.now
    return _download(printouts.cards(fighting_foes(now), now.rules, "Foes in the fight"), paper)


def _page(
    sitting: Sitting,
    now: Moment,
    members: list[Member],
    paper: Paper,
    foes: list[tuple[Member, int]] | None,
) -> Response:
    """With no `foes`, not even an empty list, it has nothing that is for the GM alone."""
    written = [member.character for member in members], None if foes is None else now.state.packs
    counts = {f"{_COUNT}{member.id}": count for member, count in foes or ()}
    return framed(
        "print.html",
        sitting.campaign,
        now,
        members=members,
        paper=paper,
        foes=foes,
        counts=counts,
        most=MOST_COMBATANTS,
        warning=font_warning(repr(written)),
    )


def _download(printout: Printout, paper: Paper) -> Response:
    headers = attached(printout.title, ".pdf")
    return Response(printout.pdf(paper), media_type="application/pdf", headers=headers)
