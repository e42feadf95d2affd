from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.api import play_round

KEY = "correct horse battery staple"


def check(operator):
    assert Axe().run(operator.page).violations_count == 0, Axe().run(operator.page).generate_report()
    assert operator.page_size()[0] <= 320
    assert operator.small_targets() == []


def test_the_operator_finds_and_removes_a_guest_and_a_table_on_a_phone(person, start_server):
    server = start_server("--operator-key", KEY)
    ann, rude = server.api.table("Ann", "W" * 24)
    play_round([ann, rude])
    operator = person(server, viewport={"width": 320, "height": 560}).open("/operator")
    visited = []
    operator.page.on("request", lambda request: visited.append(request.url))

    def follow(name):
        operator.page.get_by_role("link", name=name).click()
        operator.page.wait_for_load_state()

    operator.field("Operator's key").fill("wrong")
    operator.press("Sign in")
    operator.sees("That is not the operator's key.")
    check(operator)
    operator.field("Operator's key").fill(KEY)
    operator.press("Sign in")
    operator.sees("1 table")
    check(operator)

    operator.page.get_by_role("searchbox").fill("www")
    operator.press("Find")
    operator.sees("W" * 24)
    check(operator)
    follow("W" * 24)
    expect(operator.button("Erase the guest")).to_be_hidden()
    operator.page.get_by_text("Erase this guest…").click()
    check(operator)
    operator.press("Erase the guest")
    operator.sees("The guest was erased.")
    assert rude.request("GET").status_code == 401

    follow(ann.code)
    operator.page.get_by_text("Delete this table…").click()
    check(operator)
    operator.press("Delete the table")
    operator.sees("The table was deleted.")
    assert ann.request("GET").status_code == 404

    operator.press("Sign out")
    expect(operator.open("/operator").field("Operator's key")).to_be_visible()
    assert not [address for address in visited if "horse" in address]
