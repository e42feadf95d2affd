"""Several hands at once, through the pages' forms, the coach and the history."""

import csv
import re

import pytest

from tests.support.api import Guest, answer, refusal
from tests.support.challenge_api import make_challenge


@pytest.fixture
def ann(api):
    return api.table("Ann", preset="casino", spots=3, hints=True, starting_chips=100)[0]


def post(guest, **form):
    return guest.page(method="POST", data=form)


def picked(page):
    return re.findall(r'<option value="(\d)" selected', page.text)


def test_a_plain_form_bets_on_several_hands_and_a_refusal_keeps_the_choice(server, ann):
    refused = post(ann, action="bet", amount="40", spots="3")
    assert ("these hands need 120" in refused.text, picked(refused)) == (True, ["3"])
    server.stack("TC 6C TD 6D TS 6S TH 8H")
    post(ann, action="bet", amount="20", spots="3")
    assert [hand["spot"] for hand in ann.view()["seats"][0]["hands"]] == [0, 1, 2]
    for _ in range(3):
        ann.act("stand")
    assert picked(ann.page()) == ["2"], "as many as the 40 chips that are left can cover"


def test_only_a_table_with_several_spots_has_the_picker(api):
    assert 'name="spots"' not in api.table("Ann")[0].page().text
    assert picked(api.table("Ann", spots=2, betting=False)[0].page()) == ["1"]


@pytest.mark.parametrize("spots", ["two", "", 0, 4, 1.5, True, [2]])
def test_a_bad_number_of_spots_is_refused_and_changes_nothing(ann, spots):
    before = ann.view()
    by_form = post(ann, action="bet", amount="5", spots=str(spots))
    assert refusal(ann.attempt("bet", amount=5, spots=spots)) == (by_form.status_code, "invalid")
    assert ann.view() == before


def test_an_own_table_has_three_spots_and_a_new_penetration_refills_its_shoe(server, api):
    ann = api.guest("Ann")
    ann.code = answer(api.http.post("/api/v1/me/table", json={}, headers=ann.headers))["code"]
    server.stack("AC KC AD KD AS KS 9H 8H")
    assert ann.act("bet", amount=10, spots=3)["shoe"]["left"] == 304
    assert ann.act("set_rules", rules={"spots": 2})["shoe"]["left"] == 304
    assert picked(ann.page()) == ["2"]
    assert ann.act("set_rules", rules={"penetration": 90})["shoe"]["left"] == 312


def test_an_attempt_at_a_challenge_has_one_spot(api):
    host = make_challenge(api)
    attempt = Guest(api, host.id, host.token, host.act("enter")["you"]["table"])
    assert "allow one hand" in attempt.attempt("bet", spots=2).text


def test_the_hint_is_for_the_hand_in_play(server, ann):
    server.stack("TC KC 6D 5D 6H TS")
    ann.act("bet", amount=10, spots=2)
    assert "Best: Stand." in post(ann, action="hint").text
    ann.act("stand")
    assert "Best: Double." in post(ann, action="hint").text


def test_looking_back_shows_every_spot_and_prices_insurance_for_all_of_them(server, api):
    costs = []
    for spots in (1, 3):
        (ann,) = api.table("Ann", preset="casino", spots=3)
        server.stack(f"{'TC KC ' * spots} AH 6H")
        ann.act("bet", amount=200, spots=spots)
        for move in ("insure", *["stand"] * spots):
            ann.act(move)
        costs.append(float(re.search(r"Cost ([\d.]+) chips", ann.page("/rounds/1").text)[1]))
    assert costs[1] == pytest.approx(3 * costs[0], abs=0.02)
    assert "3 hands, bet 200 on each" in ann.page("/history").text
    rows = list(csv.reader(ann.page("/history.csv").text.splitlines()))
    assert [row[-1] for row in rows] == ["spot", "0", "1", "2"]
