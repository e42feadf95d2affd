"""Play, from the home page and from the API: one press gives a seat at the guest's own table."""

from blackjack.live.table_room import TableRoom
from blackjack.web.http.passphrase import check_may_play
from blackjack.web.http.visit import Visit


async def play(visit: Visit, passphrase: str | None, first_name: str = "") -> TableRoom:
    """A guest who has their table needs no passphrase, since its address would seat them anyway."""
    lobby = visit.lobby
    if not (visit.guest and await lobby.own_table(visit.guest)):
        await check_may_play(visit, passphrase)
    if visit.guest:  # a stranger is counted as they are introduced
        visit.site.limits.guests.count(visit.address)
    guest = await visit.introduce(first_name)
    if first_name:
        await lobby.rooms.introduce(guest, first_name)
    return await lobby.seat_at_own_table(guest)
