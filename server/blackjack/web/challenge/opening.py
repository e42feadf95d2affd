"""Making a challenge: with one press from the home page, or from a form."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.challenge import terms
from blackjack.text import parsing
from blackjack.text.refusals import Refusal
from blackjack.web.home.rule_form import RuleForm
from blackjack.web.http.identity import Browser
from blackjack.web.http.passphrase import check_may_play, needs_passphrase_to_play
from blackjack.web.http.visit import Visit

router = APIRouter(include_in_schema=False)


@router.get("/challenges")
async def making_page(visit: Browser) -> Response:
    return await _page(visit, {})


@router.post("/challenges")
async def make_a_challenge(visit: Browser) -> Response:
    form = visit.form
    if "passphrase" not in form and await needs_passphrase_to_play(visit):  # the one press has no such field
        return await _page(visit, form)
    try:
        name = parsing.table_name(form.get("challenge_name", ""))
        rounds = parsing.whole_number(form["rounds"]) if "rounds" in form else terms.DEFAULT_ROUNDS
        rules = terms.chosen_rules(form.get("preset"), rounds=rounds)
        await check_may_play(visit, form.get("passphrase"))
        visit.site.limits.tables.count(visit.address)
        room = await visit.lobby.challenges.open(await visit.introduce(""), name, rules)
    except Refusal as refusal:
        return await _page(visit, form, refusal)
    return visit.redirect(f"/challenges/{room.code}")


async def _page(visit: Visit, form: dict[str, str], refusal: Refusal | None = None) -> Response:
    return visit.page(
        "challenge/opening.html",
        refusal,
        form={"challenge_name": "", "rounds": str(terms.DEFAULT_ROUNDS)} | form,
        rules=RuleForm.read({"preset": form.get("preset", terms.DEFAULT_PRESET)}),
        needs_passphrase=await needs_passphrase_to_play(visit),
    )
