"""A tournament's pages as a browser without JavaScript meets them."""

import csv
import io
import re
from dataclasses import replace

import httpx
import pytest

from tests.support.tournament_api import Entrant, open_tournament, play_stage, play_to_the_end


@pytest.fixture
def browser(server):
    with httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False, verify=False) as client:
        client.get("/")
        yield client


def viewer(api, page):
    return Entrant(api, None, None, page.url.path.rpartition("/")[2])


def test_the_home_pages_form_shows_the_defaults_and_their_estimate(api, browser):
    form = re.search(r'<form[^>]* id="tournament".*?</form>', browser.get("/").text, re.DOTALL)[0]
    shown = dict(re.findall(r'<input (?:type="radio" )?name="(\w+)" value="(\w*)"(?!>)', form))
    as_shown = viewer(api, browser.post("/tournaments", data=shown)).view()
    by_default = viewer(api, browser.post("/tournaments")).view()
    assert (as_shown["rules"], as_shown["stages"]) == (by_default["rules"], by_default["stages"])
    assert browser.get("/tournament-estimate").text.strip() in form
    assert "about 4 minutes" in browser.get("/tournament-estimate?heats=1&match_rounds=4").text


@pytest.mark.parametrize(("field", "typed"), [("heats", "9"), ("match_rounds", "0"), ("match_rounds", "ten")])
def test_a_refused_form_says_why_and_keeps_what_was_typed(browser, field, typed):
    page = browser.post("/tournaments", data={"tournament_name": "Office night", field: typed})
    assert page.status_code == 422
    assert 'role="alert"' in page.text
    assert 'value="Office night"' in page.text
    assert f'name="{field}" value="{typed}"' in page.text


def test_a_server_with_a_passphrase_asks_for_it(start_server):
    with httpx.Client(base_url=start_server("--passphrase", "sesame").url, trust_env=False, verify=False) as browser:
        browser.get("/")
        assert 'name="passphrase"' in browser.post("/tournaments").text
        assert browser.post("/tournaments", data={"passphrase": "guess"}).status_code == 403
        assert browser.post("/tournaments", data={"passphrase": "sesame"}).status_code == 303


@pytest.mark.slow
def test_a_guest_follows_by_reloading_and_every_way_back_leads_to_their_table(api, browser):
    host, others = open_tournament(api, 2, seats=2)
    link = f"/tournaments/{host.code}"
    assert 'http-equiv="refresh"' not in browser.get(link).text
    for _ in range(2):
        lobby = browser.post(link, data={"action": "enter", "name": "Ana"})
    assert 'http-equiv="refresh"' in lobby.text
    assert [standing["name"] for standing in host.view()["standings"]] == ["Guest 0", "Guest 1", "Ana"]
    ana = Entrant(api, None, browser.cookies["blackjack_guest"], host.code)

    host.act("start")
    heat = f"/t/{ana.view()['you']['table']}"
    assert browser.get(link).url.path == browser.get(f"/join?code={host.code.lower()}").url.path == heat
    assert re.search(r"Table \d</b>.*Heat 1 of 1", browser.get(heat).text)
    assert f'href="{link}"' in browser.get("/").text
    assert browser.get(f"{link}?from={heat[3:]}").url.path == link

    play_stage([ana, *others])
    assert 'http-equiv="refresh"' in browser.get(heat).text
    assert "Next: Final" in browser.get(link).text
    host.act("next")
    assert browser.get(heat).url.path == f"/t/{ana.view()['you']['table']}"


def first_answer(question):
    return {"action": re.search(r'role="alertdialog".*?name="action" value="([^"]+)"', question.text, re.DOTALL)[1]}


def test_removing_reassigning_and_deleting_ask_first_and_only_the_host(api):
    host, [ann, bo, cy] = open_tournament(api, ["Ann", "Bo", "Cy"])
    assert ann.page("/host").status_code == 403
    assert ann.page("/host", "POST", data={"action": "delete"}).status_code == 403
    for form in ({"ask": "remove", "guest": ann.id}, {"ask": "reassign", "guest": bo.id, "to": cy.id}):
        before = host.view()
        yes = first_answer(host.page("/host", "POST", data=form))
        assert host.view() == before
        assert host.page("/host", "POST", data=yes).status_code == 303
    assert [standing["name"] for standing in host.view()["standings"]] == ["Cy"]
    assert "removed you" in ann.page().text
    yes = first_answer(host.page("/host", "POST", data={"ask": "delete"}))
    assert host.page("/host", "POST", data=yes).status_code == 303
    assert host.page().status_code == 404
    assert "table was deleted" not in host.page().text


@pytest.mark.slow
def test_a_new_phone_says_who_it_is_and_the_host_agrees(api, browser):
    host, [ann, _] = open_tournament(api, ["Ann", "Bo"])
    table = host.act("start")["tables"][0]["code"]
    link = f"/tournaments/{host.code}"
    assert "Waiting for a friend" in browser.post(link, data={"action": f"claim {ann.id}"}).text
    question = host.page(method="POST", data={"action": re.search(r'value="(agree [^"]+)"', host.page().text)[1]})
    host.page(method="POST", data=first_answer(question))
    assert browser.get(link).url.path == f"/t/{table}"


@pytest.mark.slow
def test_the_results_link_every_table_and_no_name_runs_as_a_formula(api):
    host, guests = open_tournament(api, ["=1+1", "@Bo", "Cy <3"], seats=2)
    host.act("start")
    late = host.newcomer("Di")
    late.act("enter")
    view = play_to_the_end(host, [*guests, late])
    page = host.page().text
    assert "Cy &lt;3" in page
    assert all(f'href="/t/{table["code"]}/history"' in page for table in view["tables"])
    rows = list(csv.DictReader(io.StringIO(host.page("/results.csv").content.decode("utf-8-sig"))))
    assert {row["name"] for row in rows} == {"'=1+1", "'@Bo", "Cy <3", "Di"}
    assert [row["final_table"] for row in rows] == ["1", "1", "2", "2"]
    assert [float(row["heat_1"]) for row in rows] == [each["scores"][0] for each in view["standings"]]
    exported = [(int(row["place"]), row["guest"], float(row["heats"]), float(row["final"])) for row in rows]
    assert exported == [(each["place"], each["guest"], each["heats"], each["final"]) for each in view["standings"]]


def test_a_name_holds_for_one_tournament_until_its_guest_renames_themselves(api):
    host, [ann] = open_tournament(api, ["Ann"])
    other, _ = open_tournament(api, 0)
    Entrant(api, ann.id, ann.token, other.code).page(method="POST", data={"action": "enter", "name": "Annie"})
    assert [each.view()["standings"][0]["name"] for each in (host, other)] == ["Ann", "Annie"]
    api.http.post("/me", data={"name": "Anna"}, headers={"Cookie": f"blackjack_guest={ann.token}"})
    assert [each.view()["standings"][0]["name"] for each in (host, other)] == ["Anna", "Anna"]


def test_a_guest_who_left_is_offered_the_name_that_they_played_under(api):
    host, others = open_tournament(api, 4, heats=2, seats=2)
    ana = host.newcomer("Ana")
    ana.page(method="POST", data={"action": "enter", "name": "Zorro"})
    host.act("start")
    play_stage([ana, *others])
    ana.act("leave")
    assert re.search(r'name="name"[^>]* value="(\w*)"', ana.page().text)[1] == "Zorro"
    assert "enter again until the final begins" in ana.page().text


def test_playing_again_offers_the_name_of_the_event_before(api):
    host, others = open_tournament(api, 1)
    ana = host.newcomer("Ana")
    ana.page(method="POST", data={"action": "enter", "name": "Zorro"})
    play_to_the_end(host, [ana, *others])
    sequel = host.act("play_again")["next_event"]
    assert f'data-leads="/tournaments/{sequel}?name=Zorro"' in ana.page().text


def test_a_guest_who_waits_for_the_start_on_their_own_page_is_followed_there(api):
    host, entrants = open_tournament(api, 2)
    cookie = {"Cookie": f"blackjack_guest={entrants[0].token}"}
    assert f"/tournaments/{host.code}/following" in api.http.get("/me", headers=cookie).text
    host.act("start")
    later, _ = open_tournament(api, 0)
    replace(entrants[0], code=later.code).act("enter")
    assert f"/tournaments/{host.code}/following" in api.http.get("/me", headers=cookie).text
    play_to_the_end(host, entrants)
    assert f"/tournaments/{later.code}/following" in api.http.get("/me", headers=cookie).text


def test_the_hosts_page_offers_and_asks_only_what_can_be_done(api):
    host, [ann, bo] = open_tournament(api, ["Ann", "Bo"])
    host.act("start")
    host.act("hand_over", guest=ann.id)
    page = ann.page("/host").text
    removable = re.search(r"Guest to remove.*?</select>", page, re.DOTALL)[0]
    assert (ann.id in removable, bo.id in removable, "Delete the tournament" in page) == (False, True, False)
    asked = ann.page("/host", "POST", data={"ask": "reassign", "guest": bo.id, "to": ann.id})
    assert (asked.status_code, asked.text.count("Both guests have a seat")) == (422, 1)
    form = re.search(r"A phone died.*?</form>", asked.text, re.DOTALL)[0]
    assert "Both guests have a seat" in form
    assert re.findall(r'value="(\w+)"[^>]* selected', form) == [bo.id, ann.id]


def test_a_guest_who_enters_during_a_paused_break_is_told_that_they_are_in(api):
    host, entrants = open_tournament(api, 3, heats=2, seats=2)
    host.act("start")
    play_stage(entrants)
    host.act("pause")
    late = host.newcomer("Late")
    late.act("enter")
    told = ["and you play from the next stage" in guest.page().text for guest in (late, entrants[0])]
    assert (host.view()["phase"], told) == ("break", [True, False])
