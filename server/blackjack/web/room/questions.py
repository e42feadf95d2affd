"""The one way to ask "are you sure?": what will happen, and the press that does it."""

from typing import Any, NamedTuple

from blackjack.game.room.commands import Action
from blackjack.game.room.people import Person
from blackjack.game.rules.names import FORMER_GUEST
from blackjack.live.challenge_room import ChallengeRoom
from blackjack.live.table_room import TableRoom
from blackjack.live.tournament_room import TournamentRoom
from blackjack.text.refusals import Forbidden, Invalid
from blackjack.text.sentences import counted, sentence
from blackjack.tournament.view import TournamentView
from blackjack.web.room.at_room import At, AtTable

NO_SUCH_ACTION = sentence("There is no such action. Reload the page, and try again.")
_WHAT_A_BAN_DOES = sentence("A banned guest can't play or talk here. Their messages go, and their name is hidden.")
_DELETING = {
    TableRoom: (sentence("Delete the table?"), sentence("Its history goes too. This can't be undone.")),
    TournamentRoom: (
        sentence("Delete the tournament?"),
        sentence("Its results, its tables and their history go for good."),
    ),
    ChallengeRoom: (sentence("Delete the challenge?"), sentence("Its standings and all its attempts go for good.")),
}


class Answer(NamedTuple):
    label: str
    press: str  # the value of a button named `action`
    is_grave: bool = True


class Question(NamedTuple):
    title: str
    consequences: list[str]
    answers: list[Answer]
    warning: str | None = None


async def question_for(at: At[Any], *press: str) -> Question:
    is_table = isinstance(at.room, TableRoom)
    if press and press[0] in ("finish", "hand_over", "remove", "ban", "reassign", "delete", "close", "close_season"):
        refusal = at.room.refusal(at.visit.guest, Action(press[0])) if press[0] in at.room.commands.rows else None
        if isinstance(refusal, Forbidden) or (refusal and press[0] == "delete"):
            raise refusal
    match press:
        case ["finish"] if is_table:
            ending = sentence("Everyone sees the podium. Playing on takes a rematch, in which all start afresh.")
            return Question(sentence("Finish the match?"), [ending], [Answer(sentence("Yes, finish it"), "finish")])
        case ["close_season"] if is_table:
            return _close_season()
        case ["leave"]:
            return await _leave(at)
        case ["finish"] if isinstance(at.room, TournamentRoom):
            return _end_the_stage(at.room.view(None))
        case ["hand_over", guest] if isinstance(at.room, TournamentRoom):
            title = sentence("Make %(name)s the host?", name=_name(_person(at, guest)))
            loss = sentence("They get these controls in your place.")
            return Question(title, [loss], [Answer(sentence("Yes, hand over"), f"hand_over {guest}", is_grave=False)])
        case ["close"] if isinstance(at.room, ChallengeRoom):
            end = sentence("Nobody can enter or play on, and everyone can see every attempt. This can't be undone.")
            return Question(sentence("Close the challenge?"), [end], [Answer(sentence("Yes, close it"), "close")])
        case ["delete"]:
            title, loss = _DELETING[type(at.room)]
            return Question(title, [loss], [Answer(sentence("Yes, delete"), "delete")])
        case ["remove", guest]:
            return _remove(_person(at, guest), is_table)
        case ["ban", guest]:
            title = sentence("Ban whoever asked?")
            if (person := at.room.person(guest)) and person.label:
                title = sentence("Ban %(name)s?", name=_name(person))
            return Question(title, [_WHAT_A_BAN_DOES], [Answer(sentence("Yes, ban"), f"ban {guest}")])
        case ["reassign", old, new] if old != new:
            if isinstance(at.room, TournamentRoom):
                at.room.rehearse(at.visit.known_guest(), Action("reassign", guest=old, to=new))
            return await _merging(at, _person(at, old), _person(at, new), f"reassign {old} {new}")
        case ["unsay", number] if is_table:
            return _unsay(at, number)
        case ["reassign", *_]:
            raise Invalid(sentence("Choose the old seat and the newcomer, who must be two different guests."))
        case ["remove" | "ban" | "hand_over"]:
            raise Invalid(sentence("Choose a guest first."))
    raise Invalid(NO_SUCH_ACTION)


async def question_before_agreeing(at: At[Any], askers: list[str]) -> Question | None:
    """None if one press will do: those who are asked for are away, hold no role, and are made one with nobody."""
    you = at.room.view(at.visit.guest).you
    claims = [claim for claim in (you.claims if you else ()) if claim.guest in askers]
    press = " ".join(["grant", *askers])
    reasons: list[str] = []
    for claim in claims:
        old, new = _person(at, claim.old), at.room.person(claim.guest)
        if not old.label:
            reasons.append(sentence("Whoever asked would be the host."))
        elif old.is_host or old.is_opener:
            reasons.append(sentence("Whoever asked would be in charge in place of %(name)s.", name=_name(old)))
        elif await at.visit.lobby.rooms.presence.is_here(at.room, old.guest):
            reasons.append(sentence("%(name)s seems to be here, and would lose their place.", name=_name(old)))
        if new and new.has_played and old.has_played and isinstance(at.room, ChallengeRoom):
            names = {"old": _name(old), "new": _name(new)}
            reasons.append(sentence("The attempt of %(old)s counts, and that of %(new)s is closed for good.", **names))
        elif new and new.has_played and old.label:
            if len(claims) == 1 and not reasons:
                return await _merging(at, old, new, press)
            names = {"old": _name(old), "new": _name(new)}
            reasons.append(sentence("%(new)s and %(old)s become one guest. This can't be undone.", **names))
    if not reasons:
        return None
    return Question(sentence("Are you sure who is asking?"), reasons, [Answer(sentence("Yes, agree"), press)])


def question_before_leaving(at: AtTable) -> Question | None:
    """For a host with somebody to hand over to. Those who are here come first."""
    view = at.room.view(at.visit.guest)
    if view.host != at.visit.guest or at.room.refusal(view.host, Action("leave")) or view.tournament:
        return None
    others = [seat for seat in view.seats if not (seat.bot or seat.leaving or seat.guest == view.host)]
    answers = []
    for seat in sorted(others, key=lambda seat: seat.away):
        name = _name(_person(at, seat.guest))
        label = sentence("%(name)s (away)", name=name) if seat.away else name
        answers.append(Answer(label, f"leave {seat.guest}", is_grave=False))
    if not answers:
        return None
    stay = Answer(sentence("Leave, but stay host"), "leave as_host", is_grave=False)
    why = sentence("You are the host. If you stay host, a guest can take over once you are away.")
    return Question(sentence("Who takes over?"), [why], [*answers, stay])


def _close_season() -> Question:
    consequences: list[str] = [
        sentence("Its titles and records stay readable, and the next season starts with none. This can't be undone."),
        sentence("A match that is still running counts for the next season."),
    ]
    return Question(
        sentence("Close the season?"), consequences, [Answer(sentence("Yes, close the season"), "close_season")]
    )


async def _leave(at: At[Any]) -> Question:
    """From a tournament's own page, or from one of its tables."""
    code = at.room.view(None).tournament if isinstance(at.room, TableRoom) else at.code
    view = (await at.visit.lobby.rooms.get(TournamentRoom, code or "")).view(None)
    if view.phase == "lobby":
        loss = sentence("Your name goes from the list. You can enter again.")
    elif view.open_floor:
        loss = sentence("You give up your seat, and keep your score and your place. You can come back at any time.")
    elif view.stage == view.stages:
        loss = sentence("The final has begun, so you get no place, and you can't enter again.")
    else:
        loss = sentence(
            "You give up your seat and your place. Until the final begins you can enter again, with your scores."
        )
    return Question(sentence("Leave the tournament?"), [loss], [Answer(sentence("Yes, leave"), "leave")])


def _end_the_stage(view: TournamentView) -> Question:
    then = sentence("The rounds in play are finished, and then comes the break.")
    if view.stage == view.stages:
        then = sentence("The rounds in play are finished, and then the tournament is over. This can't be undone.")
    return Question(sentence("End the stage now?"), [then], [Answer(sentence("Yes, end it"), f"finish {view.stage}")])


def _remove(person: Person, is_table: bool) -> Question:
    consequences: list[str] = [sentence("They give up their seat and their place, and cannot enter again.")]
    answers = [Answer(sentence("Yes, remove"), f"remove {person.guest}")]
    if is_table:
        consequences = [sentence("Their seat becomes free. Their chips and wins are kept.")]
    if is_table and not person.bot:
        consequences.append(sentence("They can sit down again, unless you lock the table."))
    if not (person.bot or person.is_opener or person.is_host):
        consequences.append(_WHAT_A_BAN_DOES)
        answers.append(Answer(sentence("Remove and ban"), f"ban {person.guest}"))
    return Question(sentence("Remove %(name)s?", name=_name(person)), consequences, answers)


async def _merging(at: At[Any], old: Person, new: Person, press: str) -> Question:
    warning = None
    if isinstance(at.room, TableRoom):
        rounds = {standing.guest: standing.rounds for standing in at.room.standings.guests}
        if together := await at.room.rounds_together(old.guest, new.guest):
            warning = counted(
                "Careful: both played in the same round, so these may be two different people.",
                "Careful: both played in the same %(num)s rounds, so these may be two different people.",
                together,
            )
        elif rounds.get(old.guest) and rounds.get(new.guest):
            warning = sentence("Careful: both have played here, so these may be two different people.")
    return Question(
        sentence("Give everything of %(old)s to %(new)s?", old=_name(old), new=_name(new)),
        [sentence("The chips, wins, rounds and matches of both become one guest's. This can't be undone.")],
        [Answer(sentence("Yes, reassign"), press)],
        warning,
    )


def _unsay(at: AtTable, number: str) -> Question:
    quoted = [_isolated(message.text) for message in at.room.talk if str(message.number) == number]
    if not quoted:
        raise Invalid(sentence("That message is gone already."))
    answers = [Answer(sentence("Yes, delete"), f"unsay {number}")]
    return Question(sentence("Delete this message for everyone?"), quoted, answers)


def _person(at: At[Any], guest: str) -> Person:
    person: Person | None = at.room.person(guest)
    if person is None:
        raise Invalid(sentence("That guest is no longer here."))
    return person


def _name(person: Person) -> str:
    return _isolated(person.label) if person.label and not person.banned else FORMER_GUEST


def _isolated(typed: str) -> str:
    """So that words in another script leave the sentence in order."""
    return f"\u2068{typed}\u2069"
