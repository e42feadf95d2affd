"""What every room's state has. Times are in seconds since 1970."""

import hashlib
from collections.abc import Collection
from typing import Any, Generic, NamedTuple, Self, TypeVar

from msgspec.structs import replace

from blackjack.game.room.roster import Claim, EarlierHolder, Member, Roster
from blackjack.game.value import Value
from blackjack.text import parsing


class Moment(NamedTuple):
    """What the game needs from outside: the time, and a fresh secret in case a round ends."""

    now: float
    secret: str


class Said(Value, frozen=True):
    number: int
    member: str
    text: str
    key: str = ""


class RoomState(Value, frozen=True, kw_only=True):
    code: str
    opener: str  # a member's id, as are the next two
    host: str
    named_by: str = ""
    active_at: float
    recovered_by: float = 0  # when the last recovery link that was used was made
    version: int = 1
    name: str = ""
    roster: Roster = Roster()
    talk: tuple[Said, ...] = ()  # a table's messages, or what a tournament's hosts have typed
    away: tuple[str, ...] = ()  # the ids of those `expected` who have not been seen for a while

    @property
    def parent(self) -> str | None:
        """The code of the room that runs this one, and lends it its name and roster."""
        return None

    @property
    def owner(self) -> str | None:
        """The guest who alone may be its member, if it is not for sharing."""
        return None

    @property
    def sole_member(self) -> str | None:
        """Its id, in a room that borrows no more of its parent's roster than that."""
        return None

    @property
    def children(self) -> list[str]:
        """The codes of the rooms that it runs or has run."""
        return []

    @property
    def due(self) -> float | None:
        """When it next has something to do by itself."""
        return None

    @property
    def needed_until(self) -> float:
        """Pruning counts its idle days from then."""
        return self.active_at

    def changed_what_it_lends(self, before: Self) -> bool:
        return self.roster is not before.roster or self.name != before.name

    def children_reached_since(self, before: Self) -> list[str]:
        """Their versions go up in the same commit, so no move is made under a roster that no longer holds."""
        shown = (before.name, before.roster.members, before.roster.earlier)
        return before.children if shown != (self.name, self.roster.members, self.roster.earlier) else []

    def playing(self) -> list[Member]:
        """The people who have a seat, or have entered."""
        raise NotImplementedError

    def plays(self, member: Member) -> bool:
        raise NotImplementedError

    def has_played(self, member: Member) -> bool:
        """Whether there is anything of theirs to come back to."""
        raise NotImplementedError

    def may_merge(self, one: Member, other: Member) -> bool:
        return True

    def expected(self) -> list[Member]:
        """Those of whom it keeps whether they are here or away."""
        return [*self.playing(), self.roster[self.host]]

    def is_away(self, member: Member) -> bool:
        return member.id in self.away or member.erased

    def colour_of(self, member: Member) -> int | None:
        return None

    def after_action_by(self, guest: str, now: float) -> Self:
        """The next version, in which the guest has had their news."""
        state = replace(self, version=self.version + 1, active_at=now)
        claim = self.roster.claim_by(guest) if self.roster.claims and not self.parent else None
        if claim is None or claim.declined_at is None or claim.told:
            return state
        return state.with_claims(*[replace(one, told=True) if one is claim else one for one in self.roster.claims])

    def knows(self, guest: str | None) -> bool:
        return guest in self.roster.held or any(earlier.guest == guest for earlier in self.roster.earlier)

    def is_host(self, guest: str | None) -> bool:
        return self.roster[self.host].guest == guest

    def is_opener(self, guest: str | None) -> bool:
        return self.roster[self.opener].guest == guest

    def next_version(self) -> Self:
        return replace(self, version=self.version + 1)

    def with_members(self, *members: Member) -> Self:
        return replace(self, roster=self.roster.with_members(members))

    def with_claims(self, *claims: Claim) -> Self:
        return self if claims == self.roster.claims else replace(self, roster=replace(self.roster, claims=claims))

    def without_claims(self, by: str = "", to: Collection[str] = ()) -> Self:
        """Another guest's declined request stays, since its five minutes must run out."""
        others = [claim for claim in self.roster.claims if claim.guest != by]
        return self.with_claims(*[one for one in others if one.declined_at is not None or one.member not in to])

    def without_talk_by(self, member: str) -> Self:
        kept = tuple(said for said in self.talk if self.roster[said.member].id != member)
        return self if len(kept) == len(self.talk) else replace(self, talk=kept)

    def with_earlier(self, *earlier: EarlierHolder) -> Self:
        return self if earlier == self.roster.earlier else replace(self, roster=replace(self.roster, earlier=earlier))


State = TypeVar("State", bound=RoomState)


class Change(NamedTuple, Generic[State]):
    """The next state, and what happened that the state itself does not keep."""

    state: State
    events: tuple[object, ...] = ()


def first_fields(code: str, name: str, host: str, host_name: str, now: float) -> dict[str, Any]:
    """The fields with which any room begins."""
    opener = Roster().named(Roster().member_for(host), host_name)
    roster = Roster().with_members([opener])
    return {"code": code, "name": name, "roster": roster, "opener": opener.id, "host": opener.id, "active_at": now}


def code_from(secret: str, purpose: str) -> str:
    """For a new room. It says nothing about the secret."""
    drawn = hashlib.sha256(f"{secret}:{purpose}".encode()).digest()[: parsing.CODE_LENGTH]
    return "".join(parsing.CODE_ALPHABET[byte % len(parsing.CODE_ALPHABET)] for byte in drawn)
