"""Odds and hints."""

import re
import unicodedata

import msgspec
from fastapi import APIRouter
from msgspec import Struct
from starlette.responses import Response

from blackjack.coach import odds
from blackjack.coach.odds import Terms, Values
from blackjack.game import choice, rules
from blackjack.game.cards import RANKS
from blackjack.game.errors import Invalid, NotNow
from blackjack.game.rules import FIELD_TYPES
from blackjack.game.view import View
from blackjack.web.api.openapi import documented
from blackjack.web.at_table import AtTable, GuestAtTable
from blackjack.web.bodies import json_response
from blackjack.web.identity import Program

router = APIRouter()


class Odds(Struct, omit_defaults=True):
    """`return` for a set of rules; `values` and `best` for a hand. All are per chip bet."""

    overall: float | None = msgspec.field(default=None, name="return")
    values: Values | None = None
    best: choice.MoveName | None = None


_odds_route = documented(Odds)
_odds_route["openapi_extra"]["parameters"] = [
    {"name": field, "in": "query", "schema": msgspec.json.schema(shape)} for field, shape in FIELD_TYPES.items()
]


@router.get("/api/v1/odds", **_odds_route)
async def get_odds(visit: Program, preset: str = "", hand: str = "", up: str = "") -> Response:
    """From a full shoe less the cards named, such as `hand=T,6&up=9`, and given that the house has no blackjack."""
    visit.count_odds()
    query = visit.connection.query_params
    fields = {field: text for field, text in query.items() if field not in ("preset", "hand", "up")}
    chosen = rules.changed(rules.preset(preset.strip().lower() or "classic"), rules.from_text(fields))
    if "hand" not in query and "up" not in query:
        return json_response(Odds(await visit.site.coach.overall_return(chosen)))
    ranks, house, terms = _ranks(hand), _ranks(up), Terms.of(chosen)
    if len(house) != 1:
        raise Invalid("Name one card for the house, such as up=9.")
    odds.check_hand(terms, ranks, house)
    values = await visit.site.coach.values(chosen, ranks, house, odds.allowed_moves(terms, ranks))
    return json_response(Odds(values=values, best=odds.best(values)))


@router.get("/api/v1/tables/{code}/hint", **documented(Odds, token=True))
async def get_hint(at: GuestAtTable) -> Response:
    """The worth of each move in front of the caller, at a table with `hints` on."""
    values = await hint_for(at, at.view)
    return json_response(Odds(values=values, best=odds.best(values)))


async def hint_for(at: AtTable, view: View) -> Values:
    if not view.rules.hints:
        raise NotNow("Hints are off at this table. Ask the host to turn them on.")
    at.visit.count_odds()
    return await at.room.advice(view)


def _ranks(text: str) -> str:
    named = re.sub(r"[\s,;+-]", "", unicodedata.normalize("NFKC", text)).upper().replace("10", "T")
    if not set(named) <= set(RANKS):
        raise Invalid("Name cards by rank alone: A, 2 to 10, T, J, Q or K, such as hand=T,6&up=9.")
    return choice.ranks_of([f"{rank}S" for rank in named])
