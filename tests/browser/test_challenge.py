from playwright.sync_api import expect

from tests.support.axe import axe_findings
from tests.support.challenge_api import challenger, make_challenge, play, stand

SMALL_PHONE = {"width": 360, "height": 560}


def fits(someone):
    return (someone.small_targets(), someone.page_size()[0], axe_findings(someone)) == ([], 360, [])


def test_a_questions_buttons_wait_out_a_second_tap_without_a_script(person, api):
    host = make_challenge(api)
    ana = challenger(api.guest("Ana"), host.code)
    ana.enter()
    challenger(api.guest("New phone"), host.code).request("POST", "/claims", json={"guest": ana.id})
    phone = person(java_script_enabled=False).become(host).open(f"/challenges/{host.code}")
    phone.press("Agree")
    answers = phone.page.locator(".question :is(a, button)")
    expect(answers).to_have_text(["Cancel", "Yes, agree"])
    for answer in answers.all():
        expect(answer).to_have_css("animation-name", "wait-out-a-slip")


def test_a_friend_takes_up_a_challenge_on_a_small_phone(person, api):
    ann = person(viewport=SMALL_PHONE).open("/")
    ann.page.get_by_role("button", name="Challenge a friend").click()
    link = ann.page.locator("#invitation").inner_text()
    code = link.rpartition("/")[2]
    assert fits(ann)

    guest = challenger(api.guest("Bo"), code)
    bo = person(viewport=SMALL_PHONE).become(guest.at(guest.enter().code))
    bo.press("Place bet")
    attempt = guest.enter()
    bo.page.wait_for_function("() => document.querySelector('.seat .card')")
    play(attempt, stand)
    bo.ready(bo.page.get_by_role("link", name="See your result")).click()
    bo.sees("You are the first to finish.")
    expect(ann.page.locator("#standings")).to_contain_text("Bo")
    assert fits(bo)

    bo.page.evaluate("document.addEventListener('copy', () => { window.copied = String(getSelection()); })")
    bo.press("Copy your result")
    title, squares, _, copied_link = bo.page.evaluate("window.copied").strip().splitlines()
    assert (title, len(squares.strip()), copied_link.strip()) == ("Blackjack challenge", 20, link)
    assert set(squares.strip()) <= set("🟩🟨🟥")

    bo.page.get_by_role("link", name="See your mistakes").click()
    bo.sees("Hand by hand")
    assert fits(bo)
    bo.open(f"/t/{attempt.code}/rounds/1").press("Check this deal")
    bo.sees("This deal checks out.")
