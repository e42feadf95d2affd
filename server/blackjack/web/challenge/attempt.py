"""Where an attempt's page differs from any other table's."""

from typing import Literal

from blackjack.challenge.terms import BET
from blackjack.challenge.view import ChallengeViews
from blackjack.game.memo import Memo
from blackjack.game.view.fields import View
from blackjack.live.challenge_room import ChallengeRoom
from blackjack.web.http.visit import Visit
from blackjack.web.render.part import AbsentPart, Part, Parts
from blackjack.web.room.parts import to_answer

Situation = Literal["finished", "closed", "banned", "watching"]

_NOT_IN_AN_ATTEMPT: Parts = {part: AbsentPart(part) for part in ("podium", "banner", "claimable", "own-options")}


class AttemptDockPart(Part, frozen=True):
    template = "challenge/parts/dock.html"

    challenge: str
    situation: Situation | Literal["bet"]
    bet: int = BET


class AttemptPromptPart(Part, frozen=True):
    template = "challenge/parts/prompt.html"

    situation: Situation


class LinkPart(Part, frozen=True):
    template = "challenge/parts/link.html"

    challenge: str
    asked: bool = False  # a new phone waits for this viewer to agree


class HostsCue:
    """A host who is playing counts as here, so nobody else may answer "I'm Ana" for them."""

    def __init__(self, room: ChallengeRoom, guest: str | None) -> None:
        self.watchers = room.watchers
        self._room = room
        self._guest = guest
        self._memo = Memo()

    @classmethod
    async def of(cls, visit: Visit, challenge: str) -> "HostsCue | None":
        room = await visit.lobby.rooms.get(ChallengeRoom, challenge)
        person = room.person(visit.guest)
        return cls(room, visit.guest) if person and person.is_host else None

    def parts(self) -> Parts:
        """Asked for at every move, so it is built only when the challenge has changed."""
        return self._memo.of("parts", self._build, self._room.views)

    def _build(self, _: ChallengeViews) -> Parts:
        return {"to-challenge": LinkPart(self._room.code, bool(to_answer(self._room.view(self._guest))))}


def for_attempt(view: View, challenge: str) -> Parts:
    parts = _NOT_IN_AN_ATTEMPT | {"to-challenge": LinkPart(challenge)}
    actions = view.you.actions if view.you else ()
    if actions:
        return parts | {"dock": AttemptDockPart(challenge, "bet")} if "bet" in actions else parts
    situation = _situation(view)
    return parts | {"dock": AttemptDockPart(challenge, situation), "prompt": AttemptPromptPart(situation)}


def _situation(view: View) -> Situation:
    if not (view.you and view.own_seat):
        return "watching"
    return "banned" if view.you.banned else "finished" if view.phase == "finished" else "closed"
