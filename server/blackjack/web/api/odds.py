"""Odds and hints."""

import msgspec
from fastapi import APIRouter
from msgspec import Struct
from starlette.responses import Response

from blackjack.coach.odds import odds
from blackjack.coach.odds.odds import Values
from blackjack.coach.odds.terms import Terms
from blackjack.coach.worker import Priority
from blackjack.game.round import choice
from blackjack.game.rules import side_bets
from blackjack.game.view.fields import View
from blackjack.text.refusals import NotNow
from blackjack.text.sentences import sentence
from blackjack.web.api.openapi import documented
from blackjack.web.api.questions import RULE_PARAMETERS, hand_in, rules_in, shoe_in
from blackjack.web.http.bodies import json_response
from blackjack.web.http.identity import Program
from blackjack.web.room.at_room import AtTable, GuestAtTable

router = APIRouter()


class Odds(Struct, omit_defaults=True):
    """`return` and `side_bets` for a set of rules; `values` and `best` for a hand. All are per chip bet."""

    overall: float | None = msgspec.field(default=None, name="return")
    values: Values | None = None
    best: choice.MoveName | None = None
    side_bets: dict[str, float] | None = None


@router.get("/api/v1/odds", **documented(Odds, parameters=RULE_PARAMETERS))
async def get_odds(visit: Program, preset: str = "", hand: str = "", up: str = "", shoe: str = "") -> Response:
    """From a full shoe, or `shoe`'s counts of A, 2 to 9 and T, less the cards named, such as `hand=T,6&up=9`.

    A hand's values assume that the house has no blackjack, unless there is no hole card.
    """
    visit.count_odds()
    coach = visit.site.coach
    query = visit.connection.query_params
    chosen = rules_in(query, besides=("hand", "up", "shoe"))
    cards = shoe_in(chosen.decks, shoe) if "shoe" in query else None
    if "hand" not in query and "up" not in query:
        overall = await visit.while_connected(coach.overall_return(chosen, cards))
        sides = side_bets.returns(chosen.decks) if chosen.offers_side_bets and cards is None else None
        return json_response(Odds(overall, side_bets=sides))
    terms = Terms.of(chosen, cards)
    ranks, house = hand_in(terms, hand, up)
    asked = coach.values(chosen, ranks, house, odds.allowed_moves(terms, ranks), cards, Priority.ASKED)
    values = await visit.while_connected(asked)
    return json_response(Odds(values=values, best=odds.best(values)))


@router.get("/api/v1/tables/{code}/hint", **documented(Odds, token=True))
async def get_hint(at: GuestAtTable) -> Response:
    """The worth of each move in front of the caller, at a table with `hints` on."""
    values = await hint_for(at, at.room.view(at.visit.guest))
    return json_response(Odds(values=values, best=odds.best(values)))


async def hint_for(at: AtTable, view: View) -> Values:
    if not view.rules.hints:
        raise NotNow(sentence("Hints are off at this table. Ask the host to turn them on."))
    at.visit.site.limits.actions.count(at.visit.known_guest())  # by guest, since a whole party may share an address
    return await at.visit.while_connected(at.room.advice(view))
