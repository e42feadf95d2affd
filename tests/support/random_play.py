"""Tables and play made up from a seed."""

import random

from hypothesis import strategies as st

from blackjack.game.round.choice import MOVES
from tests.support import rulebook
from tests.support.night import Night

GUESTS = ("ann", "bo", "cy", "di", "ed", "flo", "gus", "hal")
_APPETITE = {"split": 20, "hit": 3, "stand": 3}


@st.composite
def any_rules(draw):
    min_bet = draw(st.sampled_from([1, 5, 25]))
    switches = ("face_up", "hit_soft_17", "double", "split", "insurance", "surrender", "all_at_once", "hints")
    switches += ("talk", "hole_card", "double_after_split", "resplit_aces", "side_bets")
    return {
        "decks": draw(st.sampled_from([1, 1, 2, 6, 8])),
        "reshuffle": draw(st.sampled_from(["when_empty", "cut_card", "every_round"])),
        "blackjack_pays": draw(st.sampled_from(["1:1", "6:5", "3:2"])),
        "betting": draw(st.sampled_from([True, True, False])),
        "min_bet": min_bet,
        "max_bet": min_bet * draw(st.sampled_from([1, 3, 100])),
        "starting_chips": min_bet * draw(st.sampled_from([1, 3, 200])),
        "seats": draw(st.sampled_from([1, 2, 4, 7])),
        "turn_seconds": draw(st.sampled_from([0, 2, 30])),
        "match_rounds": draw(st.sampled_from([0, 0, 1, 3])),
        "raise_every": draw(st.sampled_from([0, 0, 1, 2])),
        "rebuys": draw(st.sampled_from([True, True, False])),
        "double_on": draw(st.sampled_from(["any", "9-11", "10-11"])),
        "split_hands": draw(st.sampled_from([2, 3, 4])),
        "spots": draw(st.sampled_from([1, 2, 3, 3])),
        "penetration": draw(st.sampled_from([50, 63, 75, 90])),
        **{switch: draw(st.booleans()) for switch in switches},
    }


def random_step(night, chance):
    """One awaited guest bets or moves."""
    if night.table.finished:
        return night.do(night.host, "rematch")
    guest = chance.choice(night.turn)
    offers = night.offers(guest)
    rules = night.table.rules
    if moves := sorted(offers & set(MOVES)):
        return night.do(guest, *chance.choices(moves, [_APPETITE.get(move, 1) for move in moves]))
    if "rebuy" in offers:
        return night.do(guest, "rebuy")
    least = night.table.min_bet
    chips = int(night.seat(guest, viewer=guest).chips)
    spots = chance.randint(1, rulebook.most_spots(night.table, guest)) if rules.spots > 1 else 1
    amount = chance.randint(least, max(least, min(rules.max_bet, chips // spots)))
    spare = min(amount, (chips - amount * spots) // 2) if rules.offers_side_bets else 0
    side_bets = {name: chance.randint(1, spare) for name in ("pair", "trio") if spare and chance.random() < 0.7}
    return night.do(guest, "bet", amount=amount, seed=f"s{chance.getrandbits(30)}", side_bets=side_bets, spots=spots)


def random_night(seed, rounds, guests=3, **rules):
    night = Night(*GUESTS[:guests], secrets=f"random{seed}", **rules)
    chance = random.Random(seed)
    while night.table.rounds_played < rounds:
        random_step(night, chance)
    return night
