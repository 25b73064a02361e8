"""Ending an evening is a step of the log, so that undo opens it again."""

from dataclasses import dataclass
from typing import Literal

from everyroll.campaign.commands import Command, Play
from everyroll.campaign.evenings.evening import Evening
from everyroll.campaign.events import CampaignEvent
from everyroll.campaign.provider import GameCampaign
from everyroll.campaign.state import State


@dataclass(frozen=True, slots=True)
class EveningEnded(CampaignEvent):
    evening: Evening
    type: Literal["evening-ended"] = "evening-ended"

    def evolve(self, state: State) -> None:
        state.evenings = (*state.evenings, self.evening)

    def __str__(self) -> str:
        return f"Evening {self.evening.number} ends"


@dataclass(frozen=True, slots=True)
class EndEvening(Command):
    """It cannot be sent as JSON, since only the table knows the step and the pages."""

    evening: Evening

    def carry_out(self, play: Play) -> None:
        play.emit(EveningEnded(self.evening))
        for _, game in GameCampaign.each(play.rules):
            game.between_evenings(play)
