"""The passphrase that hosting may need."""

import hmac
import unicodedata

from blackjack.text.refusals import Forbidden
from blackjack.text.sentences import sentence
from blackjack.web.http.visit import Visit


def check_passphrase(visit: Visit, given: str | None) -> None:
    if passphrase := visit.site.settings.passphrase:
        guesses = visit.site.limits.passphrases
        guesses.check(visit.address)
        if not hmac.compare_digest(_as_typed(given or ""), _as_typed(passphrase)):
            guesses.count(visit.address)
            raise Forbidden(sentence("Hosting here needs the right passphrase. Ask whoever runs the server."))


def _as_typed(passphrase: str) -> bytes:
    return unicodedata.normalize("NFKC", passphrase).strip().encode(errors="replace")
