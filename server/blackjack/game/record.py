"""What is kept of a finished round."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from blackjack.game import choice, payout
from blackjack.game.cards import Card, counting_rank
from blackjack.game.chips import CHIP, Chips, to_chips
from blackjack.game.deal import commitment
from blackjack.game.hand import Outcome, is_blackjack, score
from blackjack.game.round import Entry, Move, Round
from blackjack.game.rules import Rules
from blackjack.game.side_bets import NO_SIDE_BETS, SideBets
from blackjack.game.value import Value

Seed = Annotated[str, Meta(pattern=r"^[A-Za-z0-9]{0,64}$(?!\n)")]


class ShownHand(Value, frozen=True):
    cards: tuple[Card | None, ...]
    score: int
    bet: Chips
    outcome: Outcome | None


class ShownHouse(Value, frozen=True):
    cards: tuple[Card | None, ...]
    score: int


class GuestRecord(Value, frozen=True):
    seat: int
    guest: str
    name: str
    bet: Chips
    insurance: Chips
    net: Chips
    hands: tuple[ShownHand, ...]
    chips: Chips | None = None  # before the bet, which decides what the guest could afford
    side_bets: SideBets = NO_SIDE_BETS
    former: bool = False  # the name is hidden, after a ban or an erasure


class DealRecord(Value, frozen=True):
    commitment: str
    secret: str
    seeds: tuple[str, ...]
    shoe: str
    draws: tuple[Card, ...]


class Record(Value, frozen=True):
    number: int
    finished_at: str
    rules: Rules
    house: ShownHouse
    guests: tuple[GuestRecord, ...]
    moves: tuple[Move, ...]
    deal: DealRecord


class Result(Value, frozen=True, array_like=True):
    """One guest's round in short, in tenths of a chip. Without betting, each hand counts as one chip."""

    number: int
    seat: int
    guest: str
    stake: int
    result: int
    chips_after: int
    won: bool
    blackjack: bool
    up: str
    choices: str
    side_stake: int = 0  # apart from `stake`
    side_result: int = 0  # part of `result`


def timestamp(now: float) -> str:
    return datetime.fromtimestamp(now, UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def record_of(rules: Rules, round_: Round, now: float) -> Record:
    deal = round_.deal
    return Record(
        round_.number,
        timestamp(now),
        rules,
        ShownHouse(round_.house, score(round_.house)),
        tuple([_guest_record(rules, round_, entry) for entry in round_.entries.values()]),
        round_.moves,
        DealRecord(commitment(deal.secret), deal.secret, deal.seeds, deal.opening_counts, deal.draws),
    )


def result_of(rules: Rules, round_: Round, entry: Entry) -> Result:
    net = payout.net(rules, round_, entry)
    of_hands = payout.hands_result(rules, entry)
    return Result(
        round_.number,
        entry.seat,
        entry.guest,
        stake=entry.bet or CHIP,
        result=net if rules.betting else of_hands,
        chips_after=entry.chips + net,
        won=of_hands > 0,
        blackjack=len(entry.hands) == 1 and is_blackjack(entry.hands[0].cards),
        up=counting_rank(round_.house[0]),
        choices=" ".join(entry.choices),
        side_stake=entry.side_bets.staked * CHIP,
        side_result=entry.side_bets.net * CHIP,
    )


def with_automatic_marked(results: Sequence[Result], moves: Sequence[Move]) -> tuple[Result, ...]:
    """The first release's results don't say which moves were made for an absent guest, but its records do."""

    def marked(result: Result) -> Result:
        own_moves = [move for move in moves if move.seat == result.seat]
        texts = result.choices.split()
        if len(texts) != len(own_moves):
            return result
        pairs = zip(texts, own_moves, strict=True)
        return replace(result, choices=" ".join(choice.as_automatic(t) if move.automatic else t for t, move in pairs))

    return tuple(map(marked, results))


def _guest_record(rules: Rules, round_: Round, entry: Entry) -> GuestRecord:
    return GuestRecord(
        entry.seat,
        entry.guest,
        entry.name,
        to_chips(entry.bet),
        to_chips(entry.insurance),
        to_chips(payout.net(rules, round_, entry)),
        tuple([ShownHand(hand.cards, score(hand.cards), to_chips(hand.stake), hand.outcome) for hand in entry.hands]),
        to_chips(entry.chips),
        entry.side_bets,
    )
