"""The deal that guests can check: every card follows from the secret, the seeds and the shoe."""

import hashlib
import hmac
from functools import lru_cache

from blackjack.game.cards.deck import Card
from blackjack.game.cards.shoe import Shoe
from blackjack.game.value import Value


@lru_cache(maxsize=4096)
def commitment(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


@lru_cache(maxsize=4096)
def _keyed(secret: str) -> hmac.HMAC:
    """Setting the key costs several times as much as hashing a card's message."""
    return hmac.new(bytes.fromhex(secret), digestmod="sha256")


class Deal(Value, frozen=True):
    secret: str
    seeds: tuple[str, ...]
    opening_counts: str
    shoe: Shoe
    draws: tuple[Card, ...] = ()
    reshuffled: bool = False

    def draw(self) -> tuple[Card, "Deal"]:
        ran_out = not self.shoe.left
        shoe = self.shoe.refilled(held=self.draws) if ran_out else self.shoe
        card = self.pick(shoe)
        draws = (*self.draws, card)
        reshuffled = self.reshuffled or ran_out
        return card, Deal(self.secret, self.seeds, self.opening_counts, shoe.without(card), draws, reshuffled)

    def pick(self, shoe: Shoe) -> Card:
        code = _keyed(self.secret).copy()
        code.update(f"{','.join(self.seeds)}:{len(self.draws)}".encode())
        return shoe.card_at(int.from_bytes(code.digest(), "big") % shoe.left)
