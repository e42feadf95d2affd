"""Everything that a guest can do is a row in a room's table of commands. It is accepted exactly when it is offered."""

from collections.abc import Callable, Mapping
from copy import copy
from functools import cache, partial
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from blackjack.game.room.roster import Member
from blackjack.game.room.sieve import Sieve, sieve_of
from blackjack.game.room.state import Change, Moment, RoomState, State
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

    @property
    def plays(self) -> bool:
        return self.member is not None and self.room.plays(self.member)


At = TypeVar("At", bound=Situation[Any], contravariant=True)
Asked = TypeVar("Asked", bound=RoomState, contravariant=True)


class Need(NamedTuple, Generic[At]):
    """A condition, and what a guest is told when it does not hold."""

    holds: Callable[[At], object]
    otherwise: Sentence | Callable[[At], Sentence]
    refusal: type[Refusal] = NotNow


class RoomNeed(NamedTuple, Generic[Asked]):
    """A condition of the room alone, which is asked once for all who look at it."""

    holds: Callable[[Asked], object]
    otherwise: Sentence | Callable[[Asked], Sentence]
    refusal: type[Refusal] = NotNow


class Command(Generic[State, At]):
    def __init__(
        self,
        *needs: Need[At] | RoomNeed[State],
        does: Callable[[State, Request, float], State | None],  # None if all is as asked already
        quiet: bool = False,  # it changes no decision, and by itself does not delay a take-over
        uses_profile: bool = False,
        harmless: Callable[[At], object] | None = None,  # then it is accepted and does nothing, as for a second press
    ) -> None:
        self.needs = needs
        self.does = does
        self.quiet = quiet
        self.uses_profile = uses_profile
        self.harmless = harmless

    def needing_first(self, *needs: Need[At] | RoomNeed[State]) -> "Command[State, At]":
        stricter = copy(self)
        stricter.needs = (*needs, *self.needs)
        return stricter


HOST: Need[Situation[Any]] = Need(attrgetter("is_host"), sentence("Only the host can do that. Ask them."), Forbidden)
OWN_ROOM: RoomNeed[Any] = RoomNeed(
    lambda room: room.parent is None,
    sentence("A tournament's table runs itself. Go to the tournament's page for that."),
)
FOR_ONE = sentence("This table is for one guest alone. To play together, host a table.")
SHARED: RoomNeed[Any] = RoomNeed(lambda room: room.owner is None, FOR_ONE)
NO_ACTION = Action("")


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
        self.situation = situation
        self._of_the_room = self._sieve(RoomNeed, tuple(actions))
        self._of_a_guest = cache(partial(self._sieve, Need))
        self._carry_on = carry_on

    def apply(self, state: State, request: Request, moment: Moment) -> Change[State] | None:
        row = self.rows[request.action.action]
        if row.harmless and row.harmless(self.situation(state, request.guest, moment.now, request.action)):
            return None
        if refusal := self.refusal(state, request.guest, moment.now, request.action):
            raise refusal
        begun = state.next_version() if row.quiet else state.after_action_by(request.guest, moment.now)
        after = row.does(begun, request, moment.now)
        return None if after is None else self._carry_on(state, after, request, moment)

    def refusal(self, state: State, guest: str, now: float, action: Action) -> Refusal | None:
        at = self.situation(state, guest, now, action)
        for need in self.rows[action.action].needs:
            asked: Any = state if isinstance(need, RoomNeed) else at
            if not need.holds(asked):
                return need.refusal(need.otherwise if isinstance(need.otherwise, Sentence) else need.otherwise(asked))
        return None

    def possible(self, state: State) -> Sieve:
        """Those of the `actions` that the room itself does not rule out, to be given a guest's situation."""
        return self._of_a_guest(self._of_the_room.passing(state))

    def offered(self, state: State, guest: str, now: float) -> tuple[str, ...]:
        """Of the `actions`, which views list. Their conditions are asked in any order, so none may rely on another."""
        return self.possible(state).passing(self.situation(state, guest, now, NO_ACTION))

    def _sieve(self, kind: type, names: tuple[str, ...]) -> Sieve:
        conditions = (tuple(need.holds for need in self.rows[name].needs if isinstance(need, kind)) for name in names)
        return sieve_of(tuple(zip(names, conditions, strict=True)))
