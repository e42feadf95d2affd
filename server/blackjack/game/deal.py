"""The deal that guests can check: every card follows from the secret, the seeds and the shoe."""

import hashlib
import hmac

from msgspec import Struct

from blackjack.game.cards import Card
from blackjack.game.shoe import Shoe


def commitment(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


class Deal(Struct, frozen=True):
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
        return card, Deal(
            self.secret, self.seeds, self.opening_counts, shoe.without(card), draws, self.reshuffled or ran_out
        )

    def pick(self, shoe: Shoe) -> Card:
        message = f"{','.join(self.seeds)}:{len(self.draws)}"
        digest = hmac.digest(bytes.fromhex(self.secret), message.encode(), "sha256")
        return shoe.card_at(int.from_bytes(digest, "big") % shoe.left)
