"""What each button on the table's and the host's page does. Its value is a word, and then whom it is about."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from blackjack.game import claims, offers, typed
from blackjack.game.actions import Action
from blackjack.game.errors import NotNow
from blackjack.web.at_table import AtTable
from blackjack.web.bodies import action_from
from blackjack.web.pages import hints
from blackjack.web.pages.questions import Question, merging, question_for

Form = dict[str, str]


class Reply(NamedTuple):
    """What a press brings besides the next board."""

    hint: str | None = None
    review: str | None = None
    question: Question | None = None


async def press(at: AtTable, form: Form) -> Reply | None:
    if "ask" in form:
        return Reply(question=await question_for(at, form["ask"]))
    word, _, target = form.get("action", "").partition(" ")
    if word == "hint":
        return Reply(hint=await hints.hint(at))
    if word == "sit" and "name" in form:
        return await _take_a_seat(at, form["name"])
    if word in _BESIDE_THE_GAME:
        return await _BESIDE_THE_GAME[word](at, target)
    before = at.view if "review" in form else None
    await at.act(action_from(form))
    return Reply(review=await hints.review(at, before, word)) if before else None


async def _take_a_seat(at: AtTable, typed_name: str) -> Reply | None:
    visit = at.visit
    name = typed.guest_name(typed_name)
    if at.view.own_seat is None and (refusal := offers.seat_refusal(at.room.table, visit.guest)):
        raise NotNow(refusal)
    await visit.introduce(name)
    try:
        await at.act(Action("sit"), name)
    except NotNow:
        if at.view.own_seat is None:  # otherwise this was the second of a double click
            raise
    return None


async def _claim(at: AtTable, old: str) -> None:
    await at.visit.introduce("")
    await at.visit.lobby.claim(at.room, at.acting_guest(), old)


async def _agree(at: AtTable, claimant: str) -> Reply | None:
    """One press, unless the claimant has played here under their own name too."""
    table = at.room.table
    claim = claims.waiting(table, claimant)
    old = table.member(claim.old) if claim else None
    new = table.member(claimant)
    if old and new and new.rounds and at.visit.guest == table.host:
        return Reply(question=await merging(at, old, new, f"grant {claimant}"))
    await _grant(at, claimant)
    return None


async def _grant(at: AtTable, claimant: str) -> None:
    await at.visit.lobby.grant_claim(at.room, at.acting_guest(), claimant)


async def _drop_claim(at: AtTable, claimant: str) -> None:
    guest = at.acting_guest()
    await at.visit.lobby.drop_claim(at.room, guest, claimant or guest)


async def _ban(at: AtTable, guest: str) -> None:
    await at.visit.lobby.ban(at.room, at.acting_guest(), guest)


async def _lift_ban(at: AtTable, guest: str) -> None:
    await at.visit.lobby.lift_ban(at.room, at.acting_guest(), guest)


async def _unsay(at: AtTable, number: str) -> None:
    await at.visit.lobby.delete_message(at.room, at.acting_guest(), typed.whole_number(number) or 0)


async def _set_talk(at: AtTable, state: str) -> None:
    await at.act(Action("set_rules", rules={"talk": state == "on"}))


_BESIDE_THE_GAME: dict[str, Callable[[AtTable, str], Awaitable[Reply | None]]] = {
    "claim": _claim,
    "agree": _agree,
    "grant": _grant,
    "drop_claim": _drop_claim,
    "ban": _ban,
    "lift_ban": _lift_ban,
    "unsay": _unsay,
    "talk": _set_talk,
}
