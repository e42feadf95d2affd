"""The passphrase that hosting may need, and playing alone too for a stranger."""

import hmac
import unicodedata

from blackjack.store.guests.own_rooms import is_member_of_a_shared_room
from blackjack.text.refusals import Forbidden
from blackjack.text.sentences import sentence
from blackjack.web.http.visit import Visit


def admit_host(visit: Visit, given: str | None) -> None:
    """Before a table or a tournament is opened, which it counts."""
    if visit.site.settings.passphrase and not _is_right(visit, given or ""):
        raise Forbidden(sentence("Hosting here needs the right passphrase. Ask whoever runs the server."))
    visit.site.limits.tables.count(visit.address)


async def check_may_play(visit: Visit, given: str | None) -> None:
    """Before Play, the daily challenge and making a challenge. Giving no passphrase is not counted as a guess."""
    if await needs_passphrase_to_play(visit) and not (given and _is_right(visit, given)):
        raise Forbidden(sentence("Playing here needs the right passphrase. Ask whoever runs the server."))


async def needs_passphrase_to_play(visit: Visit) -> bool:
    if not visit.site.settings.passphrase:
        return False
    return visit.guest is None or not await is_member_of_a_shared_room(visit.lobby.database, visit.guest)


def _is_right(visit: Visit, given: str) -> bool:
    is_right = hmac.compare_digest(_as_typed(given), _as_typed(visit.site.settings.passphrase or ""))
    visit.site.limits.passphrases.note(visit.address, is_right)
    return is_right


def _as_typed(passphrase: str) -> bytes:
    return unicodedata.normalize("NFKC", passphrase).strip().encode(errors="replace")
