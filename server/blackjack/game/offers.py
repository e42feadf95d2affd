"""What each guest may do now, and why not. An action is accepted exactly when it is offered."""

from blackjack.game import betting, play
from blackjack.game.choice import MOVES
from blackjack.game.table import Seat, Table

TAKE_OVER_AFTER = 120


def offered(table: Table, guest: str, now: float) -> tuple[str, ...]:
    seat = table.seats.get(guest)
    actions = _at_seat(table, seat) if seat else ["sit"] if seat_refusal(table, guest) is None else []
    present = seat is not None and not seat.leaving
    if present or guest == table.host:
        if table.paused:
            actions.append("resume")
        if table.finished:
            actions.append("rematch")
    if guest == table.host:
        actions += _as_host(table)
    elif guest == table.opener or (seat and seat.is_person_staying and now - table.active_at >= TAKE_OVER_AFTER):
        actions.append("take_over")
    return tuple(actions)


def seat_refusal(table: Table, guest: str | None) -> str | None:
    """Why a guest who has no seat cannot take one."""
    member = table.absent.get(guest or "")
    if table.locked and guest != table.host and (member is None or member.removed):
        return "This table is locked. Ask the host to unlock it; until then you can watch."
    if len(table.seats) >= table.rules.seats:
        return "Every seat is taken. Watch until one is free, or host a table of your own."
    return None


def why_not(table: Table, guest: str, action: str) -> str:
    seat = table.seats.get(guest)
    if action == "sit":
        return "You have a seat already." if seat else str(seat_refusal(table, guest))
    if action in _REASONS:
        return _REASONS[action]
    if seat is None:
        return "Take a seat first."
    if seat.leaving:
        return "You are leaving this table. Your seat is free when the round ends."
    if table.finished:
        return "The match is over. Start a rematch to play on."
    if table.paused:
        return "The table is paused. Resume it to play on."
    if action in MOVES:
        return _why_not_move(table, seat, action)
    if action == "rebuy":
        return "You can rebuy once you have nothing on the felt and can't cover the minimum bet."
    if action == "sit_out":
        return "You are sitting out already." if seat.sitting_out else "You can sit out once you have no bet down."
    if table.live_round:
        return "The cards are dealt. Wait for the next round."
    if action == "withdraw":
        return "You have no bet to take back."
    if seat.bet is not None:
        return "Your bet is down. Take it back to change it."
    return "You can't cover the minimum bet. Rebuy first."


_REASONS = {
    "resume": "Only a seated guest or the host can resume, and only while the table is paused.",
    "rematch": "A seated guest or the host can start a rematch once the match is over.",
    "take_over": "A seated guest can take over from the host when nothing has happened for two minutes.",
    "deal": "You can deal between rounds, once a bet is down and the table isn't paused.",
    "pause": "Play has stopped already.",
    "lock": "The table is locked already.",
    "unlock": "The table isn't locked.",
    "add_bot": "Every seat is taken. Free one for the bot first.",
    "finish": "You can finish a running match between rounds.",
    "remove": "Nobody is seated who could be removed.",
    "hand_over": "Wait until another guest has a seat.",
    "reassign": "You can reassign between rounds, once the newcomer has a seat.",
    "set_rules": "Wait for the round to end, then change the rules.",
}


def _why_not_move(table: Table, seat: Seat, action: str) -> str:
    round_ = table.live_round
    if round_ is None:
        return "No cards are in play. Place a bet and wait for the deal."
    moves = play.offered_moves(table.rules, round_, seat.number)
    if not moves:
        return "It isn't your turn. Wait until your hand is marked."
    entry = round_.entries[seat.number]
    costs_more = action in ("double", "split") and getattr(table.rules, action) and not entry.covers(entry.bet)
    reason = f"You don't have the chips to {action}." if costs_more else f"You can't {action} here."
    return f"{reason} You can {', '.join(moves[:-1])} or {moves[-1]}."


def _at_seat(table: Table, seat: Seat) -> list[str]:
    if seat.leaving:
        return [] if seat.member.removed else ["sit"]
    actions: list[str] = []
    round_ = table.live_round
    broke = seat.bet is None and betting.is_broke(table, seat)
    if not (table.paused or table.finished):
        if round_:
            actions += play.offered_moves(table.rules, round_, seat.number)
        elif not broke:
            actions.append("bet" if seat.bet is None else "withdraw")
    if broke and not table.finished:
        actions.append("rebuy")
    if seat.sitting_out:
        actions.append("sit")
    elif seat.bet is None:
        actions.append("sit_out")
    actions.append("leave")
    return actions


def _as_host(table: Table) -> list[str]:
    phase, seats = table.phase, table.seats.values()
    between_rounds = phase in ("betting", "finished")
    people = [seat.member.guest for seat in seats if seat.is_person_staying]
    may = {
        "deal": phase == "betting" and not table.paused and table.has_bets,
        "pause": not (table.paused or table.finished),
        "lock": not table.locked,
        "unlock": table.locked,
        "add_bot": len(seats) < table.rules.seats,
        "finish": phase == "betting",
        "remove": bool(people) or any(not seat.leaving for seat in seats),
        "hand_over": people not in ([], [table.host]),
        "reassign": between_rounds and (len(people) > 1 or (bool(people) and _has_former_guest(table))),
        "set_rules": between_rounds,
    }
    return [action for action, allowed in may.items() if allowed]


def _has_former_guest(table: Table) -> bool:
    return any(not member.bot for member in table.absent.values())
