import pytest
from playwright.sync_api import expect

from tests.support.api import answer, finish_round, play_round
from tests.support.axe import axe_findings
from tests.support.challenge_api import make_challenge
from tests.support.tournament_api import open_tournament

SMALL_PHONE = {"width": 360, "height": 560}


def test_play_hosting_and_joining_are_on_a_small_phones_first_screen_and_the_rest_behind_a_press(person):
    ann = person(viewport=SMALL_PHONE).open("/")
    expect(ann.page.locator("#hosting").get_by_role("button")).to_have_text(["Play", "Host a table", "Join"])
    assert ann.out_of_sight("#hosting :is(input, button)") == []
    assert (ann.small_targets(), ann.page_size()[0]) == ([], 360)
    expect(ann.button("Host a tournament")).to_be_hidden()
    ann.unfold("More options").sees("edge with best play")
    expect(ann.page.get_by_role("radio", name="Classic")).to_be_checked()


def test_a_returning_guests_tables_leave_all_three_on_the_first_screen(person, api):
    (guest,) = api.table("Ann")
    for _ in range(4):
        guest.host()
    ann = person(viewport=SMALL_PHONE).become(guest).open("/")
    ann.press("Play")
    expect(ann.seat).to_be_visible()
    ann.open("/").sees("Your tables")
    assert ann.out_of_sight(".yours a, #hosting :is(input, button)") == []
    ann.page.set_viewport_size({"width": 320, "height": 568})
    for language in ("de", "ru", "ar"):
        assert ann.open(f"/?lang={language}").out_of_sight(".yours a, #hosting :is(input, button)") == []


def test_every_way_in_is_on_the_first_screen_of_a_phone_held_either_way(person, api):
    (ann,) = api.table("Ann")
    longest = "The great office casino night of the year, on the 2nd floor"
    host, _ = open_tournament(api, 0, name=longest)
    answer(host.request("PATCH", json={"teams": ["Reds", "Blues"], "starts_at": "2099-09-30T19:30:00Z"}))
    host.act("announce", text="The pizza has come. " * 10)
    newcomer, returning = person(), person().become(ann)
    out_of_sight = {}
    for guest, path, form in (
        (newcomer, "/", "#hosting"),
        (returning, "/", "#hosting"),
        (newcomer, f"/t/{ann.code}", "#join"),
        (newcomer, f"/tournaments/{host.code}", "#entry"),
        (newcomer, f"/challenges/{make_challenge(api, name=longest).code}", "#way-in"),
    ):
        guest.open(f"{path}?lang=ru")  # whose words are long
        for width, height in ((320, 568), (568, 320), (844, 390)):
            guest.page.set_viewport_size({"width": width, "height": height})
            if controls := guest.out_of_sight(f"{form} :is(input, select, button)"):
                out_of_sight[path, width] = controls
    assert out_of_sight == {}


@pytest.mark.parametrize("scripts", [True, False], ids=["with scripts", "without"])
def test_play_gives_a_seat_in_one_press_and_leads_back_to_the_chips(person, server, scripts):
    guest = person(viewport=SMALL_PHONE, java_script_enabled=scripts).open("/")
    guest.press("Play")
    server.stack("TC TD 9H 8S")
    guest.bet(25)
    guest.press("Stand")
    guest.sees("You win 25.")
    table = guest.page.url
    guest.open("/").sees("1,025 chips")
    guest.press("Play")
    expect(guest.field("Bet")).to_have_value("25")
    assert guest.page.url == table


@pytest.mark.parametrize("scripts", [True, False], ids=["with scripts", "without"])
def test_a_wrong_code_is_answered_on_screen_and_the_name_goes_on_to_the_table(person, api, scripts):
    (ann,) = api.table("Ann")
    bo = person(viewport=SMALL_PHONE, java_script_enabled=scripts).open("/")
    bo.field("Your name").fill("Bo")
    bo.field("Table code").fill("ZZZZ ZZZZ")
    bo.field("Table code").press("Enter")
    expect(bo.page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    bo.field("Table code").fill(f"{ann.code}.")
    bo.press("Join")
    expect(bo.button("Take a seat")).to_be_visible()
    expect(bo.field("Your name")).to_have_value("Bo")


def test_a_preset_fills_in_its_fields_and_leaves_the_stakes(person):
    ann = person().open("/").open_everything()
    ann.page.locator("[name=min_bet]").fill("25")
    ann.page.get_by_role("radio", name="European").check()
    expect(ann.page.locator("[name=double_on]")).to_have_value("9-11")
    expect(ann.page.get_by_role("checkbox", name="Hole card")).not_to_be_checked()
    expect(ann.page.locator("[name=min_bet]")).to_have_value("25")
    ann.page.get_by_role("radio", name="Casino").check()
    ann.sees("The house's edge with best play: 0.33%.")


def test_an_error_page_from_a_guard_or_a_proxy_never_lands_inside_the_form(person, api):
    refusal = api.http.post("/edge", headers={"Origin": "https://outside.example"})
    assert (refusal.status_code, "<html" in refusal.text) == (403, True)
    ann = person().open("/").unfold("More options")
    ann.sees("edge with best play")
    ann.page.route("**/edge*", lambda route: route.fulfill(status=403, body=refusal.text, content_type="text/html"))
    ann.page.get_by_role("radio", name="Casino").check()
    expect(ann.page.locator(".edge")).to_be_empty()
    expect(ann.page.locator("h1")).to_have_count(1)


def test_a_reload_keeps_the_device_link_and_posts_nothing(person, api):
    (guest,) = api.table("Ann")
    ann = person().become(guest).open("/me")
    ann.press("Sign in on another device")
    link = ann.page.locator("#device-link").inner_text()
    ann.page.wait_for_load_state()
    assert ann.page.reload().request.method == "GET"
    expect(ann.page.locator("#device-link")).to_have_text(link)


def test_going_back_to_a_question_or_a_refusal_shows_its_page_and_posts_nothing(person, api):
    (guest,) = api.table("Ann", match_rounds=1)
    play_round([guest])
    ann = person().become(guest, "/season")
    ann.confirm("Close the season", "Yes, close the season")
    ann.sees("Season 2")
    assert ann.page.go_back().request.method == "GET"
    ann.open("/").field("Table code").fill("ZZZZ ZZZZ")
    ann.press("Join")
    expect(ann.page.get_by_role("alert")).to_be_visible()
    ann.field("Table code").fill(guest.code)
    ann.press("Join")
    expect(ann.seat).to_be_visible()
    assert ann.page.go_back().request.method == "GET"


@pytest.fixture
def pages_around(person, api):
    """Each page in turn, for a guest with a long name who has played a match with side bets."""
    guests = api.table("Bartholomew Featherstone", "Bo", preset="casino", side_bets=True, match_rounds=1, max_bet=1000)
    for guest in guests:
        guest.act("bet", amount=995, side_bets={"pair": 2, "trio": 3})
    finish_round(guests)
    at_table = ("history", "rounds/1", "recap", "recap?match=1", "season", "nothing")
    paths = ["/", "/me", "/me/erase", "/t/00000000", *(f"/t/{guests[0].code}/{page}" for page in at_table)]

    def visit(**options):
        someone = person(**options).become(guests[0], "/history")
        return (someone.open(path).open_everything() for path in paths)

    return visit


def test_axe_finds_nothing_and_every_target_is_large_enough(pages_around):
    assert [fault for ann in pages_around() for fault in axe_findings(ann) + ann.small_targets()] == []


def test_no_page_scrolls_sideways_on_the_narrowest_phone_or_at_twice_the_text_size(pages_around):
    too_wide = []
    for ann in pages_around(viewport=SMALL_PHONE):
        for width, text in ((320, "100%"), (360, "200%")):
            ann.page.set_viewport_size({"width": width, "height": 560})
            ann.page.evaluate("(size) => { document.documentElement.style.fontSize = size }", text)
            ann.page.evaluate("new Promise(requestAnimationFrame)")
            if ann.page_size()[0] > width:
                too_wide.append((ann.page.url, text, ann.page_size()[0]))
    assert too_wide == []
