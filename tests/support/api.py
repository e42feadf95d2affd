"""The JSON API in guests' verbs."""

from dataclasses import dataclass, replace

import httpx
from websockets.sync.client import connect


def answer(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def refusal(response):
    """The status and code of a refusal, which must come with a sentence."""
    body = response.json()
    assert set(body) == {"error", "detail"}, body
    assert body["detail"].endswith("."), body
    return response.status_code, body["error"]


class Api:
    def __init__(self, url):
        self.url = url
        self.http = httpx.Client(base_url=url, timeout=30, trust_env=False, verify=False)

    def guest(self, name, code=None):
        made = answer(self.http.post("/api/v1/guests", json={"name": name}), 201)
        return Guest(self, made["id"], made["token"], code)

    def watcher(self, code):
        return Guest(self, None, None, code)

    def table(self, *names, preset="classic", **rules):
        """Gives the seated guests. The first is the host, and there is no clock unless one is asked for."""
        host = self.guest(names[0]).host(preset, **{"turn_seconds": 0, **rules})
        guests = [host, *(self.guest(name, host.code) for name in names[1:])]
        for guest in guests:
            guest.act("sit")
        return guests


@dataclass
class Guest:
    api: Api
    id: str | None
    token: str | None
    code: str | None

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def via(self, server):
        return replace(self, api=server.api)

    def host(self, preset="classic", **rules):
        response = self.api.http.post("/api/v1/tables", json={"preset": preset, "rules": rules}, headers=self.headers)
        return replace(self, code=answer(response, 201)["code"])

    def request(self, method, path="", **options):
        return self.api.http.request(method, f"/api/v1/tables/{self.code}{path}", headers=self.headers, **options)

    def get(self, path="", **query):
        return answer(self.request("GET", path, params=query))

    def view(self):
        return self.get()

    def attempt(self, action, **fields):
        return self.request("POST", "/actions", json={"action": action, **fields})

    def act(self, action, **fields):
        return answer(self.attempt(action, **fields))

    def say(self, text):
        return self.request("POST", "/talk", json={"text": text})

    def page(self, path="", method="GET", headers=None, **options):
        """As this guest's browser would ask."""
        cookie = {"Cookie": f"blackjack_guest={self.token or ''}", **(headers or {})}
        return self.api.http.request(method, f"/t/{self.code}{path}", headers=cookie, **options)

    def close_guide(self):
        self.api.http.post("/me/guide", headers={"Cookie": f"blackjack_guest={self.token}"})

    def stream(self, headers=None, **options):
        address = f"{self.api.url.replace('http', 'ws')}/api/v1/tables/{self.code}/stream"
        return connect(address, additional_headers=self.headers | (headers or {}), proxy=None, **options)

    def live_board(self, query=""):
        address = f"{self.api.url.replace('http', 'ws')}/t/{self.code}/live{query}"
        return connect(address, additional_headers={"Cookie": f"blackjack_guest={self.token or ''}"}, proxy=None)


def finish_round(guests):
    """Everyone declines insurance and stands."""
    while (view := guests[0].view())["phase"] in ("insurance", "playing"):
        awaited = next(seat["guest"] for seat in view["seats"] if seat["seat"] == view["turn"][0])
        guest = next(guest for guest in guests if guest.id == awaited)
        guest.act("decline" if view["phase"] == "insurance" else "stand")
    return view


def play_round(guests, amount=5):
    for guest in guests:
        guest.act("bet", amount=amount)
    return finish_round(guests)


def deal_live_round(guests, amount=5):
    """Bets until a deal leaves the first guest a move to make."""
    while True:
        for guest in guests:
            guest.act("bet", amount=amount)
        if "hit" in (view := guests[0].view())["you"]["actions"]:
            return view
        finish_round(guests)
