"""What the trainer's pages share. A question travels in its form, and then in the address that shows its verdict."""

import re
import secrets
from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from starlette.responses import Response

from blackjack.coach.judging.mistakes import Verdict
from blackjack.coach.odds import odds
from blackjack.coach.odds.counts import Shoe, less, packed
from blackjack.coach.odds.terms import Terms
from blackjack.coach.practice.progress import Progress
from blackjack.coach.practice.question import INSURANCE, Question
from blackjack.game.cards.deck import DECK, Card, counting_rank
from blackjack.game.cards.hand import score
from blackjack.game.round import choice
from blackjack.game.round.choice import MoveName
from blackjack.game.rules import rules
from blackjack.game.rules.rules import STRATEGY_FIELDS, Rules
from blackjack.text import parsing
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import sentence
from blackjack.web.api.questions import as_query, rules_in, shoe_in
from blackjack.web.home.rule_form import RuleForm
from blackjack.web.http.visit import Visit
from blackjack.web.render.cards import HandPart

_FIRST_RULES = rules.preset("casino")
_LONGEST_KEY = 32


class Setting(NamedTuple):
    """The rules that a page practises, the form that changes them, and how far the guest has come."""

    rules: Rules
    form: RuleForm
    progress: Progress
    refusal: Invalid | None = None

    @classmethod
    async def of(cls, visit: Visit) -> "Setting":
        """The rules in the address, or else the ones that the guest practised last. It counts as asking the coach."""
        visit.count_odds()
        progress = await visit.site.trainer.practice.progress(visit.guest)
        query: Mapping[str, str] = dict(visit.connection.query_params)
        if not any(field in query for field in ("preset", *STRATEGY_FIELDS)):
            query = dict(parse_qsl(progress.rules))
        form = RuleForm.read(query, _FIRST_RULES)
        try:
            return cls(form.rules(), form, progress)
        except Invalid as refusal:
            return cls(rules.PRESETS.get(form.preset, _FIRST_RULES), form, progress, refusal)

    @property
    def query(self) -> str:
        return as_query(self.rules)


class Spot(NamedTuple):
    """A question as cards on the felt."""

    rules: Rules
    hand: tuple[Card, ...]
    up: Card
    moves: tuple[MoveName, ...]
    shoe: Shoe | None = None  # before these cards were dealt

    @classmethod
    def dealt_for(cls, chosen: Rules, question: Question, chance: Random, shoe: Shoe | None = None) -> "Spot":
        pools = {
            rank: chance.sample([card for card in DECK * chosen.decks if counting_rank(card) == rank], copies)
            for rank, copies in Counter(question.key).items()
        }
        *hand, up = (pools[rank].pop() for rank in question.key)
        chance.shuffle(hand)
        return cls(chosen, tuple(hand), up, question.moves, shoe)

    @classmethod
    def read(cls, fields: Mapping[str, str]) -> "Spot":
        chosen = rules_in(dict(parse_qsl(fields.get("under", ""))))
        up, *hand = cards_in(f"{fields.get('up', '')} {fields.get('hand', '')}")
        shoe = shoe_in(chosen.decks, fields["shoe"]) if "shoe" in fields else None
        terms = Terms.of(chosen, shoe)
        ranks = choice.ranks_of(hand)
        odds.check_hand(terms, ranks, counting_rank(up))
        offered = fields.get("offered", "").split()
        may_insure = chosen.may_insure(up)
        allowed = INSURANCE if may_insure and "insure" in offered else odds.allowed_moves(terms, ranks)
        if not offered or not set(offered) <= set(allowed):
            raise no_such_question()
        return cls(chosen, tuple(hand), up, tuple(move for move in allowed if move in offered), shoe)

    @property
    def fields(self) -> dict[str, str]:
        fields = {"under": as_query(self.rules), "hand": " ".join(self.hand), "up": self.up}
        return fields | {"offered": " ".join(self.moves)} | ({"shoe": written(self.shoe)} if self.shoe else {})

    @property
    def question(self) -> Question:
        return Question(choice.ranks_of(self.hand), counting_rank(self.up), self.moves)

    @property
    def buttons(self) -> tuple[MoveName, ...]:
        """Every move of these rules keeps its place, so that nothing shifts under a thumb."""
        if "insure" in self.moves:
            return INSURANCE
        return ("hit", "stand", *self.rules.further_moves)

    @property
    def own_part(self) -> HandPart:
        return HandPart(self.hand, score(self.hand))

    @property
    def house_part(self) -> HandPart:
        return HandPart((self.up, None) if self.rules.hole_card else (self.up,), score([self.up]))

    @property
    def left(self) -> Shoe:
        """The cards that the guest has not seen."""
        return less(Terms.of(self.rules, self.shoe).cards, packed(self.question.key))


class Judged(NamedTuple):
    spot: Spot
    verdict: Verdict

    @classmethod
    async def read(cls, visit: Visit, fields: Mapping[str, str]) -> "Judged":
        spot = Spot.read(fields)
        verdict = visit.site.trainer.verdict(spot.rules, spot.question, fields.get("answer", ""), spot.shoe)
        return cls(spot, await visit.while_connected(verdict))

    @classmethod
    async def in_address(cls, visit: Visit) -> "Judged | None":
        query = visit.connection.query_params
        return await cls.read(visit, query) if "answer" in query else None

    @property
    def fields(self) -> dict[str, str]:
        return self.spot.fields | {"answer": self.verdict.move}


def no_such_question() -> Invalid:
    return Invalid(sentence("The trainer asked no such question. Open it again."))


def cards_in(text: str) -> list[Card]:
    cards = text.split()
    if not cards or not set(cards) <= set(DECK):
        raise no_such_question()
    return cards


def count_in(fields: Mapping[str, str]) -> float:
    text = re.sub(r"[−–—‐]", "-", parsing.plain(fields.get("answer", ""))).replace(" ", "")
    if not re.fullmatch(r"[+-]?\d{1,3}([.,٫]\d{1,6})?", text):
        raise Invalid(sentence("Give the count as a number, such as 3 or -2."))
    return float(re.sub(r"[,٫]", ".", text))


def written(shoe: Shoe) -> str:
    return ",".join(map(str, shoe))


def key_of(form: Mapping[str, str]) -> str:
    return form.get("key", "")[:_LONGEST_KEY]


def page(visit: Visit, template: str, setting: Setting, **context: Any) -> Response:
    return visit.page(
        template, setting.refusal, setting=setting, rule_fields=STRATEGY_FIELDS, key=secrets.token_hex(8), **context
    )


def to_verdict(visit: Visit, fields: Mapping[str, str]) -> Response:
    """Back to the page that asked. Reloading that counts nothing twice."""
    connection = visit.connection
    return visit.redirect(f"{connection.scope['path']}?{urlencode({**connection.query_params, **fields})}")
