"""Renders a page inside the campaign's frame: its bar, undo and redo, and the dice roller."""

from typing import Any

from fastapi import Response

from everyroll.table import commands, view
from everyroll.table.campaign import Campaign
from everyroll.table.moment import Moment
from everyroll.web.rendering import render


def framed(template: str, campaign: Campaign, now: Moment, **values: Any) -> Response:
    head = campaign.log.step(now.position.head)
    return render(
        template,
        board=view.board(campaign, now),
        home=f"/c/{campaign.id}",
        titles={name: game.title for name, game in now.rules.games.items()},
        undo=now.offer(commands.Undo()),
        redo=now.offer(commands.Redo()),
        last_event=head.events[0] if head else None,
        **values,
    )
