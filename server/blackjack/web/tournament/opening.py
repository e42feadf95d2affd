"""Opening a tournament, from the home page or from a form with every rule."""

from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.text import parsing
from blackjack.text.refusals import Invalid, Refusal
from blackjack.tournament import terms
from blackjack.web.home.page import with_typed_name
from blackjack.web.home.rule_form import RuleForm
from blackjack.web.http.bodies import read_form
from blackjack.web.http.identity import Browser
from blackjack.web.http.passphrase import check_passphrase
from blackjack.web.http.refusals import STATUS
from blackjack.web.http.visit import Visit

router = APIRouter(include_in_schema=False)

_USUAL_RULES = terms.usual_rules(terms.DEFAULT_HEATS)


@router.get("/tournaments")
async def hosting_page(visit: Browser) -> Response:
    return _page(visit, {})


@router.post("/tournaments")
async def host_a_tournament(visit: Browser) -> Response:
    form = read_form(visit.body)
    if visit.site.settings.passphrase and "passphrase" not in form:  # the home page's short form has no such field
        return _page(visit, form)
    try:
        name = parsing.table_name(form.get("tournament_name", ""))
        own_name = parsing.guest_name(form["name"]) if form.get("name", "").strip() else ""
        rules = RuleForm.read(form, _USUAL_RULES).changes()
        chosen = terms.chosen(terms.Changes(name, heats=_heats(form), rules=rules))
        check_passphrase(visit, form.get("passphrase"))
        visit.site.limits.tables.count(visit.address)
        room = await visit.lobby.open_tournament(await visit.introduce(own_name), chosen)
    except Refusal as refusal:
        return _page(visit, form, STATUS[refusal.code], problem=refusal.sentence)
    return visit.redirect(await with_typed_name(visit, f"/tournaments/{room.code}", own_name))


@router.get("/tournament-estimate")
async def estimate(visit: Browser) -> Response:
    return visit.page("tournament/opening/estimate.html", minutes=_minutes(dict(visit.connection.query_params)))


def _heats(form: dict[str, str]) -> int:
    return terms.chosen_heats(parsing.whole_number(form["heats"]) if "heats" in form else terms.DEFAULT_HEATS)


def _minutes(form: dict[str, str]) -> int | None:
    try:
        return terms.estimated_minutes(_heats(form) + 1, RuleForm.read(form, _USUAL_RULES).rules().match_rounds)
    except Invalid:
        return None


def _page(visit: Visit, form: dict[str, str], status: int = 200, **notice: Any) -> Response:
    return visit.page(
        "tournament/opening/page.html",
        status,
        form=form,
        rules=RuleForm.read(form, _USUAL_RULES),
        minutes=_minutes(form),
        needs_passphrase=bool(visit.site.settings.passphrase),
        **notice,
    )
