"""What a guest sends to a tournament."""

from typing import Literal

from blackjack.game.room.commands import Action
from blackjack.game.value import Value
from blackjack.tournament.terms import Changes

ActionName = Literal[
    "enter", "leave", "resume", "take_over",
    "start", "next", "pause", "finish", "announce", "remove", "drop_away", "reassign", "hand_over", "play_again",
]  # fmt: skip


class DetailedAction(Action, frozen=True):
    """With what only a tournament takes."""

    team: str | None = None
    changes: Changes = Changes()


class TournamentAction(Value, frozen=True, forbid_unknown_fields=True):
    action: ActionName
    guest: str | None = None
    to: str | None = None
    team: str | None = None
    text: str | None = None

    def as_action(self) -> Action:
        return DetailedAction(self.action, guest=self.guest, to=self.to, team=self.team)


def details_of(action: Action) -> DetailedAction:
    return action if isinstance(action, DetailedAction) else DetailedAction(action.action)
