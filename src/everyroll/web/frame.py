"""Renders a page inside the campaign's frame: its bar, undo and redo, and the dice roller."""

from typing import Any

from fastapi import HTTPException, Response

from everyroll.table import commands, view
from everyroll.table.campaign import Campaign
from everyroll.table.moment import Moment
from everyroll.table.state import Member
from everyroll.web.rendering import render


def member_at(now: Moment, member_id: str) -> Member:
    if not now.state.find(member_id):
        raise HTTPException(404, "That character is not in the campaign.")
    return now.state.current(member_id)


def framed(template: str, campaign: Campaign, now: Moment, **values: Any) -> Response:
    head = campaign.log.step(now.position.head)
    return render(
        template,
        board=view.board(campaign, now),
        home=f"/c/{campaign.id}",
        titles={name: game.title for name, game in now.rules.games.items()},
        undo=now.offer(commands.Undo()),
        redo=now.offer(commands.Redo()),
        last_step=now.position.head,
        last_event=head.events[0] if head else None,
        **values,
    )
