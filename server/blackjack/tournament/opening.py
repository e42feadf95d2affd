"""Opening a tournament, changing its terms, and opening the next one like it."""

from msgspec import UNSET
from msgspec.structs import replace

from blackjack.game.room.state import Change, first_fields
from blackjack.tournament import teams, wording
from blackjack.tournament.state import Tournament
from blackjack.tournament.terms import Changes, Terms


def open_tournament(code: str, host: str, terms: Terms, now: float, host_name: str = "") -> Tournament:
    blank = Tournament(**first_fields(code, "", host, host_name, now), rules=terms.rules, stages=1)
    return with_terms(blank, terms)


def terms_of(tournament: Tournament) -> Terms:
    return Terms(
        name=tournament.name,
        about=wording.text_of(tournament, wording.ABOUT),
        starts_at=tournament.starts_at,
        heats=tournament.heats,
        rules=tournament.rules,
        teams=wording.team_names(tournament),
    )


def with_terms(tournament: Tournament, terms: Terms) -> Tournament:
    """As its host has typed them."""
    if terms.name != tournament.name:
        tournament = replace(tournament, name=terms.name, named_by=tournament.host)
    tournament = wording.with_text(replace(tournament, rules=terms.rules), wording.ABOUT, terms.about, tournament.host)
    if tournament.phase != "lobby":
        return tournament
    return teams.with_teams(replace(tournament, starts_at=terms.starts_at, stages=terms.heats + 1), terms.teams)


def comes_in_time(tournament: Tournament, changes: Changes) -> bool:
    if tournament.phase == "lobby":
        return True
    is_on_the_clock = tournament.open_floor and tournament.is_running and not tournament.closing
    if (changes.rules or {}).keys() - ({"match_minutes"} if is_on_the_clock else set()):
        return False
    return changes.starts_at is UNSET and (changes.heats, changes.preset, changes.teams) == (None, None, None)


def sequel_of(tournament: Tournament, code: str, now: float) -> Tournament:
    """With the same bans, and terms but for the time. Whoever wrote its words is a member, for erasing to find."""
    host = tournament.roster[tournament.host]
    terms = replace(terms_of(tournament), starts_at=None)
    sequel = open_tournament(code, host.guest, terms, now, host.name)
    namer = (tournament.named_by or tournament.opener) if tournament.name else host.id
    texts = [said for said in tournament.talk if said.number != wording.ANNOUNCEMENT]
    writers = {}
    for id_ in (namer, *(said.member for said in texts)):
        writers[id_] = sequel.roster.member_for(tournament.roster[id_].guest)
        sequel = sequel.with_members(writers[id_])
    for member in tournament.roster.held.values():
        if member.banned and not member.erased:
            sequel = sequel.with_members(replace(member, id=sequel.roster.member_for(member.guest).id))
    copied = tuple(replace(said, member=writers[said.member].id) for said in texts)
    return replace(sequel, named_by=writers[namer].id, talk=copied)


def without_sequel(tournament: Tournament, code: str) -> Change[Tournament] | None:
    return Change(replace(tournament.next_version(), sequel=None)) if tournament.sequel == code else None
