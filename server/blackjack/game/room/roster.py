"""Who is who in a room. All else refers to a member by an id that never changes, and holds no name."""

from collections.abc import Iterable
from itertools import chain, count

from msgspec import field
from msgspec.structs import replace

from blackjack.game.rules.names import FORMER_GUEST
from blackjack.game.value import Value
from blackjack.text import parsing

FORMER_NAME = str(FORMER_GUEST)
FORMER_PICTURE = "👤"


class Member(Value, frozen=True):
    """A person's standing in one room. A tournament's member is the same at all its tables."""

    id: str
    guest: str  # who holds it now
    name: str = ""
    label: str = ""  # the name, numbered if another member had it first; "Guest" for one who plays without
    picture: str = ""
    bot: bool = False
    removed: bool = False
    banned: bool = False
    erased: bool = False
    alias_of: str | None = None  # the member whom it was made one with

    @property
    def former(self) -> bool:
        return self.banned or self.erased

    @property
    def shown_name(self) -> str:
        return FORMER_NAME if self.former else self.name or self.label

    @property
    def shown_label(self) -> str:
        return FORMER_NAME if self.former else self.label

    @property
    def shown_picture(self) -> str:
        return FORMER_PICTURE if self.former else self.picture


class EarlierHolder(Value, frozen=True):
    member: str
    guest: str
    lost_at: float
    until: float  # when their right to take the member back ends
    was_opener: bool
    joined: str = ""  # the ids of the members that have since been made one with it, with spaces between
    host_joined: bool = False  # one of them was the host
    name: str = ""  # that the member had then, once a later holder has changed it
    removed: bool = False  # the member was, when a later holder erased it


class Claim(Value, frozen=True):
    """A guest says "I'm Ana". It holds no name of theirs, so nobody can put words on the host's page by asking."""

    guest: str
    member: str
    asked_at: float
    declined_at: float | None = None
    told: bool = False  # they have acted since it was declined


class Roster(Value, frozen=True):
    members: dict[str, Member] = field(default_factory=dict)
    held: dict[str, Member] = field(default_factory=dict)  # by guest, who holds one member at most
    earlier: tuple[EarlierHolder, ...] = ()
    claims: tuple[Claim, ...] = ()

    def __getitem__(self, id_: str) -> Member:
        """An alias gives the member that it stands for."""
        member = self.members[id_]
        return self.members[member.alias_of] if member.alias_of else member

    @property
    def next_id(self) -> str:
        return f"m{len(self.members) + 1}"

    def ids_of(self, member: Member) -> list[str]:
        """With its aliases."""
        return [one.id for one in self.members.values() if member.id in (one.id, one.alias_of)]

    def claim_by(self, guest: str) -> Claim | None:
        return next((claim for claim in self.claims if claim.guest == guest), None)

    def member_for(self, guest: str) -> Member:
        """Theirs, or a new one that has yet to be added."""
        return self.held.get(guest) or Member(self.next_id, guest)

    def named(self, member: Member, name: str) -> Member:
        if member.name == name:
            return member
        taken = {parsing.likeness(other.label) for other in self.held.values() if other.id != member.id}
        labels = chain([name], (f"{name} ({number})" for number in count(2)))
        label = next(label for label in labels if parsing.likeness(label) not in taken)
        return replace(member, name=name, label=label, erased=False)

    def with_members(self, changed: Iterable[Member]) -> "Roster":
        news = {member.id: member for member in changed if self.members.get(member.id) != member}
        if not news:
            return self
        members = self.members | news
        held = {one.guest: one for one in members.values() if not one.alias_of}
        earlier = tuple(self._with_name_kept(one, members[one.member]) for one in self.earlier)
        return replace(self, members=members, held=held, earlier=earlier)

    def _with_name_kept(self, holder: EarlierHolder, member: Member) -> EarlierHolder:
        was = self.members.get(member.id, member)
        if member.erased:
            return replace(holder, name="", removed=holder.removed if was.erased else was.removed)
        return replace(holder, name=holder.name or was.name) if holder.until and was.name != member.name else holder

    def changed_since(self, before: "Roster") -> list[Member]:
        if before.members is self.members:
            return []
        return [member for id_, member in self.members.items() if before.members.get(id_) is not member]
