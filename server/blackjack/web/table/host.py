"""The host's settings."""

from functools import partial

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.game.room.commands import Action
from blackjack.game.rules.rules import CHANGEABLE, FIELD_TYPES
from blackjack.game.view.fields import View
from blackjack.text.refusals import Forbidden, Refusal
from blackjack.text.sentences import sentence
from blackjack.web.home.rule_form import RuleForm, in_form_words
from blackjack.web.http.bodies import action_from
from blackjack.web.room.at_room import AtTable, BrowserAtTable
from blackjack.web.room.form_actions import Form, press, word_of
from blackjack.web.room.managing import answer_the_host, reassignment, refused_name
from blackjack.web.room.questions import Question

router = APIRouter(include_in_schema=False)

_FOR_A_NEW_MATCH = ("rematch", "restart")  # the buttons of the form that has every rule


@router.get("/t/{code}/host")
async def host_page(at: BrowserAtTable) -> Response:
    return _settings(at, {})


@router.post("/t/{code}/host")
async def change_settings(at: BrowserAtTable) -> Response:
    form = at.visit.form
    is_about_rules = word_of(form) in ("set_rules", *_FOR_A_NEW_MATCH)
    pressing = _change_rules(at, word_of(form), form) if is_about_rules else press(at, form, action_from)
    return await answer_the_host(at, "table", pressing, partial(_settings, at, form))


async def _change_rules(at: AtTable, word: str, form: Form) -> None:
    """While the host chose, a guest may have started the rematch, and cards may have been dealt."""
    view = at.room.view(None)
    fields = CHANGEABLE if word == "set_rules" and not view.own else FIELD_TYPES
    changes = RuleForm.read(form, view.rules).changes(fields)
    if word == "restart" and _is_under_way(view):
        await at.act(Action("finish"))
    is_rematch = word != "set_rules" and at.room.view(None).phase == "finished"
    await at.act(Action("rematch" if is_rematch else "set_rules", rules=changes))


def _is_under_way(view: View) -> bool:
    return view.phase != "finished" and (view.in_play or view.match_played > 0)


def _settings(at: AtTable, posted: Form, refusal: Refusal | None = None, question: Question | None = None) -> Response:
    view = at.room.view(None)
    you = None if view.tournament else at.room.person(at.visit.guest)
    if you is None or not (you.is_host or you.is_opener):
        you, refusal = None, Forbidden(sentence("These settings are the host's. Ask them, or go back to the table."))
    standings = at.room.standings.guests
    players = [one for one in standings if not (one.bot or one.former)]
    seated = {seat.guest for seat in view.seats if not seat.leaving}
    return at.page(
        "table/own_settings.html" if view.own and you else "table/host.html",
        refusal and in_form_words(refusal),
        you=you,
        question=question,
        posted=posted,
        reassignment=reassignment(at),
        refused_name=refused_name(at) if you else "",
        rules=RuleForm.read(posted, view.rules),
        changeable=CHANGEABLE,
        is_under_way=_is_under_way(view),
        wants_new_match=posted.get("action") in _FOR_A_NEW_MATCH,
        players=players,
        seated=[one for one in players if one.guest in seated],
        rounds={one.guest: one.rounds for one in standings},
        people=list(at.room.people()) if you else [],
    )
