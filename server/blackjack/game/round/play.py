"""The four steps of a round: deal, blackjack check, draw, showdown."""

from collections.abc import Iterable
from typing import assert_never

from msgspec.structs import replace

from blackjack.game.cards.deal import Deal
from blackjack.game.cards.deck import Card
from blackjack.game.cards.hand import (
    BEST_SCORE,
    Hand,
    Outcome,
    is_blackjack,
    may_become_blackjack,
    score,
    total_and_softness,
)
from blackjack.game.cards.shoe import Shoe
from blackjack.game.round import choice
from blackjack.game.round.choice import MoveName
from blackjack.game.round.state import Entry, Move, Round
from blackjack.game.rules.names import MOVE_NAMES
from blackjack.game.rules.rules import Rules
from blackjack.text.refusals import NotNow
from blackjack.text.sentences import sentence


def shoe_for_deal(rules: Rules, shoe: Shoe, last_rules: Rules | None = None) -> Shoe:
    """`shoe` is what the last round left, and `last_rules` what it was played by, if those differ."""
    is_other_shoe = last_rules is not None and not rules.shares_shoe_with(last_rules)
    return Shoe.full(rules.decks) if is_other_shoe or rules.refills_before_deal(shoe.left, shoe.size) else shoe


def deal_round(rules: Rules, number: int, deal: Deal, entries: Iterable[Entry]) -> Round:
    dealt = {}
    for entry in entries:
        hands = []
        for spot in range(entry.spots):
            cards, deal = _drawn(deal, 2)
            hands.append(Hand(cards, entry.bet, spot=spot))
        dealt[entry.seat] = replace(entry, hands=tuple(hands))
    house, deal = _drawn(deal, 2 if rules.hole_card else 1)
    if rules.offers_side_bets:
        dealt = {
            seat: replace(entry, side_bets=entry.side_bets.judged(entry.hands[0].cards, house[0]))
            for seat, entry in dealt.items()
        }
    if rules.may_insure(house[0]):
        dealt = {
            seat: replace(entry, deciding_insurance=entry.covers(rules.insurance_stake(entry.opening_stakes)))
            for seat, entry in dealt.items()
        }
    return _carry_on(rules, Round(number, deal, house, dealt, "insurance"))


def offered_moves(rules: Rules, round_: Round, seat: int) -> tuple[MoveName, ...]:
    if seat not in round_.turn:
        return ()
    if round_.step == "insurance":
        return ("insure", "decline")
    return _moves_on_open_hand(rules, round_, round_.entries[seat])


def moves_ahead(rules: Rules, round_: Round, seat: int) -> tuple[MoveName, ...]:
    """What a guest who waits for their turn would be offered if it came now."""
    entry = round_.entries.get(seat)
    if entry is None or round_.step != "playing" or seat in round_.turn or entry.open_hand is None:
        return ()
    return _moves_on_open_hand(rules, round_, entry)


def lacks_only_chips(rules: Rules, round_: Round, seat: int, move: MoveName) -> bool:
    entry = round_.entries[seat]
    richer = round_.with_entry(replace(entry, chips=entry.chips + entry.bet))
    return move in offered_moves(rules, richer, seat)


def make_move(rules: Rules, round_: Round, move: Move) -> Round:
    offered = offered_moves(rules, round_, move.seat)
    if move.action not in offered:
        seat = str(move.seat)  # a forged record's may be too large to format as a number
        raise NotNow(sentence("Seat %(seat)s can't choose %(move)s here.", seat=seat, move=MOVE_NAMES[move.action]))
    entry = round_.entries[move.seat]
    made = choice.write(entry.hands[entry.open_hand or 0].cards, offered, move.action, move.automatic)
    entry = replace(entry, choices=(*entry.choices, made), last_move=move.action)
    entry, deal = _after_move(rules, entry, move.action, round_.deal)
    entry, deal = _with_second_cards(rules, round_, entry, deal)
    entries = {**round_.entries, entry.seat: entry}
    return _carry_on(rules, replace(round_, entries=entries, deal=deal, moves=(*round_.moves, move)))


def _drawn(deal: Deal, count: int) -> tuple[tuple[Card, ...], Deal]:
    for _ in range(count):
        _, deal = deal.draw()
    return deal.draws[-count:], deal


def _moves_on_open_hand(rules: Rules, round_: Round, entry: Entry) -> tuple[MoveName, ...]:
    hand = entry.hands[entry.open_hand or 0]
    moves: tuple[MoveName, ...] = ("hit", "stand")
    if len(hand.cards) > 2:
        return moves
    if not rules.may_draw(hand.is_split_ace):
        return ("stand", "split") if _may_split(rules, round_, entry, hand) else ("stand",)
    if rules.may_double(*total_and_softness(hand.cards), hand.from_split) and entry.covers(hand.stake):
        moves += ("double",)
    if _may_split(rules, round_, entry, hand):
        moves += ("split",)
    if rules.may_surrender(hand.from_split):
        moves += ("surrender",)
    return moves


def _may_split(rules: Rules, round_: Round, entry: Entry, hand: Hand) -> bool:
    if not (hand.is_pair and entry.covers(hand.stake)):
        return False
    if not rules.may_split(sum(other.spot == hand.spot for other in entry.hands), hand.is_split_ace):
        return False
    others = sum(len(other.hands) for other in round_.entries.values() if other.seat != entry.seat)
    return others + len(entry.hands) < rules.most_hands


def _after_move(rules: Rules, entry: Entry, action: MoveName, deal: Deal) -> tuple[Entry, Deal]:
    index = entry.open_hand or 0
    hand = entry.hands[index]
    match action:
        case "insure":
            return replace(entry, deciding_insurance=False, insurance=rules.insurance_stake(entry.opening_stakes)), deal
        case "decline":
            return replace(entry, deciding_insurance=False), deal
        case "stand":
            return entry.with_hands_at(index, replace(hand, done=True)), deal
        case "surrender":
            return entry.with_hands_at(index, replace(hand, done=True, outcome="surrender")), deal
        case "hit":
            card, deal = deal.draw()
            return entry.with_hands_at(index, hand.with_card(card)), deal
        case "double":
            card, deal = deal.draw()
            doubled = replace(hand, stake=hand.stake * 2, done=True, turned_up=True)
            return entry.with_hands_at(index, doubled.with_card(card)), deal
        case "split":
            halves = [replace(hand, cards=(card,), from_split=True, turned_up=True) for card in hand.cards]
            return entry.with_hands_at(index, *halves), deal
        case _:
            assert_never(action)


def _with_second_cards(rules: Rules, round_: Round, entry: Entry, deal: Deal) -> tuple[Entry, Deal]:
    """Half of a split pair gets its second card when its turn comes."""
    while (waiting := entry.open_hand) is not None and len(entry.hands[waiting].cards) == 1:
        card, deal = deal.draw()
        hand = entry.hands[waiting].with_card(card)
        if not (rules.may_draw(hand.is_split_ace) or _may_split(rules, round_, entry, hand)):
            hand = replace(hand, done=True)
        entry = entry.with_hands_at(waiting, hand)
    return entry, deal


def _carry_on(rules: Rules, round_: Round) -> Round:
    """Goes on until a guest has to decide, or the round is over."""
    if round_.step == "insurance":
        if deciding := tuple(seat for seat, entry in round_.entries.items() if entry.deciding_insurance):
            return replace(round_, turn=deciding)
        round_ = _check_blackjacks(round_)
    if waiting := tuple([seat for seat, entry in round_.entries.items() if entry.open_hand is not None]):
        return replace(round_, turn=waiting if rules.all_at_once else waiting[:1])
    return _showdown(rules, round_)


def _check_blackjacks(round_: Round) -> Round:
    """Before the draw, and again when a house without a hole card has taken its second card."""
    house_has_it = is_blackjack(round_.house)
    house_may_get_it = may_become_blackjack(round_.house)
    for entry in round_.entries.values():
        for index, hand in enumerate(entry.hands):
            guest_has_it = hand.is_blackjack
            if hand.outcome or not (guest_has_it or house_has_it):
                continue
            outcome: Outcome = "lose" if not guest_has_it else "push" if house_has_it else "blackjack"
            checked = replace(hand, done=True, turned_up=True, outcome=None if house_may_get_it else outcome)
            round_ = round_.with_entry(round_.entries[entry.seat].with_hands_at(index, checked))
    return replace(round_, step="playing")


def _showdown(rules: Rules, round_: Round) -> Round:
    if not rules.hole_card:
        card, deal = round_.deal.draw()
        round_ = _check_blackjacks(replace(round_, house=(*round_.house, card), deal=deal))
    house = round_.house
    deal = round_.deal
    any_standing = any(hand.outcome is None for entry in round_.entries.values() for hand in entry.hands)
    while any_standing and rules.house_draws(*total_and_softness(house)):
        card, deal = deal.draw()
        house = (*house, card)
    house_score = score(house)
    entries = {
        seat: replace(entry, hands=tuple([_judged(hand, house_score) for hand in entry.hands]))
        for seat, entry in round_.entries.items()
    }
    return replace(round_, house=house, deal=deal, entries=entries, step="over", turn=())


def _judged(hand: Hand, house_score: int) -> Hand:
    if hand.outcome:
        return hand
    total = score(hand.cards)
    if house_score > BEST_SCORE or total > house_score:
        return replace(hand, outcome="win")
    return replace(hand, outcome="push" if total == house_score else "lose")
