"""The page on which a host manages their room."""

from collections.abc import Awaitable, Callable
from typing import Any

from starlette.responses import Response

from blackjack.game.room.commands import HOST
from blackjack.game.room.people import Person
from blackjack.text.refusals import Forbidden, Refusal
from blackjack.web.room.at_room import At
from blackjack.web.room.form_actions import word_of
from blackjack.web.room.questions import Question

_LONGEST_KEPT = 400


async def answer_the_host(
    at: At[Any], kind: str, pressing: Awaitable[Question | None], stay: Callable[..., Response], then: str = ""
) -> Response:
    """`stay` draws their page again, with a `question` or a `refusal`. `then` is below the room's own address."""
    try:
        if question := await pressing:
            return stay(question=question)
    except Refusal as refusal:
        return stay(refusal=refusal)
    if at.room.deleted:
        return at.visit.redirect(f"/?deleted={kind}")
    return at.visit.redirect(at.path + ("/host#bans" if word_of(at.visit.form) in ("ban", "lift_ban") else then))


def manage_page(
    at: At[Any], template: str, question: Question | None = None, refusal: Refusal | None = None, **context: Any
) -> Response:
    return at.page(
        template,
        refusal,
        you=the_host(at),
        people=sorted(at.room.people(), key=lambda person: person.label.casefold()),
        question=question,
        reassignment=reassignment(at),
        refused_name=refused_name(at),
        **context,
    )


def refused_name(at: At[Any]) -> str:
    """The page answers a post only if that was not carried out."""
    return at.visit.form.get("room_name", "")[:_LONGEST_KEPT]


def reassignment(at: At[Any]) -> dict[str, str]:
    """What was chosen, if the post asked for one or confirmed it."""
    form = at.visit.form
    return form if "reassign" in (form.get("ask"), form.get("action")) else {}


def the_host(at: At[Any]) -> Person:
    """Turns any other visitor away."""
    you: Person | None = at.room.person(at.visit.guest)
    if you is None or not you.is_host:
        raise Forbidden(HOST.otherwise)
    return you
