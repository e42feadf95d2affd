"""Table talk."""

from msgspec.structs import replace

from blackjack.game.actions.situation import REMOVED_FROM_TOURNAMENT, AtTable, TableCommand
from blackjack.game.room.claims import BANNED
from blackjack.game.room.commands import Command, Need, Request
from blackjack.game.room.state import Said
from blackjack.game.table.state import Table
from blackjack.text.refusals import Forbidden, Invalid, NotFound
from blackjack.text.sentences import Sentence, sentence

MESSAGES_KEPT = 50
KEY_LENGTH = 64


def _say(table: Table, request: Request, now: float) -> Table | None:
    """The same words from the same member under the same key are a retry."""
    key = request.key
    if len(key) > KEY_LENGTH or not (key.isascii() and key.isprintable()):
        raise Invalid(sentence("A message's key is up to %(most)s ASCII characters.", most=KEY_LENGTH))
    said = Said(table.said + 1, table.roster.held[request.guest].id, request.text, key)
    if key and any((one.member, one.key, one.text) == (said.member, key, said.text) for one in table.talk):
        return None
    kept = [earlier for earlier in table.talk if earlier.number > said.number - MESSAGES_KEPT]
    return replace(table, talk=(*kept, said), said=said.number, active_at=now)


def _unsay(table: Table, request: Request, _: float) -> Table:
    return replace(table, talk=tuple(said for said in table.talk if said.number != request.action.amount))


def has_voice(at: AtTable) -> bool:
    return (at.is_host or at.seat is not None) and at.member is not None and not at.room.silences(at.member)


def _why_no_voice(at: AtTable) -> Sentence:
    if at.member and at.member.banned:
        return BANNED
    if at.member and at.room.silences(at.member):
        return REMOVED_FROM_TOURNAMENT
    return sentence("Take a seat to join the talk.")


def _numbered(at: AtTable) -> list[Said]:
    return [said for said in at.room.talk if said.number == at.action.amount]


COMMANDS: dict[str, TableCommand] = {
    "say": Command(
        Need(has_voice, _why_no_voice, Forbidden),
        Need(lambda at: at.room.rules.talk, sentence("The host has turned talk off.")),
        does=_say,
        quiet=True,
    ),
    "unsay": Command(
        Need(_numbered, sentence("That message is gone already."), NotFound),
        Need(
            lambda at: at.is_host or at.room.roster[_numbered(at)[0].member].guest == at.guest,
            sentence("Only the host or its writer can delete a message."),
            Forbidden,
        ),
        does=_unsay,
        quiet=True,
    ),
}
