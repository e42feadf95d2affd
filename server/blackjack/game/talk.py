"""Table talk. It is no action: it changes no decision and no clock, and does not delay a take-over."""

from msgspec.structs import replace

from blackjack.game.errors import Forbidden
from blackjack.game.events import Change, Said
from blackjack.game.table import Message, Table

MESSAGES_KEPT = 50


def may_talk(table: Table, guest: str) -> bool:
    seat = table.seats.get(guest)
    return guest == table.host or (seat is not None and not seat.leaving)


def say(table: Table, guest: str, name: str, text: str) -> Change:
    if not may_talk(table, guest):
        raise Forbidden("Take a seat to join the talk.")
    member = table.member(guest)
    message = Message(table.talk[-1].number + 1 if table.talk else 1, guest, member.label if member else name, text)
    talk = (*table.talk, message)[-MESSAGES_KEPT:]
    return Change(replace(table, version=table.version + 1, talk=talk), (Said(message),))
