"""Tournaments over the JSON API, in guests' verbs."""

from dataclasses import dataclass, replace

from websockets.sync.client import connect

from tests.support.api import Api, Guest, answer


@dataclass
class Entrant:
    api: Api
    id: str | None
    token: str | None
    code: str

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def via(self, server):
        return replace(self, api=server.api)

    def request(self, method, path="", **options):
        return self.api.http.request(method, f"/api/v1/tournaments/{self.code}{path}", headers=self.headers, **options)

    def view(self):
        return answer(self.request("GET"))

    def attempt(self, action, **fields):
        return self.request("POST", "/actions", json={"action": action, **fields})

    def act(self, action, **fields):
        return answer(self.attempt(action, **fields))

    def at(self, table):
        return Guest(self.api, self.id, self.token, table)

    def at_table(self):
        return self.at(self.view()["you"]["table"])

    def newcomer(self, name):
        guest = self.api.guest(name)
        return replace(self, id=guest.id, token=guest.token)

    def page(self, path="", method="GET", **options):
        cookie = {"Cookie": f"blackjack_guest={self.token or ''}"}
        return self.api.http.request(method, f"/tournaments/{self.code}{path}", headers=cookie, **options)

    def stream(self):
        address = f"{self.api.url.replace('http', 'ws')}/api/v1/tournaments/{self.code}/stream"
        return connect(address, additional_headers=self.headers, proxy=None, max_queue=None)


def attempt_tournament(guest, **body):
    return guest.api.http.post("/api/v1/tournaments", json=body, headers=guest.headers)


def open_tournament(api, guests, heats=1, name=None, **rules):
    """Gives the host, who has not entered, and those who have. A stage is one round, with a clock that is long."""
    opener = api.guest("Host")
    rules = {"match_rounds": 1, "turn_seconds": 600, **rules}
    code = answer(attempt_tournament(opener, name=name, heats=heats, rules=rules), 201)["code"]
    host = Entrant(api, opener.id, opener.token, code)
    names = [f"Guest {number}" for number in range(guests)] if isinstance(guests, int) else guests
    entrants = [host.newcomer(name) for name in names]
    for entrant in entrants:
        entrant.act("enter")
    return host, entrants


def cautious_move(view, extra=0):
    """The least bet and `extra`, no insurance, and no card. None if there is nothing to decide."""
    offered = view["you"]["actions"]
    if "bet" in offered:
        chips = next(seat["chips"] for seat in view["seats"] if seat["guest"] == view["you"]["guest"])
        return {"action": "bet", "amount": min(view["min_bet"] + extra, int(chips), view["rules"]["max_bet"])}
    return next(({"action": move} for move in ("decline", "stand") if move in offered), None)


def play_on(seated):
    """One bet or move for each who has one. Gives whether anyone had."""
    moved = False
    for number, guest in enumerate(seated):
        if move := cautious_move(guest.view(), extra=number):
            guest.act(**move)
            moved = True
    return moved


def play_stage(entrants):
    tables = [entrant.view()["you"]["table"] for entrant in entrants]
    seated = [entrant.at(table) for entrant, table in zip(entrants, tables, strict=True) if table]
    while play_on(seated):
        pass


def play_to_the_end(host, entrants):
    while (view := host.view())["phase"] != "finished":
        if view["phase"] == "playing":
            play_stage(entrants)
            assert host.view()["phase"] != "playing"
        else:
            host.act("start" if view["phase"] == "lobby" else "next")
    return view


def check_against_tables(host, with_no_shows=False):
    """Holds the standings of a tournament with no reassigning to its tables' own accounts."""
    view = host.view()
    nets = {}
    for table in view["tables"]:
        standings = host.at(table["code"]).get("/standings")
        assert standings["rounds_played"] == table["rounds_played"]
        sat_there = {guest["guest"] for guest in standings["guests"]}
        if not view["open_floor"]:  # a latecomer may be sent to a table just as it finishes
            assert sat_there <= set(table["guests"]) if with_no_shows else sat_there == set(table["guests"])
        for guest in standings["guests"]:
            seat = (guest["guest"], table["stage"])
            assert view["open_floor"] or seat not in nets, "seated twice"
            nets[seat] = nets.get(seat, 0) + round(guest["net"] * 10)
    for standing in view["standings"]:
        heats = [None if score is None else round(score * 10) for score in standing["scores"][: view["stages"] - 1]]
        for stage, score in enumerate(heats, 1):
            own = nets.get((standing["guest"], stage))
            lowest = min([0, *(net for (_, one), net in nets.items() if one == stage)])
            assert score == own or (score == lowest and (own is None or with_no_shows))
        assert round(standing["heats"] * 10) == sum(filter(None, heats))
        assert round((standing["final"] or 0) * 10) == nets.get((standing["guest"], view["stages"]), 0)
    return view
