"""A tournament as an event: its form, its invitation, the host's desk and the projector, without JavaScript."""

import html
import re
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest
from icalendar import Calendar

from blackjack.web.tournament.parts.show import PAGE_SECONDS
from tests.support.api import Guest, answer, play_round
from tests.support.programs import eventually
from tests.support.tournament_api import Entrant, open_tournament, play_stage, play_to_the_end

YEAR = datetime.now(UTC).year + 1
MARKUP = '<b x="1">&'


def fields_of(page):
    """What a browser would send of the tournament's form, if nothing were changed."""
    form = re.search(r'<form[^>]* id="tournament".*?</form>', page.text, re.DOTALL)[0]
    fields = dict(re.findall(r'<textarea name="(\w+)"[^>]*>(.*?)</textarea>', form, re.DOTALL))
    for tag, name, value in re.findall(r'(<input [^>]*?name="(\w+)" value="([^"]*)"[^>]*>)', form):
        if "checked" in tag or not re.search('type="(radio|checkbox)"', tag):
            fields[name] = value
    for name, options in re.findall(r'<select name="(\w+)"(.*?)</select>', form, re.DOTALL):
        value, text = re.search(r'<option(?: value="([^"]*)")? selected>([^<]*)', options).groups()
        fields[name] = value or text
    return {name: html.unescape(value) for name, value in fields.items()}


def save(host, **typed):
    return host.page("/settings", "POST", data=fields_of(host.page("/settings")) | typed)


def press(guest, action, **fields):
    return guest.page(method="POST", data={"action": action, **fields})


def open_floor(api, names):
    host, guests = open_tournament(api, names)
    assert save(host, format="floor").status_code == 303
    return host, guests


def names_in(page, part):
    return re.findall(r"<bdi>([^<]*)</bdi>", re.search(rf'id="{part}".*?</(section|div)>', page.text, re.DOTALL)[0])


def test_the_form_opens_an_open_floor_with_a_time_in_the_hosts_zone(api, visitor):
    typed = {
        "format": "floor",
        "match_minutes": "45",
        "about": "Hall B\r\nBring a friend",
        "teams": "Reds\r\n\r\nBlues",
    }
    typed |= {"starts": f"{YEAR}-01-15T20:00", "zone": "Asia/Kolkata", "heats": "junk in the other format's field"}
    page = visitor.post("/tournaments", data=fields_of(visitor.get("/tournaments")) | typed)
    view = Entrant(api, None, None, page.url.path.rpartition("/")[2]).view()
    assert datetime.fromisoformat(view["starts_at"]) == datetime(YEAR, 1, 15, 14, 30, tzinfo=UTC)
    assert [team["name"] for team in view["teams"]] == ["Reds", "Blues"]
    assert view["about"] == "Hall B\nBring a friend"
    rules = view["rules"]
    assert (rules["match_minutes"], rules["match_rounds"], rules["rebuys"], rules["raise_every"]) == (45, 0, True, 0)


def test_saving_changes_only_what_was_changed_and_a_new_format_keeps_the_other_rules(api):
    host, _ = open_tournament(api, 0, heats=3, seats=4, decks=2, raise_every=2)
    answer(host.request("PATCH", json={"starts_at": f"{YEAR}-01-15T20:00:30Z", "teams": ["A", "B"], "about": "Hi"}))
    before = host.view()
    assert save(host).status_code == 303
    assert host.view() | {"version": 0} == before | {"version": 0}
    save(host, format="floor")
    rules = host.view()["rules"]
    assert (rules["seats"], rules["decks"], rules["match_minutes"], rules["rebuys"]) == (4, 2, 30, True)


@pytest.mark.parametrize(
    "typed",
    [
        {"starts": "soon"},
        {"starts": "2030-03-31T02:30", "zone": "Europe/Berlin"},
        {"starts": "0001-01-01T00:00", "zone": "Asia/Tokyo"},
        {"starts": f"{YEAR}-01-15T20:00", "zone": "Nowhere/Land"},
        {"teams": "Alone"},
        {"teams": "Reds\nReds"},
        {"about": "x" * 501},
        {"format": "floor", "match_minutes": "0"},
        {"heats": "0"},
        {"seats": "1"},
    ],
)
def test_a_bad_edit_is_refused_keeps_what_was_typed_and_changes_nothing(api, typed):
    host, _ = open_tournament(api, 0)
    before = host.view()
    page = save(host, tournament_name="New name", **typed)
    assert page.status_code == 422
    assert 'role="alert"' in page.text
    assert 'value="New name"' in page.text
    assert all(text in page.text for text in typed.values())
    assert host.view() == before


@pytest.mark.parametrize(("typed", "teams"), [("Reds, Blues,", ["Reds", "Blues"]), ("A, B\nC", ["A, B", "C"])])
def test_teams_are_typed_one_on_each_line_or_all_on_one(api, typed, teams):
    host, _ = open_tournament(api, 0)
    save(host, teams=typed)
    assert [team["name"] for team in host.view()["teams"]] == teams


def test_an_edit_that_comes_too_late_changes_nothing_and_only_the_host_edits(api):
    host, (ann, _) = open_tournament(api, 2)
    stale = fields_of(host.page("/settings")) | {"tournament_name": "Late", "seats": "3"}
    assert ann.page("/settings").status_code == ann.page("/settings", "POST", data=stale).status_code == 403
    before = host.act("start")
    refused = host.page("/settings", "POST", data=stale)
    assert refused.status_code == 409
    assert (host.view()["name"], host.view()["rules"]) == (before["name"], before["rules"])
    assert host.page("/settings", "POST", data=fields_of(refused)).status_code == 303
    assert (host.view()["name"], host.view()["rules"]) == ("Late", before["rules"])


def test_the_calendar_file_holds_the_time_and_keeps_text_as_text(api):
    host, _ = open_floor(api, 0)
    assert host.page("/invitation.ics").status_code == 404
    about = "Hall B; upstairs, left\nEND:VEVENT\nBEGIN:VEVENT \\ " + "é" * 200
    answer(host.request("PATCH", json={"name": "A, B; C", "about": about, "starts_at": f"{YEAR}-01-15T20:00:00+01:00"}))
    file = host.page("/invitation.ics")
    assert file.headers["content-type"].startswith("text/calendar")
    assert f"DTSTART:{YEAR}0115T190000Z" in file.text
    (event,) = Calendar.from_ical(file.content).events
    assert event.end - event.start == timedelta(minutes=30)
    assert event["summary"] == "A, B; C"
    assert event["description"] == f"{about}\n\n{api.url}/tournaments/{host.code}"


def test_descriptions_teams_and_announcements_stay_text_on_every_page(api):
    host, (ann, _) = open_tournament(api, 2)
    answer(host.request("PATCH", json={"about": f"About {MARKUP}", "teams": [f"Team {MARKUP}", "B"]}))
    press(ann, "enter", team=f"Team {MARKUP}")
    press(host, "announce", text=f"News {MARKUP}")
    pages = [ann.page(), host.page(), host.page("/settings"), ann.page("/poster"), ann.page("/tv")]
    assert ann.view()["you"]["team"] == f"Team {MARKUP}"
    host.act("start")
    table = api.http.get(f"/t/{ann.at_table().code}")
    for page in (*pages, table, ann.page("/tv"), ann.page("/following")):
        assert "<b x=" not in page.text
        assert "&lt;b x=" in page.text


@pytest.mark.parametrize(
    ("address", "warning"),
    [("192.168.1.20:8000", "may change"), ("a-b.trycloudflare.com", "won&#39;t last"), ("cards.example.org", None)],
)
def test_the_host_is_told_if_the_address_may_not_last(api, address, warning):
    host, _ = open_tournament(api, 0)
    save(host, starts=f"{YEAR}-01-15T20:00")
    for path in ("", "/settings", "/poster"):
        headers = {"Cookie": f"blackjack_guest={host.token}", "Host": address}
        page = api.http.get(f"/tournaments/{host.code}{path}", headers=headers).text
        assert warning in page if warning else 'class="caution"' not in page


def test_the_host_adds_minutes_once_keeps_a_refused_announcement_and_hands_over(api):
    host, (ann, _) = open_floor(api, ["Ann", "Bo"])
    host.act("start")
    more = re.search(r'value="(minutes \d+)">Add 5', host.page().text)[1]
    for _ in range(2):
        assert press(host, more).status_code == 303
    assert host.view()["rules"]["match_minutes"] == 35
    assert press(ann, "minutes 90").status_code == 403
    refused = press(host, "announce", text="x" * 201)
    assert (refused.status_code, host.view()["announcement"]) == (422, None)
    assert f'value="{"x" * 201}"' in refused.text
    assert "Make \u2068Ann\u2069 the host?" in host.page(method="POST", data={"ask": "hand_over", "guest": ann.id}).text
    press(host, f"hand_over {ann.id}")
    assert host.view()["host"] == ann.id


@pytest.mark.slow
def test_a_hosts_press_that_comes_twice_or_late_changes_nothing_and_is_no_fault(api):
    host, _ = open_tournament(api, 3, seats=2)

    def twice(action):
        assert press(host, action).status_code == 303
        after = host.view()["version"]
        assert (press(host, action).status_code, host.view()["version"]) == (303, after)

    for action in ("start", "pause", "resume"):
        twice(action)
    ending = re.search(r'value="([^"]*)"[^>]*>Yes, end it', host.page(method="POST", data={"ask": "finish"}).text)[1]
    twice(ending)
    assert host.view()["phase"] == "break"
    twice("next")
    twice(ending)
    assert (host.view()["stage"], host.view()["phase"]) == (2, "playing")


def test_adding_minutes_on_an_old_page_takes_none_away(api):
    host, _ = open_floor(api, 2)
    host.act("start")
    for action in ("minutes 45", "minutes 35"):
        press(host, action)
    assert host.view()["rules"]["match_minutes"] == 45


def test_fewer_minutes_than_have_passed_do_not_end_the_floor(timed):
    host, _ = open_floor(timed.api, 2)
    host.act("start")
    timed.jump(70)
    fields = fields_of(host.page("/settings"))
    refused = host.page("/settings", "POST", data=fields | {"match_minutes": "1"})
    assert (refused.status_code, "have passed already" in refused.text) == (422, True)
    assert host.page("/settings", "POST", data=fields | {"match_minutes": "2"}).status_code == 303
    assert (host.view()["phase"], host.view()["rules"]["match_minutes"]) == ("playing", 2)


def test_a_host_who_ends_a_paused_stage_is_told_what_it_waits_for(api):
    host, guests = open_floor(api, 2)
    table = host.act("start")["tables"][0]["code"]
    while api.watcher(table).view()["phase"] != "playing":
        for guest in guests:
            at_table = Guest(api, guest.id, guest.token, table)
            at_table.attempt("bet", amount=25)
            at_table.attempt("decline")
    host.act("pause")
    assert "Resume so that" not in host.page().text
    host.act("finish")
    assert "Resume so that" in host.page().text


@pytest.mark.slow
def test_every_screen_says_once_why_a_failed_network_has_paused_the_final(timed):
    host, guests = open_tournament(timed.api, 4)
    table = f"/t/{host.act('start')['tables'][0]['code']}"

    def times_said():
        pages = (host.page(), host.page("/tv"), timed.api.http.get(table))
        return [page.text.count("Many phones lost their connection") for page in pages]

    with ExitStack() as stack:
        for guest in guests:
            stack.enter_context(guest.stream()).recv()
    eventually(lambda: not timed.lobby.rooms.presence.connected(host.code))
    timed.advance(6)
    assert times_said() == [1, 1, 1]
    host.act("resume")
    assert times_said() == [0, 0, 0]


@pytest.mark.slow
def test_leaving_says_one_thing_that_is_true_of_the_format(api):
    for opening, promise in ((open_floor, "keep your score and your place"), (open_tournament, "you get no place")):
        host, (ann, *_) = opening(api, 3)
        host.act("start")
        table, cookie = f"/t/{ann.at_table().code}", {"Cookie": f"blackjack_guest={ann.token}"}
        assert promise in api.http.post(table, data={"ask": "leave"}, headers=cookie).text
        api.http.post(table, data={"action": "leave"}, headers=cookie)
        page = api.http.get(table, headers=cookie).text
        assert "You left the tournament." in page
        assert "chips and wins are kept" not in page


@pytest.mark.slow
def test_a_tables_history_follows_the_tournament_and_a_guest_finds_their_rounds(api):
    host, guests = open_tournament(api, ["Ann", "Bo", "Cy"], seats=2)
    ann = guests[0]
    host.act("start")
    heat = ann.at_table().code
    play_stage(guests)
    for page in ("history", "recap", "rounds/1", "strategy"):
        assert f'<iframe src="/tournaments/{host.code}/following' in api.http.get(f"/t/{heat}/{page}").text
    host.act("next")
    final = ann.at_table().code
    bar = ann.page("/following")
    assert f'href="/t/{final}" target="_top"' in bar.text
    assert "frame-ancestors 'self'" in bar.headers["content-security-policy"]
    play_to_the_end(host, guests)
    assert 'class="podium"' not in api.http.get(f"/t/{final}").text
    assert f'href="/tournaments/{host.code}/rounds"' in ann.page().text
    own = ann.page("/rounds").text
    assert re.findall(r'href="/t/(\w+)/rounds/1', own) == [final, heat]
    assert set(re.findall(r"<bdi>(Ann|Bo|Cy)</bdi>", own)) == {"Ann"}
    assert "no round here" in host.page("/rounds").text


@pytest.mark.slow
def test_every_joint_winner_is_on_the_podium(server, api):
    host, guests = open_floor(api, 7)
    host.act("start")
    seated = [guest.at_table() for guest in guests]
    for _ in range(5):
        for table in {guest.code for guest in seated}:
            here = [guest for guest in seated if guest.code == table]
            server.stack(" ".join(rank + suit for rank in "TJQK" for suit in "CDHS"))
            for move in ({"action": "bet", "amount": 25}, {"action": "stand"}):
                for guest in here:
                    guest.act(**move)
    host.act("finish")
    assert len(host.view()["winners"]) == 7
    for page in (guests[0].page(), host.page("/tv")):
        assert sorted(names_in(page, "winners")) == [f"Guest {number}" for number in range(7)]
    assert "You share first place!" in guests[0].page().text


@pytest.mark.slow
def test_the_projector_pages_through_everyone_and_the_first_ten_stay(timed):
    host, _ = open_tournament(timed.api, 35)
    pages = []
    for _ in range(6):  # twice a page, since real time passes too
        pages.append(names_in(host.page("/tv"), "leaders"))
        timed.advance(PAGE_SECONDS // 2)
    assert {name for page in pages for name in page} == {f"Guest {number}" for number in range(35)}
    assert all(page[:10] == [f"Guest {number}" for number in range(34, 24, -1)] for page in pages)


@pytest.mark.slow
def test_the_finals_projector_tells_of_a_blackjack_once_the_table_has_shown_it(timed):
    host, entrants = open_tournament(timed.api, ["Ann", "Bo"], match_rounds=2)
    timed.stack("AS KS 9C 9D TC 9H")
    host.act("start")
    play_round([entrant.at_table() for entrant in entrants], 25)
    assert "has a blackjack!" not in host.page("/tv").text
    timed.advance(7)
    final = host.page("/tv").text
    assert ('class="felt' in final, "has a blackjack!" in final) == (True, True)


def test_play_again_leads_to_one_new_tournament(api):
    host, guests = open_tournament(api, 2)
    play_to_the_end(host, guests)
    (again,) = {press(host, "play_again").headers["location"] for _ in range(2)}
    assert again != f"/tournaments/{host.code}"
    assert f'href="{again}?name=Guest+0"' in guests[0].page().text


@pytest.mark.slow
def test_the_next_lobby_offers_each_guest_the_team_that_they_had(api):
    host, guests = open_tournament(api, 2)
    answer(host.request("PATCH", json={"teams": ["R&D", "Sales #1"]}))
    play_to_the_end(host, guests)
    host.act("play_again")
    for guest in guests:
        for path in ("", "/following"):
            lobby = api.http.get(html.unescape(re.search(r'data-leads="(.+?)"', guest.page(path).text)[1]))
            assert html.unescape(re.search(r" selected>(.+?)<", lobby.text)[1]) == guest.view()["you"]["team"]


def test_a_team_that_is_named_after_a_colour_wears_it_and_no_two_wear_the_same(api):
    host, _ = open_tournament(api, 0)
    answer(host.request("PATCH", json={"teams": ["Credit", "The Reds", "Rojos", "Синие", "绿队"]}))
    worn = re.findall(r'class="team colour-(\d)"[^>]*><bdi>(.+?)<', host.page("/tv").text)
    assert worn == [("1", "Credit"), ("7", "The Reds"), ("2", "Rojos"), ("0", "Синие"), ("5", "绿队")]


def test_a_ban_holds_in_the_next_tournament_until_it_is_lifted(api):
    host, (*guests, pest) = open_tournament(api, ["Ann", "Bo", "Pest"])
    host.request("POST", "/bans", json={"guest": pest.id})
    play_to_the_end(host, guests)
    host.code = pest.code = host.act("play_again")["next_event"]
    assert pest.attempt("enter").status_code == 409
    assert "You are banned here." in pest.page().text
    assert f'value="lift_ban {pest.id}"' in host.page("/host").text
    host.request("DELETE", f"/bans/{pest.id}")
    assert [standing["name"] for standing in pest.act("enter")["standings"]] == ["Pest"]


def test_without_a_script_the_hosts_desk_stays_still_unless_a_table_may_call_them(api):
    host, guests = open_tournament(api, 2, seats=2)
    host.act("enter")
    assert 'http-equiv="refresh"' not in host.page().text
    table = host.act("start")["you"]["table"]
    assert 'http-equiv="refresh"' not in host.page(f"?from={table}").text
    play_stage([host, *guests])
    assert 'http-equiv="refresh"' in host.page().text


@pytest.mark.slow
def test_the_host_sees_who_is_away_and_drops_them_with_one_press(timed):
    host, (ann, bo) = open_tournament(timed.api, ["Ann", "Bo"])
    for _ in range(3):
        timed.advance(50)
        host.view()
        ann.view()
    assert names_in(host.page(), "absent") == ["Bo"]
    assert press(host, "drop_away").status_code == 303
    assert [standing["name"] for standing in host.view()["standings"]] == ["Ann"]
    assert 'name="action" value="enter"' in bo.page().text
