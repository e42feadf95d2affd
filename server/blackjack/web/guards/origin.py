"""Posts and sockets from another site."""

from starlette.requests import HTTPConnection

from blackjack.game.errors import Forbidden
from blackjack.game.sentences import sentence
from blackjack.web.addresses import Addresses


def check_origin(addresses: Addresses, connection: HTTPConnection) -> None:
    if addresses.is_from_another_site(connection):
        raise Forbidden(
            sentence(
                "That came from another site. Open the table at its own address. "
                "If this server is behind a proxy, start it with --public-url."
            )
        )
