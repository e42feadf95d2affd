"""The table. A script gets JSON where a plain form gets a page."""

from collections.abc import Awaitable

from fastapi import APIRouter
from msgspec.structs import asdict, replace
from starlette.responses import Response

from blackjack.game.errors import Refusal
from blackjack.game.typed import MESSAGE_LENGTH
from blackjack.web.at_table import AtTable, BrowserAtTable
from blackjack.web.board.dock import BetPart, JoinPart
from blackjack.web.board.live import Board, LiveBoard, drawn
from blackjack.web.board.part import Parts
from blackjack.web.board.prompt import PromptPart
from blackjack.web.board.tournament_strip import StripPart, tournament_strip
from blackjack.web.bodies import json_response, read_form
from blackjack.web.pages.presses import Form, Reply, press
from blackjack.web.refusals import STATUS
from blackjack.web.sockets import SocketRoute

router = APIRouter(include_in_schema=False)
sockets = [SocketRoute("/t/([^/]+)/live", LiveBoard.opened)]

_LONGEST_KEPT = 100  # of what was typed into a field of the dock
_OWN_TO_DECIDE = ("bet", "turn", "insurance")


@router.get("/t/{code}")
async def table_page(at: BrowserAtTable) -> Response:
    return await _table(at, {"name": at.visit.connection.query_params.get("name", "")}, Reply())


@router.post("/t/{code}")
async def press_button(at: BrowserAtTable) -> Response:
    form = read_form(at.visit.body)
    return await _answer(at, form, _press(at, form))


@router.post("/t/{code}/talk")
async def say(at: BrowserAtTable) -> Response:
    form = read_form(at.visit.body)
    return await _answer(at, form, _say(at, form))


@router.get("/t/{code}/felt")
async def felt_frame(at: BrowserAtTable, seen: str = "") -> Response:
    """Without JavaScript this refreshes itself inside the table's page, which keeps what is being typed."""
    parts = await _parts(at, {})
    return at.page("table/felt_frame.html", parts=drawn(at.visit, parts), moved_on=seen != _state(at, parts))


async def _press(at: AtTable, form: Form) -> Reply | None:
    """Talk that is typed but not sent comes back with the page."""
    return await press(at, form) or (Reply() if form.get("text") else None)


async def _say(at: AtTable, form: Form) -> Reply | None:
    """What is typed but not sent comes back with the page, a bet too."""
    if "reaction" in form:
        await at.say(form["reaction"], form.get("key"))
    elif "refresh" not in form:
        await at.say(form.get("text", ""), form.get("key"))
        form.pop("text", None)
    return Reply() if form.get("text") or "amount" in form else None


async def _answer(at: AtTable, form: Form, work: Awaitable[Reply | None]) -> Response:
    try:
        reply = await work
    except Refusal as refusal:
        if at.visit.wants_json:
            raise
        return await _table(at, form, Reply(), refusal)
    if reply is None and not at.visit.wants_json:
        return at.visit.redirect(f"/t/{at.code}")
    return await _table(at, form, reply or Reply())


async def _table(at: AtTable, form: Form, reply: Reply, refusal: Refusal | None = None) -> Response:
    visit = at.visit
    if visit.wants_json:
        return await _for_script(at, reply)
    parts = await _parts(at, form)
    if isinstance(strip := parts.get("tournament-strip"), StripPart) and strip.next_table:
        return visit.redirect(f"/t/{strip.next_table}")
    draft = form.get("text", "")[: MESSAGE_LENGTH * 10]
    is_busy = bool(draft or reply.question or "typing" in visit.connection.query_params)
    return at.page(
        "table.html",
        STATUS[refusal.code] if refusal else 200,
        parts=drawn(visit, parts),
        problem=refusal.sentence if refusal else None,
        reply=reply,
        draft=draft,
        reloads=not (is_busy or _awaits_the_guest(parts)),
        state=_state(at, parts),
        through_tunnel=visit.site.addresses.is_through_tunnel(visit.connection),
    )


async def _for_script(at: AtTable, reply: Reply) -> Response:
    if reply.hint:
        return json_response({"hint": reply.hint})
    if reply.question:
        path = f"{at.visit.site.addresses.root}/t/{at.code}"
        html = at.visit.renderer.page("table/question.html", question=reply.question, back=path)
        return json_response({"question": html})
    parts = await _parts(at, {})
    board = Board.of(at.visit, at.view, parts)
    return json_response(asdict(board) | {"review": reply.review} if reply.review else board)


async def _parts(at: AtTable, form: Form) -> Parts:
    """With what `form` brought back in its fields."""
    you = at.view.you
    name = form.get("name") or (you and you.name) or await at.visit.own_name()
    strip = await tournament_strip(at.visit, at.room.table)
    parts = at.visit.site.boards.for_table(at.room, at.view, name[:_LONGEST_KEPT])
    if strip:
        parts["tournament-strip"] = strip.part()
    if isinstance(dock := parts["dock"], BetPart) and "amount" in form:
        side_bets = tuple([(name, form.get(name, "")[:_LONGEST_KEPT]) for name, _ in dock.side_bets])
        parts["dock"] = replace(dock, amount=form["amount"][:_LONGEST_KEPT], side_bets=side_bets)
    return parts


def _awaits_the_guest(parts: Parts) -> bool:
    """Then a reload would take away what they are typing, or the button that they are about to press."""
    dock = parts["dock"]
    if isinstance(dock, JoinPart) or (isinstance(dock, BetPart) and "bet" in dock.actions):
        return True
    return _situation(parts) in _OWN_TO_DECIDE


def _situation(parts: Parts) -> str:
    prompt = parts["prompt"]
    return prompt.situation if isinstance(prompt, PromptPart) else ""


def _state(at: AtTable, parts: Parts) -> str:
    """Changes when the buttons on a page that was not reloaded no longer hold."""
    you = at.view.you
    return f"{_situation(parts)}-{you.decision if you and you.seat else ''}"
