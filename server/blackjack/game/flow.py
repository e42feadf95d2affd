"""What a table does by itself after each change: dealing, playing for those who left, settling, winding clocks."""

from msgspec.structs import replace

from blackjack.game import betting, match, play, seating
from blackjack.game.chips import CHIP
from blackjack.game.deal import Deal
from blackjack.game.events import Change, RoundEnded
from blackjack.game.record import record_of, result_of
from blackjack.game.round import Entry, Move, Round
from blackjack.game.table import Moment, Table

BOT_PAUSES = (0.9, 1.3, 0.7, 1.1, 1.5)


def advance(table: Table, moment: Moment) -> Change:
    if table.phase == "betting" and not _is_unsettled(table):
        table = betting.follow_with_bots(table)
        if table.has_bets and not table.turn and not table.paused:
            table = deal(table)
    table = _play_for_leavers(table)
    if table.round and _is_unsettled(table):
        return _settle(table, table.round, moment)
    return Change(replace(table, clocks=_wound_clocks(table, moment.now)))


def deal(table: Table) -> Table:
    seats = [seat for seat in table.seats.values() if seat.bet is not None]
    shoe = play.shoe_for_deal(table.rules, table.shoe)
    cards = Deal(table.secret, tuple(seat.seed for seat in seats), shoe.counts, shoe, reshuffled=shoe != table.shoe)
    entries = [
        Entry(seat.number, seat.member.guest, seat.member.name, seat.member.chips, seat.bet or 0) for seat in seats
    ]
    round_ = play.deal_round(table.rules, table.rounds_played + 1, cards, entries)
    return replace(table, round=round_, clocks={}, turned_at=table.version, acted_at={})


def move(table: Table, made: Move) -> Table:
    assert table.round is not None
    clocks = {seat: deadline for seat, deadline in table.clocks.items() if seat != made.seat}
    return replace(table, round=play.make_move(table.rules, table.round, made), clocks=clocks)


def move_for_absent(table: Table, seat: int) -> Table:
    """Declines insurance, or stands on all of the seat's hands."""
    table = table.with_action_by(table.seat_numbered(seat).member.guest)
    if table.phase == "insurance":
        return move(table, Move(seat, "decline", automatic=True))
    while table.live_round and seat in table.turn:
        table = move(table, Move(seat, "stand", automatic=True))
    return table


def _is_unsettled(table: Table) -> bool:
    return table.round is not None and table.round.step == "over" and table.round.number > table.rounds_played


def _play_for_leavers(table: Table) -> Table:
    leavers = [seat.number for seat in table.seats.values() if seat.leaving]
    # A pause holds these moves too, unless nobody is left who could resume.
    if not leavers or (table.paused and any(seat.is_person_staying for seat in table.seats.values())):
        return table
    while table.live_round and (awaited := [seat for seat in table.turn if seat in leavers]):
        table = move_for_absent(table, awaited[0])
    return table


def _settle(table: Table, round_: Round, moment: Moment) -> Change:
    rules, seats = table.rules, dict(table.seats)
    results = tuple([result_of(rules, round_, entry) for entry in round_.entries.values()])
    for result in results:
        seat = seats[result.guest]
        net = result.chips_after - seat.member.chips
        member = replace(
            seat.member,
            chips=result.chips_after,
            rounds=seat.member.rounds + 1,
            wins=seat.member.wins + result.won,
            net=seat.member.net + net,
            match_rounds=seat.member.match_rounds + 1,
            match_score=seat.member.match_score + (net if rules.betting else result.won * CHIP),
        )
        seats[result.guest] = replace(seat, member=member, bet=None, seed="")
    table = replace(
        table,
        seats=seats,
        shoe=round_.deal.shoe,
        secret=moment.secret,
        rounds_played=round_.number,
        match_played=table.match_played + 1,
        clocks={},
        turned_at=table.version,
        acted_at={},
    )
    for guest in [guest for guest, seat in seats.items() if seat.leaving]:
        table = seating.leave(table, guest)
    if table.match_played == rules.match_rounds:
        table = match.finish(table)
    return Change(table, (RoundEnded(record_of(rules, round_, moment.now), results),))


def _wound_clocks(table: Table, now: float) -> dict[int, float]:
    """Keeps the clocks that run, and starts one for each seat that is newly awaited."""
    seconds = table.rules.turn_seconds
    if table.paused:
        return {}
    if not table.live_round:
        bets_close = table.due or now + seconds
        return dict.fromkeys(table.turn, bets_close) if seconds and table.has_bets else {}
    clocks = {}
    for seat in table.turn:
        wait = BOT_PAUSES[table.version % len(BOT_PAUSES)] if table.seat_numbered(seat).member.bot else seconds
        if wait:
            clocks[seat] = table.clocks.get(seat, now + wait)
    return clocks
