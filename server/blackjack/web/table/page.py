"""The table, and its big screen. A script gets JSON where a plain form gets a page."""

from collections.abc import Awaitable
from typing import NamedTuple

from fastapi import APIRouter, WebSocket
from msgspec.structs import asdict, replace
from starlette.responses import Response

from blackjack.game.room.claims import BANNED
from blackjack.game.room.commands import Action
from blackjack.text import parsing
from blackjack.text.refusals import Refusal
from blackjack.web.challenge.attempt import AttemptDockPart
from blackjack.web.http.bodies import action_from, json_response
from blackjack.web.practice import count_with_me
from blackjack.web.render.part import Parts
from blackjack.web.room.at_room import AtTable, BrowserAtTable
from blackjack.web.room.form_actions import Form, press
from blackjack.web.room.questions import Question, question_before_leaving
from blackjack.web.sockets.board import Scene
from blackjack.web.sockets.feed import Feed
from blackjack.web.table import hints
from blackjack.web.table.parts.dock import BetPart, JoinPart
from blackjack.web.table.parts.prompt import PromptPart
from blackjack.web.table.screen import BigScreen, TableScreen
from blackjack.web.tournament.following import StripPart

router = APIRouter(include_in_schema=False)

_LONGEST_KEPT = 100  # of what was typed into a field of the dock
_OWN_TO_DECIDE = ("bet", "turn", "insurance")


class Reply(NamedTuple):
    """What a press brings besides the next board."""

    hint: str | None = None
    review: str | None = None
    question: Question | None = None


@router.websocket("/t/{code}/live")
async def live(socket: WebSocket, at: BrowserAtTable) -> None:
    await Feed(socket, BigScreen(at) if "tv" in socket.query_params else await TableScreen.of(at)).run()


@router.get("/t/{code}")
async def table_page(at: BrowserAtTable) -> Response:
    return await _table(at, {"name": at.visit.connection.query_params.get("name", "")}, Reply())


@router.post("/t/{code}")
async def press_button(at: BrowserAtTable) -> Response:
    form = at.visit.form
    return await _answer(at, form, _press(at, form))


@router.post("/t/{code}/talk")
async def say(at: BrowserAtTable) -> Response:
    form = at.visit.form
    return await _answer(at, form, _say(at, form))


@router.get("/t/{code}/felt")
async def felt_frame(at: BrowserAtTable, seen: str = "") -> Response:
    """Without JavaScript this refreshes itself inside the table's page, which keeps what is being typed."""
    screen = await TableScreen.of(at)
    scene = screen.scene()
    return screen.page("table/felt_frame.html", scene, moved_on=seen != _buttons_for(at, scene.parts))


@router.get("/t/{code}/tv")
async def tv_page(at: BrowserAtTable) -> Response:
    return BigScreen(at).page("table/tv.html", view=at.room.view(None))


async def _press(at: AtTable, form: Form) -> Reply | None:
    """Talk that is typed but not sent comes back with the page."""
    before = at.room.view(at.visit.guest) if "review" in form else None
    match [] if "ask" in form else form.get("action", "").split():
        case ["hint"]:
            return Reply(hint=await hints.hint(at))
        case ["unsay", number]:
            await at.act(Action("unsay", amount=parsing.whole_number(number)))
        case ["leave"] if question := question_before_leaving(at):
            return Reply(question=question)
        case ["leave", "as_host"]:
            await at.act(Action("leave"))
        case ["talk", switch]:
            await at.act(Action("set_rules", rules={"talk": switch == "on"}))
        case _ if question := await press(at, form, action_from):
            return Reply(question=question)
    if before:
        return Reply(review=await hints.review(at, before, form.get("action", "")))
    return Reply() if form.get("text") else None


async def _say(at: AtTable, form: Form) -> Reply | None:
    """What is typed but not sent comes back with the page, a bet too."""
    if "reaction" in form:
        await at.say(form["reaction"], form.get("key", ""))
    elif "refresh" not in form:
        await at.say(form.get("text", ""), form.get("key", ""))
        form.pop("text", None)
    return Reply() if form.get("text") or "amount" in form or "spots" in form else None


async def _answer(at: AtTable, form: Form, work: Awaitable[Reply | None]) -> Response:
    try:
        reply = await work
    except Refusal as refusal:
        if at.visit.wants_json:
            raise
        return await _table(at, form, Reply(), refusal)
    if reply is None and not at.visit.wants_json:
        return at.visit.redirect(at.path)
    return await _table(at, form, reply or Reply())


async def _table(at: AtTable, form: Form, reply: Reply, refusal: Refusal | None = None) -> Response:
    visit = at.visit
    if visit.wants_json:
        return await _for_script(at, reply)
    count = await count_with_me.for_page(at)
    screen = await TableScreen.of(at, form.get("name", ""))
    scene = _with_what_was_typed(screen.scene(), form)
    parts = scene.parts
    if isinstance(strip := parts.get("tournament-strip"), StripPart) and strip.next_table:
        return visit.redirect(f"/t/{strip.next_table}")
    draft = form.get("text", "")[: parsing.MESSAGE_LENGTH * 10]
    is_busy = bool(draft or reply.question or "typing" in visit.connection.query_params)
    return screen.page(
        "table/page.html",
        scene,
        refusal,
        problem=refusal.sentence if refusal and not _is_said_already(refusal, parts) else None,
        reply=reply,
        draft=draft,
        count=count,
        has_guide=await _has_guide(at),
        reloads=not (is_busy or _awaits_the_guest(parts)),
        state=_buttons_for(at, parts),
        through_tunnel=visit.site.addresses.is_through_tunnel(visit.connection),
    )


async def _has_guide(at: AtTable) -> bool:
    """Asked for a whole page only, so that no move pays for it."""
    guest = at.visit.guest
    if guest and at.room.rounds_played_by(guest) > 1:
        return False
    return await at.visit.site.trainer.is_newcomer(guest, at.code)


async def _for_script(at: AtTable, reply: Reply) -> Response:
    if reply.hint:
        return json_response({"hint": reply.hint})
    if reply.question:
        back = at.visit.site.addresses.root + at.path
        return json_response(
            {"question": at.visit.renderer.page("room/question.html", question=reply.question, back=back)}
        )
    board = (await TableScreen.of(at)).board()
    return json_response(asdict(board) | {"review": reply.review} if reply.review else board)


def _with_what_was_typed(scene: Scene, form: Form) -> Scene:
    if not isinstance(dock := scene.parts["dock"], BetPart):
        return scene
    dock = replace(dock, spots=parsing.whole_number(form.get("spots", "")) or dock.spots)
    if "amount" in form:
        side_bets = tuple([(name, form.get(name, "")[:_LONGEST_KEPT]) for name, _ in dock.side_bets])
        dock = replace(dock, amount=form["amount"][:_LONGEST_KEPT], side_bets=side_bets)
    return replace(scene, own=scene.own | {"dock": dock})


def _is_said_already(refusal: Refusal, parts: Parts) -> bool:
    if isinstance(dock := parts["dock"], JoinPart):
        return dock.refusal == refusal.sentence
    return refusal.sentence == BANNED and _situation(parts) == "banned"


def _awaits_the_guest(parts: Parts) -> bool:
    """Then a reload would take away what they are typing, or the button that they are about to press."""
    dock = parts["dock"]
    if isinstance(dock, JoinPart | AttemptDockPart) or (isinstance(dock, BetPart) and "bet" in dock.actions):
        return True
    return _situation(parts) in _OWN_TO_DECIDE


def _situation(parts: Parts) -> str:
    prompt = parts["prompt"]
    return prompt.situation if isinstance(prompt, PromptPart) else ""


def _buttons_for(at: AtTable, parts: Parts) -> str:
    """Changes when the buttons on a page that was not reloaded no longer hold."""
    you = at.room.view(at.visit.guest).you
    return f"{_situation(parts)}-{you.decision if you and you.seat else ''}"
