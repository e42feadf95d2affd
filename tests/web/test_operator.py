"""The operator's key, API and pages, against real servers."""

import re
import time
from hashlib import sha256
from unittest.mock import patch

import pytest
from itsdangerous import TimestampSigner
from websockets.exceptions import ConnectionClosed

from blackjack.settings import installed_version
from tests.support.api import answer, deal_live_round, play_round, refusal
from tests.support.tournament_api import open_tournament

KEY = "correct horse battery staple"
WITH_KEY = {"Authorization": f"Bearer {KEY}"}


@pytest.fixture
def operated(start_server, database):
    server = start_server("--operator-key", KEY, database=database, stacked=True)
    yield server
    assert KEY not in server.log


def ask(server, method, path, **query):
    return server.api.http.request(method, f"/api/v1/operator{path}", headers=WITH_KEY, params=query)


def listed(server, **query):
    return answer(ask(server, "GET", "/tables", **query))["tables"]


def overview(server, signed):
    return server.api.http.get("/operator", headers={"Cookie": f"blackjack_operator={signed}"})


def pass_from_another_server(hours_ago=0):
    with patch.object(TimestampSigner, "get_timestamp", return_value=int(time.time()) - hours_ago * 3600):
        return TimestampSigner(KEY, salt="operator", digest_method=sha256).sign("any").decode()


def sign_in(server, key=KEY, path="/operator", **headers):
    return server.api.http.post(path, data={"key": key}, headers=headers)


def linked(page):
    """The codes and ids that a page of the operator's lists."""
    assert page.status_code == 200, page.text
    return set(re.findall(r'href="/operator/(?:tables|tournaments|guests)/([^"]+)"', page.text))


def test_without_a_key_there_is_nothing(api):
    for method, path in [
        ("GET", ""),
        ("POST", ""),
        ("GET", "/search?q=a"),
        ("POST", "/sign-out"),
        ("POST", "/guests/g"),
    ]:
        assert api.http.request(method, f"/operator{path}", headers=WITH_KEY).status_code == 404
    for method, path in [("GET", "/tables?limit=x"), ("DELETE", "/tables/a"), ("DELETE", "/guests/g")]:
        assert refusal(api.http.request(method, f"/api/v1/operator{path}", headers=WITH_KEY)) == (404, "not_found")


def test_only_the_key_opens_anything(start_server):
    server = start_server("--operator-key", KEY)
    (ann,) = server.api.table("Ann")
    http = server.api.http
    wrong = [{}, ann.headers, {"Authorization": f"Bearer {KEY}s"}, {"Authorization": f"Basic {KEY}"}]
    for headers in [*wrong, {"Authorization": b"Bearer \xff"}]:
        for path in (f"/tables/{ann.code}", "/tournaments/00000000", f"/guests/{ann.id}"):
            assert refusal(http.delete(f"/api/v1/operator{path}", headers=headers)) == (401, "unknown_guest")
        assert refusal(http.get("/api/v1/operator/tables", headers=headers)) == (401, "unknown_guest")
    for cookie in ("", "blackjack_operator=9999999999.00", f"blackjack_operator={KEY}", "blackjack_operator=."):
        for method in ("GET", "POST"):
            for path in (f"/tables/{ann.code}", f"/guests/{ann.id}"):
                page = http.request(method, f"/operator{path}", headers={"Cookie": cookie})
                assert (page.status_code, "Ann" in page.text) == (401, False)
    assert ann.code not in http.get("/operator", params={"key": KEY}).text
    assert sign_in(server, "wrong").status_code == 401
    assert sign_in(server, Origin="http://other.example").status_code == 403
    assert ann.view()["seats"]


def test_a_browser_keeps_a_pass_that_is_not_the_key_and_that_ends(start_server):
    server = start_server("--operator-key", KEY, "--public-url", "https://example.org/games/21")
    signed_in = sign_in(server, f" {KEY}\n", "/games/21/operator")
    cookie = signed_in.headers["set-cookie"]
    assert signed_in.headers["location"] == "/games/21/operator"
    assert all(part in cookie for part in ("HttpOnly", "SameSite=strict", "Secure", "Path=/games/21/operator"))
    assert "horse" not in cookie

    assert overview(server, pass_from_another_server(hours_ago=11)).status_code == 200
    assert overview(server, pass_from_another_server(hours_ago=13)).status_code == 401


def test_guesses_from_many_addresses_are_limited_and_shut_out_no_operator_who_is_signed_in(start_server):
    server = start_server("--operator-key", KEY, limits=True)
    signed = sign_in(server).cookies["blackjack_operator"]
    forwarded = [{"X-Forwarded-For": f"2001:db8:{number}::1"} for number in range(301)]
    assert [sign_in(server, "guess", **headers).status_code for headers in forwarded] == [401] * 300 + [429]
    assert sign_in(server).status_code == ask(server, "GET", "/tables").status_code == 429
    assert overview(server, pass_from_another_server()).status_code == 429  # or passes would be a way to guess
    assert overview(server, signed).status_code == 200


def test_guesses_are_limited_whichever_way_they_come(start_server):
    server = start_server("--operator-key", KEY, limits=True)
    http = server.api.http
    for _ in range(20):
        assert sign_in(server, "guess").status_code == 401
        assert http.get("/operator", headers={"Cookie": "blackjack_operator=1.guess"}).status_code == 401
        assert http.get("/api/v1/operator/tables", headers={"Authorization": "Bearer guess"}).status_code == 401
    assert sign_in(server, "guess").status_code == sign_in(server).status_code == 429
    assert refusal(ask(server, "GET", "/tables")) == (429, "slow_down")
    assert sign_in(server, **{"X-Forwarded-For": "192.0.2.1"}).status_code == 303


def test_tables_are_listed_by_activity_and_paged_by_code_or_time(operated):
    first, second, third = (operated.api.table(name)[0] for name in ("Ann", "Bo", "Cy"))
    play_round([first])
    tables = listed(operated)
    assert [(table["code"], table["rounds_played"]) for table in tables] == [
        (first.code, 1),
        (third.code, 0),
        (second.code, 0),
    ]
    assert listed(operated, limit=2) == tables[:2]
    for number, table in enumerate(tables, 1):
        assert listed(operated, before=table["code"]) == listed(operated, before=table["active_at"]) == tables[number:]
    assert listed(operated, before="2020-01-01") == []
    for query in ({"before": "yesterday!"}, {"limit": 0}):
        assert refusal(ask(operated, "GET", "/tables", **query)) == (422, "invalid")


def test_a_table_is_deleted_as_if_its_opener_had_asked(operated):
    (ann,) = operated.api.table("Ann")
    (bo,) = operated.api.table("Bo")
    with ann.stream() as stream:
        stream.recv(10)
        assert ask(operated, "DELETE", f"/tables/{ann.code.lower()}").status_code == 204
        with pytest.raises(ConnectionClosed, match="4404"):
            stream.recv(10)
    assert refusal(ann.request("GET")) == (404, "not_found")
    assert [table["code"] for table in listed(operated)] == [bo.code]
    for path in (f"/tables/{ann.code}", "/tables/%00", f"/tournaments/{bo.code}", "/guests/nobody", "/guests/%00"):
        assert refusal(ask(operated, "DELETE", path)) == (404, "not_found")


def test_a_tournaments_tables_go_only_with_it(operated):
    host, entrants = open_tournament(operated.api, 4, name="Office night", seats=2)
    code = host.code
    tables = [table["code"] for table in host.act("start")["tables"]]
    guests = [host, *entrants]
    [last_seen] = listed(operated, limit=1)
    assert {table["code"] for table in [last_seen, *listed(operated, before=last_seen["code"])]} == set(tables)
    sign_in(operated)
    assert linked(operated.api.http.get(f"/operator/tournaments/{code}")) == {*tables, *(guest.id for guest in guests)}
    assert linked(operated.api.http.get("/operator/search?q=OFFICE")) >= {code}
    assert "Delete" not in operated.api.http.get(f"/operator/tables/{tables[0]}").text
    assert refusal(ask(operated, "DELETE", f"/tables/{tables[0]}")) == refusal(host.at(tables[0]).request("DELETE"))
    assert len(listed(operated)) == 2
    assert ask(operated, "DELETE", f"/tournaments/{code}").status_code == 204
    assert operated.api.http.get(f"/api/v1/tournaments/{code}").status_code == 404
    assert listed(operated) == []


def test_a_rooms_page_offers_the_link_that_gives_back_its_opener(operated):
    (ann,) = operated.api.table("Ann")
    host, _ = open_tournament(operated.api, 2)
    http = operated.api.http
    for path, opener in ((f"/operator/tables/{ann.code}", ann), (f"/operator/tournaments/{host.code}", host)):
        http.cookies.clear()
        assert "/recover/" not in http.get(f"{path}?recover").text
        sign_in(operated)
        assert "Make a recovery link" in http.get(path).text
        link = re.search(r"/recover/[^<]+", http.get(f"{path}?recover").text)[0]
        assert http.post(link).status_code == 303
        http.cookies.clear()
        assert opener.view()["host"] != opener.id


def test_a_guest_is_erased_as_if_they_had_asked(operated):
    ann, zoe = operated.api.table("Ann", "Zoltán")
    play_round([ann, zoe])
    sign_in(operated)
    assert ask(operated, "DELETE", f"/guests/{zoe.id}").status_code == 204
    assert refusal(zoe.request("GET")) == (401, "unknown_guest")
    assert [guest["name"] for guest in ann.get("/rounds/1")["guests"]] == ["Ann", "Former guest"]
    assert linked(operated.api.http.get("/operator/search?q=Zolt")) == set()
    assert linked(operated.api.http.get(f"/operator/tables/{ann.code}")) == {ann.id}
    assert refusal(ask(operated, "DELETE", f"/guests/{zoe.id}")) == (404, "not_found")


def test_things_are_found_by_code_link_id_or_part_of_a_name_and_names_stay_text(operated):
    ann, olga, odd = operated.api.table("Ann", "Ольга", "<50%_(x\\")
    operated.api.table("Bo")
    sign_in(operated)
    searches = {
        f" {ann.code[:4].lower()}-{ann.code[4:]} ": {ann.code},
        f"https://example.org/t/{ann.code}": {ann.code},
        ann.id: {ann.id},
        "оЛЬ": {olga.id},
        "\u202aОльга\u202c": {olga.id},
        "%": {odd.id},
        "_(X\\": {odd.id},
        ".*": set(),
        "a\0b[": set(),
    }
    pages = {query: operated.api.http.get("/operator/search", params={"q": query}) for query in searches}
    assert {query: linked(page) for query, page in pages.items()} == searches
    assert "<50" not in pages["%"].text
    assert linked(operated.api.http.get(f"/operator/guests/{olga.id}")) == {ann.code}


def test_the_overview_shows_what_is_live_the_size_the_coach_and_the_version_but_no_card(operated):
    guests = operated.api.table("Ann", "Bo")
    operated.stack("2C 3D 4H 5S 6C 7D")
    deal_live_round(guests)
    answer(operated.api.http.get("/api/v1/odds?hand=T,6&up=9"))
    sign_in(operated)
    with guests[0].stream():
        overview = operated.api.http.get("/operator").text
    figures = dict(re.findall(r"<dt>(.*?)</dt>\s*<dd.*?>(.*?)</dd>", overview))
    assert [figures[name] for name in ("Open connections to it", "Tables", "Guests", "Failed")] == ["1", "1", "2", "0"]
    assert int(figures["Answered"]) > 0
    assert re.search(r'"operator-headline">[1-9][\d.]* [kM]B', overview)
    assert f"Version {installed_version()}" in overview
    table = operated.api.http.get(f"/operator/tables/{guests[0].code}").text
    assert not re.search(r"\b(3D|5S|7D)\b|of (Diamonds|Spades)", overview + table)
