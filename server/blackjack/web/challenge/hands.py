"""A finished attempt hand by hand: its mistakes, and where its guest and another parted."""

from typing import Annotated, NamedTuple

from fastapi import APIRouter, Query
from starlette.responses import Response

from blackjack.challenge.view import AttemptStanding
from blackjack.coach.judging import scoring
from blackjack.coach.judging.scoring import Fork
from blackjack.game.cards.deck import Card
from blackjack.game.cards.hand import score
from blackjack.game.round import verify
from blackjack.live.challenge_room import AttemptRoom
from blackjack.text.refusals import Forbidden, NotFound
from blackjack.text.sentences import sentence
from blackjack.web.render.cards import HandPart
from blackjack.web.room.at_room import AtChallenge, BrowserAtChallenge

FORKS_PER_PAGE = 20

router = APIRouter(include_in_schema=False)


class ShownFork(NamedTuple):
    fork: Fork
    hand: HandPart | None  # None for a round that doesn't check out
    up: HandPart | None


@router.get("/challenges/{code}/hands")
async def hands_page(
    at: BrowserAtChallenge, other: Annotated[str, Query(alias="with")] = "", after: int = 0
) -> Response:
    """`with` is another guest's attempt, and `after` the last round of the page before."""
    at.visit.count_odds()
    view = at.room.view(at.visit.guest)
    own = at.room.views.standing_of(at.visit.guest)
    if own is None:
        raise Forbidden(sentence("Finish your own attempt first. Then you can go through its hands."))
    rival = next((one for one in view.standings if one.table == other and one != own), None)
    if other and not rival:
        raise NotFound(sentence("That attempt is not in these standings. Choose one on the challenge's page."))
    attempt = await _attempt(at, own)
    played = await attempt.rounds.stretches(1, view.rounds)
    theirs = await (await _attempt(at, rival)).rounds.stretches(1, view.rounds) if rival else []
    judging = at.visit.site.coach.over_rounds(scoring.forks, theirs, stretches=played)
    forks = await at.visit.while_connected(judging)
    to_come = [fork for fork in forks if fork.number > after]
    return at.page(
        "challenge/hands.html",
        own=own,
        rival=rival,
        parted=sum(fork.parted for fork in forks),
        forks=[await _shown(attempt, fork) for fork in to_come[:FORKS_PER_PAGE]],
        has_more=len(to_come) > FORKS_PER_PAGE,
        is_faultless=not forks,
    )


async def _attempt(at: AtChallenge, standing: AttemptStanding) -> AttemptRoom:
    return await at.visit.lobby.rooms.get(AttemptRoom, standing.table or "")


async def _shown(attempt: AttemptRoom, fork: Fork) -> ShownFork:
    record = (await attempt.rounds.numbered(fork.number)).record
    if record is None or not verify.checks_out(record):
        return ShownFork(fork, None, None)
    round_ = verify.replay(record)[fork.nth]
    [entry] = round_.entries.values()
    return ShownFork(fork, _hand(entry.hands[entry.open_hand or 0].cards), _hand(round_.house[:1]))


def _hand(cards: tuple[Card, ...]) -> HandPart:
    return HandPart(cards, score(cards))
