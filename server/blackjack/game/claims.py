"""A friend on a new phone asks to carry on as a member ("I'm Ana"), and the host agrees or declines."""

from msgspec.structs import replace

from blackjack.game import actions, flow, reasons, reassigning
from blackjack.game.conditions import BANNED
from blackjack.game.errors import Forbidden, Invalid, NotFound, NotNow
from blackjack.game.events import Change, Reassigned
from blackjack.game.merging import NO_OVERLAP, Overlap
from blackjack.game.reassigning import may_be_reassigned
from blackjack.game.sentences import sentence
from blackjack.game.standings import Standing, standing_of
from blackjack.game.table import Claim, Moment, Table

CLAIMS_KEPT = 10


def claimable(table: Table, guest: str | None) -> tuple[Standing, ...]:
    """The seated first."""
    if table.tournament or _is_banned(table, guest or ""):
        return ()
    others = [member for member in table.members() if member.guest != guest]
    return tuple(standing_of(member) for member in others if may_be_reassigned(member))


def waiting(table: Table, guest: str) -> Claim | None:
    return next((claim for claim in table.claims if claim.guest == guest and not claim.declined), None)


def ask(table: Table, guest: str, name: str, old: str) -> Change | None:
    """Takes the place of the guest's earlier request."""
    if _is_banned(table, guest):
        raise Forbidden(BANNED)
    if table.tournament:
        raise NotNow(reasons.RUNS_ITSELF)
    member = table.member(old)
    if member is None or old == guest or not may_be_reassigned(member):
        raise Invalid(sentence("Choose who you were at this table."))
    asker = table.member(guest)
    claim = Claim(guest, asker.label if asker else name, old)
    if claim in table.claims:
        return None
    others = _without(table, guest)
    if sum(not other.declined for other in others) >= CLAIMS_KEPT:
        raise NotNow(sentence("Too many guests are waiting for the host's answer. Try again soon."))
    declined_first = sorted(others, key=lambda other: not other.declined)
    return Change(replace(table.next_version(), claims=(*declined_first, claim)[-CLAIMS_KEPT:]))


def withdraw(table: Table, guest: str) -> Change | None:
    others = _without(table, guest)
    return None if others == table.claims else Change(replace(table.next_version(), claims=others))


def decline(table: Table, by: str, guest: str) -> Change:
    claim = _to_answer(table, by, guest)
    return Change(replace(table.next_version(), claims=(*_without(table, guest), replace(claim, declined=True))))


def agree(table: Table, by: str, guest: str, moment: Moment, overlap: Overlap = NO_OVERLAP) -> Change:
    claim = _to_answer(table, by, guest)
    if table.live_round:
        raise NotNow(sentence("Wait for the round to end, then agree."))
    table = actions.acted(table, by, moment).with_action_by(guest)
    old = table.member(claim.old)
    assert old is not None  # a claim goes when its member does
    table, events = flow.advance(reassigning.to_claimant(table, old, guest, overlap), moment)
    return Change(table, (Reassigned(old.guest, guest), *events))


def _to_answer(table: Table, by: str, guest: str) -> Claim:
    if by != table.host:
        raise Forbidden(actions.HOST_ONLY)
    claim = waiting(table, guest)
    if claim is None:
        raise NotFound(sentence("That request has been answered or taken back."))
    return claim


def _without(table: Table, guest: str) -> tuple[Claim, ...]:
    return tuple(claim for claim in table.claims if claim.guest != guest)


def _is_banned(table: Table, guest: str) -> bool:
    member = table.member(guest)
    return member is not None and member.former
