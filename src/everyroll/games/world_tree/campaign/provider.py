"""World Tree in a campaign, as the platform asks for it."""

from collections import Counter
from dataclasses import replace

from everyroll.campaign.commands import Play
from everyroll.campaign.provider import GameCampaign, Holdings, would_break
from everyroll.campaign.sheets.events import Edited
from everyroll.campaign.state import Member, State
from everyroll.content.rules import Rules
from everyroll.engine.events import Wounded
from everyroll.engine.modifiers import Breakdown
from everyroll.engine.names import find
from everyroll.engine.turns import ChangeHealth
from everyroll.errors import InvalidInput
from everyroll.games.world_tree.campaign.fighting import STANDING_ORDERS, WorldTreeFighting
from everyroll.games.world_tree.campaign.recount import WorldTreeRecount
from everyroll.games.world_tree.campaign.secrecy import WorldTreeSecrecy
from everyroll.games.world_tree.rules.character.experience import purse
from everyroll.games.world_tree.rules.character.sheet import Sheet
from everyroll.games.world_tree.rules.character.written import RULE_SKILLS, Character
from everyroll.games.world_tree.rules.content.book import Pack
from everyroll.games.world_tree.rules.game import WorldTree
from everyroll.games.world_tree.rules.play.state import Choice, Ledger
from everyroll.games.world_tree.rules.rolls.blows import guarded


class WorldTreeCampaign(GameCampaign):
    declared = ("rules.actions", "rules.play.events", "campaign")
    stored = {"character": Character, "choice": Choice, "ledger": Ledger, "pack": Pack}
    standing_orders = STANDING_ORDERS
    fighting = WorldTreeFighting()
    secrecy = WorldTreeSecrecy()
    recount = WorldTreeRecount

    def blank(self, name: str, hero: bool, state: State) -> Character:
        held = hero and any(isinstance(pack, Pack) and pack.book.budgets for pack in state.packs)
        return Character(name=name, skills=dict.fromkeys(RULE_SKILLS, 0), budgeted=held)

    def reserve(self, character: Character) -> int | None:
        return character.cley

    def numbers_in_play(self, sheet: Sheet, ledger: Ledger | None) -> dict[str, Breakdown]:
        known = sheet.book.combat_options
        if not (
            held := [known[name] for name in (ledger.options if ledger else ()) if name in known]
        ):
            return sheet.numbers
        defense, soak = guarded(sheet, held)
        return sheet.numbers | {"defense_base": defense, "soak": soak}

    def change_health_aside(self, play: Play, member: Member, action: ChangeHealth) -> None:
        """Revival and death hold for someone who is not in the fight, too."""
        name = play.state.name_in_cast(member)
        calm = play.state.calm(WorldTree.id, [member.owner])
        told = play.rules.of(WorldTree).decide(calm, replace(action, who=name), play.dice)
        after = replace(calm.combatants[name].as_wounded, name=member.character.name)
        wound = next((event for event in told if isinstance(event, Wounded)), None)
        play.emit(Edited(member.id, after, ". ".join(filter(None, map(str, told))), wound))

    def holdings(self, character: Character) -> Holdings:
        gear = (*character.weapons, *character.armor, *character.enchanted_items, *character.gear)
        things = Counter(each if isinstance(each, str) else each.name for each in gear)
        return Holdings(purse(character.experience).earned, things)

    def apart_from_packs(self, character: Character, rules: Rules) -> Character:
        return rules.of(WorldTree).book.in_our_names(character)

    def check_kept(self, character: Character, before: Rules, after: Rules) -> None:
        had, has = (find(character.species, r.of(WorldTree).book.species) for r in (before, after))
        if had and not has:
            raise InvalidInput(f"the group’s book has no species called {had}.")

    def check_packs(self, state: State, rules: Rules) -> None:
        try:
            rules.of(WorldTree).book.check()
        except InvalidInput as error:
            raise would_break("the other packs", error) from None
