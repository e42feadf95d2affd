"""Bans, which hide a name and rewrite nothing, and erasure, which leaves nothing of it at the table."""

import re

from msgspec.structs import replace

from blackjack.game import actions, flow, reasons, seating, talk, typed
from blackjack.game.errors import Forbidden, Invalid, NotNow
from blackjack.game.events import Change
from blackjack.game.sentences import sentence
from blackjack.game.table import FORMER_NAME, FORMER_PICTURE, Entrant, Member, Moment, Table

_DEFAULT_TITLE = "'s table"


def ban(table: Table, by: str, guest: str, moment: Moment) -> Change | None:
    _check_may_ban(table, by)
    member = table.member(guest) or _claimant(table, guest)
    if member is None or member.bot or guest == by:
        raise Invalid(sentence("Choose another guest of this table, and not a bot."))
    if member.banned:
        return None
    table = actions.acted(table, by, moment).with_member(replace(member, banned=True, removed=True))
    if table.host == guest:
        table = replace(table, host=table.opener)
    return flow.advance(_shown_out(table, guest), moment)


def lift_ban(table: Table, by: str, guest: str) -> Change | None:
    _check_may_ban(table, by)
    member = table.member(guest)
    if member is None:
        raise Invalid(sentence("Choose another guest of this table, and not a bot."))
    return Change(table.next_version().with_member(replace(member, banned=False))) if member.banned else None


def erase(table: Table, guest: str, moment: Moment, own_name: str = "") -> Change | None:
    """Also for a guest who is no member: an opener who never sat, a claimant, or one who was reassigned."""
    erased = _with_name_erased(_shown_out(table, guest), guest)
    if guest in (table.opener, table.reassigned.get(table.opener)):
        member = table.member(guest)
        erased = replace(erased, name=title_without(table.name, own_name, member.name if member else ""))
    if guest == table.opener:
        erased = replace(erased, opener_erased=True)
    if guest == table.host and not table.tournament:
        erased = _with_new_host(erased)
    return None if erased == table else flow.advance(erased.next_version(), moment)


def title_without(title: str, *names: str) -> str:
    """What a guest called their table or tournament, or got by default under whatever they were called then."""
    if title.endswith(_DEFAULT_TITLE):
        return FORMER_NAME + _DEFAULT_TITLE
    # The mask is among them, so that a second pass finds no name inside it.
    longest_first = sorted({FORMER_NAME, *names} - {""}, key=len, reverse=True)
    whole_word = f"(?<![A-Za-z])(?:{'|'.join(map(re.escape, longest_first))})(?![A-Za-z])"
    return re.sub(whole_word, FORMER_NAME, title, flags=re.IGNORECASE)[: typed.TABLE_NAME_LENGTH]


def check_may_delete(table: Table, guest: str) -> None:
    if guest != table.opener:
        raise Forbidden(sentence("Only the guest who opened this table can delete it. Ask them."))
    if table.tournament:
        raise NotNow(sentence("This table belongs to a tournament, and can be deleted only with it."))


def _check_may_ban(table: Table, by: str) -> None:
    if by != table.opener:
        raise Forbidden(sentence("Only the guest who opened this table can ban, or lift a ban. Ask them."))
    if table.tournament:
        raise NotNow(reasons.RUNS_ITSELF)


def _claimant(table: Table, guest: str) -> Member | None:
    claim = next((claim for claim in table.claims if claim.guest == guest), None)
    if claim is None or (old := table.member(claim.old)) is None:
        return None
    return seating.named(table, seating.newcomer(table, guest), claim.name or old.name)


def _shown_out(table: Table, guest: str) -> Table:
    """Without their seat, their messages, and any claim by them or to be them."""
    claims = tuple(claim for claim in table.claims if guest not in (claim.guest, claim.old))
    table = replace(talk.silenced(table, guest), claims=claims)
    if waiting := table.seat_waiting_for(guest):
        return table.with_seat(replace(waiting, leaving=True))
    seat = table.seats.get(guest)
    return seating.leave(table, guest) if seat and not seat.heir else table


def _with_name_erased(table: Table, guest: str) -> Table:
    if member := table.member(guest):
        nameless = replace(member, name=FORMER_NAME, label=FORMER_NAME, picture=FORMER_PICTURE)
        table = table.with_member(replace(nameless, erased=True, removed=True))
    if waiting := table.seat_waiting_for(guest):
        table = table.with_seat(replace(waiting, heir=Entrant(guest, FORMER_NAME, erased=True)))
    return replace(table, round=table.round and table.round.with_guest_as(guest, guest, FORMER_NAME))


def _with_new_host(table: Table) -> Table:
    """The opener if they are seated, else the first person who is, else the opener, else whoever sits down next."""
    people = [guest for guest, seat in table.seats.items() if seat.is_person_staying]
    table = replace(table, host=people[0] if people and table.opener not in people else table.opener)
    if table.has_no_host:
        for bot in [guest for guest, seat in table.seats.items() if seat.member.bot]:
            table = seating.leave(table, bot)
        table = replace(table, locked=False)
    return table
