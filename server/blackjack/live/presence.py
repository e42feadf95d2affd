"""Who is here, in every kind of room. Sightings are soft state: a room stores only who has gone away or come back.

A room that another one runs, such as a tournament's table, counts as that one.
"""

from collections import defaultdict
from collections.abc import Container, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from blackjack.game.room.roster import Member
from blackjack.game.room.state import RoomState
from blackjack.live.background.chores import Chore, attempt
from blackjack.live.room import Room
from blackjack.store.rooms.sightings import Seen, Sightings
from blackjack.text.refusals import Refusal

if TYPE_CHECKING:
    from blackjack.live.rooms import Rooms

HERE_SECONDS = 120
STAMP_SECONDS = 30
LONGEST_OUTAGE = 3600  # after which those who were here are no longer expected back

_ARRIVAL_SECONDS = 60  # a sighting after this long is stamped at once, before the last stamp of them runs out
_RETRY_SECONDS = 1
_ROOMS_AT_ONCE = 30


class _Attendance:
    """What this server has seen of one room."""

    def __init__(self, erased: Container[str]) -> None:
        self._erased = erased
        self.seen: Seen = {}
        self.pages: dict[object, str] = {}  # those in view, each with its guest
        self.cut_off: Seen = {}  # when a page of theirs lost its socket while it was in view

    def here(self, now: float) -> Seen:
        seen = self.seen | dict.fromkeys(self.pages.values(), now)
        return {guest: at for guest, at in seen.items() if now - at < HERE_SECONDS and guest not in self._erased}


class Presence:
    def __init__(self, rooms: "Rooms") -> None:
        self._rooms = rooms
        self._clock = rooms.clock
        self._shared = rooms.database.shared
        self._sightings = Sightings(rooms.database)
        self._attendance: defaultdict[str, _Attendance] = defaultdict(partial(_Attendance, rooms.guests.gone))
        self._started_at = self._awake_at = self._stamped_at = self._outage_ended_at = rooms.clock()

    async def see(self, room: Room[Any], guest: str | None) -> None:
        """At each request, before the room is shown or changed. Trouble with the database refuses nothing here."""
        now = self._clock()
        code = _code_of(room)
        if guest:
            seen = self._attendance[code].seen
            has_arrived = now - seen.get(guest, 0) > _ARRIVAL_SECONDS
            seen[guest] = now
            if has_arrived:
                await self._announce(partial(self._stamp_arrival, code, guest))
        owner = self._rooms.in_memory.get(code)
        if owner is None or now >= owner.roll_call_at or (owner.state.away and _is_kept_away(owner.state, guest)):
            with suppress(Refusal):
                await self._call_roll(owner or await self._rooms.current(code))

    async def show(self, room: Room[Any], guest: str, page: object) -> None:
        self._attendance[_code_of(room)].pages[page] = guest
        await self.see(room, guest)

    def hide(self, room: Room[Any], page: object, is_cut_off: bool = False) -> None:
        """`is_cut_off` if its socket has ended, and it never said that it was going out of view."""
        attendance = self._known(_code_of(room))
        if guest := attendance.pages.pop(page, None):
            attendance.seen[guest] = self._clock()
            if is_cut_off:
                attendance.cut_off[guest] = attendance.seen[guest]

    def connected(self, code: str) -> set[str]:
        """The guests with a page in view or a stream, on this server."""
        return set(self._known(code).pages.values())

    def cut_off_since(self, code: str, since: float) -> Seen:
        """Those of whom nothing has been heard after that."""
        attendance = self._known(code)
        if not attendance.cut_off:
            return {}
        connected = self.connected(code)
        attendance.cut_off = {
            guest: at
            for guest, at in attendance.cut_off.items()
            if at >= since and guest not in connected and attendance.seen.get(guest) == at
        }
        return attendance.cut_off

    def heard_since(self, code: str, since: float) -> set[str]:
        """By this server. Being given two more minutes after an outage is no sign of life."""
        seen = self._known(code).seen
        return self.connected(code) | {guest for guest, at in seen.items() if at > max(since, self._outage_ended_at)}

    def forget(self, code: str) -> None:
        """So that no stamp brings back a row of a deleted room."""
        self._attendance.pop(code, None)

    async def is_here(self, room: Room[Any], guest: str) -> bool:
        """Also for a guest whom the room does not expect, such as one who has left their seat."""
        return guest in await self._last_seen(_code_of(room), [guest])

    async def call_rolls(self) -> None:
        """Each second. A room that is not in memory has its roll called at its next request."""
        await self._rooms.outages.settle()
        self._awake_at = now = self._clock()
        rooms = self._rooms.in_memory.items()
        due = [code for code, room in rooms if now >= room.roll_call_at and not room.state.parent]
        await self._rooms.for_each(due, self._call_roll)

    async def stamp(self) -> None:
        """Each second. Once all have left a room its rows go, and then nothing more is written for it."""
        now = self._clock()
        if 0 <= now - self._stamped_at < STAMP_SECONDS:
            return
        await self._rooms.outages.settle()
        await self._stamp(list(self._attendance))
        self._stamped_at = now
        for code, attendance in list(self._attendance.items()):
            attendance.seen = attendance.here(now)
            attendance.cut_off = {guest: at for guest, at in attendance.cut_off.items() if guest in attendance.seen}
            if not attendance.seen:
                del self._attendance[code]
        await self._sightings.drop_old(seen_by=now - HERE_SECONDS, stamped_by=now - HERE_SECONDS - STAMP_SECONDS)

    async def after_outage(self) -> None:
        """Who was here when it began has their two minutes from now."""
        now = self._clock()
        were_here = await self._sightings.by_others_since(now - LONGEST_OUTAGE - STAMP_SECONDS)
        if now - self._awake_at <= LONGEST_OUTAGE:  # this server slept, or could not reach the database
            for code, attendance in self._attendance.items():
                were_here[code] = were_here.get(code, {}) | attendance.here(self._awake_at)
        self._awake_at = self._outage_ended_at = now
        codes = [code for code, guests in were_here.items() if guests]
        for code in codes:
            self._attendance[code].seen |= dict.fromkeys(were_here[code], now)
        await self._announce(partial(self._stamp, codes))

    async def _call_roll(self, room: Room[Any]) -> None:
        await self._rooms.outages.settle()
        state: RoomState = room.state
        now = self._clock()
        room.roll_call_at = now + _RETRY_SECONDS
        thought_here = [member for member in state.expected() if member.id not in state.away]
        seen = await self._last_seen(room.code, [member.guest for member in thought_here])
        if state.active_at < self._started_at and now - state.active_at < HERE_SECONDS:
            # In doubt, since an older version stamped nothing, and a stamp may be lost in a kill.
            seen = {member.guest: state.active_at for member in thought_here} | seen
        gone = {(member.id, member.guest) for member in thought_here if member.guest not in seen}

        def who_is_away(latest: RoomState) -> tuple[str, ...]:
            here = self._here(room.code)

            def is_away(member: Member) -> bool:
                return member.guest not in here and (member.id in latest.away or (member.id, member.guest) in gone)

            return tuple(sorted({member.id for member in latest.expected() if is_away(member)}))

        await room.keep_away(who_is_away)
        if room.roll_call_at:  # otherwise it has changed, and is looked at once more
            room.roll_call_at = min(seen.values(), default=now) + HERE_SECONDS

    async def _last_seen(self, code: str, guests: Sequence[str]) -> Seen:
        """Of those of them who are here. Other servers are asked only about a guest whom this one has not seen."""
        here = self._here(code)
        if self._shared and not all(guest in here for guest in guests):
            since = self._clock() - HERE_SECONDS
            elsewhere = await self._sightings.by_others_in(code)
            here = {guest: at for guest, at in elsewhere.items() if at > since} | here
        return {guest: here[guest] for guest in guests if guest in here}

    def _here(self, code: str) -> Seen:
        return self._known(code).here(self._clock())

    def _known(self, code: str) -> _Attendance:
        return self._attendance.get(code) or _Attendance(())

    async def _announce(self, stamp: Chore) -> None:
        """Other servers must be able to read it before the room says so, or they would mark the guest away again."""
        if self._shared:
            await attempt(stamp)
        else:
            self._rooms.chores.spawn(attempt(stamp))

    async def _stamp(self, codes: list[str]) -> None:
        for start in range(0, len(codes), _ROOMS_AT_ONCE):
            by_room = {code: self._here(code) for code in codes[start : start + _ROOMS_AT_ONCE]}
            await self._sightings.stamp(by_room, self._clock())

    async def _stamp_arrival(self, code: str, guest: str) -> None:
        if seen_at := self._here(code).get(guest):
            await self._sightings.stamp({code: {guest: seen_at}}, self._clock())


def _code_of(room: Room[Any]) -> str:
    return room.state.parent or room.code


def _is_kept_away(state: RoomState, guest: str | None) -> bool:
    member = state.roster.held.get(guest or "")
    return member is not None and member.id in state.away
