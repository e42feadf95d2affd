"""Entering and leaving, and what a tournament does when its members change."""

from collections import Counter

from msgspec.structs import replace

from blackjack.game.room.commands import Request
from blackjack.game.room.roster import Member, Roster
from blackjack.game.table.avatars import PICTURES
from blackjack.game.table.state import without
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import sentence
from blackjack.tournament import teams
from blackjack.tournament.actions import details_of
from blackjack.tournament.state import Entrant, Tournament


def enter(tournament: Tournament, request: Request, _: float) -> Tournament:
    """For one who has entered already, it only changes their team."""
    member = tournament.roster.member_for(request.guest)
    entrant = tournament.entrants.get(member.id) or Entrant(member.id, present=False, has_bet=False)
    if (team := details_of(request.action).team) is not None:
        entrant = replace(entrant, team=teams.picked(tournament, team))
    elif entrant.team is None:
        entrant = replace(entrant, team=teams.smallest(tournament))
    if entrant.present:
        return tournament.with_entrant(entrant)
    wearers = Counter(other.picture for other in tournament.roster.held.values())
    picture = request.profile.picture or member.picture or min(PICTURES, key=wearers.__getitem__)
    member = replace(tournament.roster.named(member, request.name_for(member)), picture=picture)
    wants_seat = tournament.phase == "playing" and (tournament.open_floor or not entrant.scores)
    entrant = replace(entrant, present=True, keeps_place=False, wants_seat=wants_seat)
    away = tuple(id_ for id_ in tournament.away if id_ != member.id)
    return replace(tournament, away=away).with_members(member).with_entrant(entrant)


def leave(tournament: Tournament, member: Member) -> Tournament:
    for seating, seated_as in tournament.seats_of(member):
        tournament = tournament.with_seating(replace(seating, gone=(*seating.gone, seated_as)))
    entrant = tournament.entrants[member.id]
    if entrant.scores or member.removed:
        keeps_place = tournament.open_floor and not member.removed
        return tournament.with_entrant(replace(entrant, present=False, keeps_place=keeps_place, wants_seat=False))
    # One who never played has nothing to come back to, so their name is free again, and nobody can ask for them.
    tournament = replace(tournament, entrants=without(tournament.entrants, member.id))
    if member.id in (tournament.host, tournament.opener):
        return tournament
    return tournament.without_claims(to=[member.id]).with_members(replace(member, name="", label="", picture=""))


def follow_members(before: Roster, tournament: Tournament) -> Tournament:
    """A place that is already won stays, though its member is banned or erased."""
    changed = tournament.roster.changed_since(before)
    for member in changed:
        if member.alias_of and member.id in tournament.entrants:
            tournament = _merged(before, tournament, tournament.entrants[member.id])
    for member in changed:
        if member.removed and is_in_the_running(tournament, member) and tournament.phase != "finished":
            tournament = leave(tournament, member)
        if member.former:
            tournament = tournament.without_talk_by(member.id)
    if tournament.roster[tournament.host].erased:
        tournament = replace(tournament, host=tournament.opener)
    host = tournament.roster[tournament.host]  # an opener whom another host had removed may enter again
    return tournament.with_members(replace(host, removed=host.removed and host.erased))


def is_in_the_running(tournament: Tournament, member: Member) -> bool:
    entrant = tournament.entrants.get(member.id)
    return entrant is not None and (entrant.present or entrant.keeps_place)


def _merged(before: Roster, tournament: Tournament, alias: Entrant) -> Tournament:
    """If both have a seat in this stage, the alias gives up its own."""
    member = tournament.roster[alias.member]
    own = tournament.entrants.get(member.id) or Entrant(member.id, present=False, has_bet=False)
    seats = tournament.seats_of(member)
    if len(seats) > 1 and tournament.phase == "playing":
        seating, seated_as = next(seat for seat in seats if before[seat[1]].id == alias.member)
        tournament = tournament.with_seating(replace(seating, gone=(*seating.gone, seated_as)))
    if not tournament.may_merge(member, before[alias.member]):
        raise Invalid(sentence("Both guests have a place in these results. Use another phone."))
    return replace(tournament, entrants=without(tournament.entrants, alias.member)).with_entrant(_together(own, alias))


def _together(own: Entrant, alias: Entrant) -> Entrant:
    scores = Counter(own.scores)
    scores.update(alias.scores)
    present = own.present or alias.present
    return Entrant(
        own.member,
        present,
        dict(scores),
        idle_in=tuple(stage for stage in scores if not (own.bet_in(stage) or alias.bet_in(stage))),
        has_bet=own.has_bet or alias.has_bet,
        rounds=own.rounds + alias.rounds,
        keeps_place=not present and (own.keeps_place or alias.keeps_place),
        team=alias.team if own.team is None else own.team,
    )
