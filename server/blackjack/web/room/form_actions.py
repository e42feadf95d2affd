"""What the buttons about members do, in any room. A button's value is a word, and then whom it is about."""

from collections.abc import Callable
from typing import Any

from blackjack.game.room.commands import Action
from blackjack.text import parsing
from blackjack.text.refusals import NotFound, NotNow
from blackjack.web.room.at_room import At
from blackjack.web.room.questions import Question, question_before_agreeing, question_for

Form = dict[str, str]


def word_of(form: Form) -> str:
    return form.get("action", "").partition(" ")[0]


async def press(at: At[Any], form: Form, action_from: Callable[[Form], Action]) -> Question | None:
    """A button named `ask` brings a question. `action_from` reads a press that only this kind of room has."""
    if "ask" in form:
        return await question_for(at, *form["ask"].split(), *filter(None, (form.get("guest"), form.get("to"))))
    match form.get("action", "").split():
        case ["sit" | "enter" as action] if "name" in form:
            joining = Action("sit") if action == "sit" else action_from(form)  # an entry may name a team
            await _join(at, joining, parsing.guest_name(form["name"]))
        case ["claim", member]:
            await at.visit.introduce("")
            await at.act(Action("claim", guest=member))
        case ["agree", *askers] if question := await question_before_agreeing(at, askers):
            return question
        case ["agree" | "grant", *askers] if askers:
            await _grant(at, askers)
        case ["drop_claim"]:
            await at.act(Action("drop_claim", guest=at.visit.guest))
        case ["drop_claim" | "ban" | "lift_ban" as action, guest]:
            await at.act(Action(action, guest=guest))
        case ["set_name"]:
            await at.act(Action("set_name"), parsing.table_name(form.get("room_name", "")))
        case ["delete"]:
            await at.room.delete(by=at.visit.acting_guest())
        case _:
            await at.act(action_from(form))
    return None


async def _join(at: At[Any], action: Action, name: str) -> None:
    """Nobody becomes a guest only to be turned away, and the second of a double click is no fault."""

    def is_in() -> bool:
        person = at.room.person(at.visit.guest)
        return person is not None and person.plays

    if not is_in() and (refusal := at.room.refusal(at.visit.guest, action)):
        raise refusal
    await at.visit.introduce(name)
    try:
        await at.act(action, name)
    except NotNow:
        if not is_in():
            raise


async def _grant(at: At[Any], askers: list[str]) -> None:
    """One press, however many it answers. Of several, any that was answered meanwhile is passed over."""
    guest = at.visit.acting_guest()
    for asker in askers:
        try:
            await at.room.act(guest, Action("grant", guest=asker))
        except NotFound:
            if len(askers) == 1:
                raise
