"""Posts and sockets from another site."""

from starlette.requests import HTTPConnection

from blackjack.text.refusals import Forbidden
from blackjack.text.sentences import sentence
from blackjack.web.http.addresses import Addresses


def check_origin(addresses: Addresses, connection: HTTPConnection) -> None:
    if addresses.is_from_another_site(connection):
        raise Forbidden(
            sentence(
                "That came from another site. Open the table at its own address. "
                "If this server is behind a proxy, start it with --public-url."
            )
        )
