"""The GM calls for rolls."""

from dataclasses import replace

from everyroll.games.world_tree.rules.actions.call_for_rolls import CallForRolls, Roller
from everyroll.games.world_tree.rules.play.scene import Scene
from everyroll.games.world_tree.web.composing import how
from everyroll.games.world_tree.web.picks import Picks
from everyroll.table.access.seat_view import Moment
from everyroll.web.play.picks import Composer, Form, TargetRow, aimed_at, one_of
from everyroll.web.ui.offers import line


def _call(now: Moment, scene: Scene, picks: Picks) -> Composer:
    known = {c.name: c.side == "party" and not c.role for c in scene.fight.standing()}
    party = [name for name, usual in known.items() if usual]
    names = aimed_at(picks.target if picks.touched else party, known, several=True)
    attribute = one_of(
        picks.attribute, [scene.book.called("Perception"), *scene.book.all_attributes]
    )
    kind = one_of(picks.kind, ("each", "opposed"))
    picks = picks.but(kind=kind, attribute=attribute, rating=picks.rating or 15)
    # Opposed rolls show everyone's picks, and those are not carried into the other kind.
    same_kind = picks.picked_for == ("opposed" if kind == "opposed" else "")
    # A tab parts each pick from its roller, since no name can hold one.
    attributes, skills = (
        dict(each.split("\t", 1)[::-1] for each in own if "\t" in each and same_kind)
        for own in (picks.each, picks.each_skill)
    )
    rollers = (Roller(n, attributes.get(n, attribute), skills.get(n, picks.skill)) for n in names)
    command = CallForRolls(
        rollers=tuple(rollers),
        threshold=None if kind == "opposed" else picks.rating,
        die=picks.die,
        label=picks.label,
        **how(picks),
    )
    made = line(now, command)
    odds = {roll.roller: roll for roll in made.odds.rolls} if made.odds else {}
    rows = [TargetRow(n, n in names, usual, odds.get(n)) for n, usual in known.items()]
    return Composer(
        picks, made, {"at_once": line(now, replace(command, now=True)), "own": attributes}, rows
    )


FORM = Form(_call)
