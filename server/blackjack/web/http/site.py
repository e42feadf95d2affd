"""The parts of the server that routes use."""

from dataclasses import dataclass

from blackjack.coach.service import Coach
from blackjack.live.counting import Counting
from blackjack.live.lobby import Lobby
from blackjack.live.practice import Trainer
from blackjack.metrics import Metrics
from blackjack.settings import Settings
from blackjack.web.http.addresses import Addresses
from blackjack.web.http.limits import Limits
from blackjack.web.render.templating import Templates


@dataclass(frozen=True)
class Site:
    settings: Settings
    lobby: Lobby
    coach: Coach
    limits: Limits
    addresses: Addresses
    templates: Templates
    metrics: Metrics
    trainer: Trainer
    counting: Counting

    @property
    def build(self) -> str:
        """An open page that meets another reloads: its scripts, its invitation or its board may no longer fit."""
        parts = (self.templates.build, self.lobby.database.restore_epoch, self.addresses.shared_url)
        return " ".join(filter(None, parts))
