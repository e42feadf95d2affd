"""What only the host may do."""

from msgspec.structs import replace

from blackjack.game.actions.situation import COUNTED_ONCE, TableCommand, between_rounds, for_host
from blackjack.game.room import claims, handover
from blackjack.game.room.commands import HOST, OWN_ROOM, SHARED, Command, Need, Request, RoomNeed
from blackjack.game.room.roster import Member
from blackjack.game.rules import rules
from blackjack.game.rules.rules import RuleRefusal
from blackjack.game.table import flow, match, own_table, seasons, seating
from blackjack.game.table.state import Table
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import sentence


def _remove(table: Table, request: Request, _: float) -> Table:
    seat = table.seat_of(request.action.guest)
    if seat is None or seat.leaving:
        raise Invalid(sentence("Choose a seated guest to remove."))
    member = table.roster[seat.player.member]
    return seating.leave(table.with_members(replace(member, removed=member.id != table.host)), seat.player.member)


def hand_over(table: Table, request: Request, _: float) -> Table:
    return replace(table, host=_seated_person(table, request.action.guest, other_than=request.guest).id)


def _has_another_person(table: Table) -> bool:
    host = table.roster[table.host]
    return any(seat.is_person_staying and table.roster[id_] is not host for id_, seat in table.seats.items())


def _may_reassign(table: Table) -> bool:
    if table.live_round:
        return False
    people = sum([seat.is_person_staying for seat in table.seats.values()])
    return people > 1 or (people == 1 and any(_may_be_reassigned(table, table.roster[id_]) for id_ in table.absent))


def _may_be_reassigned(table: Table, member: Member) -> bool:
    return claims.may_be_asked_for(table, member) and table.has_played(member)


def _reassign(table: Table, request: Request, now: float) -> Table:
    """The newcomer keeps their name and their seat."""
    old = table.roster.held.get(request.action.guest or "")
    if old is None or not _may_be_reassigned(table, old):
        raise Invalid(sentence("Choose the guest whose chips and wins should move."))
    new = _seated_person(table, request.action.to, other_than=old.guest)
    table = handover.give(seating.leave(table, old.id) if old.id in table.seats else table, old, new.guest, now)
    return table.with_members(table.roster.named(table.roster[old.id], new.name))


def _set_rules(table: Table, request: Request, _: float) -> Table:
    changes = request.action.rules
    if changes is None:
        raise Invalid(sentence("Name the rules to change."))
    if table.own:
        return own_table.with_rules(table, changes)
    new = rules.changed(table.rules, changes)
    for field in changes:
        if field not in rules.CHANGEABLE and getattr(new, field) != getattr(table.rules, field):
            if table.is_before_first_deal:
                return match.begin_again(table, changes)
            for_api = sentence(
                "Only %(fields)s can change now. For other rules, start a rematch with them or host a new table.",
                fields=", ".join(rules.CHANGEABLE),
            )
            raise RuleRefusal(for_api, field, sentence("Cards have been dealt, so that rule needs a new match."))
    return replace(table, rules=new, clocks=table.clocks if new.turn_seconds == table.rules.turn_seconds else {})


def _seated_person(table: Table, guest: str | None, other_than: str) -> Member:
    member = table.roster.held.get(guest or "")
    if member is None or not table.plays(member) or guest == other_than:
        raise Invalid(sentence("Choose another seated guest, and not a bot."))
    return member


CLOSE_SEASON: TableCommand = Command(
    HOST,
    OWN_ROOM,
    Need(lambda at: seasons.has_a_match(at.room), sentence("A season can be closed once it has a finished match.")),
    Need(
        lambda at: seasons.open_season(at.room) < seasons.MOST_SEASONS,
        sentence("This table can hold no more seasons. Host a new one."),
    ),
    does=lambda table, *_: seasons.close(table),
    quiet=True,
    harmless=lambda at: at.is_host and at.room.season_ends and not seasons.has_a_match(at.room),
)

COMMANDS: dict[str, TableCommand] = {
    "deal": for_host(
        lambda table: between_rounds(table) and table.has_bets and not (table.paused or table.finished),
        sentence("You can deal between rounds, once a bet is down and the table isn't paused."),
        lambda table, *_: flow.deal(table),
    ),
    "pause": for_host(
        lambda table: not (table.paused or table.finished),
        sentence("Play has stopped already."),
        lambda table, *_: replace(table, paused=True),
    ),
    "lock": for_host(
        lambda table: not table.locked,
        sentence("The table is locked already."),
        lambda table, *_: replace(table, locked=True),
    ),
    "unlock": for_host(
        lambda table: table.locked,
        sentence("The table isn't locked."),
        lambda table, *_: replace(table, locked=False),
    ),
    "add_bot": Command(
        HOST,
        COUNTED_ONCE,
        OWN_ROOM,
        SHARED,
        RoomNeed(lambda table: not table.is_full, sentence("Every seat is taken. Free one for the bot first.")),
        does=lambda table, *_: seating.add_bot(table),
    ),
    "finish": for_host(
        lambda table: between_rounds(table) and not table.finished,
        sentence("You can finish a running match between rounds."),
        lambda table, *_: match.finish(table),
    ),
    "remove": for_host(
        lambda table: any(not seat.leaving for seat in table.seats.values()),
        sentence("Nobody is seated who could be removed."),
        _remove,
    ),
    "hand_over": for_host(
        _has_another_person,
        sentence("Wait until another guest has a seat."),
        hand_over,
    ),
    "reassign": for_host(
        _may_reassign,
        sentence("You can reassign between rounds, once the newcomer has a seat."),
        _reassign,
    ),
    "set_rules": for_host(
        between_rounds,
        sentence("Wait for the round to end, then change the rules."),
        _set_rules,
    ),
}
