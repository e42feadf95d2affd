"""A roster made of format 2's rows. A member's id is the id of the guest who holds it now."""

from collections.abc import Collection, Mapping
from itertools import chain, count

from .stored import Json

_TAKE_BACK_SECONDS = 7 * 24 * 60 * 60


class Roster:
    def __init__(self, code: str, guests: Mapping[str, Json], being_erased: Collection[str]) -> None:
        """`guests` has the row of every guest who is not erased."""
        self.code = code
        self.members: dict[str, Json] = {}
        self.earlier: dict[tuple[str, str], Json] = {}
        self.claims: list[Json] = []
        self._guests = guests
        self._being_erased = being_erased

    def add(self, guest: str, old: Json | None = None) -> str:
        """Unless they are there already. `old` is what the room had stored of them, if anything."""
        if guest in self.members:
            return guest
        old = old or self._by_own_name(guest)
        member = self._blank(guest) | {flag: bool(old.get(flag)) for flag in ("bot", "removed", "banned")}
        if member["bot"] or guest in self._guests:
            member |= {field: old.get(field, "") for field in ("name", "label", "picture")}
        else:
            # An erasure's job goes on to unseat them and to find a new host, but only if it has a member to change.
            member |= {"erased": True, "removed": guest not in self._being_erased}
        self.members[guest] = member
        return guest

    def add_role_holder(self, guest: str, heir: str) -> str:
        """An old phone that keeps a role has no name, since that has gone on with its chips."""
        return self.add(guest, None if heir == guest else {"name": ""})

    def pass_on_openers_role(self, opener: str, heir: str) -> str:
        """Gives who has it. Format 2 left it with the old phone, which keeps it if it has made a request since."""
        lost = self.earlier.get((heir, opener))
        if lost is None or self._guests[opener]["seen_at"] > lost["lost_at"] or self.is_former(heir):
            return opener
        lost.update(was_opener=True, until=lost["lost_at"] + _TAKE_BACK_SECONDS)
        return heir

    def add_alias(self, alias: str, member: str) -> str:
        self.members[alias] = self._blank(alias) | {"guest": "", "alias_of": self.add(member)}
        return alias

    def add_earlier_holder(self, guest: str, member: str, lost_by: float) -> None:
        """With no right to take it back, which format 2 never gave."""
        if guest in self._guests and member in self.members and guest != member:
            key = {"code": self.code, "member": member, "guest": guest}
            self.earlier[member, guest] = key | {"lost_at": lost_by, "until": 0, "was_opener": False, "renamed": False}

    def add_claim(self, guest: str, member: str, declined: bool = False) -> None:
        """Format 2 kept their order, and no times."""
        if guest in self._guests and member in self.members and not self.is_former(member):
            times = {"asked_at": len(self.claims), "declined_at": 0 if declined else None}
            self.claims.append({"code": self.code, "guest": guest, "member": member, "told": False, **times})

    def is_former(self, id_: str) -> bool:
        member = self.members[self.members[id_]["alias_of"] or id_]
        return bool(member["banned"] or member["erased"])

    def _by_own_name(self, guest: str) -> Json:
        name = self._guests[guest]["name"] if guest in self._guests else ""
        taken = {member["label"].casefold() for member in self.members.values() if member["label"]}
        labels = chain([name], (f"{name} ({number})" for number in count(2)))
        return {"name": name, "label": next(label for label in labels if label.casefold() not in taken)}

    def _blank(self, id_: str) -> Json:
        texts = dict.fromkeys(("name", "label", "picture"), "")
        flags = dict.fromkeys(("bot", "removed", "banned", "erased"), False)
        return {"code": self.code, "id": id_, "guest": id_, **texts, **flags, "alias_of": None}
