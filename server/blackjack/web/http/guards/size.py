"""How much a request may carry."""

from starlette.requests import HTTPConnection
from starlette.types import Receive

from blackjack.text.refusals import TooLarge
from blackjack.text.sentences import sentence

LARGEST_BODY = 16 * 1024


async def read_body(connection: HTTPConnection, receive: Receive) -> bool:
    """Leaves the body in the scope. False if the client hung up first."""
    body = b""
    declared = int(connection.headers.get("content-length", 0))
    while max(len(body), declared) <= LARGEST_BODY:
        message = await receive()
        if message["type"] == "http.disconnect":
            return False
        body += message["body"]
        if not message.get("more_body") and len(body) <= LARGEST_BODY:
            connection.scope["body"] = body
            return True
    raise TooLarge(sentence("That request is over 16 KiB. Send less."))
