import csv
import html
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.api import Guest, deal_live_round, play_round


def text_of(response):
    return html.unescape(" ".join(re.sub(r"<[^>]+>", " ", response.text).split()))


@pytest.fixture
def visitor(server):
    with httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False, timeout=30) as client:
        yield client


def rules_of(api, table_page):
    return api.watcher(table_page.url.path.rpartition("/")[2]).view()["rules"]


def test_hosting_takes_a_name_and_the_home_page_then_lists_the_table(visitor):
    table = visitor.post("/", data={"name": " Zoë "})
    assert "Rounds played: 0" in text_of(table)
    assert table.text.count('class="outline"') == 4
    assert f'href="{table.url.path}"' in visitor.get("/").text


def test_changed_options_go_on_top_of_the_chosen_preset(api, visitor):
    form = {"name": "Ann", "shown_preset": "classic", "preset": "casino", "decks": "1", "max_bet": "2,000"}
    rules = rules_of(api, visitor.post("/", data=form))
    assert (rules["decks"], rules["split"], rules["max_bet"]) == (6, True, 2000)
    rules = rules_of(api, visitor.post("/", data={**form, "shown_preset": "casino", "split": "false"}))
    assert (rules["decks"], rules["split"], rules["double"]) == (1, False, True)


def test_impossible_options_get_a_sentence_and_lose_nothing_typed(visitor):
    response = visitor.post("/", data={"name": "Ann", "table_name": "Friday", "min_bet": "900"})
    assert response.status_code == 422
    assert "Lower the minimum bet or raise the maximum bet." in text_of(response)
    assert all(f'value="{typed}"' in response.text for typed in ("Ann", "Friday", "900"))
    assert "Your tables" not in response.text


def test_a_table_is_found_by_its_code_or_a_pasted_link(api, visitor):
    (ann,) = api.table("Ann")
    for typed in (f" {ann.code[:4].lower()}-{ann.code[4:]}", f"http://phone.example/t/{ann.code}?from=chat"):
        assert visitor.get("/join", params={"code": typed}).url.path == f"/t/{ann.code}"
    for wrong in (visitor.get("/join", params={"code": "nope"}), visitor.get("/t/00000000")):
        assert (wrong.status_code, "ask the host for the link" in wrong.text) == (404, True)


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
    for path in ("", "/tv", "/host", "/history", "/rounds/1", "/recap", "/strategy", "/../../me", "/../../"):
        page = host.page(path)
        assert page.status_code == 200
        assert not re.search("<x|<script>|y=49", page.text), path
        assert markup in html.unescape(page.text), path
    assert f"{name} (2)" in text_of(host.page("/history"))


def test_history_is_paged_newest_first_and_filters_by_guest(api):
    ann, bo = api.table("Ann", "Bo")
    play_round([ann, bo])
    bo.act("leave")
    for _ in range(21):
        play_round([ann])

    def rounds(query=""):
        return [int(number) for number in re.findall(r">Round (\d+)<", ann.page(f"/history{query}").text)]

    assert "Rounds played: 22" in ann.page("/history").text
    assert "history?before=3" in ann.page("/history").text
    assert (rounds(), rounds("?before=3"), rounds(f"?guest={bo.id}")) == (list(range(22, 2, -1)), [2, 1], [1])
    assert ann.page("/history?guest=%00").status_code == ann.page("/rounds/23").status_code == 404


def test_history_and_round_pages_show_splits_doubles_and_insurance(server, api):
    (ann,) = api.table("Ann", preset="casino")
    server.stack("8C 8D AH 7S 3C KC 9C")
    ann.act("bet", amount=10)
    for move in ("insure", "split", "double", "stand"):
        ann.act(move)
    for path in ("/history", "/rounds/1"):
        assert "bet 10, split, doubled, insured for 5" in text_of(ann.page(path))
    assert "Ann takes insurance. ✗ Cost 0.34 chips; best was no insurance." in text_of(ann.page("/rounds/1")).replace(
        "Ann  ", "Ann "
    )


def test_pages_without_rounds_say_what_to_do_next(api):
    (ann,) = api.table("Ann")
    assert all("Go to the table" in ann.page(path).text for path in ("/history", "/recap"))
    assert ann.page("/history.json").json() == {"rounds": []}


def test_the_csv_has_a_row_per_hand_keeps_accents_and_runs_no_name_as_a_formula(server, api):
    guests = api.table('Zoë, "Z"', "=1+1", "-2", "@x;+y", "007", preset="casino")
    server.stack("8C 8D 9C 9D 9H 9S KC KD KH KS 7S TS 2C 3C")
    for guest in guests:
        guest.act("bet", amount=10)
    guests[0].act("split")
    for guest in [guests[0], *guests]:
        guest.act("stand")
    response = guests[0].page("/history.csv")
    assert response.content.startswith(b"\xef\xbb\xbfround,")
    rows = list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
    assert [row["name"] for row in rows] == ['Zoë, "Z"', 'Zoë, "Z"', "'=1+1", "'-2", "'@x;'+y", "'007"]
    assert [(row["cards"], row["net"]) for row in rows[:3]] == [("8C 2C", "-20"), ("8D 3C", ""), ("9C 9D", "10")]
    assert len(guests[0].page(f"/history.csv?guest={guests[1].id}").text.splitlines()) == 2


def test_downloads_hold_every_round_across_batches(api):
    (ann,) = api.table("Ann")
    for _ in range(101):
        play_round([ann])
    download = ann.page("/history.json")
    assert download.headers["content-disposition"].startswith("attachment")
    assert download.json()["rounds"] == ann.get("/rounds", limit=200)["rounds"][::-1]
    assert len(ann.page("/history.csv").text.splitlines()) == 102
    assert ann.page("/rounds/7.json").json() == ann.get("/rounds/7")


def test_a_rename_reaches_every_table(api):
    (ann,) = api.table("Ann")
    other = ann.host()
    other.act("sit")
    other.act("leave")
    assert ann.page("/../../me", "POST", data={"name": "Anna"}).status_code == 303
    assert (ann.view()["seats"][0]["name"], other.get("/standings")["guests"][0]["name"]) == ("Anna", "Anna")


def test_a_device_link_works_once_and_only_after_a_press(api, visitor):
    (ann,) = api.table("Ann")
    link = re.search(r'id="device-link">([^<]+)', ann.page("/../../me/link", "POST").text)[1]
    assert ann.token not in link
    assert all("Play as Ann here?" in text_of(visitor.get(link)) for _ in range(2))
    assert "Place bet" in visitor.post(link).text
    assert Guest(api, None, visitor.cookies["blackjack_guest"], ann.code).view()["you"]["guest"] == ann.id
    assert (visitor.get(link).status_code, visitor.post(link).status_code) == (404, 404)


def test_the_settings_page_is_the_hosts_and_deleting_needs_a_tick(api):
    ann, bo = api.table("Ann", "Bo")
    assert bo.page("/host").status_code == 403
    assert (
        "Set the clock to 2 to 600" in ann.page("/host", "POST", data={"action": "set_rules", "turn_seconds": "1"}).text
    )
    assert ann.page("/host", "POST", data={"action": "delete"}).status_code == 422
    assert bo.page("/host", "POST", data={"action": "delete", "sure": "true"}).status_code == 403
    assert ann.page("/host", "POST", data={"action": "delete", "sure": "true"}).status_code == 303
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
    assert set(board["parts"]) == {"seat-2", "host-options"}


def test_an_invitation_has_a_preview_and_static_files_are_cached_by_their_hash(api):
    page = api.table("Ann")[0].page().text
    assert re.search(r'property="og:title" content="Table \w+ · Blackjack Table"', page)
    picture = api.http.get(re.search(r'property="og:image" content="([^"]+)"', page)[1])
    assert (picture.headers["content-type"], "immutable" in picture.headers["cache-control"]) == ("image/png", True)
    assert api.http.get("/static/older/css/card.css").headers["cache-control"] == "no-cache"
    assert all(api.http.get(icon["src"]).is_success for icon in api.http.get("/manifest.webmanifest").json()["icons"])
