"""The one way into the game: a table and a guest's action give the next table, or a refusal."""

from msgspec.structs import replace

from blackjack.game import flow, offers, seating
from blackjack.game.action_table import ACTIONS
from blackjack.game.errors import Forbidden, NotNow, Stale
from blackjack.game.events import Change
from blackjack.game.merging import NO_OVERLAP, Overlap
from blackjack.game.request import Action as Action
from blackjack.game.request import ActionName as ActionName
from blackjack.game.request import Request, situation
from blackjack.game.sentences import sentence
from blackjack.game.table import Moment, Table

HOST_ACTIONS = frozenset(name for name, row in ACTIONS.items() if row.host_only)
HOST_ONLY = sentence("Only the host can do that. Ask them.")


def apply(
    table: Table,
    guest: str,
    action: Action,
    moment: Moment,
    name: str = "",
    picture: str = "",
    overlap: Overlap = NO_OVERLAP,
) -> Change:
    """`name` and `picture` are the guest's, should the action seat them. `overlap` is for reassigning."""
    kind = action.action
    row = ACTIONS[kind]
    sets_rules = kind == "rematch" and action.rules is not None
    if (row.host_only or sets_rules) and guest != table.host:
        raise Forbidden(HOST_ONLY)
    if row.counted_once and action.decision not in (None, table.decision(guest)):
        raise Stale(sentence("The table has moved on since that choice. Look again, then choose."))
    if not offers.is_offered(situation(table, guest, moment.now), kind):
        raise NotNow(offers.why_not(table, guest, kind))
    request = Request(guest, action, name, picture, overlap)
    change = flow.advance(row.does(acted(table, guest, moment), request), moment)
    return Change(change.table, (row.event(request), *change.events)) if row.event else change


def acted(table: Table, guest: str, moment: Moment) -> Table:
    """The next version, in which the guest has shown that they are here and has had their news."""
    table = replace(table, version=table.version + 1, active_at=moment.now).with_action_by(guest)
    if table.claims:
        table = replace(table, claims=tuple(c for c in table.claims if not (c.declined and c.guest == guest)))
    seat = table.seats.get(guest)
    if seat and (seat.missed_clocks or seat.news):
        return table.with_seat(replace(seat, missed_clocks=0, news=None))
    return table


def rename(table: Table, guest: str, name: str) -> Change | None:
    member = table.member(guest)
    if member is None or member.name == name or member.erased:
        return None
    return Change(table.next_version().with_member(seating.named(table, member, name)).with_talk_edited())
