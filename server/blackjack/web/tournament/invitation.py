"""Inviting guests ahead: a calendar file, a poster, and whether the address on them will last."""

import ipaddress
from datetime import UTC, datetime, timedelta
from typing import Literal
from urllib.parse import urlsplit

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.text.refusals import NotFound
from blackjack.text.sentences import sentence
from blackjack.tournament import terms
from blackjack.tournament.view import TournamentView
from blackjack.web.http.addresses import TUNNEL_DOMAIN, is_only_for_this_computer
from blackjack.web.http.visit import Visit, download_headers
from blackjack.web.room.at_room import BrowserAtTournament

router = APIRouter(include_in_schema=False)

PassingAddress = Literal["computer", "network", "tunnel"]


@router.get("/tournaments/{code}/invitation.ics")
async def calendar_file(at: BrowserAtTournament) -> Response:
    import icalendar  # here, since it is slow to load and few servers ever need it

    view = at.room.view(None)
    if view.starts_at is None:
        raise NotFound(sentence("This tournament has no starting time. Ask the host when it begins."))
    link = at.visit.link(at.path)
    start = datetime.fromisoformat(view.starts_at)
    event = icalendar.Event()
    # With one id and a rising number, a calendar takes a later file as a change to the same event.
    event.add("uid", f"{view.code}@blackjack-table")
    event.add("sequence", view.version)
    event.add("dtstamp", datetime.fromtimestamp(at.visit.lobby.clock(), UTC))
    event.add("dtstart", start)
    event.add("dtend", start + timedelta(minutes=expected_minutes(view)))
    event.add("summary", view.name or at.visit.language.say(sentence("Blackjack tournament")))
    event.add("description", f"{view.about}\n\n{link}".lstrip())
    event.add("url", link)
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Blackjack Table//EN")
    calendar.add_component(event)
    return Response(calendar.to_ical(), headers=download_headers(f"{at.code}.ics"), media_type="text/calendar")


@router.get("/tournaments/{code}/poster")
async def poster(at: BrowserAtTournament) -> Response:
    return at.page("tournament/inviting/poster.html", passing_address=passing_address(at.visit))


def expected_minutes(view: TournamentView) -> int:
    if view.open_floor:
        return view.rules.match_minutes
    return terms.estimated_minutes(view.stages, view.rules.match_rounds)


def passing_address(visit: Visit) -> PassingAddress | None:
    """Why the invitation's link may not work on another day. None for a name or address that is there to stay."""
    link = visit.link("")
    host = urlsplit(link).hostname or ""
    if host.endswith(TUNNEL_DOMAIN) or (visit.site.addresses.has_tunnel and not visit.site.settings.public_url):
        return "tunnel"
    if is_only_for_this_computer(link):
        return "computer"
    try:
        return "network" if ipaddress.ip_address(host).is_private else None
    except ValueError:
        return None
