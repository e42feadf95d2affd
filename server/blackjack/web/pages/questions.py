"""What is asked before a weighty action, with what will happen. A button named `ask` brings the question."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from blackjack.game.actions import HOST_ONLY
from blackjack.game.errors import Forbidden, Invalid
from blackjack.game.sentences import Sentence, counted, sentence
from blackjack.game.table import Member
from blackjack.web.at_table import AtTable


class Answer(NamedTuple):
    label: str
    press: str  # the value of a button named `action`


class Question(NamedTuple):
    title: str
    consequences: tuple[str, ...]
    answers: tuple[Answer, ...]
    warning: str | None = None


async def question_for(at: AtTable, press: str) -> Question:
    name, *targets = press.split(" ")
    if name not in _QUESTIONS:
        raise Invalid(sentence("There is no such action. Choose one that the view lists in you.actions."))
    first, second, *_ = *targets, "", ""
    return await _QUESTIONS[name](at, first, second)


async def _finish(at: AtTable, *_: str) -> Question:
    _check_host(at)
    return Question(
        sentence("Finish the match?"),
        (sentence("Everyone sees the podium. Playing on takes a rematch, in which all start afresh."),),
        (Answer(sentence("Yes, finish it"), "finish"),),
    )


async def _remove(at: AtTable, guest: str, _: str) -> Question:
    _check_host(at)
    member = _member(at, guest)
    answers = [Answer(sentence("Yes, remove"), f"remove {guest}")]
    consequences = [sentence("Their seat becomes free. Their chips and wins are kept.")]
    if not member.bot:
        consequences.append(sentence("They can sit down again, unless you lock the table."))
        if at.visit.guest == at.room.table.opener:
            answers.append(Answer(sentence("Remove and ban"), f"ban {guest}"))
            consequences.append(_what_a_ban_does())
    return Question(sentence("Remove %(name)s?", name=_name(member)), tuple(consequences), tuple(answers))


async def _ban(at: AtTable, guest: str, _: str) -> Question:
    title = sentence("Ban %(name)s?", name=_name(_member(at, guest)))
    return Question(title, (_what_a_ban_does(),), (Answer(sentence("Yes, ban"), f"ban {guest}"),))


async def _reassign(at: AtTable, old: str, new: str) -> Question:
    _check_host(at)
    if not old or not new or old == new:
        raise Invalid(sentence("Choose the old seat and the newcomer, who must be two different guests."))
    return await merging(at, _member(at, old), _member(at, new), f"reassign {old} {new}")


async def merging(at: AtTable, old: Member, new: Member, press: str) -> Question:
    names = {"old": _name(old), "new": _name(new)}
    warning = None
    if together := (await at.visit.lobby.history.overlap(at.room.table, old.guest, new.guest)).rounds:
        warning = counted(
            "Careful: both played in the same round, so these may be two different people.",
            "Careful: both played in the same %(num)s rounds, so these may be two different people.",
            together,
        )
    elif old.rounds and new.rounds:
        warning = sentence("Careful: both have played here, so these may be two different people.")
    return Question(
        sentence("Give everything of %(old)s to %(new)s?", **names),
        (sentence("The chips, wins, rounds and matches of both become one guest's. This can't be undone."),),
        (Answer(sentence("Yes, reassign"), press),),
        warning,
    )


async def _leave(*_: object) -> Question:
    return Question(
        sentence("Leave the tournament?"),
        (sentence("Leaving this table leaves the tournament, and you get no place."),),
        (Answer(sentence("Yes, leave"), "leave"),),
    )


async def _unsay(at: AtTable, number: str, _: str) -> Question:
    quoted = [message.text for message in at.room.talk if str(message.number) == number]
    if not quoted:
        raise Invalid(sentence("That message is gone already."))
    return Question(
        sentence("Delete this message for everyone?"),
        tuple(quoted),
        (Answer(sentence("Yes, delete"), f"unsay {number}"),),
    )


def _what_a_ban_does() -> Sentence:
    return sentence("A banned guest can't sit or talk here. Their messages go, and their name is hidden.")


def _check_host(at: AtTable) -> None:
    if at.visit.guest != at.room.table.host:
        raise Forbidden(HOST_ONLY)


def _member(at: AtTable, guest: str) -> Member:
    member = at.room.table.member(guest)
    if member is None:
        raise Invalid(sentence("That guest is no longer at this table."))
    return member


def _name(member: Member) -> str:
    """Between isolates, so that a name in another script leaves the sentence in order."""
    return member.shown_label if member.former else f"\u2068{member.label}\u2069"


_QUESTIONS: dict[str, Callable[[AtTable, str, str], Awaitable[Question]]] = {
    "finish": _finish,
    "remove": _remove,
    "ban": _ban,
    "reassign": _reassign,
    "leave": _leave,
    "unsay": _unsay,
}
