"""What is kept of a finished round. It is stored with members' ids for `guest`, and with no name."""

from datetime import UTC, datetime
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from blackjack.game.cards.deal import commitment
from blackjack.game.cards.deck import Card, counting_rank
from blackjack.game.cards.hand import Hand, Outcome, score
from blackjack.game.room.roster import FORMER_NAME, Member, Roster
from blackjack.game.round import payout
from blackjack.game.round.state import Entry, Move, Round
from blackjack.game.rules.chips import CHIP, Chips, to_chips
from blackjack.game.rules.rules import Rules
from blackjack.game.rules.side_bets import NO_SIDE_BETS, SideBets
from blackjack.game.value import Value

Seed = Annotated[str, Meta(pattern=r"^[A-Za-z0-9]{0,64}$(?!\n)")]


class ShownHand(Value, frozen=True):
    cards: tuple[Card | None, ...]
    score: int
    bet: Chips
    outcome: Outcome | None
    spot: int = 0


class ShownHouse(Value, frozen=True):
    cards: tuple[Card | None, ...]
    score: int

    @classmethod
    def of(cls, *cards: Card | None) -> "ShownHouse":
        return cls(cards, score(cards))


class GuestRecord(Value, frozen=True):
    seat: int
    guest: str
    name: str
    bet: Chips  # on each spot
    insurance: Chips
    net: Chips
    hands: tuple[ShownHand, ...]
    chips: Chips | None = None  # before the bet, which decides what the guest could afford
    side_bets: SideBets = NO_SIDE_BETS
    former: bool = False  # the name is hidden, after a ban or an erasure
    spots: int = 1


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
    stake: int  # on each spot
    result: int
    chips_after: int
    won: bool
    blackjacks: int | bool  # rounds from before there were spots hold true or false
    up: str
    choices: str
    side_stake: int = 0  # apart from `stake`
    side_result: int = 0  # part of `result`
    spots: int = 1


class RoundEnded(NamedTuple):
    record: Record
    results: tuple[Result, ...]


def shown_hand(hand: Hand, face_up: bool) -> ShownHand:
    cards = hand.cards if face_up or hand.turned_up else (hand.cards[0], None, *hand.cards[2:])
    return ShownHand(cards, score(cards), to_chips(hand.stake), hand.outcome, hand.spot)


def as_shown(record: Record, roster: Roster) -> Record:
    """With each member's present name, and the guest who now holds them."""

    def shown(played: GuestRecord) -> GuestRecord:
        member = roster[played.guest] if played.guest in roster.members else Member("", played.guest, erased=True)
        return replace(played, guest=member.guest, name=member.shown_name or FORMER_NAME, former=member.former)

    return replace(record, guests=tuple(map(shown, record.guests)))


def timestamp(now: float) -> str:
    return datetime.fromtimestamp(now, UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def record_of(rules: Rules, round_: Round, now: float) -> Record:
    deal = round_.deal
    return Record(
        round_.number,
        timestamp(now),
        rules,
        ShownHouse.of(*round_.house),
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
        entry.member,
        stake=entry.bet or CHIP,
        result=net if rules.betting else of_hands,
        chips_after=entry.chips + net,
        won=of_hands > 0,
        blackjacks=sum([hand.is_blackjack for hand in entry.hands]),
        up=counting_rank(round_.house[0]),
        choices=" ".join(entry.choices),
        side_stake=entry.side_bets.staked * CHIP,
        side_result=entry.side_bets.net * CHIP,
        spots=entry.spots,
    )


def _guest_record(rules: Rules, round_: Round, entry: Entry) -> GuestRecord:
    return GuestRecord(
        entry.seat,
        entry.member,
        "",
        to_chips(entry.bet),
        to_chips(entry.insurance),
        to_chips(payout.net(rules, round_, entry)),
        tuple([shown_hand(hand, face_up=True) for hand in entry.hands]),
        to_chips(entry.chips),
        entry.side_bets,
        spots=entry.spots,
    )
