"""The four steps of a round: deal, blackjack check, draw, showdown."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from blackjack.game import choice
from blackjack.game.cards import POINTS, Card
from blackjack.game.choice import MoveName
from blackjack.game.deal import Deal
from blackjack.game.errors import NotNow
from blackjack.game.hand import BEST_SCORE, Hand, Outcome, is_blackjack, is_soft, score
from blackjack.game.round import Entry, Move, Round
from blackjack.game.rules import HANDS_PER_GUEST, Rules
from blackjack.game.shoe import Shoe

HOUSE_STANDS_ON = 17


def shoe_for_deal(rules: Rules, shoe: Shoe) -> Shoe:
    past_cut_card = rules.reshuffle == "cut_card" and shoe.left * 4 < shoe.size
    return Shoe.full(rules.decks) if past_cut_card or rules.reshuffle == "every_round" else shoe


def deal_round(rules: Rules, number: int, deal: Deal, entries: Iterable[Entry]) -> Round:
    dealt = {}
    for entry in entries:
        cards, deal = _two_cards(deal)
        dealt[entry.seat] = replace(entry, hands=(Hand(cards, entry.bet),))
    house, deal = _two_cards(deal)
    if rules.offers_insurance and POINTS[house[0]] == 1:
        dealt = {seat: replace(entry, deciding_insurance=entry.covers(entry.bet // 2)) for seat, entry in dealt.items()}
    return _carry_on(rules, Round(number, deal, house, dealt, "insurance"))


def offered_moves(rules: Rules, round_: Round, seat: int) -> tuple[MoveName, ...]:
    if seat not in round_.turn:
        return ()
    if round_.step == "insurance":
        return ("insure", "decline")
    entry = round_.entries[seat]
    hand = entry.hands[entry.open_hand or 0]
    moves: tuple[MoveName, ...] = ("hit", "stand")
    if len(hand.cards) > 2:
        return moves
    if rules.offers_double and entry.covers(hand.stake):
        moves += ("double",)
    if rules.split and hand.is_pair and entry.covers(hand.stake) and _has_room_to_split(rules, round_, entry):
        moves += ("split",)
    if rules.offers_surrender and not hand.from_split:
        moves += ("surrender",)
    return moves


def make_move(rules: Rules, round_: Round, move: Move) -> Round:
    offered = offered_moves(rules, round_, move.seat)
    if move.action not in offered:
        raise NotNow(f"The rules don't let seat {move.seat} {move.action} here.")
    entry, deal = round_.entries[move.seat], round_.deal
    made = choice.write(entry.hands[entry.open_hand or 0].cards, offered, move.action)
    entry = replace(entry, choices=(*entry.choices, made), last_move=move.action)
    if round_.step == "insurance":
        entry = replace(entry, deciding_insurance=False, insurance=entry.bet // 2 if move.action == "insure" else 0)
    else:
        entry, deal = _play_hand(entry, move.action, deal)
    return _carry_on(rules, replace(round_.with_entry(entry), deal=deal, moves=(*round_.moves, move)))


def house_draws(rules: Rules, cards: Sequence[Card]) -> bool:
    total = score(cards)
    return total < HOUSE_STANDS_ON or (total == HOUSE_STANDS_ON and rules.hit_soft_17 and is_soft(cards))


def _two_cards(deal: Deal) -> tuple[tuple[Card, ...], Deal]:
    first, deal = deal.draw()
    second, deal = deal.draw()
    return (first, second), deal


def _has_room_to_split(rules: Rules, round_: Round, entry: Entry) -> bool:
    hands_on_felt = sum(len(other.hands) for other in round_.entries.values())
    return len(entry.hands) < HANDS_PER_GUEST and hands_on_felt < rules.most_hands


def _play_hand(entry: Entry, action: MoveName, deal: Deal) -> tuple[Entry, Deal]:
    index = entry.open_hand or 0
    hand = entry.hands[index]
    if action == "split":
        halves = [Hand((card,), hand.stake, from_split=True, turned_up=True) for card in hand.cards]
        entry = entry.with_hands_at(index, *halves)
    elif action in ("stand", "surrender"):
        outcome: Outcome | None = "surrender" if action == "surrender" else None
        entry = entry.with_hands_at(index, replace(hand, done=True, outcome=outcome))
    else:
        if action == "double":
            hand = replace(hand, stake=hand.stake * 2, done=True, turned_up=True)
        card, deal = deal.draw()
        entry = entry.with_hands_at(index, hand.with_card(card))
    while (waiting := entry.open_hand) is not None and len(entry.hands[waiting].cards) == 1:
        card, deal = deal.draw()
        entry = entry.with_hands_at(waiting, entry.hands[waiting].with_card(card))
    return entry, deal


def _carry_on(rules: Rules, round_: Round) -> Round:
    """Goes on until a guest has to decide, or the round is over."""
    if round_.step == "insurance":
        if deciding := tuple(seat for seat, entry in round_.entries.items() if entry.deciding_insurance):
            return replace(round_, turn=deciding)
        round_ = _check_blackjacks(round_)
    if waiting := tuple([seat for seat, entry in round_.entries.items() if not entry.hands[-1].done]):
        return replace(round_, turn=waiting if rules.all_at_once else waiting[:1])
    return _showdown(rules, round_)


def _check_blackjacks(round_: Round) -> Round:
    house_has_it = is_blackjack(round_.house)
    for entry in round_.entries.values():
        hand = entry.hands[0]
        guest_has_it = is_blackjack(hand.cards)
        if guest_has_it or house_has_it:
            outcome: Outcome = "lose" if not guest_has_it else "push" if house_has_it else "blackjack"
            round_ = round_.with_entry(
                entry.with_hands_at(0, replace(hand, done=True, turned_up=True, outcome=outcome))
            )
    return replace(round_, step="playing")


def _showdown(rules: Rules, round_: Round) -> Round:
    house, deal = round_.house, round_.deal
    any_standing = any(hand.outcome is None for entry in round_.entries.values() for hand in entry.hands)
    while any_standing and house_draws(rules, house):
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
