"""What a guest should be told about themselves, since it happened without them."""

from typing import Literal

from blackjack.game.table import Claim, SeatNews, Table
from blackjack.game.value import Value

News = Literal[SeatNews, "left", "removed", "banned", "reassigned", "claim_declined", "seat_waits"]


class ClaimView(Value, frozen=True):
    guest: str
    name: str
    old: str
    old_label: str


def news_for(table: Table, guest: str, claim: Claim | None) -> News | None:
    seat = table.seats.get(guest)
    if seat and not seat.leaving:
        return seat.news or ("claim_declined" if claim and claim.declined else None)
    if seat is None and table.tournament and table.seat_waiting_for(guest):
        return "seat_waits"
    if claim and claim.declined:
        return "claim_declined"
    member = table.member(guest)
    if member is None:
        return "reassigned" if guest in table.reassigned else None
    if member.removed:
        return "banned" if member.banned else "removed"
    return "inherited" if guest in table.unseated_heirs else "left"


def waiting_claims(table: Table) -> tuple[ClaimView, ...]:
    return tuple(
        ClaimView(claim.guest, claim.name, claim.old, old.label)
        for claim in table.claims
        if not claim.declined and (old := table.member(claim.old))
    )
