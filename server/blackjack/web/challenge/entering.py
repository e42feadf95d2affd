"""The way into a challenge, for a page and for a program."""

from blackjack.game.room.commands import Action
from blackjack.web.http.passphrase import check_may_play
from blackjack.web.http.visit import Visit
from blackjack.web.room.at_room import At, AtChallenge


async def todays(visit: Visit) -> AtChallenge:
    room = await visit.lobby.challenges.daily()
    await room.admit(visit.guest)
    return At(visit, room)


async def enter(at: AtChallenge, name: str = "", passphrase: str | None = None) -> None:
    """It counts once as a new guest, and nobody becomes a guest only to be turned away."""
    visit = at.visit
    person = at.room.person(visit.guest)
    if not (person and person.plays):
        if refusal := at.room.refusal(visit.guest, Action("enter")):
            raise refusal
        if at.room.view(None).day:
            await check_may_play(visit, passphrase)
        if visit.guest:
            visit.site.limits.guests.count(visit.address)
        await visit.introduce(name)
    await at.act(Action("enter"), name)
