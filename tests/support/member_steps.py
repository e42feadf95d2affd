"""What can happen to a room's members, by chance, and what must hold whatever does."""

from contextlib import suppress

from blackjack.game.table.state import Table
from blackjack.text.refusals import Refusal

_DEEDS = {"give": 6, "ask": 1, "decline": 1, "take back": 4, "recover": 1, "ban": 1, "lift": 2, "erase": 1, "rename": 1}


def take_one(do, room, guests, chance, now):
    """Any of it may be refused. An erased guest never comes back, so a new one takes their place in `guests`."""
    (deed,) = chance.choices(list(_DEEDS), _DEEDS.values())
    guest, other = chance.sample(guests, 2)
    host = room.roster[room.host].guest
    with suppress(Refusal):
        if deed in ("give", "ask", "decline"):
            do(guest, "claim", guest=other)
            if deed != "ask":
                do(other if guest == host else host, "grant" if deed == "give" else "drop_claim", guest=guest)
        elif deed == "take back" and room.roster.earlier:
            lost = chance.choice(room.roster.earlier)
            do(lost.guest, "claim", guest=room.roster[lost.member].guest)
        elif deed == "recover":
            do(guest, "recover", amount=now)
        elif deed in ("ban", "lift"):
            do(host, "ban" if deed == "ban" else "lift_ban", guest=guest)
        elif deed == "erase":
            do(guest, "erase")
            guests[guests.index(guest)] = f"{guest}2"
        elif deed == "rename":
            do(guest, "rename", text=chance.choice(["Sam", "Kim"]))
            do(guest, "say" if isinstance(room, Table) else "set_name", text="hello")


def check_roster(room):
    roster = room.roster
    members = [member for member in roster.members.values() if not member.alias_of]
    assert sorted(member.guest for member in members) == sorted(roster.held)
    assert not any(roster[id_].alias_of for id_ in roster.members)
    assert not any(member.name for member in roster.members.values() if member.alias_of or member.erased)
    labels = [member.label for member in members if member.label]
    assert len(set(labels)) == len(labels)
    assert all(roster.members[one.member].guest not in (one.guest, "") for one in roster.earlier)
    assert not any(one.name for one in roster.earlier if roster[one.member].erased)
    if not room.parent:
        assert not any(roster[role].banned for role in (room.host, room.opener))
        assert {room.host, room.opener} <= {member.id for member in members}
