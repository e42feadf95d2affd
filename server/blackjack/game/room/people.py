"""A room's members as pages list them."""

from collections.abc import Iterator
from itertools import chain

from blackjack.game.room.claims import may_be_asked_for
from blackjack.game.room.roster import Member
from blackjack.game.room.state import RoomState
from blackjack.game.value import Value


class Person(Value, frozen=True):
    guest: str
    name: str
    label: str  # empty for a host who has given no name
    picture: str
    colour: int | None
    bot: bool
    banned: bool
    plays: bool
    has_played: bool
    is_host: bool
    is_opener: bool
    may_be_asked_for: bool


def person(room: RoomState, member: Member) -> Person:
    return Person(
        guest=member.guest,
        name=member.shown_name,
        label=member.shown_label,
        picture=member.shown_picture,
        colour=room.colour_of(member),
        bot=member.bot,
        banned=member.banned,
        plays=room.plays(member),
        has_played=room.has_played(member),
        is_host=room.is_host(member.guest),
        is_opener=room.is_opener(member.guest),
        may_be_asked_for=may_be_asked_for(room, member),
    )


def people(room: RoomState) -> Iterator[Person]:
    """Those who play, the host and the opener, and then the latest to have come. The first few cost little."""
    roster = room.roster
    listed = set()
    for member in chain(room.playing(), (roster[room.host], roster[room.opener]), reversed(roster.held.values())):
        is_known = member.banned or member.name or member.id in (room.host, room.opener)
        if is_known and not (member.bot or member.erased or member.id in listed):
            listed.add(member.id)
            yield person(room, member)
