"""The host's settings."""

from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.game import rules
from blackjack.game.errors import Forbidden, Invalid, Refusal
from blackjack.web.at_table import AtTable, BrowserAtTable
from blackjack.web.bodies import action_from, read_form
from blackjack.web.pages.home import in_form_words
from blackjack.web.refusals import STATUS

router = APIRouter(include_in_schema=False)


@router.get("/t/{code}/host")
async def host_page(at: BrowserAtTable) -> Response:
    return _settings(at, {})


@router.post("/t/{code}/host")
async def change_settings(at: BrowserAtTable) -> Response:
    form = read_form(at.visit.body)
    try:
        if form.get("action") == "delete":
            if form.get("sure") != "true":
                raise Invalid("Tick the box to confirm that the table and its history should go.")
            await at.room.delete(at.visit.known_guest())
            return at.visit.redirect("/")
        await at.act(action_from(form, rules.from_text({f: form[f] for f in rules.CHANGEABLE if f in form})))
    except Refusal as refusal:
        problem = in_form_words(refusal) if isinstance(refusal, Invalid) else refusal
        return _settings(at, form, STATUS[refusal.code], problem=problem.sentence)
    return at.visit.redirect(f"/t/{at.code}")


def _settings(at: AtTable, form: dict[str, str], status: int = 200, **notice: Any) -> Response:
    is_opener = at.visit.guest == at.room.table.opener
    if not (is_opener or at.visit.guest == at.view.host):
        raise Forbidden("These settings are the host's. Ask them, or go back to the table.")
    return at.page("host.html", status, form=form, standings=at.standings, is_opener=is_opener, **notice)
