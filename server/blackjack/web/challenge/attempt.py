"""Where an attempt's page differs from any other table's."""

from typing import Literal

from blackjack.challenge.terms import BET
from blackjack.game.view.fields import View
from blackjack.web.render.part import AbsentPart, Part, Parts

Situation = Literal["finished", "closed", "watching"]

_NOT_IN_AN_ATTEMPT: Parts = {part: AbsentPart(part) for part in ("podium", "banner", "claimable", "own-options")}


class AttemptDockPart(Part, frozen=True):
    template = "challenge/parts/dock.html"

    challenge: str
    situation: Situation | Literal["bet"]
    bet: int = BET


class AttemptPromptPart(Part, frozen=True):
    template = "challenge/parts/prompt.html"

    situation: Situation


def for_attempt(view: View, challenge: str) -> Parts:
    actions = view.you.actions if view.you else ()
    if "bet" in actions:
        return _NOT_IN_AN_ATTEMPT | {"dock": AttemptDockPart(challenge, "bet")}
    if actions:
        return _NOT_IN_AN_ATTEMPT
    situation: Situation = "watching" if not view.own_seat else "finished" if view.phase == "finished" else "closed"
    return _NOT_IN_AN_ATTEMPT | {"dock": AttemptDockPart(challenge, situation), "prompt": AttemptPromptPart(situation)}
