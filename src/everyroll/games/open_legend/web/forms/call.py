"""The GM calls for rolls."""

from dataclasses import replace
from typing import Any, cast

from everyroll.games.open_legend.rules.actions.call_for_rolls import CallForRolls
from everyroll.games.open_legend.rules.content.attributes import ATTRIBUTES
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.web.picks import Picks
from everyroll.table.access.seat_view import Moment
from everyroll.web.play.picks import Composer, Form, TargetRow, aimed_at, one_of
from everyroll.web.ui.offers import line


def _call(now: Moment, scene: Scene, picks: Picks) -> Composer:
    known = {
        c.name: c.side == "party" and not c.role for c in scene.fight.standing() if not c.bearer
    }
    kind = one_of(picks.kind, ("each", "group", "contest"))
    attribute = one_of(picks.attribute, ["Perception", *ATTRIBUTES])
    party = [name for name, usual in known.items() if usual]
    names = aimed_at(picks.target if picks.touched else party, known, several=True)
    own = dict(each.split(":", 1)[::-1] for each in picks.each if ":" in each)
    # A contest shows everyone's attribute, and those picks are not carried into another kind.
    own = own if picks.picked_for == ("contest" if kind == "contest" else "") else {}
    rollers = {name: own.get(name, attribute) for name in names}
    picks = picks.but(kind=kind, attribute=attribute, rating=picks.rating or 15)
    command = CallForRolls(
        rollers=rollers, kind=cast(Any, kind), rating=picks.rating or 0, label=picks.label
    )
    made = line(now, command)
    odds = {roll.roller: roll for roll in made.odds.rolls} if made.odds else {}
    rows = [TargetRow(n, n in names, usual, odds.get(n)) for n, usual in known.items()]
    return Composer(
        picks, made, {"at_once": line(now, replace(command, now=True)), "own": own}, rows
    )


FORM = Form(_call)
