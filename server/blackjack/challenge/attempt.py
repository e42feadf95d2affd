"""An attempt: a table of one guest's own, whose cards follow from its challenge's key."""

from msgspec.structs import replace

from blackjack.challenge.days import Day
from blackjack.challenge.state import Challenge, Entrant, secret_of
from blackjack.challenge.terms import BET
from blackjack.game.actions import playing
from blackjack.game.actions.commands import TABLE
from blackjack.game.actions.situation import COUNTED_ONCE, TableCommand, TableNeed, at_table
from blackjack.game.cards.shoe import Shoe
from blackjack.game.room.claims import BANNED
from blackjack.game.room.commands import Command, Commands, Need, Request
from blackjack.game.room.roster import Member, Roster
from blackjack.game.round.choice import MOVES
from blackjack.game.table import flow, seating
from blackjack.game.table.state import Seat, Table
from blackjack.text.refusals import Forbidden, Invalid
from blackjack.text.sentences import sentence

ONLY_WITH_ITS_CHALLENGE = sentence("An attempt offers only a bet and the moves. For the rest, go to its challenge.")


class Attempt(Table, frozen=True, kw_only=True):
    """Its roster is a slice of its challenge's: the member who entered, and whom that has become an alias of."""

    challenge: str
    key: str
    day: Day | None = None
    handed_in: bool = False  # its challenge has its result
    closed: bool = False  # borrowed like the roster: its challenge is closed, or has set it aside

    @property
    def parent(self) -> str:
        return self.challenge

    @property
    def sole_member(self) -> str:
        return self.opener

    @property
    def member(self) -> Member:
        return self.roster[self.opener]

    @property
    def due(self) -> float | None:
        """So that any server hands the result in, if the one that stored the last move died just then."""
        return 0.0 if self.finished and not self.handed_in else None

    def is_closed(self, now: float) -> bool:
        return self.closed or (self.day is not None and now >= self.day.closes_at)

    def is_host(self, guest: str | None) -> bool:
        return False

    def is_opener(self, guest: str | None) -> bool:
        return False

    def secret_for(self, number: int, fresh: str) -> str:
        return secret_of(self.key, number)


def opened_attempt(challenge: Challenge, entrant: Entrant) -> Attempt:
    member = challenge.roster[entrant.member]
    attempt = Attempt(
        code=entrant.attempt,
        name=challenge.name,
        roster=Roster().with_members([member]),
        opener=member.id,
        host=member.id,
        active_at=challenge.active_at,
        rules=challenge.rules,
        shoe=Shoe.full(challenge.rules.decks),
        secret=secret_of(challenge.key, 1),
        challenge=challenge.code,
        key=challenge.key,
        day=challenge.day,
    )
    return replace(attempt, seats=seating.seated(attempt, Seat(1, seating.newcomer(attempt, member))).seats)


def _bet(table: Table, request: Request, now: float) -> Table | None:
    """A seed would give this guest other cards than the rest."""
    if request.action.amount not in (None, BET):
        raise Invalid(sentence("In a challenge every bet is %(bet)s. Bet that.", bet=BET))
    action = replace(request.action, amount=BET, seed=None)
    return playing.COMMANDS["bet"].does(table, replace(request, action=action), now)


_OWN: TableNeed = Need(lambda at: at.seat, sentence("This attempt is another guest's. Play your own."), Forbidden)
_PLAYING: tuple[TableNeed, ...] = (
    _OWN,
    Need(lambda at: not (at.member and at.member.banned), BANNED, Forbidden),
    COUNTED_ONCE,
    Need(lambda at: not at.room.finished, sentence("You have played every round. Look at your result.")),
    Need(
        lambda at: isinstance(at.room, Attempt) and not at.room.is_closed(at.now),
        sentence("This attempt is closed, so nobody can play on. Go to its challenge."),
    ),
)
_NEVER: TableCommand = Command(_OWN, Need(lambda _: False, ONLY_WITH_ITS_CHALLENGE), does=lambda *_: None)
_ACTIONS: dict[str, TableCommand] = {
    **{move: playing.COMMANDS[move].needing_first(*_PLAYING) for move in MOVES},
    "bet": Command(*_PLAYING, *playing.COMMANDS["bet"].needs, does=_bet),
}

ATTEMPT = Commands(
    actions=_ACTIONS,
    others={name: _NEVER for name in TABLE.rows if name not in _ACTIONS},
    situation=at_table,
    carry_on=lambda _, table, __, moment: flow.advance(table, moment),
)
