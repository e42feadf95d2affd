"""Replays round records through the game, and finds the first thing in them that the deal or the rules contradict."""

import re
from collections.abc import Iterable

import msgspec
from msgspec import structs

from blackjack.game import play, rules
from blackjack.game.chips import CHIP, to_tenths
from blackjack.game.deal import Deal, commitment
from blackjack.game.errors import Refusal
from blackjack.game.record import GuestRecord, Record, record_of
from blackjack.game.round import Entry, Round
from blackjack.game.shoe import Shoe

_MOST_CHIPS = 10**15


class Fault(Exception):
    def __init__(self, record: Record, fault: str) -> None:
        super().__init__(f"Round {record.number}: {fault}")


def verify(records: Iterable[Record]) -> None:
    """Raises the first Fault. Where two records are neighbours, the later shoe must follow from the earlier."""
    last: Round | None = None
    for record in sorted(records, key=lambda record: record.number):
        _check_form(record)
        if last and last.number == record.number:
            raise Fault(record, "the file holds this round twice.")
        _check_shoe(record, last.deal.shoe if last and last.number == record.number - 1 else None)
        last = replay(record)[-1]
        _check_ending(record, last)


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


def _entry(record: Record, guest: GuestRecord) -> Entry:
    chips = guest.chips
    if chips is None:  # then all that is known is whether the guest could cover insurance
        asked = any(move.seat == guest.seat and move.action in ("insure", "decline") for move in record.moves)
        ace_up = bool(record.house.cards) and str(record.house.cards[0]).startswith("A")
        chips = guest.bet if record.rules.offers_insurance and ace_up and not asked else _MOST_CHIPS
    return Entry(guest.seat, guest.guest, guest.name, to_tenths(chips), to_tenths(guest.bet))


def _check_form(record: Record) -> None:
    deal, seats = record.deal, [guest.seat for guest in record.guests]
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
    lowest, highest = (record.rules.min_bet, record.rules.max_bet) if record.rules.betting else (0, 0)
    for guest in record.guests:
        covered = guest.chips is None or guest.bet <= guest.chips <= _MOST_CHIPS
        if not (covered and lowest <= guest.bet <= highest and to_tenths(guest.bet) % CHIP == 0):
            raise Fault(record, f"the bet of seat {guest.seat} is outside the limits or the guest's chips.")


def _check_shoe(record: Record, left_by_last_round: Shoe | None) -> None:
    decks, counts = record.rules.decks, record.deal.shoe
    if not re.fullmatch(f"[0-{decks}]{{52}}", counts):
        raise Fault(record, "the shoe holds cards that this table does not have.")
    before = Shoe.full(decks) if record.number == 1 else left_by_last_round or Shoe(decks, counts)
    if play.shoe_for_deal(record.rules, before).counts != counts:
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
        fields, true_fields = structs.asdict(written), structs.asdict(played)
        for field, what in (("hands", "play"), ("bet", "bet"), ("insurance", "insurance"), ("net", "payout")):
            comparisons.append((f"the {what} of seat {written.seat}", fields[field], true_fields[field]))
    for what, got, wanted in comparisons:
        if got != wanted:
            raise Fault(record, f"{what} is {_plain(got)}, but the deal and the rules give {_plain(wanted)}.")


def _plain(value: object) -> str:
    return ascii(msgspec.to_builtins(value))
