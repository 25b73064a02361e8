"""Four heroes against a boss and eight minions, in either game, each hero with a player."""

from uuid import uuid4

from everyroll.campaign.roster.commands import AddCharacter
from everyroll.table.access.seats import GM, Seat
from support import ORDER, SCHEMAS, read
from support.gathering import new_id

HEROES = ("Archer", "Mage", "Priest", "Knight")
IMPS = tuple(f"Imp {number}" for number in range(1, 9))
_CLAWS = "weapons: [{name: Claws, skill: claws, damage: 3, increment: 1}]"
_TREE = "attributes: {strength: 2, agility: 1, wits: 1}, skills: {claws: %d, dodge: 2, climb: 3}"
# The minions cannot miss but by a botch, so that every player is asked.
CASTS = {
    "open-legend": {
        **dict.fromkeys(HEROES, "attributes: {might: 4, agility: 2}, hit_points: 300, guard: 2"),
        "Ogre": "kind: boss, attributes: {might: 4, will: 3}, hit_points: 60, guard: 15",
        "Imp": "kind: minion, attributes: {might: 2}, hit_points: 4, guard: 11",
    },
    "world-tree": {
        **dict.fromkeys(HEROES, f"{_TREE % 6}, life: 300, cley: 4, {_CLAWS}"),
        "Ogre": f"{_TREE % 8}, life: 60, cley: 0, {_CLAWS}",
        "Imp": f"{_TREE % 60}, life: 4, cley: 0, {_CLAWS}",
    },
}


def add_cast(campaign, game, **changed):
    """Gives each one's id, by name."""
    ids = {}
    for name, keys in (CASTS[game] | changed).items():
        character = read(f"{{game: {game}, name: {name}, {keys}}}")
        adding = AddCharacter(character, "party" if name in HEROES else "foes")
        ids[name] = campaign.perform(new_id(), GM, adding)[0].member.id
    return ids


class Boss:
    def __init__(self, table, game, **changed):
        self.table, self.game = table, game
        self.ids = add_cast(table.campaign, game, **changed)

    def do(self, kind, dice=None, seat=GM, **keys):
        order = ORDER.validate_python({"type": kind.replace("*", self.game), **keys})
        return self.table.campaign.perform(uuid4().hex, seat, order, dice=dice)

    def start(self, first="", **keys):
        entrants = dict.fromkeys(self.ids.values(), 1) | {self.ids["Imp"]: 8}
        self.do("start-fight", entrants=entrants, group_from=4, usual_orders=True, **keys)
        return self.until(first) if first else self

    def until(self, name):
        while self.fight.acting != name:
            self.do("end-turn")
        return self

    def order(self, name, order, value):
        self.do("set-standing-order", character=self.ids[name], order=order, value=value)

    def seat(self, hero):
        return Seat(2, "player", "Ann", frozenset({self.ids[hero]}))

    @property
    def fight(self):
        return self.table.fight

    @property
    def waiting(self):
        return [each for each in self.fight.choices.values() if each.blocks]

    def known_to_players(self):
        now, seat = self.table.campaign.now, self.seat("Mage")
        told = [step.seen_by(seat) for step in now.log.line(now.position.head)]
        return f"{SCHEMAS.state.dump_json(now.seen_by(seat).state).decode()} {told}"


def attacks(events):
    found = (e for e in events if e.type.endswith(".attacked"))
    return [(e.attacker, e.targets[0] if hasattr(e, "targets") else e.target) for e in found]
