"""A browser that blocks cookies would be a stranger again on its next page, and leave a ghost in its seat."""

from blackjack.game.errors import Forbidden
from blackjack.game.sentences import sentence
from blackjack.web.visit import COOKIE, Visit


def check_cookies(visit: Visit) -> None:
    """For a form's post. The page that held the form offered the cookie."""
    if visit.connection.cookies.get(COOKIE) != visit.token:
        raise Forbidden(
            sentence("Your browser blocks the cookie that keeps your seat. Allow cookies for this site, and try again.")
        )
