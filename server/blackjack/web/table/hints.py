"""The coach's words at a table: the best move before it is made, and what a mistake cost afterwards."""

from blackjack.coach.judging.mistakes import Verdict
from blackjack.coach.odds import odds
from blackjack.game.round.choice import Choice, MoveName
from blackjack.game.rules.names import MOVE_NAMES
from blackjack.game.view.fields import View
from blackjack.live.counting import shoe_for_hint
from blackjack.live.table_room import question_in
from blackjack.text.refusals import Refusal
from blackjack.text.sentences import Sentence, sentence
from blackjack.web.api.odds import hint_for
from blackjack.web.render.languages import Language
from blackjack.web.room.at_room import AtTable

_LEAST_SHOWN = 0.005


async def hint(at: AtTable) -> str:
    view = at.room.view(at.visit.guest)
    language = at.visit.language
    verdict = await _verdict(at, view, None)
    best = MOVE_NAMES[verdict.best]
    lead = (
        sentence("Best by the count: %(move)s.", move=best) if view.counting else sentence("Best: %(move)s.", move=best)
    )
    said = [lead, verdict.reason, verdict.both_right]
    for move in sorted(verdict.values, key=lambda move: -verdict.values[move]):
        if move not in (verdict.best, verdict.chart):
            said.append(_cost_in_words(language, view, move, odds.cost(verdict.values, move) * _stake(view)))
    return _joined(language, *said)


async def review(at: AtTable, before: View, made: str) -> str | None:
    """Of the move that was made from the view `before`. None if it was no mistake, or the coach has no answer."""
    if before.counting:  # then it is marked by the count, when the round ends
        return None
    language = at.visit.language
    try:
        verdict = await _verdict(at, before, made)
    except Refusal:
        return None
    cost = verdict.cost * _stake(before)
    if cost < _LEAST_SHOWN:
        return None
    values = {"move": MOVE_NAMES[verdict.move], "amount": language.number(cost, 2)}
    if before.rules.betting:
        price = sentence("%(move)s costs %(amount)s chips on average.", **values)
    else:
        price = sentence("%(move)s costs %(amount)s of a win on average.", **values)
    return _joined(language, sentence("%(best)s was better.", best=MOVE_NAMES[verdict.best]), verdict.reason, price)


async def _verdict(at: AtTable, view: View, made: str | None) -> Verdict:
    """On the move that was made, or else on the best one."""
    shoe = shoe_for_hint(at.room, at.visit.guest)
    values = await hint_for(at, view)
    question = question_in(view)
    if shoe:
        values = await at.visit.while_connected(at.visit.site.coach.values(view.rules, *question, shoe))
    best = odds.best(values)
    decision = Choice(question.ranks, question.moves, question.check(made or best))
    judging = at.visit.site.coach.verdict(view.rules, question.up, decision, shoe)
    return await at.visit.while_connected(judging)


def _stake(view: View) -> float:
    """That the decision is about. Insurance is one decision for all spots."""
    seat = view.own_seat
    return (seat and (seat.staked if view.phase == "insurance" else seat.bet)) or 1


def _joined(language: Language, *said: Sentence | None) -> str:
    return " ".join(language.say(one) for one in said if one)


def _cost_in_words(language: Language, view: View, move: MoveName, cost: float) -> Sentence:
    if cost < _LEAST_SHOWN:
        return sentence("%(move)s is nearly as good.", move=MOVE_NAMES[move])
    if view.rules.betting:
        return sentence("%(move)s costs %(amount)s chips.", move=MOVE_NAMES[move], amount=language.number(cost, 2))
    return sentence("%(move)s costs %(amount)s of a win.", move=MOVE_NAMES[move], amount=language.number(cost, 2))
