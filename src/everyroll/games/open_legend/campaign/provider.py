"""Open Legend in a campaign, as the platform asks for it."""

from collections import Counter

from everyroll.campaign.commands import Play
from everyroll.campaign.events import Event
from everyroll.campaign.provider import GameCampaign, Holdings, would_break
from everyroll.campaign.state import State
from everyroll.content.rules import Rules
from everyroll.engine.fight import Side
from everyroll.engine.names import choose
from everyroll.errors import InvalidInput
from everyroll.games.open_legend.campaign import gear
from everyroll.games.open_legend.campaign.fighting import STANDING_ORDERS, OpenLegendFighting
from everyroll.games.open_legend.campaign.recount import OpenLegendRecount
from everyroll.games.open_legend.campaign.secrecy import OpenLegendSecrecy
from everyroll.games.open_legend.files.character_writing import write_item
from everyroll.games.open_legend.rules.actions.time import NewEvening
from everyroll.games.open_legend.rules.character.carrying import everything
from everyroll.games.open_legend.rules.character.wealth import example_wealth
from everyroll.games.open_legend.rules.character.written import Character
from everyroll.games.open_legend.rules.content.attributes import xp_at
from everyroll.games.open_legend.rules.content.catalog import Pack
from everyroll.games.open_legend.rules.content.items import Item
from everyroll.games.open_legend.rules.game import OpenLegend
from everyroll.games.open_legend.rules.play.standing_orders import DEFEND, NEVER
from everyroll.games.open_legend.rules.play.state import Choice, Ledger


class OpenLegendCampaign(GameCampaign):
    declared = ("rules.actions", "rules.play.events", "campaign")
    stored = {
        "character": Character,
        "choice": Choice,
        "ledger": Ledger,
        "pack": Pack,
        "item": Item,
    }
    secrecy = OpenLegendSecrecy()
    recount = OpenLegendRecount
    standing_orders = STANDING_ORDERS
    fighting = OpenLegendFighting()

    def immune_defenses(self, character: Character) -> tuple[str, ...]:
        return character.mount.immune if character.mount else ()

    def blank(self, name: str, hero: bool, state: State) -> Character:
        level = state.starting_level
        return Character(
            name=name, kind="hero" if hero else "npc", xp=xp_at(level), wealth=example_wealth(level)
        )

    def usual_side(self, character: Character) -> Side:
        return "party" if character.kind == "hero" else "foes"

    def usual_orders(self, character: Character) -> dict[str, str]:
        return {DEFEND: NEVER} if character.kind == "minion" else {}

    def left_behind(self, state: State, rules: Rules) -> list[Event]:
        return gear.left_by_the_fallen(state, rules)

    def holdings(self, character: Character) -> Holdings:
        things = Counter[str]()
        for each in (character, *character.forms, *character.companions):
            for item in everything(each):
                things[item.name] += item.quantity
        return Holdings(character.xp, things)

    def awarded(self, character: Character) -> dict[str, int]:
        return {"XP": character.xp, "wealth": character.wealth}

    def between_evenings(self, play: Play) -> None:
        """Perks and flaws come back. A choice that a fight is waiting for must not lapse."""
        here = play.state.fight or play.state.calm(OpenLegend.id)
        if here.game != OpenLegend.id or (here.round and here.choices):
            return
        if any(getattr(each.character, "used", ()) for each in here.combatants.values()):
            play.by_rules(OpenLegend.id, NewEvening())

    def check_kept(self, character: Character, before: Rules, after: Rules) -> None:
        """The reader would take a lost perk or flaw for one of the player's own making."""
        old, new = before.of(OpenLegend).catalog, after.of(OpenLegend).catalog
        for each in (character, *character.forms, *character.companions):
            for kind in ("perks", "flaws"):
                for trait in getattr(each, kind):
                    if trait.name in getattr(old, kind):
                        choose(trait.name, getattr(new, kind), kind.removesuffix("s"))

    def check_packs(self, state: State, rules: Rules) -> None:
        catalog, user = rules.of(OpenLegend).catalog, "what is on the ground"
        try:
            for item in state.ground:
                gear.item_of(write_item(item, catalog), catalog)
            for feat in catalog.feats.values():
                user = f"the feat {feat.name}"
                for name in (name for need in feat.needs for name in need.feats):
                    choose(name, catalog.feats, "feat")
        except InvalidInput as error:
            raise would_break(user, error) from None
