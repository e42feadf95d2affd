"""Which hands are worth looking at again, and why."""

from blackjack.game.round.record import GuestRecord, Record
from blackjack.text.sentences import sentence, term

MANY_CARDS = 5
TIMES_THE_STAKE = 3
SHARE_OF_CHIPS = 1 / 4


def reasons_for(guest: GuestRecord) -> list[str]:
    stake = guest.bet * guest.spots
    is_big = abs(guest.net) >= TIMES_THE_STAKE * stake or (
        guest.chips and abs(guest.net) >= guest.chips * SHARE_OF_CHIPS
    )
    reasons = {
        term("outcome", "Blackjack"): any(hand.outcome == "blackjack" for hand in guest.hands),
        sentence("Five cards or more"): any(
            len(one.cards) >= MANY_CARDS and one.outcome != "bust" for one in guest.hands
        ),
        sentence("All in"): stake and guest.chips and guest.chips - stake - guest.side_bets.staked < 1,
        sentence("Big win"): is_big and guest.net > 0,
        sentence("Heavy loss"): is_big and guest.net < 0,
    }
    return [reason for reason, holds in reasons.items() if holds]


def is_memorable(only_guest: str, record: Record) -> bool:
    return any(reasons_for(guest) for guest in record.guests if only_guest in ("", guest.guest))
