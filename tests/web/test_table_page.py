import re

import pytest

from blackjack.web.render.languages import NAMES

JSON = {"Accept": "application/json"}


def test_a_name_typed_at_a_second_table_holds_for_that_table_alone(api):
    (first,) = api.table("Ann")
    (host,) = api.table("Bo")
    second = api.watcher(host.code)
    second.token = first.token
    assert 'value="Ann"' in second.page().text
    assert second.page(method="POST", data={"action": "sit", "name": "Annie"}).status_code == 303
    assert [seat["name"] for seat in host.view()["seats"]] == ["Bo", "Annie"]
    assert first.view()["seats"][0]["name"] == "Ann"


def test_a_name_typed_beside_the_code_is_ready_at_the_table(api):
    (host,) = api.table("Ann")
    assert 'value="&lt;Bo&gt;"' in api.watcher(host.code).page("?name=<Bo>").text


@pytest.mark.parametrize("press", ["sit", "claim"])
def test_a_browser_that_blocks_cookies_is_told_so_and_leaves_no_ghost(api, press):
    (host,) = api.table("Ann")
    before = host.view()
    form = {"action": "sit", "name": "Bo"} if press == "sit" else {"action": f"claim {host.id}"}
    from_its_page = {"Origin": api.url, "Referer": f"{api.url}/t/{host.code}"}
    page = api.watcher(host.code).page(method="POST", data=form, headers=from_its_page)
    assert page.status_code == 403
    assert "blocks cookies" in page.text
    assert host.view() == before


def test_the_host_s_page_leads_a_guest_back_to_the_table(api):
    _, guest = api.table("Ann", "Bo")
    page = guest.page("/host")
    assert page.status_code == 403
    assert re.search(rf'href="/t/{guest.code}">.*Go back to the table', page.text)
    assert "Delete" not in page.text


def test_a_message_posted_twice_from_one_page_counts_once(api):
    (guest,) = api.table("Ann")
    for text in ("Hello", "Hello", "Again"):
        guest.page("/talk", "POST", data={"text": text, "key": "one page"})
    assert guest.page().text.count('class="message"') == 2


def test_hints_speak_of_no_chips_without_betting(server, api):
    (guest,) = api.table("Ann", betting=False, hints=True)
    server.stack("2C 3D 8H TS")
    guest.act("bet")
    hint = guest.page(method="POST", data={"action": "hint"}, headers=JSON).json()["hint"]
    assert re.fullmatch(r"Best: Hit\. No card can bust your 5, .*\. Stand costs 0\.\d\d of a win\.", hint)
    review = guest.page(method="POST", data={"action": "stand", "review": "true"}, headers=JSON).json()["review"]
    assert re.fullmatch(
        r"Hit was better\. No card can bust your 5, .*\. Stand costs 0\.\d\d of a win on average\.", review
    )


@pytest.mark.parametrize(
    "form",
    [{"ask": "nonsense"}, {"ask": "remove"}, {"ask": "unsay x"}, {"ask": "reassign a b c"}, {"action": "unsay"},
     {"action": "agree"}, {"action": "claim"}, {"action": "ban"}, {"action": "bet", "amount": "5", "pair": "x"}],
)  # fmt: skip
def test_a_press_that_makes_no_sense_is_refused_and_changes_nothing(api, form):
    (host,) = api.table("Ann", side_bets=True)
    before = host.view()
    assert host.page(method="POST", data=form).status_code in (404, 422)
    assert host.view() == before


@pytest.mark.parametrize("language", NAMES)
def test_each_move_has_a_key_of_its_own_that_is_shown(server, api, language):
    (guest,) = api.table("Ann", preset="casino")
    server.stack("8C 8D 7H TS")
    guest.act("bet", amount=5)
    dock = guest.page(f"?lang={language}", headers=JSON).json()["parts"]["dock"]
    keys = re.findall(r'aria-keyshortcuts="([^"]*)"', dock)
    assert len(set(keys)) == 5
    assert all(len(key) == 1 and key.isalpha() and key == key.upper() for key in keys)
    assert re.findall(r">([^<]*)</kbd>", dock) == keys


def test_a_refused_reassignment_says_why_in_its_own_form(api):
    host, bo = api.table("Ann", "Bo")
    page = host.page("/host", "POST", data={"ask": "reassign", "guest": bo.id, "to": bo.id})
    form = re.search(r'id="reassign".*?</form>', page.text, re.DOTALL)[0]
    assert (page.status_code, page.text.count('class="problem"')) == (422, 1)
    assert ('class="problem"' in form, "autofocus" in form, form.count(" selected")) == (True, True, 2)
