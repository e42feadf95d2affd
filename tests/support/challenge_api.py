"""A challenge through the JSON API, in guests' verbs."""

from dataclasses import replace

from tests.support.api import Guest, answer


class Challenger(Guest):
    """Its `code` is the challenge's."""

    def request(self, method, path="", **options):
        return self.api.http.request(method, f"/api/v1/challenges/{self.code}{path}", headers=self.headers, **options)

    def browse(self, path, method="GET", **options):
        return self.api.http.request(method, path, headers={"Cookie": f"blackjack_guest={self.token or ''}"}, **options)

    def page(self, path="", method="GET", **options):
        return self.browse(f"/challenges/{self.code}{path}", method, **options)

    def friend(self, name):
        return challenger(self.api.guest(name), self.code)

    def at(self, table):
        return Guest(self.api, self.id, self.token, table)

    def enter(self):
        """Gives them at their attempt."""
        return self.at(self.act("enter")["you"]["table"])

    def finish(self, choose=None):
        attempt = self.enter()
        play(attempt, choose or stand)
        return attempt


def challenger(guest, code):
    return Challenger(guest.api, guest.id, guest.token, code)


def try_making(guest, **fields):
    return guest.api.http.post("/api/v1/challenges", json=fields, headers=guest.headers)


def make_challenge(api, host="Ann", **fields):
    guest = api.guest(host)
    return challenger(guest, answer(try_making(guest, **{"rounds": 5, **fields}), 201)["code"])


def at_daily(guest):
    return replace(challenger(guest, ""), code=answer(guest.api.http.get("/api/v1/daily"))["code"])


def stand(attempt, view):
    return "decline" if "decline" in view["you"]["actions"] else "stand"


def hit(attempt, view):
    return next(move for move in ("insure", "hit", "stand") if move in view["you"]["actions"])


def best(attempt, view):
    if "decline" in (offered := view["you"]["actions"]):
        return "decline"
    [seat] = view["seats"]
    hand = ",".join(card[0] for card in seat["hands"][seat["active_hand"]]["cards"])
    query = {**view["rules"], "hand": hand, "up": view["house"]["cards"][0][0]}
    values = answer(attempt.api.http.get("/api/v1/odds", params=query))["values"]
    return max(values.keys() & offered, key=values.get)


def play(attempt, choose, until=lambda view: view["phase"] == "finished"):
    view = attempt.view()
    while not until(view):
        view = attempt.act("bet", amount=10) if view["phase"] == "betting" else attempt.act(choose(attempt, view))
    return view


def in_a_hand(view):
    return view["phase"] == "playing"
