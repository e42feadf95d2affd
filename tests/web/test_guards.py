from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from blackjack.text.refusals import SlowDown
from blackjack.web.http.limits import KEYS_KEPT, Limits, counted_as
from tests.support.api import answer, play_round, refusal
from tests.support.programs import eventually

SLOW_DOWN = (429, "slow_down")


def new_guest(api, **headers):
    return api.http.post("/api/v1/guests", json={"name": "Ann"}, headers=headers)


def host_by_form(api, headers=None, path="/", **fields):
    return api.http.post(path, data={"name": "Ann", **fields}, headers={"Cookie": "", **(headers or {})})


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_posts_and_sockets_from_another_site_are_refused(api, headers):
    (ann,) = api.table("Ann")
    assert refusal(new_guest(api, **headers)) == (403, "forbidden")
    assert ann.page(method="POST", data={"action": "leave"}, headers=headers).status_code == 403
    with pytest.raises(InvalidStatus, match="403"), ann.stream(headers):
        pass
    assert len(ann.view()["seats"]) == 1


def test_posts_from_the_site_itself_and_links_from_elsewhere_pass(api):
    assert new_guest(api, Origin=api.url).status_code == 201
    assert api.http.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


def test_a_body_over_16_kib_is_too_large_however_it_is_sent(api):
    body = b'{"name": "Ann"}'.ljust(16 * 1024)
    assert api.http.post("/api/v1/guests", content=body).status_code == 201
    assert refusal(api.http.post("/api/v1/guests", content=body + b" ")) == (413, "too_large")
    assert refusal(api.http.post("/api/v1/guests", content=iter([body, b" "]))) == (413, "too_large")
    with api.table("Ann")[0].stream() as stream:
        stream.recv(10)
        stream.send(body + b" ")
        with pytest.raises(ConnectionClosed, match="1009"):
            stream.recv(10)


def test_pages_have_a_strict_policy_and_the_cookie_is_guarded(api):
    response = host_by_form(api)
    policy, cookie = response.headers["content-security-policy"], response.headers["set-cookie"]
    assert policy.startswith("default-src 'self'")
    assert "unsafe" not in policy
    assert all(part in cookie for part in ("HttpOnly", "SameSite=lax", "Max-Age=34560000", "Path=/"))
    assert "Secure" not in cookie
    assert "Secure" in host_by_form(api, {"X-Forwarded-Proto": "https"}).headers["set-cookie"]


def test_the_passphrase_is_needed_to_host_and_never_to_join(start_server):
    api = start_server("--passphrase", "sésame").api
    ann = api.guest("Ann")
    for body in ({}, {"passphrase": "sesame"}):
        assert refusal(api.http.post("/api/v1/tables", json=body, headers=ann.headers)) == (403, "forbidden")
    assert "right passphrase" in host_by_form(api).text
    assert host_by_form(api, passphrase="sésame ").status_code == 303
    code = answer(api.http.post("/api/v1/tables", json={"passphrase": "se\u0301same"}, headers=ann.headers), 201)[
        "code"
    ]
    assert api.guest("Bo", code).act("sit")["you"]["seat"] == 1


def test_the_public_url_sets_links_origin_and_cookie_whether_or_not_the_proxy_strips_its_path(start_server):
    api = start_server("--public-url", "HTTPS://Example.org:443/games/21/").api
    for path in ("/", "/games/21", "/games/21/"):
        response = host_by_form(api, {"Origin": "https://example.org"}, path)
        assert response.headers["location"].startswith("/games/21/t/")
        assert "Path=/games/21; SameSite=lax; Secure" in response.headers["set-cookie"]
    assert f"https://example.org{response.headers['location']}" in api.http.get(response.headers["location"]).text
    assert host_by_form(api, {"Origin": api.url}).status_code == 403


def test_under_a_public_url_the_printed_local_address_gets_its_socket_and_no_other_page_does(start_server):
    server = start_server("--public-url", "https://example.org/games/21")
    assert f"listens at {server.url}/games/21\n" in server.log
    (ann,) = server.api.table("Ann")
    with ann.stream({"Origin": server.url}) as stream:
        assert stream.recv(10)
    for headers in ({"Origin": "http://127.0.0.1:1"}, {"Origin": server.url, "X-Forwarded-For": "192.0.2.1"}):
        with pytest.raises(InvalidStatus, match="403"), ann.stream(headers):
            pass


def test_only_the_felt_may_be_framed_and_only_by_the_site(api):
    (ann,) = api.table("Ann")
    assert ann.page("/felt").headers["content-security-policy"].endswith("frame-ancestors 'self'")
    for page in (ann.page(), ann.page("/host"), api.http.get("/t/felt"), api.http.get("/me")):
        assert page.headers["content-security-policy"].endswith("frame-ancestors 'none'")


def test_forwarded_headers_count_only_from_trusted_proxies(api, start_server):
    forwarded = {"X-Forwarded-Host": "cards.example", "X-Forwarded-Proto": "https"}
    assert "https://cards.example/t/" in api.table("Ann")[0].page(headers=forwarded).text
    wary = start_server("--trusted-proxies", "192.0.2.1", limits=True).api
    assert "cards.example" not in wary.table("Ann")[0].page(headers=forwarded).text
    statuses = [new_guest(wary, **{"X-Forwarded-For": f"192.0.2.{number}"}).status_code for number in range(120)]
    assert statuses[-1] == 429


def test_each_address_has_its_own_limit_on_guests_tables_and_odds(start_server):
    api = start_server(limits=True).api
    ann = api.guest("Ann")
    requests = {
        120: lambda headers: new_guest(api, **headers),
        30: lambda headers: api.http.post("/api/v1/tables", json={}, headers=ann.headers | headers),
        600: lambda headers: api.http.get("/api/v1/odds?hand=T,6&up=9", headers=headers),
    }
    for most, request in requests.items():
        assert all(request({"X-Forwarded-For": "192.0.2.1"}).is_success for _ in range(most))
        assert refusal(request({"X-Forwarded-For": "192.0.2.1"})) == SLOW_DOWN
        assert request({"X-Forwarded-For": "192.0.2.2"}).is_success


def test_after_60_wrong_guesses_right_codes_are_refused_too_except_to_the_tables_own_guests(start_server):
    api = start_server("--passphrase", "sesame", limits=True).api
    ann = api.guest("Ann")

    def host(passphrase):
        return api.http.post("/api/v1/tables", json={"passphrase": passphrase}, headers=ann.headers)

    ann.code = answer(host("sesame"), 201)["code"]
    assert {api.watcher(f"{number:08}").request("GET").status_code for number in range(40)} == {404}
    assert {host("guess").status_code for _ in range(20)} == {403}
    assert api.watcher(ann.code).request("GET").status_code == 200
    assert refusal(api.watcher("wrong").request("GET")) == SLOW_DOWN
    assert refusal(api.watcher(ann.code).request("GET")) == refusal(host("sesame")) == SLOW_DOWN
    assert ann.act("sit")["you"]["seat"] == 1


def test_an_address_may_hold_200_sockets(start_server):
    server = start_server("--metrics", limits=True)
    (ann,) = server.api.table("Ann")
    with ExitStack() as sockets:
        for _ in range(200):
            sockets.enter_context(ann.stream())
        with pytest.raises(InvalidStatus, match="429"), ann.stream():
            pass
    eventually(lambda: "blackjack_sockets 0.0" in server.api.http.get("/metrics").text)
    with ann.stream() as stream:
        assert stream.recv(10)


def test_a_flood_of_actions_or_talk_is_slowed_down(start_server):
    ann, bo = start_server(limits=True).api.table("Ann", "Bo")
    with ann.stream(max_queue=None) as stream:
        stream.recv(10)
        for _ in range(300):
            stream.send('{"action": "hit"}')
        answers = [stream.recv(10) for _ in range(300)]
    assert all("not_now" in answer for answer in answers[:49])
    assert any("slow_down" in answer for answer in answers)
    assert [bo.say("Hello").status_code for _ in range(11)] == [201] * 10 + [429]


def test_seven_friends_behind_one_address_meet_no_limit(start_server):
    guests = start_server(limits=True).api.table(*"ABCDEFG", preset="casino")
    with ExitStack() as sockets:
        for guest in guests * 3:
            sockets.enter_context(guest.stream(max_queue=None))
        for _ in range(10):
            play_round(guests)
            assert all(guest.page(path).is_success for guest in guests for path in ("", "/history", "/recap"))


@pytest.mark.slow
def test_the_limiters_memory_is_bounded():
    limit = Limits(enabled=True).guests
    for number in range(3 * KEYS_KEPT):
        limit.count(str(number))
    assert len(limit.counts) == KEYS_KEPT


@pytest.mark.slow
def test_a_limit_lifts_when_its_window_has_passed():
    limit = Limits(enabled=True).actions
    for _ in range(50):
        limit.count("ann")
    with pytest.raises(SlowDown):
        limit.count("ann")
    eventually(lambda: "ann" not in limit.counts)
    limit.count("ann")


def test_an_ipv6_network_counts_as_one_address():
    assert counted_as("2001:db8::1") == counted_as("2001:db8::2") != counted_as("2001:db8:0:1::1")
    assert counted_as("::ffff:192.0.2.1") == "192.0.2.1"
