"""Opening a tournament, from the home page or from the whole form, and changing it with the same form."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.text import parsing
from blackjack.text.refusals import Invalid, Refusal
from blackjack.text.sentences import sentence
from blackjack.tournament import terms
from blackjack.tournament.actions import DetailedAction
from blackjack.tournament.view import TournamentView
from blackjack.web.home.page import with_typed_name
from blackjack.web.home.rule_form import in_form_words
from blackjack.web.http.identity import Browser
from blackjack.web.http.passphrase import admit_host
from blackjack.web.http.visit import Visit
from blackjack.web.room.at_room import AtTournament, BrowserAtTournament
from blackjack.web.room.managing import the_host
from blackjack.web.tournament.form import TournamentForm, zones
from blackjack.web.tournament.invitation import passing_address

router = APIRouter(include_in_schema=False)


@router.get("/tournaments")
async def hosting_page(visit: Browser) -> Response:
    return _page(visit, TournamentForm({}))


@router.post("/tournaments")
async def host_a_tournament(visit: Browser) -> Response:
    posted = visit.form
    form = TournamentForm(posted)
    # The home page's short form has no field for a passphrase.
    if "more" in posted or (visit.site.settings.passphrase and "passphrase" not in posted):
        return _page(visit, form)
    try:
        own_name = parsing.guest_name(posted["name"]) if posted.get("name", "").strip() else ""
    except Refusal as refusal:
        form.typed["name"] = ""  # the whole form has no field in which to mend it
        return _page(visit, form, refusal)
    try:
        chosen = terms.chosen(form.changes())
        admit_host(visit, posted.get("passphrase"))
        room = await visit.lobby.open_tournament(await visit.introduce(own_name), chosen)
    except Refusal as refusal:
        return _page(visit, form, refusal)
    return visit.redirect(await with_typed_name(visit, f"/tournaments/{room.code}", own_name))


@router.get("/tournaments/{code}/settings")
async def settings_page(at: BrowserAtTournament) -> Response:
    the_host(at)
    return _page(at.visit, TournamentForm({}, at.room.view(None)), at=at)


@router.post("/tournaments/{code}/settings")
async def change_settings(at: BrowserAtTournament) -> Response:
    the_host(at)
    form = TournamentForm(at.visit.form, at.room.view(None))
    try:
        changes = form.changes()
        _check_time_is_left(at.room.view(None), changes)
        await at.act(DetailedAction("edit", changes=changes))
    except Refusal as refusal:
        return _page(at.visit, form, refusal, at)
    return at.visit.redirect(at.path)


@router.get("/tournament-estimate")
async def estimate(visit: Browser) -> Response:
    minutes = TournamentForm(visit.connection.query_params).minutes
    return visit.page("tournament/opening/estimate.html", minutes=minutes)


def _check_time_is_left(view: TournamentView, changes: terms.Changes) -> None:
    """A slip in this field would end the evening for good, and ending it on purpose asks first."""
    minutes = (changes.rules or {}).get("match_minutes")
    if view.match_seconds_left is None or not isinstance(minutes, int) or minutes < 1:
        return
    if 0 < view.match_seconds_left <= (view.rules.match_minutes - minutes) * 60:
        raise Invalid(
            sentence("That many minutes have passed already. Type more, or end the stage from the tournament's page.")
        )


def _page(
    visit: Visit, form: TournamentForm, refusal: Refusal | None = None, at: AtTournament | None = None
) -> Response:
    return (at or visit).page(
        "tournament/opening/page.html",
        refusal and in_form_words(refusal),
        form=form,
        zones=zones(),
        passing_address=passing_address(visit),
        needs_passphrase=at is None and bool(visit.site.settings.passphrase),
    )
