import csv
import json
import re
from html import unescape

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from blackjack.web.routes import ROUTERS
from tests.support.api import answer, refusal
from tests.support.challenge_api import (
    at_daily,
    best,
    challenger,
    hit,
    in_a_hand,
    make_challenge,
    play,
    stand,
    try_making,
)
from tests.support.in_process import InProcessServer

DAY = 24 * 60 * 60
FORBIDDEN, NOT_NOW, INVALID = (403, "forbidden"), (409, "not_now"), (422, "invalid")
OPERATOR = {"Authorization": "Bearer a-key-that-is-long-enough"}


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    """Its days pass, so no other file may share it."""
    folder = tmp_path_factory.mktemp("challenges")
    with InProcessServer(folder, operator_key=OPERATOR["Authorization"].split()[1]) as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture
def api(own_server):
    return own_server.api


def rows_of(response):
    return list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))


def text_of(response):
    assert response.status_code == 200, response.text
    return " ".join(unescape(re.sub("<[^>]+>", " ", response.text)).split())


def routes_of_a_table(api, code):
    """Every route that reads a table, so that a new one is tried too."""
    routes = [route for router in ROUTERS for route in router.routes if "GET" in getattr(route, "methods", ())]
    paths = [route.path for route in routes if route.path.startswith(("/t/{code}", "/api/v1/tables/{code}"))]
    assert len(paths) > 15
    return [re.sub(r"\{[^}]+\}", "1", path.replace("{code}", code)) for path in paths]


@pytest.mark.slow
def test_the_best_decisions_win_and_par_is_what_they_won(api):
    ann = make_challenge(api, name="Beat me", rounds=12)
    bo, cy = ann.friend("Bo"), ann.friend("Cy")
    assert ann.view()["you"]["actions"] == ["enter", "close"]
    anns, bos = ann.finish(hit), bo.finish(best)
    cy.finish(best)

    view = ann.view()
    first, second, last = view["standings"]
    assert [(one["place"], one["name"]) for one in view["standings"]] == [(1, "Bo"), (1, "Cy"), (3, "Ann")]
    assert (first["cost"], first["accuracy"], first["net"], first["table"]) == (0, 1, view["par"], bos.code)
    assert last["cost"] > 0
    assert last["accuracy"] < 1
    assert last["net"] == anns.get("/standings")["guests"][0]["net"]
    assert (view["finished"], view["you"]["finished"], ann.enter().code) == (3, True, anns.code)
    assert rows_of(ann.page("/results.csv"))[1] == {
        "place": "1", "guest": cy.id, "name": "Cy", "cost": "0", "accuracy": "1", "net": str(second["net"]),
    }  # fmt: skip

    assert "Bo decided best. You are in place 3 of 3." in text_of(ann.page())
    hands = text_of(ann.page("/hands", params={"with": bos.code}))
    assert "You and Bo parted in" in hands
    costs = [float(cost) for cost in re.findall(r"Costs (\d+\.\d+)", hands)]
    assert sum(costs) == pytest.approx(last["cost"], abs=0.005 * (len(costs) + 1))
    assert f"/t/{anns.code}/rounds/" in ann.browse(f"/practice/mistakes?table={anns.code}").text
    assert anns.code not in ann.browse("/").text + ann.browse("/me").text
    assert ann.code in ann.browse("/me").text


@pytest.mark.slow
def test_nothing_of_an_attempt_shows_to_whoever_has_yet_to_finish(api):
    host = make_challenge(api)
    bo, cy = host.friend("Bo"), host.friend("Cy")
    bos, cys = bo.finish(), cy.enter()
    cys.act("bet", amount=10)
    secrets = [record["deal"]["secret"] for record in bos.get("/rounds")["rounds"]][:-1]

    for viewer in (host, cy, challenger(api.watcher(""), host.code)):
        for path in routes_of_a_table(api, bos.code):
            if path.startswith("/api"):
                assert api.http.get(path, headers=viewer.headers).status_code in (403, *([] if viewer.id else [401]))
            else:
                assert viewer.browse(path).status_code == 403, path
        for socket in (viewer.at(bos.code).stream, viewer.at(bos.code).live_board):
            with pytest.raises(InvalidStatus, match="403"):
                socket()
        view = viewer.view()
        assert (view["par"], view["standings"][0]["net"], view["standings"][0]["table"]) == (None, None, None)
        assert rows_of(viewer.page("/results.csv"))[0]["net"] == ""
        assert viewer.page("/hands", params={"with": bos.code}).status_code == 403
        assert "/rounds/" not in viewer.browse(f"/practice/mistakes?table={bos.code}").text
        seen = viewer.page().text + viewer.browse("/me/data.json").text + json.dumps(view)
        assert not any(hidden in seen for hidden in (bos.code, *secrets))
    assert f"/challenges/{host.code}" in cy.browse(f"/t/{bos.code}").text
    assert cy.browse(f"/t/{cys.code}/strategy").status_code == 409
    assert refusal(cys.request("GET", "/hint")) == NOT_NOW
    assert [table["code"] for table in cy.browse("/me/data.json").json()["tables"]] == [cys.code]

    play(cys, stand)
    pages = [path for path in routes_of_a_table(api, bos.code) if path.startswith("/t/")]
    for_the_owner = [f"/t/{bos.code}/host", f"/t/{bos.code}/count"]
    assert [path for path in pages if cy.browse(path).status_code == 403] == for_the_owner
    assert refusal(cy.at(bos.code).attempt("bet", amount=10)) == FORBIDDEN


def test_bad_input_is_refused_and_changes_nothing(api):
    ann = make_challenge(api, rules={"decks": 2, "seats": 1})
    for fields in (
        *({"rounds": rounds} for rounds in (4, 1001, 0, "ten")),
        *({"rules": rules} for rules in ({"decks": 9}, {"hints": True}, {"min_bet": 5}, {"jokers": 1})),
        {"preset": "moon"},
    ):
        assert refusal(try_making(ann, **fields)) == INVALID, fields
    attempt, bo = ann.enter(), ann.friend("Bo")
    before = attempt.view()
    assert (before["host"], before["challenge"], before["you"]["actions"]) == (None, ann.code, ["bet"])
    for fields in ({"amount": 5}, {"amount": 20}, {"amount": 10, "side_bets": {"pair": 5}}):
        assert refusal(attempt.attempt("bet", **fields)) == INVALID
    for action in ("leave", "sit", "finish", "rematch", "add_bot", "pause", "hit"):
        assert refusal(attempt.attempt(action)) == NOT_NOW
    assert refusal(attempt.request("DELETE")) == refusal(attempt.say("Hello")) == NOT_NOW
    assert refusal(bo.at(attempt.code).attempt("bet", amount=10)) == refusal(bo.attempt("close")) == FORBIDDEN
    assert attempt.view() == before


def test_closing_stops_play_and_makes_all_public(api):
    ann = make_challenge(api, rounds=10)
    bos = ann.friend("Bo").enter()
    play(bos, stand, until=in_a_hand)
    assert "Close the challenge?" in text_of(ann.page("/host", "POST", data={"ask": "close"}))
    with bos.stream() as stream:
        stream.recv(5)
        ann.page("/host", "POST", data={"action": "close"})
        assert json.loads(stream.recv(5))["you"]["actions"] == []
    assert refusal(bos.attempt("stand")) == refusal(ann.attempt("enter")) == refusal(ann.attempt("close")) == NOT_NOW
    assert challenger(api.watcher(""), ann.code).view()["par"] is not None
    assert api.watcher(bos.code).view()["house"]["cards"][1] is None
    assert "This attempt is closed." in text_of(bos.page())


def test_entering_finishing_and_renaming_leave_other_attempts_alone(api):
    ann = make_challenge(api)
    anns = ann.enter()
    version = anns.view()["version"]
    bo = ann.friend("Bo")
    bos = bo.finish()
    answer(api.http.put("/api/v1/me/name", json={"name": "Bodil"}, headers=bo.headers))
    assert anns.view()["version"] == version
    assert bos.view()["seats"][0]["name"] == ann.view()["standings"][0]["name"] == "Bodil"


@pytest.mark.slow
def test_a_new_phone_carries_on_the_hand_and_the_old_one_sees_no_more(api):
    host = make_challenge(api, rounds=10)
    ana, phone = host.friend("Ana"), host.friend("Ana again")
    anas, second = ana.enter(), phone.enter()
    hand = play(anas, stand, until=in_a_hand)["seats"][0]["hands"]
    answer(phone.request("POST", "/claims", json={"guest": ana.id}))
    assert "Ana counts" in text_of(host.page("", "POST", data={"action": f"agree {phone.id}"})).replace("\u2069", "")
    with anas.stream() as stream:
        stream.recv(5)
        answer(host.request("POST", f"/claims/{phone.id}/grant"))
        with pytest.raises(ConnectionClosed, match="4403"):
            stream.recv(5)
    assert refusal(anas.request("GET")) == FORBIDDEN
    assert refusal(second.attempt("bet", amount=10)) == NOT_NOW
    assert phone.enter().view()["seats"][0]["hands"] == hand
    phone.finish()
    assert [(one["guest"], one["name"]) for one in host.view()["standings"]] == [(phone.id, "Ana")]
    assert host.view()["entrants"] == 1

    answer(ana.request("POST", "/claims", json={"guest": phone.id}))
    assert (ana.view()["you"]["finished"], anas.view()["you"]["seat"]) == (True, 1)


def test_a_host_who_never_entered_gets_the_new_phones_attempt(api):
    host = make_challenge(api)
    phone = host.friend("Ann")
    attempt = phone.enter()
    answer(phone.request("POST", "/claims", json={"guest": host.id}))
    answer(host.request("POST", f"/claims/{phone.id}/grant"))
    play(attempt, stand)
    view = phone.view()
    assert (view["host"], view["standings"][0]["table"]) == (phone.id, attempt.code)


@pytest.mark.slow
def test_a_ban_stops_an_attempt_until_it_is_lifted_and_erasing_keeps_the_place(api):
    ann = make_challenge(api)
    bo, zenobia = ann.friend("Bo"), ann.friend("Zenobia")
    bos, zenobias = bo.enter(), zenobia.finish()
    for guest in (bo, zenobia):
        assert ann.request("POST", "/bans", json={"guest": guest.id}).status_code == 204
    assert refusal(bos.attempt("bet", amount=10)) == refusal(bo.attempt("enter")) == FORBIDDEN
    assert ann.view()["standings"] == []
    for guest in (bo, zenobia):
        assert ann.request("DELETE", f"/bans/{guest.id}").status_code == 204
    play(bos, stand)

    assert api.http.delete("/api/v1/me", headers=zenobia.headers).status_code == 204
    assert sorted(one["name"] for one in bo.view()["standings"]) == ["Bo", "Former guest"]
    assert "Zenobia" not in bo.page().text + bo.at(zenobias.code).page("/history.json").text


@pytest.mark.slow
def test_deleting_takes_the_attempts_whoever_asks(api, own_server):
    ann, bo, cy = (make_challenge(api) for _ in range(3))
    attempts = [host.enter() for host in (ann, bo, cy)]
    assert refusal(ann.friend("Di").request("DELETE")) == FORBIDDEN
    assert ann.request("DELETE").status_code == 204
    assert refusal(api.http.delete(f"/api/v1/operator/tables/{attempts[1].code}", headers=OPERATOR)) == NOT_NOW

    signed_in = api.http.post("/operator", data={"key": OPERATOR["Authorization"].split()[1]})
    cookie = {"Cookie": signed_in.headers["set-cookie"].partition(";")[0]}
    for path in ("", f"/search?q={attempts[1].code}", f"/guests/{bo.id}"):
        assert f"/operator/challenges/{bo.code}" in api.http.get(f"/operator{path}", headers=cookie).text
    page = api.http.get(f"/operator/challenges/{bo.code}?recover", headers=cookie).text
    assert "Take it over" in text_of(api.http.get(re.search(r"/recover/[^<]+", page)[0]))
    assert api.http.delete(f"/api/v1/operator/challenges/{bo.code}", headers=OPERATOR).status_code == 204

    own_server.jump(DAY)
    attempts[2].act("bet", amount=10)
    own_server.run(own_server.lobby.upkeep.prune(own_server.now() - 60))
    assert cy.view()
    own_server.run(own_server.lobby.upkeep.prune(own_server.now() + 60))
    assert [one.request("GET").status_code for one in (ann, bo, cy, *attempts)].count(200) == 0


@pytest.mark.slow
def test_the_daily_shows_nobody_else_and_its_streak_outlives_it(api, own_server):
    own_server.jump(DAY)
    ann, zenobia = (at_daily(api.guest(name)) for name in ("Ann", "Zenobia"))
    zenobias, anns = zenobia.finish(hit), ann.finish(best)
    view = answer(api.http.get("/api/v1/daily", headers=ann.headers))
    assert (view["host"], view["finished"], [one["guest"] for one in view["standings"]]) == (None, 2, [ann.id])
    assert (view["you"]["beaten"], view["you"]["streak"]) == (1, 1)
    assert "🟩" * 20 in ann.browse("/daily").text
    assert refusal(ann.request("POST", "/claims", json={"guest": zenobia.id})) == FORBIDDEN
    asking = [ann.page("", "POST", data={"ask": f"{word} {zenobia.id}"}) for word in ("remove", "ban")]
    pages = [ann.page(path) for path in ("", "/who", "/results.csv", "/host", f"/hands?with={zenobias.code}")]
    assert not any("Zenobia" in page.text or zenobia.id in page.text for page in (*asking, *pages))

    own_server.jump(DAY)
    second, late = at_daily(ann), at_daily(zenobia).enter()
    assert (second.code != ann.code, second.view()["you"]["streak"]) == (True, 1)
    assert refusal(ann.friend("Bo").attempt("enter")) == NOT_NOW
    yesterdays = second.enter()
    own_server.jump(DAY)
    at_daily(ann).finish()
    assert second.code in ann.browse("/").text
    play(yesterdays, stand)
    assert "3 days in a row" in text_of(ann.browse("/"))
    own_server.jump(DAY)
    assert refusal(late.attempt("bet", amount=10)) == NOT_NOW
    assert refusal(ann.at(zenobias.code).request("GET")) == FORBIDDEN

    own_server.jump(27 * DAY)
    assert anns.view()
    own_server.jump(DAY)
    assert (anns.request("GET").status_code, yesterdays.request("GET").status_code) == (404, 200)
    assert len(ann.browse("/me/data.json").json()["dailies_finished"]) == 3


@pytest.mark.slow
def test_one_press_makes_one_and_a_name_enters_it_without_javascript(visitor):
    page = visitor.post("/challenges")
    assert f"{page.url}</p>" in page.text
    assert visitor.post(page.url, data={"action": "enter", "name": " "}).status_code == 422
    table = visitor.post(page.url, data={"action": "enter", "name": "<Ann"})
    assert "Carry on" in visitor.get(page.url).text
    while "See your result" not in table.text:
        offered = re.findall(r'value="(bet|decline|stand)" id="do-', table.text)
        table = visitor.post(table.url, data={"action": offered[0]})
    assert "Rounds played: 20" in table.text
    assert "You are the first to finish." in visitor.get(page.url).text
    assert visitor.get("/join", params={"code": str(page.url)}).url == page.url
    assert visitor.post("/daily").url.path.startswith("/t/")
    assert visitor.post("/challenges", data={"rounds": "4"}).status_code == 422


@pytest.mark.slow
def test_a_passphrase_guards_making_one_and_the_daily_but_not_a_link(tmp_path):
    with InProcessServer(tmp_path, passphrase="sesame") as server:
        stranger = at_daily(server.api.guest("Bo"))
        assert refusal(try_making(stranger)) == refusal(stranger.attempt("enter")) == FORBIDDEN
        assert 'name="passphrase"' in stranger.browse("/challenges", "POST").text
        assert 'name="passphrase"' in stranger.browse("/daily").text
        challenger(stranger, make_challenge(server.api, passphrase="sesame").code).enter()
        assert refusal(stranger.attempt("enter")) == FORBIDDEN
        assert stranger.act("enter", passphrase="sesame")["you"]["table"] == stranger.enter().code
