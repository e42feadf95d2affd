"""Why a move is the best one, in a sentence that a beginner can follow."""

from collections.abc import Sequence

from blackjack.coach.judging import mistakes
from blackjack.coach.judging.mistakes import Verdict
from blackjack.coach.odds import odds
from blackjack.coach.odds.counts import packed, total
from blackjack.coach.odds.terms import Terms
from blackjack.coach.odds.values import Chances
from blackjack.game.round.choice import Choice
from blackjack.game.rules.rules import HOUSE_STANDS_ON
from blackjack.text.sentences import Sentence, sentence

_WEAK_CARDS = "23456"


def explained(terms: Terms, up: str, decision: Choice) -> Verdict:
    verdict = mistakes.verdict(terms, up, decision)
    return verdict._replace(reason=_reason(terms, decision.ranks, up, verdict))


def all_explained(terms: Terms, up: str, decisions: Sequence[Choice]) -> list[Verdict]:
    return [explained(terms, up, decision) for decision in decisions]


def _reason(terms: Terms, ranks: str, up: str, verdict: Verdict) -> Sentence | None:
    """None where there was no choice, or where the guest followed the chart and needs no case for another move."""
    if len(verdict.values) == 1 or (verdict.right and verdict.move != verdict.best):
        return None
    if "insure" in verdict.values:
        return _about_insurance(verdict, odds.chance_of_a_ten(terms, ranks, up))
    score, soft = total(packed(ranks))
    chances = odds.chances(terms, ranks, up)
    match verdict.best, verdict.move:
        case "double", _:
            return sentence(
                "With one more card you win %(won)s%% of the time and lose %(lost)s%%, so double your bet.",
                won=_percent(chances.doubling.win),
                lost=_percent(chances.doubling.lose),
            )
        case "split", _:
            return _for_splitting(ranks, up, verdict, chances)
        case "surrender", _:
            return sentence("Playing on loses more than half your bet on average, so give up half now.")
        case _, "surrender":
            return sentence("Giving up costs half your bet, and playing on does better than that on average.")
        case "hit", "double":
            return sentence(
                "Doubling allows only one more card, and then you win %(won)s%% of the time: too seldom to raise your bet.",  # noqa: E501
                won=_percent(chances.doubling.win),
            )
        case "hit", "split":
            return sentence(
                "These cards do better together, as %(score)s, than as two hands, so take a card.", score=score
            )
        case "hit", _:
            return _for_hitting(score, soft, chances)
        case _:
            return _for_standing(score, soft, up, chances)


def _about_insurance(verdict: Verdict, blackjack: float) -> Sentence:
    share = round(100 * blackjack, 1)
    if verdict.best == "insure":
        return sentence(
            "The house has a blackjack %(share)s%% of the time, and insurance pays off above one time in three.",
            share=share,
        )
    return sentence(
        "The house has a blackjack only %(share)s%% of the time, and insurance needs one time in three to pay off.",
        share=share,
    )


def _for_splitting(ranks: str, up: str, verdict: Verdict, chances: Chances) -> Sentence:
    if ranks == "AA":
        return sentence("Together your aces make only 12, but apart each starts a hand at 11, so split them.")
    if verdict.values["split"] < 0:
        return sentence("This pair loses more on average as one hand than as two, so split it.")
    if up in _WEAK_CARDS:
        return sentence(
            "The house busts %(share)s%% of the time with a %(card)s, so play two hands against it.",
            share=_percent(chances.house_busts),
            card=int(up),
        )
    return sentence("This pair does better on average as two hands than as one, so split it.")


def _for_hitting(score: int, soft: bool, chances: Chances) -> Sentence:
    share = _percent(chances.standing.win)
    if soft:
        return sentence(
            "One more card can't bust a soft %(score)s, and standing wins only %(share)s%% of the time.",
            score=score,
            share=share,
        )
    if score <= 11:
        return sentence("No card can bust your %(score)s, so another one can only help.", score=score)
    return sentence(
        "Standing on %(score)s wins only %(share)s%% of the time, so another card is worth the risk.",
        score=score,
        share=share,
    )


def _for_standing(score: int, soft: bool, up: str, chances: Chances) -> Sentence:
    if score < HOUSE_STANDS_ON and up in _WEAK_CARDS:
        return sentence(
            "The house busts %(share)s%% of the time with a %(card)s, so don't risk your %(score)s.",
            share=_percent(chances.house_busts),
            card=int(up),
            score=score,
        )
    if soft or chances.standing.lose < 0.5:
        return sentence(
            "Your %(score)s wins or ties %(share)s%% of the time, so keep it.",
            score=score,
            share=_percent(1 - chances.standing.lose),
        )
    return sentence(
        "Another card busts you %(share)s%% of the time, so keep your %(score)s.",
        share=_percent(chances.next_card_busts),
        score=score,
    )


def _percent(share: float) -> int:
    return round(100 * share)
