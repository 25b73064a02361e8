"""Draws a page for one seat, with its rolls, dice, names, quotations and pictures made live."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from markdown_it.token import Token
from markupsafe import Markup, escape

from everyroll.campaign.cast.events import CALLED
from everyroll.campaign.encounters.saved import map_for
from everyroll.campaign.map.making import every_map
from everyroll.campaign.state import Member
from everyroll.content.articles import articles_of
from everyroll.engine.names import fold
from everyroll.table.access.seat_view import Moment
from everyroll.table.campaign import Campaign
from everyroll.table.journal.markup import PARSER, meanings, parts, picture_of
from everyroll.table.journal.pages import JournalPage
from everyroll.table.views import faces
from everyroll.web.journal import calls
from everyroll.web.provider import GamePages
from everyroll.web.ui.rendering import macros

MOST_LIVE = 200
_ELSEWHERE = re.compile("https?://|mailto:", re.IGNORECASE)


class LiveText:
    def __init__(self, campaign: Campaign, now: Moment, page: JournalPage, showable: bool = False):
        self._campaign, self._now, self._page = campaign, now, page
        self._showable = showable and now.seat.is_gm
        self._home, self._left = f"/c/{campaign.id}", MOST_LIVE
        self._parts: dict[int, int] = {}
        self._calls: dict[str, Markup] = {}
        self._draw: Any = macros(now.rules, "live-text.html")

    def html(self) -> Markup:
        tokens, showing = PARSER.parse(self._page.text), ""
        if self._showable:
            found = zip(range(MOST_LIVE), parts(self._page.text, tokens), strict=False)
            self._parts = {id(part.token): number for number, part in found}
        for token in tokens:
            # A column's alignment would be an inline style.
            token.attrs.pop("style", None)
            if token.type in ("heading_open", "heading_close"):
                token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
            elif token.type == "blockquote_open" and not token.level:
                showing = self._show(token)
            elif token.type == "blockquote_close" and not token.level:
                token.type, token.content = "html_block", f"{showing}</blockquote>"
            elif token.children:
                token.children = list(self._inline(token.children))
        return Markup(PARSER.renderer.render(tokens, PARSER.options, {}))

    def _inline(self, tokens: list[Token]) -> Iterator[Token]:
        link = ""
        for token in tokens:
            if token.type == "link_open":
                link = str(token.attrs["href"])
                token.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
            if token.type in ("link_open", "link_close"):
                if _ELSEWHERE.match(link):
                    yield token
                link = link if token.type == "link_open" else ""
            elif token.type == "image":
                yield _drawn(self._picture(token))
            elif token.type == "named":
                yield _drawn(self._named(token.info, token.content))
            elif token.type == "text" and not link and self._now.seat.role != "screen":
                yield _drawn(Markup().join(self._text(token.content)))
            else:
                yield token

    def _text(self, text: str) -> Iterator[str]:
        now, done = self._now, 0
        found = [(*m.span(), False) for m in self._dice.finditer(text)]
        if now.seat.is_gm and self._left > 0:
            found += [(each.start, each.end, True) for _, each in calls.phrases(now, text)]
        for start, end, is_call in sorted(found):
            if start >= done and self._spend():
                yield text[done:start]
                yield (self._call if is_call else self._draw.dice)(text[start:end])
                done = end
        yield text[done:]

    def _call(self, words: str) -> Markup:
        if words not in self._calls:
            clocks = self._campaign.clocks.all.values()
            self._calls[words] = self._draw.call_for(calls.called(self._now, words), clocks)
        return self._calls[words]

    def _picture(self, token: Token) -> Any:
        key, campaign = picture_of(token), self._campaign
        if not (key and self._spend() and campaign.pages.sees_picture(self._now.seat, key)):
            return self._draw.missing(token.content or "A picture", "It is not in the campaign")
        address = f"/api/campaigns/{campaign.id}/journal/pictures/{key}"
        return self._draw.picture(address, token.content, self._show(token))

    def _show(self, token: Token) -> Any:
        if id(token) not in self._parts:
            return ""
        return self._draw.show(self._page, self._parts[id(token)], self._campaign.seats.seated)

    def _named(self, target: str, words: str) -> Any:
        now, state, draw = self._now, self._now.state, self._draw
        if now.seat.role == "screen" or not self._spend():
            return escape(words)
        for name in meanings(target):
            page = self._campaign.pages.named(now.seat, name)
            if page and page != self._page.id:
                return draw.page_link(self._home, page, words)
            for lineup in state.encounters if now.seat.is_gm else ():
                if fold(lineup.name) == fold(name):
                    battle_map = map_for(state, lineup)
                    return draw.encounter(self._home, lineup, battle_map, state.fight, words)
            if member := self._members.get(fold(name)):
                return self._member(member, words)
            if clock := self._clocks.get(fold(name)):
                return draw.clock(clock, clock.roll and calls.called(now, clock.roll), words)
            for each in every_map(state) if now.seat.is_gm else ():
                if fold(each.name) == fold(name):
                    return draw.battle_map(self._home, each, each is state.map_up, words)
            if article := self._articles.get(fold(name)):
                return draw.rule(article, words)
        return draw.missing(words, "Nothing has this name")

    def _member(self, member: Member, words: str) -> Any:
        state, address = self._now.state, f"{self._home}/characters/{member.id}"
        if not self._now.seat.is_gm or state.role_of(member) == "party" or member.place is not None:
            return self._draw.link(address, words)
        is_seen = state.with_party(member) or member.id in state.revealed
        look, role = faces.of_member(self._now, member), CALLED[state.role_of(member)]
        return self._draw.creature(self._home, member, look, role, is_seen, state.fight, words)

    def _spend(self) -> bool:
        self._left -= 1
        return self._left >= 0

    @cached_property
    def _dice(self) -> re.Pattern[str]:
        own = (f"|{dice}" for _, game in GamePages.each(self._now.rules) for dice in game.botching)
        die = rf"(?:\d{{0,3}}d[1-9]\d{{0,2}}{''.join(own)})"
        return re.compile(rf"(?<![\w/'’-]){die}(?: ?[-+] ?(?:{die}|\d{{1,4}})\b){{0,9}}\b")

    @cached_property
    def _members(self) -> dict[str, Member]:
        seen = (m for m in self._now.state.everyone() if self._now.seat.is_gm or m.side == "party")
        return {fold(member.character.name): member for member in seen}

    @cached_property
    def _clocks(self) -> dict[str, calls.ClockView]:
        seen = calls.clocks(self._campaign, self._now, odds=True) if self._now.seat.is_gm else ()
        return {fold(clock.name): clock for clock in seen}

    @cached_property
    def _articles(self) -> dict[str, Any]:
        found = articles_of(self._now.games, self._now.rules)
        return {fold(article.name): article for article in reversed(found)}


def _drawn(html: str) -> Token:
    """Only these become HTML. The parser makes none of its own."""
    return Token("html_inline", "", 0, content=str(html))
