"""The page on which the host of a tournament or a challenge manages it."""

from typing import Any

from starlette.responses import Response

from blackjack.game.room.commands import HOST
from blackjack.game.room.people import Person
from blackjack.text.refusals import Forbidden, Refusal
from blackjack.web.room.at_room import At
from blackjack.web.room.questions import Question


def manage_page(
    at: At[Any], template: str, question: Question | None = None, refusal: Refusal | None = None, **context: Any
) -> Response:
    return at.page(
        template,
        refusal,
        you=the_host(at),
        people=sorted(at.room.people(), key=lambda person: person.label.casefold()),
        question=question,
        **context,
    )


def the_host(at: At[Any]) -> Person:
    """Turns any other visitor away."""
    you: Person | None = at.room.person(at.visit.guest)
    if you is None or not you.is_host:
        raise Forbidden(HOST.otherwise)
    return you
