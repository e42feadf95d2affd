"""Classic blackjack in the terminal, for one guest or several at a keyboard."""

import secrets
import sys
from collections.abc import Sequence
from contextlib import suppress

from blackjack.game.actions.commands import TABLE
from blackjack.game.cards.deck import Card, spoken
from blackjack.game.cards.hand import BEST_SCORE, is_blackjack, score
from blackjack.game.room.commands import Action, Request
from blackjack.game.room.state import Moment
from blackjack.game.round.record import ShownHand
from blackjack.game.rules.rules import Rules
from blackjack.game.table.state import open_table
from blackjack.game.view.fields import SeatView, View
from blackjack.game.view.views import Views
from blackjack.text import parsing
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import signed, written

_OUTCOMES = {
    "blackjack": "wins with a blackjack",
    "win": "wins",
    "push": "pushes",
    "lose": "loses",
    "bust": "loses, bust",
}


class _Quit(Exception):
    pass


def play(names: Sequence[str], betting: bool, spots: int = 1) -> None:
    rules = Rules(betting=betting, turn_seconds=0, spots=spots)
    if len(names) > rules.seats:
        raise Invalid(f"A table has {rules.seats} seats. Name up to {rules.seats} guests.")
    console = _Console([parsing.guest_name(name) for name in names or ["Guest"]], rules)
    print("Blackjack: get closer to 21 than the house, without going over. Type q to quit.")
    with suppress(_Quit):
        console.play_round()
        while _choose("Another round? (y/n) ", yes=("y", "yes"), no=("n", "no")):
            console.play_round()
    print("Thanks for playing.")


class _Console:
    def __init__(self, names: list[str], rules: Rules) -> None:
        self._table = open_table("", "", "", rules, _moment())
        for number, name in enumerate(names):
            self._act(str(number), Action("sit"), name)

    def play_round(self) -> None:
        print(f"\nRound {self._view().rounds_played + 1}")
        for seat in self._view().seats:
            self._bet(seat)
        self._show_deal()
        while (view := self._view()).in_play:
            self._take_turn(view.seats[view.turn[0] - 1].guest)
        self._show_house()
        self._show_results()

    def _bet(self, seat: SeatView) -> None:
        rules = self._view().rules
        if rules.betting and seat.chips < rules.min_bet:
            self._act(seat.guest, Action("rebuy"))
            print(f"{seat.label} can't cover the minimum bet, and rebuys {rules.starting_chips:,} chips.")
        chips = self._seat(seat.guest).chips
        question = f"{seat.label}, you have {written(chips)} chips. Your bet ({rules.min_bet} to {rules.max_bet})? "
        while True:
            try:
                amount = parsing.whole_number(_ask(question)) if rules.betting else None
                return self._act(seat.guest, Action("bet", amount=amount, spots=_ask_spots(seat.label, rules.spots)))
            except Invalid as refusal:
                print(refusal)

    def _show_deal(self) -> None:
        view = self._view()
        for seat in view.seats:
            for hand in seat.hands:
                print(f"{_holder(seat, hand)}'s first card: {_spoken(hand.cards[:1])}")
        print(f"The house's first card: {_spoken(view.house.cards[:1])}")
        print(f"The house checks: {'blackjack!' if is_blackjack(view.house.cards) else 'no blackjack.'}")
        for seat in view.seats:
            for hand in seat.hands:
                if is_blackjack(hand.cards):
                    print(f"{_holder(seat, hand)} has a blackjack: {_spoken(hand.cards)}!")

    def _take_turn(self, guest: str) -> None:
        seat = self._seat(guest)
        active = seat.active_hand or 0
        hand = seat.hands[active]
        holder = _holder(seat, hand)
        print(f"{holder} holds {_spoken(hand.cards)}: {hand.score}")
        if not _choose("Another card? (y/n) ", yes=("y", "h", "yes", "hit"), no=("n", "s", "no", "stand")):
            return self._act(guest, Action("stand"))
        self._act(guest, Action("hit"))
        hand = self._seat(guest).hands[active]
        print(f"{holder} draws {_spoken(hand.cards[-1:])}{_ending(hand.score) if hand.score >= BEST_SCORE else ''}")
        return None

    def _show_house(self) -> None:
        cards = self._view().house.cards
        print(f"The house turns up {_spoken(cards[1:2])}{_ending(score(cards[:2]))}")
        for count in range(3, len(cards) + 1):
            print(f"The house draws {_spoken(cards[count - 1 : count])}{_ending(score(cards[:count]))}")

    def _show_results(self) -> None:
        view = self._view()
        for seat in view.seats:
            chips = f" ({signed(seat.net)})" if seat.net and seat.spots == 1 else ""
            for hand in seat.hands:
                outcome = _OUTCOMES[str(hand.outcome)]
                print(f"{_holder(seat, hand)} {outcome}, {hand.score} against {view.house.score}{chips}.")
            if seat.net and seat.spots > 1:
                print(f"{seat.label}'s hands together: {signed(seat.net)}.")
        print(f"Rounds played: {view.rounds_played}")
        for seat in view.seats:
            chips = f", {written(seat.chips)} chips" if view.rules.betting else ""
            print(f"{seat.label}: {seat.wins} {'win' if seat.wins == 1 else 'wins'}{chips}")

    def _act(self, guest: str, action: Action, name: str = "") -> None:
        if change := TABLE.apply(self._table, Request(guest, action, name), _moment()):
            self._table = change.state

    def _view(self, guest: str | None = None) -> View:
        return Views(self._table).of(guest, now=0)

    def _seat(self, guest: str) -> SeatView:
        return self._view(guest).seats[int(guest)]


def _moment() -> Moment:
    return Moment(now=0, secret=secrets.token_hex(32))


def _holder(seat: SeatView, hand: ShownHand) -> str:
    return f"{seat.label} (hand {hand.spot + 1})" if seat.spots > 1 else seat.label


def _ask_spots(label: str, most: int) -> int:
    """What is no number is left for the table to refuse."""
    return 1 if most == 1 else parsing.whole_number(_ask(f"{label}, how many hands (1 to {most})? ")) or 0


def _spoken(cards: Sequence[Card | None]) -> str:
    return ", ".join(spoken(card) for card in cards if card)


def _ending(total: int) -> str:
    return f": {total}, bust" if total > BEST_SCORE else f": {total}"


def _ask(question: str) -> str:
    try:
        answer = input(question)
    except (EOFError, KeyboardInterrupt):
        print()
        raise _Quit from None
    if not sys.stdin.isatty():  # nobody's Enter key has ended the line
        print()
    if _word(answer) in ("q", "quit"):
        raise _Quit
    return answer


def _word(answer: str) -> str:
    return parsing.plain(answer).lower()


def _choose(question: str, yes: tuple[str, ...], no: tuple[str, ...]) -> bool:
    while (answer := _word(_ask(question))) not in yes + no:
        print("Type y for yes, n for no, or q to quit.")
    return answer in yes
