"""Play, and the table of one's own that it leads to."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import httpx
import pytest
from msgspec.structs import asdict

from blackjack.game.rules.rules import PRESETS
from blackjack.live import recovery
from blackjack.store.guests.own_rooms import is_member_of_a_shared_room
from tests.support.api import Guest, answer, deal_live_round, finish_round, play_round, refusal
from tests.support.in_process import InProcessServer
from tests.support.reading import links_in, text_of

PLAY = {"press": "play"}


def attempt_play(guest, **body):
    return guest.api.http.post("/api/v1/me/table", json=body, headers=guest.headers)


def playing(guest, **body):
    return replace(guest, code=answer(attempt_play(guest, **body))["code"])


def browser_of(server):
    return httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False, verify=False, timeout=30)


def guest_behind(browser, api, page):
    guest = Guest(api, None, browser.cookies["blackjack_guest"], page.url.path.rpartition("/")[2])
    return replace(guest, id=guest.view()["you"]["guest"])


def chips_of(guest):
    return guest.view()["seats"][0]["chips"]


def test_play_seats_a_guest_at_a_casino_table_for_one_with_hints_and_no_clock(api):
    view = answer(attempt_play(api.guest("Ann")))
    assert view["rules"] == asdict(PRESETS["casino"]) | {"seats": 1, "turn_seconds": 0, "hints": True, "spots": 3}
    assert (view["own"], view["you"]["seat"], view["seats"][0]["name"]) == (True, 1, "Ann")
    assert refusal(attempt_play(api.watcher(None)))[0] == 401
    assert refusal(attempt_play(api.guest("Bo"), seats=2))[0] == 422


def test_the_chips_and_a_hand_in_play_are_there_next_week(timed):
    ann = playing(timed.api.guest("Ann"))
    left = deal_live_round([ann], amount=35)
    timed.jump(7 * 24 * 60 * 60)
    back = answer(attempt_play(ann))
    assert (back["code"], back["phase"], back["seats"][0]["away"]) == (ann.code, "playing", False)
    assert [back["seats"][0][field] for field in ("chips", "hands")] == [
        left["seats"][0][field] for field in ("chips", "hands")
    ]


@pytest.mark.parametrize("going", ["leave", "sit_out"])
def test_play_seats_them_again(api, going):
    ann = playing(api.guest("Ann"))
    chips = play_round([ann])["seats"][0]["chips"]
    ann.act(going)
    (seat,) = answer(attempt_play(ann))["seats"]
    assert (seat["chips"], seat["sitting_out"]) == (chips, False)


@pytest.mark.slow
def test_presses_at_once_make_one_table_and_another_after_deleting(tmp_path, database):
    with InProcessServer(tmp_path, database) as server, ThreadPoolExecutor(6) as threads:
        ann = server.api.guest("Ann")
        codes = []
        for _ in range(3):
            (code,) = {guest.code for guest in threads.map(playing, [ann] * 6)}
            assert [table.code for table in server.run(server.lobby.tables_of(ann.id))] == [code]
            assert replace(ann, code=code).request("DELETE").status_code == 204
            codes.append(code)
        assert len(set(codes)) == 3


def test_a_strangers_double_tap_makes_one_guest_and_one_table(visitor):
    visitor.get("/")
    with ThreadPoolExecutor(4) as threads:
        pages = list(threads.map(lambda _: visitor.post("/", data=PLAY), range(4)))
    assert len({page.url.path for page in pages}) == 1
    assert all("Place bet" in page.text for page in pages)


def test_nobody_else_gets_the_seat_even_while_it_is_empty(api):
    ann = playing(api.guest("Ann"))
    play_round([ann])
    ann.act("leave")
    bo = api.guest("Bo", ann.code)
    before = ann.view()
    attempts = [
        bo.attempt("sit"),
        bo.attempt("take_over"),
        bo.request("POST", "/claims", json={"guest": ann.id}),
        ann.attempt("add_bot"),
        ann.attempt("hand_over", guest=bo.id),
        ann.attempt("reassign", guest=ann.id, to=bo.id),
    ]
    assert [refusal(one) for one in attempts] == [(409, "not_now")] * len(attempts)
    assert (ann.view(), bo.view()["you"]["actions"]) == (before, [])
    assert "This table is for one" in text_of(bo.page())
    assert "I'm Ann" not in text_of(bo.page()) + text_of(bo.page("/who"))
    assert ann.page("", "POST", data={"action": "sit"}).status_code == 303
    api.http.delete("/api/v1/me", headers=ann.headers)
    assert refusal(bo.attempt("sit")) == (409, "not_now")


@pytest.mark.parametrize("has_pressed_play", [False, True])
def test_a_recovery_link_gives_it_to_a_new_browser_and_play_leads_there(timed, has_pressed_play):
    ann = playing(timed.api.guest("Ann"))
    play_round([ann])
    chips = chips_of(ann)
    with browser_of(timed) as phone:
        newer = phone.post("/", data=PLAY).url.path if has_pressed_play else None
        assert phone.post(recovery.path_from_database(str(timed.database), ann.code, timed.now())).is_success
        again = guest_behind(phone, timed.api, phone.post("/", data=PLAY))
        assert (again.code, chips_of(again)) == (ann.code, chips)
        play_round([again])
        assert newer is None or newer in phone.get("/").text
    assert ann.view()["you"]["actions"] == []
    assert playing(ann).code != ann.code


def test_between_rounds_any_rule_but_seats_changes_and_the_chips_stay(api):
    ann = playing(api.guest("Ann"))
    deal_live_round([ann])
    assert refusal(ann.attempt("set_rules", rules={"decks": 2})) == (409, "not_now")
    before = finish_round([ann])
    assert refusal(ann.attempt("set_rules", rules={"seats": 2, "decks": 2})) == (422, "invalid")
    changed = ann.act("set_rules", rules={"starting_chips": 50, "blackjack_pays": "6:5", "seats": 1})
    assert (changed["seats"], changed["shoe"]) == (before["seats"], before["shoe"])
    assert ann.act("set_rules", rules={"decks": 2})["shoe"]["left"] == 104
    assert play_round([ann])["shoe"]["size"] == 104
    ann.act("finish")
    assert refusal(ann.attempt("rematch", rules={"seats": 7})) == (422, "invalid")


def test_a_new_match_length_or_rising_minimum_counts_from_now(api):
    ann = playing(api.guest("Ann"))
    for _ in range(3):
        chips = play_round([ann])["seats"][0]["chips"]
    view = ann.act("set_rules", rules={"match_rounds": 2, "raise_every": 2})
    assert (view["phase"], view["min_bet"], view["seats"][0]["chips"]) == ("betting", 5, chips)
    assert [play_round([ann])["phase"] for _ in range(2)] == ["betting", "finished"]


def test_looking_back_takes_each_round_by_the_rules_that_it_had(timed):
    ann = playing(timed.api.guest("Ann"))
    for decks in (6, 6, 1, 8):
        ann.act("set_rules", rules={"decks": decks})
        play_round([ann])
    ann.act("finish")
    rounds = timed.run(timed.lobby.rounds_at(ann.code))
    stretches = timed.run(rounds.stretches(1, 4))
    assert [(one.rules.decks, len(one.results())) for one in stretches] == [(6, 2), (1, 1), (8, 1)]


@pytest.mark.slow
def test_the_rules_are_changed_on_a_page_without_scripts(api):
    ann = playing(api.guest("Ann"))
    chips = play_round([ann])["seats"][0]["chips"]
    assert links_in(ann.page())["Change the rules"] == f"/t/{ann.code}/host"
    assert 'name="seats"' not in ann.page("/host").text
    form = {"action": "set_rules", "shown_preset": "casino", "preset": "downtown"}
    refused = ann.page("/host", "POST", data=form | {"min_bet": "900"})
    assert (refused.status_code, 'value="900"' in refused.text) == (422, True)
    assert ann.page("/host", "POST", data=form).status_code == 303
    assert (ann.view()["rules"]["decks"], chips_of(ann)) == (2, chips)


@pytest.mark.slow
def test_one_press_needs_no_name_and_the_page_has_no_invitation(api, visitor):
    page = visitor.post("/", data=PLAY)
    assert all(words in text_of(page) for words in ("Your own table", "Guest", "Place bet", "Rounds played: 0"))
    assert not any(words in text_of(page) for words in ("Invite", "Add a bot", "Copy link", "Friends scan"))
    nameless = guest_behind(visitor, api, page)
    play_round([nameless])
    assert nameless.get("/rounds/1")["guests"][0]["name"] == nameless.get("/standings")["guests"][0]["name"] == "Guest"
    assert all("Former guest" not in nameless.page(path).text for path in ("/history", "/season", "/rounds/1"))


def test_guest_is_not_their_name_and_the_first_real_one_takes_its_place(api, visitor):
    nameless = guest_behind(visitor, api, visitor.post("/", data=PLAY))
    nameless.act("leave")
    visitor.post("/", data=PLAY)
    assert 'name="name" value=""' in visitor.get("/").text
    (ann,) = api.table("Ann")
    assert refusal(replace(nameless, code=ann.code).attempt("sit")) == (422, "invalid")
    visitor.post(f"/t/{ann.code}", data={"action": "sit", "name": "Bo"})
    assert nameless.view()["seats"][0]["label"] == "Bo"


def test_a_returning_guest_sees_their_tables_first_and_their_chips_beside_play(api, visitor):
    hosted = visitor.post("/", data={"name": "Ann"}).url.path
    ann = guest_behind(visitor, api, visitor.post("/", data=PLAY))
    home = visitor.get("/")
    assert home.text.index(hosted) < home.text.index(f"/t/{ann.code}") < home.text.index("Host a table")
    assert (home.text.count(f"/t/{ann.code}"), "1,000 chips" in text_of(home)) == (1, True)
    assert "Your own table" in text_of(visitor.get("/me"))


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    with InProcessServer(tmp_path_factory.mktemp("private"), passphrase="open sesame") as running:
        yield running


@pytest.mark.slow
def test_with_a_passphrase_play_is_for_who_gives_it_and_for_members_who_are_not_banned(private):
    api = private.api
    ann, bo, cy, di, eve = map(api.guest, ("Ann", "Bo", "Cy", "Di", "Eve"))
    assert {refusal(attempt_play(eve, **body)) for body in ({}, {"passphrase": "no"})} == {(403, "forbidden")}
    assert playing(eve, passphrase="open sesame").code == playing(eve).code
    assert not private.run(is_member_of_a_shared_room(private.lobby.database, eve.id))

    secret = {"json": {"passphrase": "open sesame"}, "headers": ann.headers}
    table, cup = (answer(api.http.post(f"/api/v1/{kind}", **secret), 201)["code"] for kind in ("tables", "tournaments"))
    for guest in (bo, cy):
        replace(guest, code=table).act("sit")
    assert replace(ann, code=table).request("POST", "/bans", json={"guest": cy.id}).is_success
    answer(api.http.post(f"/api/v1/tournaments/{cup}/actions", json={"action": "enter"}, headers=di.headers))
    assert [attempt_play(guest).status_code for guest in (ann, bo, cy, di)] == [200, 200, 403, 200]


def test_the_page_asks_a_stranger_for_the_passphrase_once_and_keeps_their_name(private):
    with browser_of(private) as zoe:
        asked = zoe.post("/", data=PLAY | {"name": "Zoë", "passphrase": ""})
        assert (asked.status_code, 'value="Zoë"' in asked.text, 'role="alert"' in asked.text) == (403, True, False)
        assert "needs the right passphrase" in zoe.post("/", data=PLAY | {"passphrase": "no"}).text
        assert zoe.get("/me/data.json").status_code == 401
        table = zoe.post("/", data=PLAY | {"name": "Zoë", "passphrase": "open sesame"})
        assert "Zoë" in text_of(table)
        assert zoe.post("/", data=PLAY).url == table.url


@pytest.mark.slow
def test_play_counts_as_a_new_guest_and_not_as_a_new_table(tmp_path):
    with InProcessServer(tmp_path, limits=True) as server:
        guests = [server.api.guest("Ann") for _ in range(60)]
        assert [attempt_play(guest).status_code for guest in guests] == [200] * 60
        assert refusal(attempt_play(guests[0])) == (429, "slow_down")
