"""A night that passes every kind of page. The names have no Latin letter, so all that has one is the product's own."""

import re
from dataclasses import replace
from typing import NamedTuple

from tests.support.api import Guest, answer, finish_round, play_round
from tests.support.browser import SHEETS
from tests.support.challenge_api import at_daily, challenger, hit, play, try_making
from tests.support.server import run_blackjack
from tests.support.tournament_api import Entrant, attempt_tournament, play_stage, play_to_the_end

NAMES = ("Анна", "Βάσω", "健二")


class Stop(NamedTuple):
    name: str
    token: str | None
    path: str
    shows: str = ""  # words of the notice that the stop is for, in English


def tour(server):
    """Each stop is to be looked at before the next is asked for. The server's cards must be stackable."""
    guests = server.api.table(*NAMES, preset="casino", hints=True, side_bets=True, match_rounds=2, raise_every=1)
    yield Stop("home", None, "/")
    yield from _at_the_table(server, guests)
    yield from _looking_back(guests[0])
    yield from _in_a_tournament(server, guests)
    yield from _in_a_challenge(guests)
    yield from _on_new_phones(server)
    yield from _playing_alone(server, guests[0])
    yield Stop("home-again", guests[0].token, "/")
    yield Stop("me", guests[0].token, "/me")
    yield Stop("erase", guests[0].token, "/me/erase")
    yield Stop("wrong-code", None, "/join?code=00000000")
    yield Stop("no-table", None, "/t/00000000")


def _at_the_table(server, guests):
    ann, bo, cy = guests
    table = f"/t/{ann.code}"
    yield Stop("join", None, table)
    yield Stop("bet", ann.token, table)
    server.stack("8C 8D AS KD 9C 7C AH 7H 3D 2H TC")
    cy.say("👏")
    ann.act("bet", amount=100, side_bets={"pair": 5})
    yield Stop("bet-down", ann.token, table)
    for guest in (bo, cy):
        guest.act("bet", amount=25)
    yield Stop("insurance", ann.token, table)
    for guest in guests:
        guest.act("insure" if guest is cy else "decline")
    yield Stop("turn", ann.token, table)
    yield Stop("waiting", cy.token, table)
    ann.act("split")
    yield Stop("split", ann.token, table)
    for sheet in SHEETS:
        yield Stop(f"sheet-{sheet}", ann.token, f"{table}?{sheet}#{sheet}")
    yield Stop("tv", None, f"{table}/tv")
    finish_round(guests)
    yield Stop("result", bo.token, table)
    ann.act("pause")
    yield Stop("paused", bo.token, table)
    ann.act("resume")
    newcomer = server.api.guest("Дима", ann.code)
    answer(newcomer.request("POST", "/claims", json={"guest": cy.id}), 201)
    yield Stop("claim", ann.token, table, "Agree")
    yield Stop("host", ann.token, f"{table}/host")
    ann.request("DELETE", f"/claims/{newcomer.id}")
    for guest in guests:
        guest.act("bet", amount=10)
    finish_round(guests)
    ann.request("POST", "/bans", json={"guest": cy.id})
    yield Stop("podium", ann.token, table)
    yield Stop("tv-podium", None, f"{table}/tv")
    yield Stop("banned", cy.token, table)


def _playing_alone(server, watcher):
    token = "n" * 43
    table = server.api.http.post("/", data={"press": "play"}, headers={"Cookie": f"blackjack_guest={token}"})
    path = table.headers["location"]
    yield Stop("own-table", token, path, "Guest")
    guest = Guest(server.api, server.api.watcher(path[3:]).view()["host"], token, path[3:])
    play_round([guest])
    yield Stop("own-table-watched", watcher.token, path, "This table is for one. Get your own")
    yield Stop("own-rules", token, f"{path}/host", "Your chips stay as they are.")
    yield Stop("own-history", token, f"{path}/history", "Guest")
    yield Stop("home-with-own-table", token, "/", "Your own table")
    guest.page("/count", "POST", data={"counting": "on"})
    for _ in range(3):
        play_round([guest], amount=50)
    guest.page("/count")
    yield Stop("count-question", token, path, "What is the running count?")
    guest.page("/count", "POST", data={"round": "4", "answer": "99"})
    yield Stop("count-lost", token, path, "See where it was lost.")


def _looking_back(guest):
    for page in ("history", "rounds/1", "recap", "season", "strategy"):
        yield Stop(page.partition("/")[0], guest.token, f"/t/{guest.code}/{page}")
    yield Stop("memorable", guest.token, f"/t/{guest.code}/history?memorable=true", "Memorable hands")
    answer(guest.request("POST", "/seasons"))
    yield Stop("past-season", guest.token, f"/t/{guest.code}/season?number=1", "Go to the current season")
    for page in ("", "/mistakes", "/counting", "/counting/true", "/counting/play"):
        yield Stop(f"practice{page.replace('/', '-')}", guest.token, f"/practice{page}")


def _in_a_tournament(server, guests):
    yield Stop("new-tournament", guests[0].token, "/tournaments")
    rules = {"match_rounds": 1, "turn_seconds": 600, "seats": 2}
    code = answer(attempt_tournament(guests[0], heats=1, rules=rules), 201)["code"]
    entrants = [Entrant(server.api, guest.id, guest.token, code) for guest in guests]
    host = entrants[0]
    home = f"/tournaments/{code}"
    for entrant in entrants:
        entrant.act("enter")
    event = {"about": "Παιχνίδι", "teams": ["Άλφα", "Βήτα"], "starts_at": "2040-01-15T20:00:00Z"}
    answer(host.request("PATCH", json=event))
    host.act("announce", text="Πίτσα")
    yield Stop("tournament-settings", host.token, f"{home}/settings")
    yield Stop("tournament-poster", host.token, f"{home}/poster")
    yield Stop("tournament-enter", None, home)
    yield Stop("tournament-lobby", host.token, home)
    yield Stop("projector-lobby", None, f"{home}/tv")
    host.act("start")
    yield Stop("tournament-table", host.token, f"/t/{host.at_table().code}")
    yield Stop("tournament-host", host.token, f"{home}/host")
    yield Stop("projector-heat", None, f"{home}/tv")
    play_stage(entrants)
    host.act("pause")  # or the break could run out while it is looked at
    yield Stop("tournament-break", host.token, home)
    host.act("resume")
    play_to_the_end(host, entrants)
    yield Stop("tournament-results", host.token, home)
    yield Stop("tournament-awards", host.token, f"{home}/awards", "Make a picture to share")
    yield Stop("projector-podium", None, f"{home}/tv")
    yield Stop("tournament-rounds", host.token, f"{home}/rounds")
    again = host.act("play_again")["next_event"]
    host, other = (replace(entrant, code=again) for entrant in entrants[:2])
    answer(host.request("PATCH", json={"heats": 0}))
    for entrant in (host, other):
        entrant.act("enter")
    yield Stop("floor-lobby", other.token, f"/tournaments/{again}")
    table = host.act("start")["you"]["table"]
    yield Stop("floor-host", host.token, f"/tournaments/{again}?from={table}")
    yield Stop("projector-floor", None, f"/tournaments/{again}/tv")
    host.act("finish")


def _in_a_challenge(guests):
    yield Stop("new-challenge", guests[0].token, "/challenges")
    code = answer(try_making(guests[0], rounds=10), 201)["code"]
    ann, bo = (challenger(guest, code) for guest in guests[:2])
    home = f"/challenges/{code}"
    bos = bo.finish()
    yield Stop("challenge-enter", None, home)
    attempt = ann.enter()
    yield Stop("challenge-carry-on", ann.token, home, "Carry on")
    yield Stop("attempt", ann.token, f"/t/{attempt.code}", "Every bet is")
    play(attempt, hit)
    yield Stop("attempt-finished", ann.token, f"/t/{attempt.code}", "See your result")
    yield Stop("challenge-result", ann.token, home, "Practise these")
    yield Stop("challenge-hands", ann.token, f"{home}/hands?with={bos.code}", "Hand by hand")
    yield Stop("challenge-host", ann.token, f"{home}/host", "Close the challenge")
    yield Stop("daily", None, "/daily")
    at_daily(ann).finish()
    yield Stop("daily-result", ann.token, "/daily", "in a row")


def _on_new_phones(server):
    guests = server.api.table(*NAMES)
    play_round(guests)
    yield from _changing_hands(server, "table", f"/t/{guests[0].code}", guests)
    code = answer(attempt_tournament(guests[0], heats=1), 201)["code"]
    entrants = [Entrant(server.api, guest.id, guest.token, code) for guest in guests]
    for entrant in entrants:
        entrant.act("enter")
    yield from _changing_hands(server, "tournament", f"/tournaments/{code}", entrants)


def _changing_hands(server, kind, home, members):
    """Requests, taking back, bans and recovery, which a table and a tournament have alike."""
    host, bo, cy = members
    as_host, as_bo = (replace(host, id=new.id, token=new.token) for new in map(server.api.guest, ("Дима", "Ева")))
    yield Stop(f"{kind}-who", None, f"{home}/who", "Who are you?")
    as_host.request("POST", "/claims", json={"guest": host.id}).raise_for_status()
    as_bo.request("POST", "/claims", json={"guest": bo.id}).raise_for_status()
    yield Stop(f"{kind}-asking", as_bo.token, home, "Waiting for a friend here to agree.")
    yield Stop(f"{kind}-requests", host.token, home, "Agree to all")
    host.request("DELETE", f"/claims/{as_host.id}").raise_for_status()
    yield Stop(f"{kind}-declined", as_host.token, home, "Your request was declined.")
    host.request("POST", f"/claims/{as_bo.id}/grant").raise_for_status()
    yield Stop(f"{kind}-take-back", bo.token, home, "You have seven days to take your place back.")
    host.request("POST", "/bans", json={"guest": cy.id}).raise_for_status()
    yield Stop(f"{kind}-bans", host.token, f"{home}/host", "Lift the ban")
    yield Stop(f"{kind}-banned", cy.token, home, "You are banned")
    printed = run_blackjack("recover", host.code, "--database", str(server.database)).stdout
    link = re.search(r"/recover/\S+", printed)[0]
    yield Stop(f"{kind}-recover", None, link, "Take it over")
    server.api.http.post(link, headers={"Cookie": f"blackjack_guest={as_host.token}"})
    yield Stop(f"{kind}-recover-spent", None, link, "This link was used already")
