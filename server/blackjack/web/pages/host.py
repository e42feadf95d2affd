"""The host's settings, and what only the table's opener may do."""

from typing import NamedTuple

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.game.actions import Action
from blackjack.game.errors import Forbidden, Invalid, Refusal
from blackjack.game.rules import CHANGEABLE
from blackjack.game.sentences import sentence
from blackjack.web.at_table import AtTable, BrowserAtTable
from blackjack.web.bodies import read_form
from blackjack.web.pages.presses import Form, press
from blackjack.web.pages.questions import Question, question_for
from blackjack.web.pages.rule_form import RuleForm, in_form_words
from blackjack.web.refusals import STATUS

router = APIRouter(include_in_schema=False)


class Rights(NamedTuple):
    host: bool
    opener: bool

    @classmethod
    def of(cls, at: AtTable) -> "Rights":
        view = at.view
        if view.you is None or view.tournament:
            return cls(host=False, opener=False)
        return cls(view.you.guest == view.host, view.you.is_opener)


@router.get("/t/{code}/host")
async def host_page(at: BrowserAtTable) -> Response:
    return _settings(at, {})


@router.post("/t/{code}/host")
async def change_settings(at: BrowserAtTable) -> Response:
    form = read_form(at.visit.body)
    if not any(Rights.of(at)):
        return _settings(at, {})
    try:
        if form.get("ask") == "reassign":
            asked = f"reassign {form.get('guest', '')} {form.get('to', '')}"
            return _settings(at, form, question=await question_for(at, asked))
        if "ask" in form:
            return _settings(at, form, question=await question_for(at, form["ask"]))
        return at.visit.redirect(await _change(at, form))
    except Invalid as refusal:
        return _settings(at, form, in_form_words(refusal))
    except Refusal as refusal:
        return _settings(at, form, refusal)


async def _change(at: AtTable, form: Form) -> str:
    """Gives the page that shows the change."""
    word = form.get("action", "").partition(" ")[0]
    if word == "delete":
        if form.get("sure") != "true":
            raise Invalid(sentence("Tick the box to confirm that the table and its history should go."))
        await at.room.delete(at.visit.known_guest())
        return "/?done=delete"
    if word == "set_rules":
        await at.act(Action("set_rules", rules=RuleForm.read(form, at.view.rules).changes(CHANGEABLE)))
    elif word == "rematch":
        await at.act(Action("rematch", rules=RuleForm.read(form, at.view.rules).changes()))
    else:
        await press(at, form)
    return f"/t/{at.code}/host#bans" if word in ("ban", "lift_ban") else f"/t/{at.code}"


def _settings(at: AtTable, posted: Form, refusal: Refusal | None = None, question: Question | None = None) -> Response:
    table = at.room.table
    may = Rights.of(at)
    if not any(may):
        refusal = Forbidden(sentence("These settings are the host's. Ask them, or go back to the table."))
    people = [member for member in table.members() if not (member.bot or member.erased)]
    return at.page(
        "host.html",
        STATUS[refusal.code] if refusal else 200,
        may=may,
        problem=refusal.sentence if refusal else None,
        question=question,
        posted=posted,
        rules=RuleForm.read(posted, table.rules),
        changeable=CHANGEABLE,
        people=[member for member in people if not member.banned],
        seated=[seat.member for seat in table.seats.values() if seat.is_person_staying],
        others=[member for member in people if member.guest != at.visit.guest],
    )
