"""Who may do what, restated from docs/rules.md. It reads a table's stored fields, and calls nothing of the game."""

HOSTS = {"deal", "pause", "lock", "unlock", "add_bot", "finish", "remove", "hand_over", "reassign", "set_rules"}
_MOST_HANDS = {1: 10, 2: 21, 3: 33, 4: 44, 5: 55, 6: 67, 7: 78, 8: 89}
_AT_A_TOURNAMENT = {
    "bet",
    "withdraw",
    "sit",
    "leave",
    "insure",
    "decline",
    "hit",
    "stand",
    "double",
    "split",
    "surrender",
}


def most_spots(table, guest):
    """For a bet of the minimum, from a guest who may bet."""
    rules = table.rules
    taken = sum(seat.spots - 1 for seat in table.seats.values() if seat.bet is not None)
    covered = _seat_of(table, guest).player.chips // (_minimum(table) * 10) if rules.betting else rules.spots
    return min(rules.spots, covered, 1 + _MOST_HANDS[rules.decks] - rules.seats - taken)


def next_shoe(rules, left):
    """The copies of each card for a deal, where the last round was played by the same rules and left these."""
    share_left = sum(map(int, left)) / (52 * rules.decks)
    is_cut = rules.reshuffle == "cut_card" and round(share_left * 100, 6) < 100 - rules.penetration
    return str(rules.decks) * 52 if is_cut or rules.reshuffle == "every_round" else left


def allowed(table, guest, now):
    dealt = table.round is not None and table.round.step != "over"
    seat = _seat_of(table, guest)
    is_host = _holder(table, table.host) == guest
    present = seat is not None and not seat.leaving
    actions = _at_a_seat(table, seat, dealt) if present else _without_a_seat(table, guest, seat)
    if table.tournament:
        return actions & _AT_A_TOURNAMENT if present and not table.finished else set()
    if present or is_host:
        actions |= _those(resume=table.paused, rematch=table.finished)
    if is_host:
        return actions | _as_host(table, dealt)
    host = _seat_of(table, _holder(table, table.host))
    is_quiet = now - table.active_at >= 120 and not table.paused
    host_is_gone = is_quiet or table.host in table.away or (host and host.sitting_out and host.missed_clocks >= 2)
    return actions | _those(take_over=guest == _holder(table, table.opener) or (present and host_is_gone))


def _member(table, id_):
    members = table.roster.members
    return members[members[id_].alias_of or id_]


def _holder(table, id_):
    return _member(table, id_).guest


def _seat_of(table, guest):
    theirs = [seat for id_, seat in table.seats.items() if _holder(table, id_) == guest]
    return min(theirs, key=lambda seat: seat.leaving, default=None)


def _those(**conditions):
    return {action for action, holds in conditions.items() if holds}


def _minimum(table):
    rules = table.rules
    least = rules.min_bet
    for played in range(1, table.match_played + 1):
        if rules.raise_every and played % rules.raise_every == 0 and played != rules.match_rounds:
            least = min(least * 2, rules.max_bet)
    return least


def _without_a_seat(table, guest, leaving_seat):
    member = table.roster.held.get(guest)
    if leaving_seat:
        return _those(sit=not member.removed)
    is_expected = member and not member.removed and (member.id in table.absent or member.id == table.opener)
    let_in = not table.locked or guest == _holder(table, table.host) or is_expected
    return _those(sit=let_in and len(table.seats) < table.rules.seats and not (member and member.banned))


def _at_a_seat(table, seat, dealt):
    stopped = table.paused or table.finished
    has_bet = seat.bet is not None
    short = table.rules.betting and seat.player.chips < _minimum(table) * 10
    actions = _those(
        leave=True,
        sit=seat.sitting_out,
        sit_out=not seat.sitting_out and not has_bet,
        bet=not (stopped or dealt or has_bet or short),
        withdraw=has_bet and not (stopped or dealt or (table.tournament and seat.sitting_out)),
        rebuy=table.rules.rebuys and short and not has_bet and not table.finished,
    )
    return actions | _moves(table.rules, table.round, seat.number) if dealt and has_bet and not stopped else actions


def _moves(rules, round_, number):
    entry = round_.entries[number]
    beside = sum(side.bet * 10 for side in (entry.side_bets.pair, entry.side_bets.trio) if side)
    spare = entry.chips - sum(hand.stake for hand in entry.hands) - entry.insurance - beside
    own_moves = [move.action for move in round_.moves if move.seat == number]
    if round_.step == "insurance":
        return {"insure", "decline"} if not own_moves and spare * 2 >= entry.bet * entry.spots else set()
    playing = [seat for seat, other in round_.entries.items() if not all(hand.done for hand in other.hands)]
    if number not in (playing if rules.all_at_once else playing[:1]):
        return set()
    hand = next(hand for hand in entry.hands if not hand.done)
    points = [min("A23456789TJQK".index(card[0]) + 1, 10) for card in hand.cards]
    if len(points) > 2:
        return {"hit", "stand"}
    on_its_spot = [other for other in entry.hands if other.spot == hand.spot]
    was_split = len(on_its_spot) > 1
    one_card_only = was_split and points[0] == 1
    on_the_felt = sum(len(other.hands) for other in round_.entries.values())
    has_room = len(on_its_spot) < rules.split_hands and on_the_felt < _MOST_HANDS[rules.decks]
    splits = rules.split and points[0] == points[1] and has_room and spare >= entry.bet
    if one_card_only:
        return _those(stand=True, split=splits and rules.resplit_aces)
    in_range = rules.double_on == "any" or (1 not in points and int(rules.double_on[:-3]) <= sum(points) <= 11)
    doubles = rules.betting and rules.double and in_range and (rules.double_after_split or not was_split)
    return _those(
        hit=True,
        stand=True,
        double=doubles and spare >= entry.bet,
        split=splits,
        surrender=rules.betting and rules.surrender and not was_split,
    )


def _as_host(table, dealt):
    staying = [_member(table, id_) for id_, seat in table.seats.items() if not seat.leaving]
    people = {member.id for member in staying if not member.bot}
    absent = [_member(table, id_) for id_ in table.absent]
    known = people | {member.id for member in absent if not (member.bot or member.banned or member.erased)}
    running = not (table.paused or table.finished)
    return _those(
        deal=running and not dealt and any(seat.bet is not None for seat in table.seats.values()),
        pause=running,
        lock=not table.locked,
        unlock=table.locked,
        add_bot=len(table.seats) < table.rules.seats,
        finish=not (dealt or table.finished),
        remove=staying,
        hand_over=people - {table.host},
        reassign=not dealt and people and len(known) > 1,
        set_rules=not dealt,
    )
