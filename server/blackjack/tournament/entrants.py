"""Entering and leaving, and what a tournament does when its members change."""

from collections import Counter

from msgspec.structs import replace

from blackjack.game.room.commands import Request
from blackjack.game.room.roster import Member, Roster
from blackjack.game.table.avatars import PICTURES
from blackjack.game.table.state import without
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import sentence
from blackjack.tournament.state import Entrant, Tournament


def enter(tournament: Tournament, request: Request, _: float) -> Tournament:
    member = tournament.roster.member_for(request.guest)
    wearers = Counter(other.picture for other in tournament.roster.held.values())
    picture = request.profile.picture or member.picture or min(PICTURES, key=wearers.__getitem__)
    member = replace(tournament.roster.named(member, request.name_for(member)), picture=picture)
    entrant = tournament.entrants.get(member.id) or Entrant(member.id)
    return tournament.with_members(member).with_entrant(replace(entrant, present=True))


def leave(tournament: Tournament, member: Member) -> Tournament:
    for seating, seated_as in tournament.seats_of(member):
        tournament = tournament.with_seating(replace(seating, gone=(*seating.gone, seated_as)))
    entrant = tournament.entrants[member.id]
    if entrant.scores or member.removed:
        return tournament.with_entrant(replace(entrant, present=False))
    # One who never played has nothing to come back to, so their name is free again, and nobody can ask for them.
    tournament = replace(tournament, entrants=without(tournament.entrants, member.id))
    if member.id == tournament.host:
        return tournament
    return tournament.without_claims(to=[member.id]).with_members(replace(member, name="", label="", picture=""))


def follow_members(before: Roster, tournament: Tournament) -> Tournament:
    """A place that is already won stays, though its member is banned or erased."""
    changed = tournament.roster.changed_since(before)
    for member in changed:
        if member.alias_of and member.id in tournament.entrants:
            tournament = _merged(before, tournament, tournament.entrants[member.id])
    for member in changed:
        if member.removed and tournament.plays(member) and tournament.phase != "finished":
            tournament = leave(tournament, member)
    return tournament


def _merged(before: Roster, tournament: Tournament, alias: Entrant) -> Tournament:
    """If both have a seat in this stage, the alias gives up its own."""
    member = tournament.roster[alias.member]
    own = tournament.entrants.get(member.id) or Entrant(member.id, present=False)
    seats = tournament.seats_of(member)
    if len(seats) > 1 and tournament.phase == "playing":
        seating, seated_as = next(seat for seat in seats if before[seat[1]].id == alias.member)
        tournament = tournament.with_seating(replace(seating, gone=(*seating.gone, seated_as)))
    if own.scores and alias.scores and tournament.phase == "finished":
        raise Invalid(sentence("Both guests have a place in these results. Use another phone."))
    scores = Counter(own.scores)
    scores.update(alias.scores)
    tournament = replace(tournament, entrants=without(tournament.entrants, alias.member))
    return tournament.with_entrant(Entrant(member.id, own.present or alias.present, dict(scores)))
