"""Matches: when one is over, who won it, and starting again."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from blackjack.game import rules as table_rules
from blackjack.game.chips import CHIP, to_chips
from blackjack.game.events import Change, MatchEnded
from blackjack.game.events import Match as Match
from blackjack.game.record import timestamp
from blackjack.game.rules import RuleRefusal
from blackjack.game.sentences import sentence
from blackjack.game.shoe import Shoe
from blackjack.game.side_bets import NO_SIDE_BETS
from blackjack.game.table import FORMER_NAME, FORMER_PICTURE, Member, Seat, Table
from blackjack.game.table import Place as Place


def ranking(table: Table) -> tuple[Place, ...]:
    """Those who count in the match as it stands, best first. Ties share a place."""
    counted = [member for member in table.members() if _is_ranked(table, member)]
    counted.sort(key=lambda member: (-member.match_score, member.shown_label))
    scores = [member.match_score for member in counted]
    places = [Place(scores.index(m.match_score) + 1, m.guest, "", to_chips(m.match_score)) for m in counted]
    return _with_names(places, table)


def podium(table: Table) -> tuple[Place, ...]:
    """The finished match's, under today's names."""
    if not table.finished:
        return ()
    return ranking(table) if table.podium is None else _with_names(table.podium, table)


def as_shown(kept: Match, table: Table) -> Match:
    return replace(kept, podium=_with_names(kept.podium, table))


def is_over(table: Table) -> bool:
    """Between rounds."""
    if table.rules.match_rounds and table.match_played >= table.rules.match_rounds:
        return True
    if table.rules.rebuys and not table.tournament:
        return False
    seated = [seat.member for seat in table.seats.values()]
    if not all(member.bot or table.is_out(member) for member in seated):
        return False
    gone = [member for member in table.absent.values() if member.match_rounds and not member.banned]
    return table.tournament is not None or any(table.is_out(member) for member in seated + gone)


def finish(table: Table) -> Table:
    seats = {guest: seat.without_bet() for guest, seat in table.seats.items()}
    return replace(table, seats=seats, finished=True, paused=False)


def keep(table: Table, now: float) -> Change:
    """Fixes the podium of a match that has just finished, and counts its titles."""
    if not table.finished or table.podium is not None:
        return Change(table)
    if not table.match_played:
        return Change(replace(table, podium=()))
    places = ranking(table)
    rounds = (table.match_first_round, table.rounds_played)
    kept = Match(table.match_number, *rounds, timestamp(now), places, table.rules.betting)
    for place in places:
        if member := table.member(place.guest):
            won = kept.is_title and place.place == 1
            table = table.with_member(replace(member, matches=member.matches + 1, matches_won=member.matches_won + won))
    nameless = tuple(Place(place.place, place.guest, "", place.score) for place in places)
    return Change(replace(table, matches_played=kept.number, podium=nameless), (MatchEnded(kept),))


def rematch(table: Table, changes: Mapping[str, object] | None = None) -> Table:
    if changes:
        table = _with_rules(table, changes)
    rules = table.rules

    def afresh(member: Member) -> Member:
        return replace(member, chips=rules.starting_chips * CHIP, match_rounds=0, match_score=0)

    def cleared(seat: Seat) -> Seat:
        last_side_bets = seat.last_side_bets if rules.offers_side_bets else NO_SIDE_BETS
        return replace(seat, member=afresh(seat.member), last_side_bets=last_side_bets, news=None)

    return replace(
        table,
        seats={guest: cleared(seat) for guest, seat in table.seats.items()},
        absent={guest: afresh(member) for guest, member in table.absent.items()},
        finished=False,
        match_played=0,
        podium=None,
    )


def _with_rules(table: Table, changes: Mapping[str, object]) -> Table:
    rules = table_rules.changed(table.rules, changes)
    highest = max((seat.number for seat in table.seats.values()), default=0)
    if rules.seats < highest:
        raise RuleRefusal(sentence("Seat %(seat)s is taken. Keep that many seats, or free it.", seat=highest), "seats")
    if table.round is None:
        return replace(table, rules=rules, shoe=Shoe.full(rules.decks))
    return replace(table, rules=rules, last_rules=table.last_rules or table.rules)


def _is_ranked(table: Table, member: Member) -> bool:
    if member.banned or not member.match_rounds:
        return False
    return member.match_rounds * 2 >= table.match_played or table.is_out(member)


def _with_names(places: Iterable[Place], table: Table) -> tuple[Place, ...]:
    """Two members who were made one keep the better of their places."""
    shown: dict[str, Place] = {}
    for place in places:
        member = table.member(place.guest) or table.member(table.reassigned.get(place.guest, ""))
        if member is None:
            shown[place.guest] = replace(place, label=FORMER_NAME, former=True, picture=FORMER_PICTURE)
        elif member.guest not in shown:
            shown[member.guest] = replace(
                place,
                guest=member.guest,
                label=member.shown_label,
                bot=member.bot,
                former=member.former,
                colour=member.colour,
                picture=member.shown_picture,
            )
    return tuple(shown.values())
