"""Replays round records through the game, and finds the first thing in them that the deal or the rules contradict."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import msgspec

from blackjack.game.cards.deal import Deal, commitment
from blackjack.game.cards.shoe import Shoe
from blackjack.game.round import play
from blackjack.game.round.record import GuestRecord, Record, record_of
from blackjack.game.round.state import Entry, Round
from blackjack.game.rules import rules
from blackjack.game.rules.chips import CHIP, to_tenths
from blackjack.game.rules.rules import Rules
from blackjack.text.refusals import Refusal

_MOST_CHIPS = 10**15
_GAPS_LISTED = 10
_COMPARED = {"hands": "play", "bet": "bet", "insurance": "insurance", "side_bets": "side bet", "net": "payout"}


class _Played(NamedTuple):
    number: int
    rules: Rules
    shoe_left: Shoe


class Fault(Exception):
    def __init__(self, record: Record, fault: str) -> None:
        super().__init__(f"Round {record.number}: {fault}")


def verify(records: Iterable[Record]) -> None:
    """Raises the first Fault. Where two records are neighbours, the later shoe must follow from the earlier."""
    last: _Played | None = None
    for record in sorted(records, key=lambda record: record.number):
        if last and last.number == record.number:
            raise Fault(record, "the file holds this round twice.")
        last = _check(record, last)


def checks_out(record: Record) -> bool:
    """One round by itself."""
    return bool(sound_rounds([record]))


def sound_rounds(records: Iterable[Record]) -> set[int]:
    """The numbers of those that check out. The fault of an altered round is not the next one's."""
    sound = set()
    last: _Played | None = None
    for record in sorted(records, key=lambda record: record.number):
        with suppress(Fault):
            last = _check(record, last)
            sound.add(record.number)
    return sound


def missing_note(records: Iterable[Record]) -> str | None:
    numbers = sorted({record.number for record in records})
    gaps = [range(earlier + 1, later) for earlier, later in pairwise(numbers) if later > earlier + 1]
    if not gaps:
        return None
    listed = [str(gap[0]) if gap[0] == gap[-1] else f"{gap[0]} to {gap[-1]}" for gap in gaps[:_GAPS_LISTED]]
    if len(gaps) > _GAPS_LISTED:
        listed.append("and more")
    return f"Rounds missing from the file: {', '.join(listed)}. The shoe was not followed across them."


def replay(record: Record) -> list[Round]:
    """The round after the deal, and after each move."""
    dealt = record.deal
    deal = Deal(dealt.secret, dealt.seeds, dealt.shoe, Shoe(record.rules.decks, dealt.shoe))
    states = [play.deal_round(record.rules, record.number, deal, [_entry(record, guest) for guest in record.guests])]
    _check_draws(record, states[-1])
    for count, move in enumerate(record.moves, 1):
        try:
            states.append(play.make_move(record.rules, states[-1], move))
        except Refusal as refusal:
            raise Fault(record, f"move {count} is not allowed. {refusal}") from None
        _check_draws(record, states[-1])
    return states


def _check(record: Record, last: _Played | None) -> _Played:
    _check_form(record)
    _check_spots(record)
    _check_bets(record)
    _check_shoe(record, last if last and last.number == record.number - 1 else None)
    round_ = replay(record)[-1]
    _check_ending(record, round_)
    return _Played(record.number, record.rules, round_.deal.shoe)


def _entry(record: Record, guest: GuestRecord) -> Entry:
    chips = guest.chips
    if chips is None:  # then all that is known is whether the guest could cover insurance
        asked = any(move.seat == guest.seat and move.action in ("insure", "decline") for move in record.moves)
        ace_up = bool(record.house.cards) and str(record.house.cards[0]).startswith("A")
        staked = guest.bet * guest.spots + guest.side_bets.staked
        chips = staked if record.rules.offers_insurance and ace_up and not asked else _MOST_CHIPS
    bet = to_tenths(guest.bet)
    return Entry(guest.seat, guest.guest, to_tenths(chips), bet, side_bets=guest.side_bets, spots=guest.spots)


def _check_form(record: Record) -> None:
    deal = record.deal
    seats = [guest.seat for guest in record.guests]
    try:
        rules.changed(record.rules, {})
    except Refusal as refusal:
        raise Fault(record, f"its rules are impossible. {refusal}") from None
    if not re.fullmatch("[0-9a-f]{64}", deal.secret) or commitment(deal.secret) != deal.commitment:
        raise Fault(record, "the secret does not match the commitment.")
    if not seats or seats != sorted(set(seats)) or not 1 <= seats[0] <= seats[-1] <= record.rules.seats:
        raise Fault(record, "the guests are not in seats of this table, in order.")
    if len(deal.seeds) != len(seats) or not all(re.fullmatch("[A-Za-z0-9]{0,64}", seed) for seed in deal.seeds):
        raise Fault(record, "there is not one valid seed for each guest.")


def _check_spots(record: Record) -> None:
    for guest in record.guests:
        if not 1 <= guest.spots <= record.rules.spots:
            raise Fault(record, f"seat {guest.seat} plays a number of spots that this table does not allow.")
    if sum(guest.spots - 1 for guest in record.guests) > record.rules.spare_spots:
        raise Fault(record, "the guests play more spots than this table has cards for.")


def _check_bets(record: Record) -> None:
    lowest = record.rules.min_bet if record.rules.betting else 0
    highest = record.rules.max_bet if record.rules.betting else 0
    for guest in record.guests:
        most_on_the_side = min(guest.bet, highest) if record.rules.offers_side_bets else 0
        if not all(1 <= amount <= most_on_the_side for amount in guest.side_bets.amounts.values()):
            raise Fault(record, f"a side bet of seat {guest.seat} is above the bet, or not allowed at this table.")
        covered = guest.chips is None or guest.bet * guest.spots + guest.side_bets.staked <= guest.chips <= _MOST_CHIPS
        if not (covered and lowest <= guest.bet <= highest and to_tenths(guest.bet) % CHIP == 0):
            raise Fault(record, f"the bet of seat {guest.seat} is outside the limits or the guest's chips.")


def _check_shoe(record: Record, last: _Played | None) -> None:
    decks = record.rules.decks
    counts = record.deal.shoe
    if not re.fullmatch(f"[0-{decks}]{{52}}", counts):
        raise Fault(record, "the shoe holds cards that this table does not have.")
    if last:
        expected = play.shoe_for_deal(record.rules, last.shoe_left, last.rules)
    else:
        expected = play.shoe_for_deal(record.rules, Shoe.full(decks) if record.number == 1 else Shoe(decks, counts))
    if expected.counts != counts:
        raise Fault(record, "the shoe does not follow from the round before and the rule for reshuffling.")


def _check_draws(record: Record, round_: Round) -> None:
    for count, (written, dealt) in enumerate(zip(record.deal.draws, round_.deal.draws, strict=False), 1):
        if written != dealt:
            raise Fault(record, f"card {count} is {written!r}, but the secret, the seeds and the shoe give {dealt!r}.")


def _check_ending(record: Record, round_: Round) -> None:
    if round_.step != "over":
        raise Fault(record, f"the moves end while seat {round_.turn[0]} still has to decide.")
    true = record_of(record.rules, round_, now=0)
    comparisons: list[tuple[str, object, object]] = [
        ("the number of cards drawn", len(record.deal.draws), len(true.deal.draws)),
        ("the house's hand", record.house, true.house),
    ]
    for written, played in zip(record.guests, true.guests, strict=True):
        for field, what in _COMPARED.items():
            comparisons.append((f"the {what} of seat {written.seat}", getattr(written, field), getattr(played, field)))
    for what, got, wanted in comparisons:
        if got != wanted:
            raise Fault(record, f"{what} is {_plain(got)}, but the deal and the rules give {_plain(wanted)}.")


def _plain(value: object) -> str:
    return ascii(msgspec.to_builtins(value))
