"""Entering and leaving, and passing an entrant's scores to a new phone."""

from collections import Counter

from msgspec.structs import replace

from blackjack.game.errors import Invalid, NotNow
from blackjack.game.looks import PICTURES
from blackjack.game.moderation import title_without
from blackjack.game.seating import free_label
from blackjack.game.sentences import sentence
from blackjack.tournament.state import Claim, Entrant, Seating, Tournament

CLAIMS_KEPT = 20


def enter(tournament: Tournament, guest: str, name: str, picture: str = "") -> Tournament:
    entrant = tournament.entrants.get(guest) or Entrant(guest, "", "")
    picture = picture or entrant.picture or _least_worn(tournament)
    return tournament.with_entrant(replace(_named(tournament, entrant, name), status="present", picture=picture))


def leave(tournament: Tournament, guest: str, *, removed: bool = False) -> Tournament:
    entrant = replace(tournament.entrants[guest], status="removed" if removed else "left")
    if seating := tournament.seating_of(guest):
        tournament = tournament.with_seating(replace(seating, gone=(*seating.gone, guest)))
    tournament = without_claims(tournament, guest).with_entrant(entrant)
    # One who never played has nothing to come back to, and so the list cannot grow by coming and going.
    return tournament if removed or entrant.scores else _without(tournament, guest)


def reassign(tournament: Tournament, old: Entrant, guest: str, name: str) -> Tournament:
    _check_heir(tournament, old.guest, guest)
    if own := tournament.seating_of(guest):  # in a break, the table that they played at before they were one
        tournament = tournament.with_seating(replace(own, gone=(*own.gone, guest)))
    for seating in tournament.stage_seatings:
        if old.guest in seating.guests:
            tournament = tournament.with_seating(_handed_on(seating, old.guest, guest))
    scores = Counter(old.scores)
    if entered := tournament.entrants.get(guest):
        scores.update(entered.scores)
    tournament = _without(without_claims(without_claims(tournament, old.guest), guest), guest)
    heir = replace(_named(tournament, old, name), guest=guest, scores=dict(scores))
    everyone = [heir if entrant.guest == old.guest else entrant for entrant in tournament.entrants.values()]
    return replace(tournament, entrants={entrant.guest: entrant for entrant in everyone})


def claim(tournament: Tournament, guest: str, entrant: str, now: float) -> Tournament | None:
    """A guest says that they are `entrant` on a new phone. It replaces their earlier claim."""
    if tournament.phase == "finished":
        raise NotNow(sentence("This tournament is over. Look at its results."))
    if tournament.status(entrant) != "present":
        raise Invalid(sentence("Choose a guest who is in this tournament."))
    _check_heir(tournament, entrant, guest)
    if (wanted := Claim(guest, entrant)) in tournament.claims:
        return None
    others = [other for other in tournament.claims if other.guest != guest]
    return replace(tournament.changed_at(now), claims=(*others, wanted)[-CLAIMS_KEPT:])


def drop_claim(tournament: Tournament, guest: str, now: float) -> Tournament | None:
    kept = tuple(other for other in tournament.claims if other.guest != guest)
    return None if kept == tournament.claims else replace(tournament.changed_at(now), claims=kept)


def without_claims(tournament: Tournament, guest: str) -> Tournament:
    kept = tuple(other for other in tournament.claims if guest not in (other.guest, other.entrant))
    return replace(tournament, claims=kept)


def rename(tournament: Tournament, guest: str, name: str) -> Tournament | None:
    entrant = tournament.entrants.get(guest)
    if entrant is None or entrant.name in (name, ""):
        return None
    return replace(tournament, version=tournament.version + 1).with_entrant(_named(tournament, entrant, name))


def set_picture(tournament: Tournament, guest: str, picture: str) -> Tournament | None:
    entrant = tournament.entrants.get(guest)
    if entrant is None or not entrant.name or entrant.picture == picture:
        return None
    return replace(tournament, version=tournament.version + 1).with_entrant(replace(entrant, picture=picture))


def erase(tournament: Tournament, guest: str, own_name: str = "") -> Tournament | None:
    """They leave, but a place that is already won stays, without their name."""
    after = without_claims(tournament, guest)
    if tournament.host in (guest, *_phones_by_stage(tournament, guest).get(1, ())):
        entered = tournament.entrants.get(guest)
        after = replace(after, name=title_without(after.name, own_name, entered.name if entered else ""))
    if after.status(guest) == "present" and after.phase != "finished":
        after = leave(after, guest)
    if entrant := after.entrants.get(guest):
        after = after.with_entrant(replace(entrant, name="", label="", picture=""))
    return None if after == tournament else replace(after, version=after.version + 1)


def earlier_phones(tournament: Tournament, guest: str) -> dict[str, set[str]]:
    """By table: the guests who may have played there, and whose scores have been passed on to this one."""
    by_stage = _phones_by_stage(tournament, guest)
    return {seating.code: by_stage[seating.stage] for seating in tournament.seatings if by_stage[seating.stage]}


def _phones_by_stage(tournament: Tournament, guest: str) -> dict[int, set[str]]:
    """Backwards, since a phone that was reassigned may have entered again as somebody else."""
    theirs = {guest}
    by_stage = {}
    for stage in range(tournament.stage, 0, -1):
        seatings = [seating for seating in tournament.seatings if seating.stage == stage]
        theirs |= {old for seating in seatings for old, heir in seating.heirs.items() if heir in theirs}
        by_stage[stage] = theirs - {guest}
    return by_stage


def _check_heir(tournament: Tournament, old: str, new: str) -> None:
    if new == old:
        raise Invalid(sentence("Choose two different guests."))
    if tournament.status(new) == "removed":
        raise Invalid(sentence("A guest who was removed can't take another's place."))
    seatings = tournament.stage_seatings if tournament.phase == "playing" else []
    # A phone that was reassigned may still sit at its table, so within the stage it can only have its own seat back.
    if any(seating.seats(new) or seating.heirs.get(new, old) != old for seating in seatings):
        raise Invalid(sentence("Both guests have a seat in this stage. Wait for the break, or use another phone."))


def _handed_on(seating: Seating, old: str, new: str) -> Seating:
    heirs = {earlier: new if heir == old else heir for earlier, heir in seating.heirs.items() if earlier != new}

    def swapped(guests: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new if guest == old else guest for guest in guests if guest != new)

    return replace(seating, guests=swapped(seating.guests), gone=swapped(seating.gone), heirs={**heirs, old: new})


def _least_worn(tournament: Tournament) -> str:
    wearers = Counter(entrant.picture for entrant in tournament.entrants.values())
    return min(PICTURES, key=wearers.__getitem__)


def _named(tournament: Tournament, entrant: Entrant, name: str) -> Entrant:
    if entrant.name == name:
        return entrant
    taken = [other.label for other in tournament.entrants.values() if other.guest != entrant.guest]
    return replace(entrant, name=name, label=free_label(name, taken))


def _without(tournament: Tournament, guest: str) -> Tournament:
    others = {other: entrant for other, entrant in tournament.entrants.items() if other != guest}
    return replace(tournament, entrants=others)
