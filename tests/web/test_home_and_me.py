import re
from dataclasses import replace
from html import unescape

import httpx
import pytest

from blackjack.game.rules.rules import PRESETS
from blackjack.game.table.avatars import PICTURES
from tests.support.api import Guest, answer, deal_live_round, play_round
from tests.support.databases import every_row
from tests.support.reading import links_in, text_of


def rules_of(api, table_page):
    return api.watcher(table_page.url.path.rpartition("/")[2]).view()["rules"]


def own_page(guest, path, method="GET", **options):
    return guest.page(f"/../..{path}", method, **options)


def device_link_in(page):
    return re.search(r'id="device-link"[^>]*>([^<]+)', page.text)[1]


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
    assert "Lower it, or raise the maximum bet." in text_of(response)
    assert all(f'value="{typed}"' in response.text for typed in ("Ann", "Friday", "900"))
    assert "Your tables" not in response.text


def test_a_table_is_found_by_its_code_or_a_pasted_link(api, visitor):
    (ann,) = api.table("Ann")
    for typed in (f" {ann.code[:4].lower()}-{ann.code[4:]}", f"http://phone.example/t/{ann.code}?from=chat"):
        assert visitor.get("/join", params={"code": typed}).url.path == f"/t/{ann.code}"
    for wrong in (visitor.get("/join", params={"code": "nope"}), visitor.get("/t/00000000")):
        assert (wrong.status_code, "ask the host for the link" in wrong.text) == (404, True)


def test_a_rename_reaches_every_table(api):
    (ann,) = api.table("Ann")
    other = ann.host()
    other.act("sit")
    other.act("leave")
    assert ann.page("/../../me", "POST", data={"name": "Anna"}).status_code == 303
    assert (ann.view()["seats"][0]["name"], other.get("/standings")["guests"][0]["name"]) == ("Anna", "Anna")


def test_a_device_link_works_once_and_only_after_a_press(api, visitor):
    (ann,) = api.table("Ann")
    link = device_link_in(own_page(ann, "/me/link", "POST"))
    assert ann.token not in link
    assert all("Play as Ann here?" in text_of(visitor.get(link)) for _ in range(2))
    assert "Place bet" in visitor.post(link).text
    assert Guest(api, None, visitor.cookies["blackjack_guest"], ann.code).view()["you"]["guest"] == ann.id
    assert (visitor.get(link).status_code, visitor.post(link).status_code) == (404, 404)


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_is_hosted_as_it_is(api, visitor, preset):
    rules = rules_of(api, visitor.post("/", data={"name": "Ann", "preset": preset, "shown_preset": "classic"}))
    assert rules == {field: getattr(PRESETS[preset], field) for field in rules}


def test_a_name_typed_for_a_second_table_holds_there_alone_until_me_renames_everywhere(api, visitor):
    codes = [visitor.post("/", data={"name": name}).url.path.rpartition("/")[2] for name in ("Ann", "Dr Lee")]

    def names():
        return [api.watcher(code).view()["seats"][0]["name"] for code in codes]

    assert names() == ["Ann", "Dr Lee"]
    assert 'name="name" value="Ann"' in visitor.get("/").text
    assert "Saved, at all your tables." in visitor.post("/me", data={"name": "Anna"}).text
    assert names() == ["Anna", "Anna"]


def test_hosting_with_cookies_blocked_says_so_and_makes_nothing(start_server):
    server = start_server()
    before = every_row(server.database)
    refused = httpx.post(
        server.url, data={"name": "Ann"}, headers={"Origin": server.url, "Referer": server.url}, trust_env=False
    )
    assert (refused.status_code, "blocks cookies" in refused.text, 'value="Ann"' in refused.text) == (403, True, True)
    assert every_row(server.database) == before


@pytest.mark.parametrize(
    "pasted",
    ["{code}.", "({code})", "\u202a{code}\u202c", "http://h.example/t/{code}).", "<http://h.example/t/{code}/history>"],
)
def test_codes_and_links_are_read_as_chat_apps_mangle_them(api, visitor, pasted):
    (ann,) = api.table("Ann")
    joined = visitor.post("/", data={"press": "join", "code": pasted.format(code=ann.code)})
    assert joined.url.path == f"/t/{ann.code}"


def test_the_name_beside_the_code_is_kept_after_a_wrong_code_and_carried_to_the_table(api, visitor):
    (ann,) = api.table("Ann")
    wrong = visitor.post("/", data={"press": "join", "name": "Bo & Co", "code": "ZZZZ ZZZZ", "max_bet": "900"})
    assert wrong.status_code == 404
    assert all(f'value="{typed}"' in wrong.text for typed in ("Bo &amp; Co", "ZZZZ ZZZZ", "900"))
    table = visitor.post("/", data={"press": "join", "name": "Bo & Co", "code": ann.code})
    assert (table.url.path, 'value="Bo &amp; Co"' in table.text) == (f"/t/{ann.code}", True)


def test_the_enter_key_joins_if_a_code_was_typed_and_otherwise_hosts(api, visitor):
    (ann,) = api.table("Ann")
    assert ann.code in visitor.post("/", data={"press": "enter", "name": "Bo", "code": ann.code}).url.path
    assert "Bo's table" in text_of(visitor.post("/", data={"press": "enter", "name": "Bo", "code": " "}))


def test_a_tournaments_code_is_taken_too_and_home_and_me_lead_back_to_it(api, visitor):
    ann = api.guest("Ann")
    code = answer(api.http.post("/api/v1/tournaments", json={"name": "Office"}, headers=ann.headers), 201)["code"]
    assert visitor.get("/join", params={"code": code.lower()}).url.path == f"/tournaments/{code}"
    assert all(f"/tournaments/{code}" in links_in(own_page(ann, path)).values() for path in ("/", "/me"))


def test_the_device_link_survives_a_reload_and_lands_on_the_live_hand(api, visitor):
    (ann,) = api.table("Ann")
    deal_live_round([ann])
    busier = ann.host()
    busier.act("sit")
    play_round([busier])
    link = device_link_in(own_page(ann, "/me/link", "POST"))
    again = [own_page(ann, "/me/link", "POST"), own_page(ann, "/me/link"), own_page(ann, "/me")]
    assert [device_link_in(page) for page in again] == [link] * 3
    assert visitor.post(f"{link}).").url.path == f"/t/{ann.code}"
    assert "device-link" not in own_page(ann, "/me").text


def test_a_device_that_blocks_cookies_does_not_use_the_link_up(api, visitor):
    link = device_link_in(own_page(api.guest("Ann"), "/me/link", "POST"))
    assert httpx.post(link, headers={"Origin": api.url, "Referer": link}, trust_env=False).status_code == 403
    assert visitor.post(link).url.path == "/me"


def test_me_leads_back_to_the_table_that_the_guest_came_from(api):
    (ann,) = api.table("Ann")
    (bo,) = api.table("Bo")
    assert links_in(own_page(ann, "/me"))["Back to the table"] == f"/t/{ann.code}"
    assert links_in(own_page(ann, f"/me?table={bo.code}"))["Back to the table"] == f"/t/{bo.code}"
    saved = own_page(ann, f"/me?table={bo.code}", "POST", data={"name": "Anna"})
    assert saved.headers["location"].endswith(f"table={bo.code}")


@pytest.mark.parametrize("path", ["/host", "/rounds/9", "/nothing", "/history?before=x", "/recap?match=9"])
def test_an_error_page_leads_back_to_its_table(api, path):
    _, bo = api.table("Ann", "Bo")
    page = bo.page(path)
    assert (page.is_client_error, links_in(page)["Back to the table"]) == (True, f"/t/{bo.code}")


def test_a_deleted_table_is_said_to_be_deleted_and_a_wrong_code_is_not(api, visitor):
    (ann,) = api.table("Ann")
    ann.request("DELETE")
    for page in (ann.page(), ann.page("/history"), visitor.get("/join", params={"code": ann.code})):
        assert (page.status_code, "deleted" in page.text, "Check the code" in page.text) == (404, True, False)
        assert f"/t/{ann.code}" not in links_in(page).values()
    wrong = visitor.get("/t/00000000")
    assert ("deleted" in wrong.text, "/t/00000000" in links_in(wrong).values()) == (False, False)


def test_a_picture_chosen_on_me_shows_at_the_table_and_other_text_is_refused(api):
    (ann,) = api.table("Ann")
    picture = next(one for one in PICTURES if one != ann.view()["seats"][0]["picture"])
    assert own_page(ann, "/me/picture", "POST", data={"picture": picture}).status_code == 303
    assert own_page(ann, "/me/picture", "POST", data={"picture": "<b>"}).status_code == 422
    assert ann.view()["seats"][0]["picture"] == picture
    assert f'value="{picture}" aria-pressed="true"' in own_page(ann, "/me").text
    assert f'data-picture="{picture}"' in unescape(ann.page("/history").text)


def test_a_guest_downloads_their_data_and_a_stranger_gets_none(api, visitor):
    (ann,) = api.table("Annika")
    play_round([ann])
    ann.say("good evening")
    download = own_page(ann, "/me/data.json")
    assert download.headers["content-disposition"].startswith("attachment")
    assert all(piece in str(download.json()) for piece in ("Annika", ann.code, "good evening"))
    assert visitor.get("/me/data.json").status_code == 401


def test_erasing_needs_a_tick_and_then_signs_the_browser_out(api):
    _, bo = api.table("Ann", "Bo")
    assert "can't be undone" in text_of(own_page(bo, "/me/erase"))
    assert own_page(bo, "/me/erase", "POST").status_code == 422
    assert bo.view()["you"]["seat"] == 2
    erased = own_page(bo, "/me/erase", "POST", data={"sure": "true"})
    assert erased.cookies["blackjack_guest"] != bo.token
    assert bo.request("GET").status_code == 401
    assert "You have been erased." in own_page(bo, erased.headers["location"]).text


def test_erasing_an_old_phone_says_that_the_place_on_the_new_one_stays(api):
    host, old = api.table("Ann", "Bo")
    old.say("good evening")
    new = replace(api.guest("Bo"), code=host.code)
    answer(new.request("POST", "/claims", json={"guest": old.id}), 201)
    answer(host.request("POST", f"/claims/{new.id}/grant"))
    assert "keeps its name and messages" in text_of(own_page(old, "/me/erase"))
    own_page(old, "/me/erase", "POST", data={"sure": "true"})
    said = host.view()["last_message"]
    assert (said["name"], said["text"]) == ("Bo", "good evening")
    own_page(new, "/me/erase", "POST", data={"sure": "true"})
    assert host.view()["last_message"] is None
