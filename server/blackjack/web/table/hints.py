"""The coach's words at a table: the best move before it is made, and what a mistake cost afterwards."""

from blackjack.coach import odds
from blackjack.game.round.choice import MoveName
from blackjack.game.rules.names import move_name
from blackjack.game.view.fields import View
from blackjack.text.refusals import Refusal
from blackjack.text.sentences import Sentence, sentence
from blackjack.web.api.odds import hint_for
from blackjack.web.render.languages import Language
from blackjack.web.room.at_room import AtTable

_LEAST_SHOWN = 0.005


async def hint(at: AtTable) -> str:
    view = at.room.view(at.visit.guest)
    language = at.visit.language
    best, costs = await _costs(at, view)
    said = [sentence("Best: %(move)s.", move=move_name(best))]
    said += [_cost_in_words(language, view, move, cost) for move, cost in costs.items() if move != best]
    return " ".join(map(language.say, said))


async def review(at: AtTable, before: View, made: str) -> str | None:
    """Of the move that was made from the view `before`. None if it was as good as any, or the coach has no answer."""
    try:
        best, costs = await _costs(at, before)
    except Refusal:
        return None
    for move, cost in costs.items():
        if move == made and cost >= _LEAST_SHOWN:
            values = {"move": move_name(move), "best": move_name(best), "amount": at.visit.language.number(cost, 2)}
            if before.rules.betting:
                said = sentence("%(best)s was better. %(move)s costs %(amount)s chips on average.", **values)
            else:
                said = sentence("%(best)s was better. %(move)s costs %(amount)s of a win on average.", **values)
            return at.visit.language.say(said)
    return None


async def _costs(at: AtTable, view: View) -> tuple[MoveName, dict[MoveName, float]]:
    """The best move, and what each gives up against it, the least first."""
    values = await hint_for(at, view)
    best = odds.best(values)
    stake = (view.own_seat and view.own_seat.bet) or 1
    in_order = sorted(values, key=lambda move: -values[move])
    return best, {move: (values[best] - values[move]) * stake for move in in_order}


def _cost_in_words(language: Language, view: View, move: MoveName, cost: float) -> Sentence:
    if cost < _LEAST_SHOWN:
        return sentence("%(move)s is nearly as good.", move=move_name(move))
    if view.rules.betting:
        return sentence("%(move)s costs %(amount)s chips.", move=move_name(move), amount=language.number(cost, 2))
    return sentence("%(move)s costs %(amount)s of a win.", move=move_name(move), amount=language.number(cost, 2))
