"""Matches: when one is over, who won it, and starting again."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from blackjack.game.cards.shoe import Shoe
from blackjack.game.room.roster import FORMER_NAME
from blackjack.game.room.state import Change
from blackjack.game.round.record import timestamp
from blackjack.game.rules import rules as table_rules
from blackjack.game.rules.chips import CHIP, Chips, to_chips
from blackjack.game.rules.rules import Rules
from blackjack.game.rules.side_bets import NO_SIDE_BETS
from blackjack.game.table.state import Placing, Player, Seat, Table
from blackjack.game.value import Value
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import sentence

PEOPLE_FOR_A_TITLE = 2


class MatchEnded(NamedTuple):
    """As it is stored."""

    number: int
    first_round: int
    last_round: int
    finished_at: str
    rules: Rules
    podium: tuple[Placing, ...]


class Place(Value, frozen=True):
    place: int
    guest: str
    label: str
    score: Chips
    bot: bool
    former: bool
    colour: int
    picture: str


class Match(Value, frozen=True):
    """As it is shown."""

    number: int
    first_round: int
    last_round: int
    finished_at: str
    podium: tuple[Place, ...]
    betting: bool

    @property
    def winners(self) -> tuple[Place, ...]:
        return tuple(place for place in self.podium if place.place == 1)


def as_shown(kept: MatchEnded, table: Table) -> Match:
    podium = places(kept.podium, table)
    return Match(kept.number, kept.first_round, kept.last_round, kept.finished_at, podium, kept.rules.betting)


def places(podium: Iterable[Placing], table: Table) -> tuple[Place, ...]:
    """Under today's names. Two members who were made one keep the better of their places."""
    shown: dict[str, Place] = {}
    for placing in podium:
        member = table.roster[placing.member]
        player = table.player(member.id) or table.player(placing.member)
        label = member.shown_label or FORMER_NAME
        looks = (member.bot, member.former, player.colour if player else 0, member.shown_picture)
        shown.setdefault(member.id, Place(placing.place, member.guest, label, placing.score, *looks))
    return tuple(shown.values())


def champions(podium: tuple[Placing, ...], table: Table) -> set[str]:
    """Those to whom it gives a title."""
    people = sum(not table.roster[placing.member].bot for placing in podium)
    return {placing.member for placing in podium if placing.place == 1 and people >= PEOPLE_FOR_A_TITLE}


def is_over(table: Table, now: float) -> bool:
    """Between rounds."""
    if table.tournament and (table.closing or not table.bets_for_absent):
        return table.closing
    if table.is_out_of_time(now):
        return True
    if table.rules.match_rounds and table.match_played >= table.rules.match_rounds:
        return True
    if table.rules.rebuys and not table.tournament:
        return False
    seated = [seat.player for seat in table.seats.values()]
    if not all(player.bot or table.is_out(player) for player in seated):
        return False
    gone = [one for one in table.absent.values() if one.match_rounds and not table.roster[one.member].banned]
    return table.tournament is not None or any(table.is_out(player) for player in seated + gone)


def finish(table: Table) -> Table:
    seats = {member: seat.without_bet() for member, seat in table.seats.items()}
    away = () if table.tournament else table.away  # a tournament tells only its tables in play
    return replace(table, seats=seats, finished=True, paused=False, away=away, held=False, timer=None)


def keep(table: Table, now: float) -> Change[Table]:
    """Fixes the podium of a match that has just finished, and counts its titles."""
    if table.podium is not None:
        return Change(table)
    if not table.match_played:
        return Change(replace(table, podium=()))
    ranked = [player for player in table.players() if _is_ranked(table, player)]
    ranked.sort(key=lambda player: (-player.match_score, table.roster[player.member].shown_label))
    scores = [player.match_score for player in ranked]
    podium = tuple(Placing(scores.index(one.match_score) + 1, one.member, to_chips(one.match_score)) for one in ranked)
    rounds = (table.match_first_round, table.rounds_played)
    kept = MatchEnded(table.match_number, *rounds, timestamp(now), table.rules, podium)
    titled = champions(podium, table)
    for one in ranked:
        won = one.member in titled
        table = table.with_player(replace(one, matches=one.matches + 1, matches_won=one.matches_won + won))
    return Change(replace(table, matches_played=kept.number, podium=podium), (kept,))


def rematch(table: Table, changes: Mapping[str, object] | None = None) -> Table:
    if changes:
        table = with_rules(table, changes)
    rules = table.rules

    def afresh(player: Player) -> Player:
        return replace(player, chips=rules.starting_chips * CHIP, match_rounds=0, match_score=0)

    def cleared(seat: Seat) -> Seat:
        last_side_bets = seat.last_side_bets if rules.offers_side_bets else NO_SIDE_BETS
        return replace(seat, player=afresh(seat.player), last_side_bets=last_side_bets, news=None)

    return replace(
        table,
        seats={member: cleared(seat) for member, seat in table.seats.items()},
        absent={member: afresh(player) for member, player in table.absent.items()},
        finished=False,
        match_played=0,
        podium=None,
        deserted=False,
        timer=None,
    )


def begin_again(table: Table, changes: Mapping[str, object]) -> Table:
    """With other rules, before the first deal. Bets go back, and one that is on its way is stale."""
    table = rematch(table, changes)
    seats = {
        member: replace(seat.without_bet(), news=None if member == table.host else "rules_changed")
        for member, seat in table.seats.items()
    }
    return replace(table, seats=seats, clocks={}, turned_at=table.version, acted_at={})


def with_rules(table: Table, changes: Mapping[str, object]) -> Table:
    rules = table_rules.changed(table.rules, changes)
    if table.own and rules.seats != table.rules.seats:
        raise Invalid(sentence("Your own table has one seat. To play together, host a table."))
    highest = max((seat.number for seat in table.seats.values()), default=0)
    if rules.seats < highest:
        raise Invalid(sentence("Seat %(seat)s is taken. Keep that many seats, or free it.", seat=highest))
    if table.round is None:
        return replace(table, rules=rules, shoe=Shoe.full(rules.decks))
    return replace(table, rules=rules, last_rules=table.last_rules or table.rules)


def _is_ranked(table: Table, player: Player) -> bool:
    if table.roster[player.member].banned or not player.match_rounds:
        return False
    return player.match_rounds * 2 >= table.match_played or table.is_out(player)
