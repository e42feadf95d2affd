import html
import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import deal_live_round, play_round
from tests.support.reading import text_of


@pytest.mark.parametrize("amount", ["0", "-1", "1.5", "abc", "", "1001"])
def test_a_bad_bet_gets_its_sentence_on_the_table_page(api, amount):
    (ann,) = api.table("Ann", max_bet=5000)
    response = ann.page(method="POST", data={"action": "bet", "amount": amount})
    assert response.status_code == 422
    assert "Bet a whole number from 5 to 1,000." in response.text
    assert (ann.view()["version"], "Place bet" in response.text) == (2, True)


@pytest.mark.parametrize(("name", "sentence"), [(" ", "Type a name"), ("<b>Bo</b>", "can't hold markup")])
def test_a_bad_name_gets_its_sentence_and_no_seat(api, visitor, name, sentence):
    (ann,) = api.table("Ann")
    response = visitor.post(f"/t/{ann.code}", data={"action": "sit", "name": name})
    assert (response.status_code, sentence in text_of(response), "<b>Bo" in response.text) == (422, True, False)
    assert len(ann.view()["seats"]) == 1


def test_an_eighth_guest_is_told_what_to_do(api, visitor):
    code = api.table(*"ABCDEFG")[0].code
    assert "Every seat is taken. Watch until one is free" in visitor.get(f"/t/{code}").text
    assert visitor.post(f"/t/{code}", data={"action": "sit", "name": "Hal"}).status_code == 409


def test_six_copies_of_take_a_seat_make_one_guest(api, visitor):
    (ann,) = api.table("Ann")
    visitor.get(f"/t/{ann.code}")
    with ThreadPoolExecutor(6) as pool:
        pages = list(pool.map(lambda _: visitor.post(f"/t/{ann.code}", data={"action": "sit", "name": "Bo"}), range(6)))
    assert [page.status_code for page in pages] == [200] * 6
    assert [seat["name"] for seat in ann.view()["seats"]] == ["Ann", "Bo"]


@pytest.mark.slow
def test_users_text_stays_text_on_every_page(api):
    name, markup = "\"'><x y={{7*7}}&amp;", "<script>alert(1)</script>"
    host = api.guest(name)
    host.code = api.http.post(
        "/api/v1/tables", json={"name": markup, "rules": {"match_rounds": 1}}, headers=host.headers
    ).json()["code"]
    guests = [host, api.guest(name, host.code)]
    for guest in guests:
        guest.act("sit")
    host.say(markup)
    play_round(guests)
    for path in ("", "/tv", "/host", "/history", "/rounds/1", "/recap", "/season", "/strategy", "/../../me", "/../../"):
        page = host.page(path)
        assert page.status_code == 200
        assert not re.search("<x|<script>|y=49", page.text), path
        assert markup in html.unescape(page.text), path
    assert f"{name} (2)" in text_of(host.page("/history"))


def test_the_settings_page_is_the_hosts_and_deleting_asks_first(api):
    ann, bo = api.table("Ann", "Bo")
    assert bo.page("/host").status_code == 403
    assert (
        "Set the clock to 2 to 600" in ann.page("/host", "POST", data={"action": "set_rules", "turn_seconds": "1"}).text
    )
    assert "Delete the table?" in ann.page("/host", "POST", data={"ask": "delete"}).text
    assert ann.request("GET").status_code == 200
    assert bo.page("/host", "POST", data={"action": "delete"}).status_code == 403
    assert ann.page("/host", "POST", data={"action": "delete"}).status_code == 303
    assert ann.page().status_code == 404


def test_settings_refused_during_a_round_stay_in_the_form(api):
    (ann,) = api.table("Ann")
    deal_live_round([ann])
    refused = ann.page("/host", "POST", data={"action": "set_rules", "turn_seconds": "60"})
    assert refused.status_code == 409
    assert 'name="turn_seconds" value="60"' in refused.text


def test_a_page_answers_head_and_forgives_a_trailing_slash(api):
    (ann,) = api.table("Ann")
    assert [ann.page(path, "HEAD").status_code for path in ("", "/", "/history/", "/nothing")] == [200, 200, 200, 404]
    assert "Rounds played: 0" in ann.page("/").text


def test_without_javascript_a_page_reloads_while_its_guest_can_only_wait(server, api):
    ann, bo = api.table("Ann", "Bo")
    assert 'http-equiv="refresh"' not in bo.page().text
    server.stack("3C 9D 8H 7S")
    ann.act("bet", amount=5)
    ann.act("deal")
    assert ['http-equiv="refresh"' in guest.page().text for guest in (ann, bo)] == [False, True]


def test_the_big_screen_shows_a_seated_guest_only_what_a_watcher_sees(server, api):
    (ann,) = api.table("Ann")
    server.stack("3C 9D 8H 7S")
    ann.act("bet", amount=5)
    assert "9 of Diamonds" in ann.page().text
    with ann.live_board("?tv=true") as socket:
        pushed = socket.recv(10, decode=True)
    sent = [ann.page("/tv").text, ann.page("/tv", headers={"Accept": "application/json"}).text, pushed]
    assert all("3 of Clubs" in text and not re.search("9 of Diamonds|<button|<input", text) for text in sent)


def test_a_pages_socket_sends_the_whole_board_and_then_what_changed(api):
    ann, bo = api.table("Ann", "Bo")
    with ann.live_board() as socket:
        first = json.loads(socket.recv(10))
        assert first == ann.page(headers={"Accept": "application/json"}).json()
        bo.act("bet", amount=5)
        while (board := json.loads(socket.recv(10)))["version"] == first["version"]:
            assert board["parts"] == {}
    purse, stake = "seat-2.1", "seat-2.3"
    assert set(board["parts"]) == {purse, stake, "host-options"}


def test_a_name_that_looks_like_the_place_of_a_leaf_stays_text(api):
    _, bo = api.table("{3} $& \\1", "Bo")
    assert "{3} $&amp; \\1</" in bo.page().text.partition('id="seat-1"')[2].partition("</h2>")[0]


def test_an_invitation_has_a_preview_and_static_files_are_cached_by_their_hash(api):
    page = api.table("Ann")[0].page().text
    assert re.search(r'property="og:title" content="Table \w+ · Blackjack Table"', page)
    picture = api.http.get(re.search(r'property="og:image" content="([^"]+)"', page)[1])
    assert (picture.headers["content-type"], "immutable" in picture.headers["cache-control"]) == ("image/png", True)
    assert api.http.get("/static/older/css/shared/pieces/card.css").headers["cache-control"] == "no-cache"
    assert all(api.http.get(icon["src"]).is_success for icon in api.http.get("/manifest.webmanifest").json()["icons"])
