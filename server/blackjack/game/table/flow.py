"""What a table does by itself after each change: dealing, playing for the absent, settling, winding clocks."""

from msgspec.structs import replace

from blackjack.game.cards.deal import Deal
from blackjack.game.room.commands import Overlap
from blackjack.game.room.state import Change, Moment
from blackjack.game.round import play
from blackjack.game.round.record import Result, RoundEnded, record_of, result_of
from blackjack.game.round.state import Entry, Move, Round
from blackjack.game.rules.chips import CHIP
from blackjack.game.table import betting, match, merging, seating
from blackjack.game.table.state import Seat, Table
from blackjack.game.table.timer import Timer

BOT_PAUSES = (0.9, 1.3, 0.7, 1.1, 1.5)
ALL_AWAY_SECONDS = 5


def advance(table: Table, moment: Moment) -> Change[Table]:
    events: tuple[object, ...] = ()
    if table.phase == "betting" and not _is_unsettled(table):
        table = _before_deal(table, moment.now)
        if table.has_bets and not (table.turn or _is_stopped(table, moment.now) or _are_all_away(table)):
            table = deal(table)
    if table.rules.match_minutes and not table.tournament:
        table = _with_timer(table, moment.now)
    table = _play_for_absent(table)
    if table.round and _is_unsettled(table):
        table, events = _settle(table, table.round, moment)
        table = _before_deal(table, moment.now)
    if table.finished:
        table, kept = match.keep(table, moment.now)
        events += kept
    return Change(replace(table, clocks=_wound_clocks(table, moment.now)), events)


def deal(table: Table) -> Table:
    if table.away and table.bets_for_absent:
        for number in table.yet_to_bet():
            table = betting.place_for_absent(table, table.seat_numbered(number))
    seats = [seat for seat in table.seats.values() if seat.bet is not None]
    shoe = play.shoe_for_deal(table.rules, table.shoe, table.last_rules)
    cards = Deal(table.secret, tuple(seat.seed for seat in seats), shoe.counts, shoe, reshuffled=shoe != table.shoe)
    round_ = play.deal_round(table.rules, table.rounds_played + 1, cards, [_entry(seat) for seat in seats])
    return replace(table, round=round_, last_rules=None, clocks={}, turned_at=table.version, acted_at={})


def move(table: Table, made: Move) -> Table:
    assert table.round is not None
    clocks = {seat: deadline for seat, deadline in table.clocks.items() if seat != made.seat}
    return replace(table, round=play.make_move(table.rules, table.round, made), clocks=clocks)


def move_for_absent(table: Table, seat: int) -> Table:
    """Declines insurance, or stands on all of the seat's hands."""
    absent = table.seat_numbered(seat)
    table = table.with_action_by(absent.player.member)
    if table.phase == "insurance":
        return move(table.with_seat(replace(absent, news="declined")), Move(seat, "decline", automatic=True))
    table = table.with_seat(replace(absent, news="stood"))
    while table.live_round and seat in table.turn:
        table = move(table, Move(seat, "stand", automatic=True))
    return table


def _entry(seat: Seat) -> Entry:
    player = seat.player
    return Entry(seat.number, player.member, player.chips, seat.bet or 0, side_bets=seat.side_bets, spots=seat.spots)


def _is_unsettled(table: Table) -> bool:
    return table.round is not None and table.round.step == "over" and table.round.number > table.rounds_played


def _with_timer(table: Table, now: float) -> Table:
    if table.timer is None and (table.finished or not (table.live_round or _is_unsettled(table))):
        return table
    return replace(table, timer=(table.timer or Timer(now)).following(table.paused, now))


def _is_stopped(table: Table, now: float) -> bool:
    """So that nothing is dealt. A table on an open floor then waits for its tournament's word."""
    return table.paused or table.held or table.is_out_of_time(now)


def _before_deal(table: Table, now: float) -> Table:
    if match.is_over(table, now):
        return match.finish(table)
    if not table.tournament:
        return betting.follow_with_bots(table)
    if table.paused or table.held or not table.bets_for_absent:
        return table
    for seat in table.seats.values():
        if seat.sitting_out and seat.bet is None and not table.is_out(seat.player):
            table = betting.place_for_absent(table, seat)
    return table


def _are_all_away(table: Table) -> bool:
    """Of those who are still in, at a table that bets for them."""
    seats = table.seats.values()
    return table.bets_for_absent and all(_is_played_for(table, seat) or table.is_out(seat.player) for seat in seats)


def _is_played_for(table: Table, seat: Seat) -> bool:
    """At a tournament's table. If everyone is away, as after a long outage, hands keep their clocks."""
    is_awaited = table.held and not table.closing
    return (seat.player.member in table.away and not is_awaited) or (seat.sitting_out and table.bets_for_absent)


def _play_for_absent(table: Table) -> Table:
    seats = table.seats.values()
    absent = [seat.number for seat in seats if seat.leaving or (table.tournament and _is_played_for(table, seat))]
    # A pause holds these moves too, unless nobody is left who could resume.
    if not absent or (table.paused and any(seat.is_person_staying for seat in seats)):
        return table
    while table.live_round and (awaited := [seat for seat in table.turn if seat in absent]):
        table = move_for_absent(table, awaited[0])
    return table


def _settle(table: Table, round_: Round, moment: Moment) -> Change[Table]:
    rules = table.rules
    results = tuple([result_of(rules, round_, entry) for entry in round_.entries.values()])
    paid = {result.guest: _paid(table.seats[result.guest], result, rules.betting) for result in results}
    table = replace(
        table,
        seats=table.seats | paid,
        shoe=round_.deal.shoe,
        secret=table.secret_for(round_.number + 1, moment.secret),
        rounds_played=round_.number,
        match_played=table.match_played + 1,
        clocks={},
        turned_at=table.version,
        acted_at={},
    )
    for member in [member for member, seat in table.seats.items() if seat.leaving]:
        table = seating.leave(table, member)
    if table.merging:
        table = merging.merge_aliases(_with_round_counted_once(table, results))
    return Change(table, (RoundEnded(record_of(rules, round_, moment.now), results),))


def _with_round_counted_once(table: Table, results: tuple[Result, ...]) -> Table:
    """For members who were made one while each had a hand."""
    has_won: dict[str, bool] = {}
    for result in results:
        member = table.roster[result.guest].id
        if member in has_won and (player := table.player(result.guest)):
            both_won = int(has_won[member] and result.won)
            table = table.with_player(merging.counted_once(table, player, Overlap(1, both_won, 1, both_won)))
        has_won[member] = has_won.get(member, False) or result.won
    return table


def _paid(seat: Seat, result: Result, betting: bool) -> Seat:
    player = seat.player
    net = result.chips_after - player.chips
    player = replace(
        player,
        chips=result.chips_after,
        rounds=player.rounds + 1,
        wins=player.wins + result.won,
        net=player.net + net,
        match_rounds=player.match_rounds + 1,
        match_score=player.match_score + (net if betting else result.won * CHIP),
    )
    return replace(seat.without_bet(), player=player)


def _wound_clocks(table: Table, now: float) -> dict[int, float]:
    """Keeps the clocks that run, and starts one for each seat that is newly awaited."""
    if table.paused or table.finished:
        return {}
    if not table.live_round:
        return _clocks_for_bets(table, now)
    clocks = {}
    for seat in table.turn:
        is_bot = table.seat_numbered(seat).player.bot
        if wait := BOT_PAUSES[table.version % len(BOT_PAUSES)] if is_bot else table.rules.turn_seconds:
            clocks[seat] = table.clocks.get(seat, now + wait)
    return clocks


def _clocks_for_bets(table: Table, now: float) -> dict[int, float]:
    seconds = table.rules.turn_seconds
    if not (seconds and (table.bets_for_absent or table.has_bets)) or _is_stopped(table, now):
        return {}
    bets_close = min(table.clocks.values(), default=now + seconds)
    if _are_all_away(table):
        still_in = [seat.number for seat in table.seats.values() if not table.is_out(seat.player)]
        return dict.fromkeys(still_in, min(bets_close, now + ALL_AWAY_SECONDS))
    return dict.fromkeys(table.turn, bets_close)
