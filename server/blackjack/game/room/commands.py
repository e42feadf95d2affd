"""Everything that a guest can do is a row in a room's table of commands. It is accepted exactly when it is offered."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from blackjack.game.room.roster import Member
from blackjack.game.room.state import Change, Moment, State
from blackjack.game.round.record import Seed
from blackjack.game.value import Value
from blackjack.text.refusals import Forbidden, Invalid, NotNow, Refusal
from blackjack.text.sentences import Sentence, sentence


class Action(Value, frozen=True, forbid_unknown_fields=True):
    """A command's name, and what the guest sent with it."""

    action: str
    decision: str | None = None
    amount: int | float | None = None
    seed: Seed | None = None
    guest: str | None = None
    to: str | None = None
    rules: dict[str, Any] | None = None
    side_bets: dict[str, int | float] | None = None
    spots: int | float | None = None


class Profile(NamedTuple):
    name: str = ""
    picture: str = ""


NO_PROFILE = Profile()


class Overlap(NamedTuple):
    """What two members of a table both have, which counts once when they are made one. Only its history knows it."""

    rounds: int = 0
    wins: int = 0
    match_rounds: int = 0
    match_wins: int = 0
    matches: int = 0
    matches_won: int = 0
    as_of: tuple[object, ...] = ()


class Request(Value, frozen=True):
    guest: str
    action: Action
    text: str = ""  # what they typed: a name, a picture or a message
    key: str = ""  # chosen by their page, so that a message that is sent again posts once
    profile: Profile = NO_PROFILE
    overlap: Overlap = Overlap()

    def name_for(self, member: Member) -> str:
        """A name that is typed holds for this room alone. Without one, a returning member keeps theirs."""
        if name := self.text or member.name or self.profile.name:
            return name
        raise Invalid(sentence("Type a name, so that your friends know who you are."))


class Situation(Value, Generic[State], frozen=True):
    """One guest in one room."""

    room: State
    guest: str
    now: float
    action: Action
    member: Member | None
    is_host: bool

    @classmethod
    def of(cls, room: State, guest: str, now: float, action: Action) -> "Situation[State]":
        return Situation(room, guest, now, action, room.roster.held.get(guest), room.is_host(guest))


At = TypeVar("At", bound=Situation[Any], contravariant=True)


class Need(NamedTuple, Generic[At]):
    """A condition, and what a guest is told when it does not hold."""

    holds: Callable[[At], object]
    otherwise: Sentence | Callable[[At], Sentence]
    refusal: type[Refusal] = NotNow


@dataclass(frozen=True, slots=True)
class Command(Generic[State, At]):
    needs: tuple[Need[At], ...]
    does: Callable[[State, Request, float], State | None]  # None if all is as asked already
    quiet: bool = False  # it changes no decision, and by itself does not delay a take-over
    uses_profile: bool = False
    harmless: Callable[[At], object] | None = None  # then it is accepted and does nothing, as for a second press


HOST: Need[Situation[Any]] = Need(attrgetter("is_host"), sentence("Only the host can do that. Ask them."), Forbidden)
OWN_ROOM: Need[Situation[Any]] = Need(
    lambda at: at.room.parent is None,
    sentence("A tournament's table runs itself. Go to the tournament's page for that."),
)
FOR_ONE = sentence("This table is for one guest alone. To play together, host a table.")
SHARED: Need[Situation[Any]] = Need(lambda at: at.room.owner is None, FOR_ONE)
_NO_ACTION = Action("")


_Check = tuple[Callable[[Any], object], tuple[str, ...], int]


def _checks(rows: list[tuple[str, tuple[Need[Any], ...]]]) -> list[_Check]:
    """Neighbouring rows that begin with the same condition share it, so that a view asks it once.

    Each check is a condition, the rows that need nothing more, and how many checks to skip if it does not hold.
    """
    checks: list[_Check] = []
    for need, group in groupby(rows, key=lambda row: row[1][0]):
        rest = [(name, needs[1:]) for name, needs in group]
        further = _checks([row for row in rest if row[1]])
        checks += [(need.holds, tuple(name for name, needs in rest if not needs), len(further)), *further]
    return checks


class Commands(Generic[State, At]):
    """One kind of room's table. `carry_on` takes the state before and after a command, and does what follows."""

    def __init__(
        self,
        actions: Mapping[str, Command[State, At]],
        others: Mapping[str, Command[State, At]],
        situation: Callable[[State, str, float, Action], At],
        carry_on: Callable[[State, State, Request, Moment], Change[State]],
    ) -> None:
        self.rows = {**actions, **others}
        self._checks = _checks([(name, row.needs) for name, row in actions.items()])
        self._situation = situation
        self._carry_on = carry_on

    def apply(self, state: State, request: Request, moment: Moment) -> Change[State] | None:
        row = self.rows[request.action.action]
        if row.harmless and row.harmless(self._situation(state, request.guest, moment.now, request.action)):
            return None
        if refusal := self.refusal(state, request.guest, moment.now, request.action):
            raise refusal
        begun = state.next_version() if row.quiet else state.after_action_by(request.guest, moment.now)
        after = row.does(begun, request, moment.now)
        return None if after is None else self._carry_on(state, after, request, moment)

    def refusal(self, state: State, guest: str, now: float, action: Action) -> Refusal | None:
        at = self._situation(state, guest, now, action)
        for holds, otherwise, refusal in self.rows[action.action].needs:
            if not holds(at):
                return refusal(otherwise if isinstance(otherwise, Sentence) else otherwise(at))
        return None

    def offered(self, state: State, guest: str, now: float) -> tuple[str, ...]:
        """Of the `actions`, which views list."""
        at = self._situation(state, guest, now, _NO_ACTION)
        offered: tuple[str, ...] = ()
        checks, index, end = self._checks, 0, len(self._checks)
        while index < end:
            holds, names, further = checks[index]
            if holds(at):
                offered += names
                index += 1
            else:
                index += further + 1
        return offered
