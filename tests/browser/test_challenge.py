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


def test_a_host_in_their_attempt_sees_a_request_and_the_old_phone_is_told(person, api):
    host = make_challenge(api)
    ana, new = host.friend("Ana"), host.friend("New phone")
    playing = person(viewport=SMALL_PHONE).become(host.enter())
    old_phone = person(viewport=SMALL_PHONE).become(ana.enter())
    new.request("POST", "/claims", json={"guest": ana.id})
    playing.page.get_by_role("link", name="New phone").click()
    expect(playing.page.locator("#banner")).to_have_css("border-top-style", "solid")
    assert fits(playing)
    playing.confirm("Agree", "Yes, agree")
    old_phone.sees("Your place went to another device.")
    old_phone.press("Take it back")
    old_phone.sees("Your attempt is waiting where you left it.")


def test_an_open_page_follows_the_hosts_role_the_name_and_the_closing(person, api):
    host = make_challenge(api)
    ana, new = host.friend("Ana"), host.friend("New phone")
    ana.enter()
    new.request("POST", "/claims", json={"guest": host.id})
    phone = person().become(new.at(ana.enter().code)).open(f"/challenges/{host.code}")
    ana.request("POST", f"/claims/{new.id}/grant")
    expect(phone.page.get_by_role("link", name="Manage")).to_be_visible()
    new.request("PATCH", json={"name": "Friday"})
    expect(phone.page.locator("h1")).to_have_text("Friday")
    new.act("close")
    expect(phone.page.locator("#invite")).to_be_hidden()


def test_a_question_about_a_name_in_another_script_keeps_the_readers_direction(person, api):
    host = make_challenge(api)
    leila = host.friend("ليلى")
    leila.enter()
    host.friend("New phone").request("POST", "/claims", json={"guest": leila.id})
    phone = person().become(host).open(f"/challenges/{host.code}")
    phone.press("Agree")
    expect(phone.page.locator("#question-text p")).to_have_css("direction", "ltr")
