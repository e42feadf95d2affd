import hashlib
import hmac
from collections import Counter

import pytest
from msgspec.structs import replace

from blackjack.game.cards.deal import Deal, commitment
from blackjack.game.cards.deck import DECK
from blackjack.game.cards.shoe import Shoe
from tests.support.night import Night
from tests.support.random_play import random_night

SECRET = "c0ff" * 16


def new_deal(secret=SECRET, seeds=("",), decks=1):
    return Deal(secret, seeds, Shoe.full(decks).counts, Shoe.full(decks))


def draw(deal, count):
    for _ in range(count):
        _, deal = deal.draw()
    return deal


def shoe_of(cards):
    return Shoe(1, "".join(str(int(card in cards)) for card in DECK))


def test_copies_of_a_card_lie_side_by_side():
    shoe = Shoe.full(2).without("AD")
    assert [shoe.card_at(position) for position in (0, 1, 2, 3, 102)] == ["AC", "AC", "AD", "AH", "KS"]
    assert (shoe.left, shoe.size) == (103, 104)


def test_the_commitment_is_the_sha256_of_the_secrets_bytes():
    assert commitment("00" * 32) == "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"


def test_each_card_follows_from_the_secret_the_seeds_and_its_number():
    left, expected = list(DECK), []
    for number in range(52):
        digest = hmac.new(bytes.fromhex(SECRET), f"ab,,c9:{number}".encode(), hashlib.sha256).hexdigest()
        expected.append(left.pop(int(digest, 16) % len(left)))
    assert list(draw(new_deal(seeds=("ab", "", "c9")), 52).draws) == expected


def test_one_guests_seed_changes_the_cards():
    assert draw(new_deal(seeds=("a", "b")), 6).draws != draw(new_deal(seeds=("a", "c")), 6).draws


@pytest.mark.parametrize("position", [0, 1, 9])
def test_the_deal_is_uniform(position):
    deals = 10_400
    secrets = (hashlib.sha256(f"{position}/{number}".encode()).hexdigest() for number in range(deals))
    seen = Counter(draw(new_deal(secret), position + 1).draws[-1] for secret in secrets)
    chi_squared = sum((seen[card] - deals / 52) ** 2 / (deals / 52) for card in DECK)
    assert 25.4 < chi_squared < 88.0  # the 0.1% tails, with 51 degrees of freedom


@pytest.mark.parametrize("left", range(7))
def test_an_empty_shoe_neither_crashes_nor_duplicates_a_held_card(left):
    night = Night("ann", "bo", "cy")
    night.table = replace(night.table, shoe=shoe_of(DECK[:left]))
    for guest in ("ann", "bo", "cy"):
        night.do(guest, "bet", amount=5)
    deal = night.table.round.deal
    assert set(deal.draws[:left]) == set(DECK[:left])
    assert len(set(deal.draws)) == len(deal.draws) >= 8
    assert deal.shoe == shoe_of(set(DECK) - set(deal.draws))
    assert night.view().shoe.reshuffled


def test_hands_keep_their_cards_when_the_shoe_is_refilled_in_mid_round():
    night = Night("ann")
    night.table = replace(night.table, shoe=shoe_of(["2C", "3C", "KD", "9D"]))
    night.deal(ann="2C 3C", house="KD 9D", then="4H").do("ann", "hit")
    assert night.cards("ann", "ann") == ["2C 3C 4H"]
    assert night.view().shoe.left == 47


def test_one_shoe_carries_on_from_round_to_round():
    first, second = random_night(seed=1, rounds=2, guests=1).records
    assert second.deal.shoe == shoe_of(set(DECK) - set(first.deal.draws)).counts


@pytest.mark.parametrize(
    ("reshuffle", "left", "opening"),
    [("when_empty", 12, 12), ("cut_card", 13, 13), ("cut_card", 12, 52), ("every_round", 51, 52)],
)
def test_reshuffle_may_refill_the_whole_shoe_before_a_deal(reshuffle, left, opening):
    night = Night("ann", reshuffle=reshuffle)
    night.table = replace(night.table, shoe=shoe_of(DECK[:left]))
    night.deal(ann="2C 3C", house="2D 3D")
    assert (night.view().shoe.left, night.view().shoe.reshuffled) == (opening - 4, opening == 52)


def test_each_round_has_a_fresh_commitment_shown_before_the_bets():
    night = Night("ann")
    shown = night.view().commitment
    night.deal(ann="AS KS", house="2D 3D")
    assert night.records[0].deal.commitment == shown != night.view().commitment
