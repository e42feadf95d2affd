"""Table talk. It is no action: it changes no decision and no clock, and does not delay a take-over."""

from collections.abc import Callable

from msgspec.structs import replace

from blackjack.game.conditions import BANNED
from blackjack.game.errors import Forbidden, Invalid, NotFound, NotNow
from blackjack.game.events import Change, Said
from blackjack.game.sentences import sentence
from blackjack.game.table import Message, Table

MESSAGES_KEPT = 50
KEY_LENGTH = 64
UNSEATED_HOSTS_PICTURE = "🎩"


def may_talk(table: Table, guest: str) -> bool:
    return table.rules.talk and _has_a_voice(table, guest)


def say(table: Table, guest: str, name: str, text: str, key: str = "") -> Change:
    member = table.member(guest)
    if not _has_a_voice(table, guest):
        raise Forbidden(BANNED if member and member.banned else sentence("Take a seat to join the talk."))
    if not table.rules.talk:
        raise NotNow(sentence("The host has turned talk off."))
    if len(key) > KEY_LENGTH or not (key.isascii() and key.isprintable()):
        raise Invalid(sentence("A message's key is up to %(most)s ASCII characters.", most=KEY_LENGTH))
    message = Message(_last_number(table) + 1, guest, member.label if member else name, text, key)
    kept = [earlier for earlier in table.talk if earlier.number > message.number - MESSAGES_KEPT]
    return Change(replace(table.next_version(), talk=(*kept, message), said=message.number), (Said(message),))


def say_once(table: Table, guest: str, name: str, text: str, key: str = "") -> Change | None:
    """Does nothing for a retry: the same words from the same guest under the same key."""
    if key and any((said.guest, said.key, said.text) == (guest, key, text) for said in table.talk):
        return None
    return say(table, guest, name, text, key)


def unsay(table: Table, by: str, number: int) -> Change:
    message = next((message for message in table.talk if message.number == number), None)
    if message is None:
        raise NotFound(sentence("That message is gone already."))
    if by != table.host and not is_by(table, message, by):
        raise Forbidden(sentence("Only the host or its writer can delete a message."))
    return Change(_without(table.next_version(), lambda other: other is message))


def silenced(table: Table, guest: str) -> Table:
    return _without(table, lambda message: is_by(table, message, guest))


def is_by(table: Table, message: Message, guest: str) -> bool:
    """Also if they wrote it on the phone that they had before."""
    return guest in (message.guest, table.reassigned.get(message.guest))


def shown(table: Table) -> tuple[Message, ...]:
    return tuple([_as_shown(table, message) for message in table.talk]) if table.rules.talk else ()


def last_shown(table: Table) -> Message | None:
    return _as_shown(table, table.talk[-1]) if table.talk and table.rules.talk else None


def version(table: Table) -> int:
    """Changes whenever what is shown does."""
    return _last_number(table) + table.talk_edits if table.rules.talk else 0


def _has_a_voice(table: Table, guest: str) -> bool:
    seat = table.seats.get(guest)
    return guest == table.host or (seat is not None and not seat.leaving)


def _last_number(table: Table) -> int:
    """The first release kept no count beside the messages themselves."""
    return max(table.said, table.talk[-1].number) if table.talk else table.said


def _without(table: Table, goes: Callable[[Message], bool]) -> Table:
    kept = tuple(message for message in table.talk if not goes(message))
    if len(kept) == len(table.talk):
        return table
    return replace(table.with_talk_edited(), talk=kept, said=_last_number(table))


def _as_shown(table: Table, message: Message) -> Message:
    writer = table.member(table.reassigned.get(message.guest, message.guest))
    if writer is None:
        return replace(message, picture=UNSEATED_HOSTS_PICTURE)
    return replace(message, guest=writer.guest, name=writer.shown_label, colour=writer.colour, picture=writer.picture)
