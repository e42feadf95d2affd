"""A person outlives their phone: the same promises at a table, in a tournament's lobby, and while it is played."""

import html
import re
from dataclasses import replace

import pytest

from blackjack.live import recovery
from tests.support.api import answer, refusal
from tests.support.reading import text_of
from tests.support.tournament_api import Entrant, open_tournament

DAY = 24 * 60 * 60
LONG_QUIET = 2 * 60 * 60  # an outage after which everyone is away
FORBIDDEN, NOT_NOW, INVALID = (403, "forbidden"), (409, "not_now"), (422, "invalid")
RUDE = "Stinker"


@pytest.fixture(params=["table", "lobby", "tournament"])
def party(request, timed):
    """Hal is the host. The table is locked and full, and where cards are dealt, everyone holds some."""
    if request.param == "table":
        guests = timed.api.table("Hal", "Ana", "Bo", seats=3)
        guests[0].act("lock")
        deal(timed, guests)
        return guests
    host, entrants = open_tournament(timed.api, ["Ana", "Bo"], match_rounds=5)
    assert host.page(method="POST", data={"action": "enter", "name": "Hal"}).status_code == 303
    guests = [host, *entrants]
    if request.param == "tournament":
        host.act("start")
        deal(timed, [guest.at_table() for guest in guests])
    return guests


def deal(server, seated):
    server.stack("2C 3C 2D 3D 2H 3H 9S TS")
    for guest in seated:
        guest.act("bet", amount=50)


def new_phone(beside, name="New phone"):
    guest = beside.api.guest(name)
    return replace(beside, id=guest.id, token=guest.token)


def ask(asker, wanted):
    return asker.request("POST", "/claims", json={"guest": wanted.id})


def asking_for(wanted, name="New phone"):
    phone = new_phone(wanted, name)
    assert ask(phone, wanted).is_success
    return phone


def agree(who, asker):
    return who.request("POST", f"/claims/{asker.id}/grant")


def moved(old, agreeing):
    new = asking_for(old)
    answer(agree(agreeing, new))
    return new


def players(viewer):
    view = viewer.view()
    return {one["name"]: one["guest"] for one in view["standings" if isinstance(viewer, Entrant) else "seats"]}


def own_seat(guest):
    """None in a lobby."""
    seats = (at_table(guest).view()["seats"]) if at_table(guest) else []
    return next((seat for seat in seats if seat["guest"] == guest.id), None)


def at_table(guest):
    if not isinstance(guest, Entrant):
        return guest
    tables = guest.view()["tables"]
    return guest.at(tables[-1]["code"]) if tables else None


def page(guest, path=""):
    """A tournament's page would send them on to their table."""
    table = isinstance(guest, Entrant) and at_table(guest)
    return guest.page(path, params={"from": table.code} if table else {})


def press(guest, label, shown=None, path=""):
    """The first button with that label, on their page or on one that they were just shown."""
    buttons = re.findall(r"<button ([^>]*)>(.*?)</button>", (shown or page(guest, path)).text, re.DOTALL)
    for attributes, face in buttons:
        if html.unescape(re.sub(r"<[^>]+>|[\u2068\u2069]", "", face)).strip() == label:
            fields = dict(re.findall(r'(\w+)="([^"]*)"', attributes))
            return guest.page(path, "POST", data={fields["name"]: fields["value"]})
    raise AssertionError(f"no button {label}")


def said(response):
    return re.sub("[\u2068\u2069]", "", text_of(response))


def test_the_member_goes_whole_to_the_new_phone_at_any_moment(party):
    hal, ana, _ = party
    before = own_seat(ana)
    new = moved(ana, hal)
    assert players(hal)["Ana"] == new.id
    assert "Your place went to another device." in said(page(ana))
    if before:
        assert own_seat(new) == before | {"guest": new.id}
        assert refusal(at_table(ana).attempt("stand"))[0] in (403, 409)


def test_a_friend_agrees_only_for_the_host_or_while_the_host_is_away_and_the_asker_never(party, timed):
    hal, ana, bo = party
    new = asking_for(ana)
    for other in (bo, new, new_phone(hal)):
        assert refusal(agree(other, new)) == FORBIDDEN
    assert ask(bo, hal).is_success
    assert refusal(agree(bo, bo)) == FORBIDDEN
    assert "says they are Ana" not in said(page(bo))
    timed.jump(LONG_QUIET)
    assert "Someone on a new device says they are Ana." in said(page(bo))
    answer(agree(bo, new))


def test_the_hosts_new_phone_has_every_role_and_the_old_one_none(party):
    hal, ana, bo = party
    new = moved(hal, ana)
    assert ana.view()["host"] == new.id
    assert refusal(hal.request("POST", "/bans", json={"guest": bo.id})) == FORBIDDEN
    assert refusal(hal.request("DELETE")) == FORBIDDEN
    assert new.request("POST", "/bans", json={"guest": bo.id}).status_code == 204


def test_a_tournaments_host_who_never_entered_can_be_asked_for(timed):
    host, (ana, _) = open_tournament(timed.api, 2)
    assert moved(host, ana).act("start")["phase"] == "playing"


def test_the_page_asks_first_about_a_member_who_is_here(party):
    hal, ana, _ = party
    new = asking_for(ana)
    question = press(hal, "Agree")
    assert "Ana seems to be here, and would lose their place." in said(question)
    assert players(hal)["Ana"] == ana.id
    press(hal, "Yes, agree", question)
    assert players(hal)["Ana"] == new.id


def test_the_page_asks_first_about_the_host_even_when_away(party, timed):
    hal, ana, _ = party
    timed.jump(LONG_QUIET)
    asking_for(hal)
    assert "Whoever asked would be in charge in place of Hal." in said(press(ana, "Agree"))
    assert players(ana)["Hal"] == hal.id


def test_the_page_asks_first_about_an_opener_who_is_no_longer_host(timed):
    hal, ana = timed.api.table("Hal", "Ana")
    timed.jump(LONG_QUIET)
    ana.act("take_over")
    timed.jump(LONG_QUIET)
    asking_for(hal)
    assert "Whoever asked would be in charge in place of Hal." in said(press(ana, "Agree"))


def test_agree_to_all_is_one_press_when_they_are_away(party, timed):
    hal, ana, bo = party
    timed.jump(LONG_QUIET)
    phones = {"Ana": asking_for(ana).id, "Bo": asking_for(bo).id}
    assert press(hal, "Agree to all (2)").status_code == 303
    assert players(hal) == {"Hal": hal.id, **phones}


@pytest.mark.slow
def test_every_entrant_may_have_a_request_waiting(timed):
    host, entrants = open_tournament(timed.api, 25)
    phones = {asking_for(entrant).id for entrant in entrants}
    press(host, "Yes, agree", press(host, "Agree to all (25)"))
    assert set(players(host).values()) == phones


def test_a_declined_asker_is_told_and_waits_five_minutes(party, timed):
    hal, ana, bo = party
    new = asking_for(ana)
    press(hal, "Decline")
    assert "Your request was declined." in said(page(new))
    timed.jump(290)
    assert refusal(ask(new, ana)) == refusal(ask(new, bo)) == NOT_NOW
    timed.jump(11)
    assert ask(new, ana).is_success


def test_an_asker_is_banned_from_the_request_and_their_name_never_shows(party):
    hal, ana, _ = party
    rude = asking_for(ana, RUDE)
    shown = [page(hal), hal.request("GET"), press(hal, "Agree"), question := press(hal, "Ban")]
    assert "Ban whoever asked?" in said(question)
    press(hal, "Yes, ban", question)
    assert refusal(ask(rude, ana)) == FORBIDDEN
    assert hal.view()["you"]["claims"] == []
    assert not any(RUDE in one.text for one in (*shown, page(hal), page(hal, "/host")))
    press(hal, "Lift the ban", path="/host")
    assert ask(rude, ana).is_success
    assert "Ban whoever asked?" in said(press(hal, "Ban"))


def test_a_newcomer_picks_their_name_and_can_think_better_of_it(party):
    hal, ana, _ = party
    new = new_phone(ana)
    press(new, "I'm Ana", page(new, "/who"))
    assert "Waiting for a friend here to agree." in said(page(new))
    press(new, "Cancel")
    assert hal.view()["you"]["claims"] == []


def test_the_old_phone_takes_it_back_within_seven_days_and_that_is_final(party, timed):
    hal, ana, _ = party
    new = moved(hal, ana)
    timed.jump(7 * DAY - 60)
    assert refusal(new.request("DELETE")) == NOT_NOW
    assert "seven days" in said(new.page("/host", "POST", data={"ask": "delete"}))
    press(hal, "Take it back")
    assert players(ana)["Hal"] == hal.id
    assert "Take it back" not in said(page(new))
    assert ask(new, hal).is_success
    assert ana.view()["host"] == hal.id
    assert hal.request("DELETE").status_code == 204


def test_after_seven_days_the_old_phone_must_ask_and_the_new_one_may_delete(party, timed):
    hal, ana, _ = party
    new = moved(hal, ana)
    timed.jump(7 * DAY + 1)
    assert "Take it back" not in said(page(hal))
    assert ask(hal, new).is_success
    assert ana.view()["host"] == new.id
    assert new.request("DELETE").status_code == 204


def recovery_link(server, code):
    return recovery.path_from_database(str(server.database), code, server.now())


def test_a_recovery_link_works_once_and_starts_no_seven_days(party, timed, visitor):
    hal, ana, _ = party
    link = timed.url + recovery_link(timed, hal.code)
    assert "Take it over" in said(visitor.get(link))
    assert ana.view()["host"] == hal.id
    assert visitor.post(link).status_code == 200
    new = replace(hal, id=ana.view()["host"], token=visitor.cookies["blackjack_guest"])
    assert players(ana)["Hal"] == new.id != hal.id
    assert timed.api.http.get(link).status_code == timed.api.http.post(link).status_code == 404
    assert hal.view()["you"]["take_back"] is None
    assert new.request("DELETE").status_code == 204


def test_a_recovery_link_that_is_old_or_mistyped_says_so(timed):
    (hal,) = timed.api.table("Hal")
    link = recovery_link(timed, hal.code)
    assert timed.api.http.post(link[:-5]).status_code == 404
    timed.jump(601)
    assert "over ten minutes old" in said(timed.api.http.post(link))
    assert hal.view()["host"] == hal.id


@pytest.mark.slow
def test_the_host_names_it_again_and_nobody_else_does(party):
    hal, ana, _ = party
    assert refusal(ana.request("PATCH", json={"name": RUDE})) == FORBIDDEN
    assert answer(hal.request("PATCH", json={"name": "Friday"}))["name"] == "Friday"
    assert hal.page("/host", "POST", data={"action": "set_name", "room_name": "Saturday"}).status_code == 303
    assert "Saturday" in said(page(ana))


@pytest.mark.slow
def test_a_table_loses_its_name_with_its_opener_and_the_next_host_gives_it_another(timed):
    hal, ana = timed.api.table("Hal", "Ana")
    answer(hal.request("PATCH", json={"name": "Hal's table"}))
    assert timed.api.http.delete("/api/v1/me", headers=hal.headers).status_code == 204
    assert (ana.view()["name"], ana.view()["host"]) == ("", ana.id)
    assert answer(ana.request("PATCH", json={"name": "Ours"}))["name"] == "Ours"


def test_a_ban_keeps_a_guest_out_until_it_is_lifted_and_spares_the_opener(party):
    hal, ana, bo = party
    join = "enter" if isinstance(hal, Entrant) else "sit"
    assert refusal(bo.request("POST", "/bans", json={"guest": ana.id})) == FORBIDDEN
    assert refusal(hal.request("POST", "/bans", json={"guest": hal.id})) == INVALID
    assert hal.request("POST", "/bans", json={"guest": ana.id}).status_code == 204
    assert "You are banned" in said(page(ana))
    assert "Ana" not in said(page(bo))
    assert not ana.attempt(join).is_success
    assert refusal(ask(ana, bo)) == FORBIDDEN
    assert hal.request("DELETE", f"/bans/{ana.id}").status_code == 204
    assert "You are banned" not in said(page(ana))


@pytest.mark.parametrize("shut_out", ["remove", "ban"])
def test_the_new_name_of_a_guest_who_is_shut_out_shows_nowhere(party, shut_out):
    hal, ana, bo = party
    assert hal.page(method="POST", data={"action": f"{shut_out} {ana.id}"}).status_code == 303
    renamed = ana.api.http.post("/me", data={"name": RUDE}, headers={"Cookie": f"blackjack_guest={ana.token}"})
    assert renamed.status_code == 303
    ana.page(method="POST", data={"action": "enter" if isinstance(ana, Entrant) else "sit", "name": RUDE})
    ask(ana, bo)
    shown = [hal.request("GET"), *(page(hal, path) for path in ("", "/tv", "/host", "/who"))]
    if table := at_table(hal):
        shown += [table.page(path) for path in ("", "/tv", "/history", "/history.csv", "/recap", "/season")]
        shown.append(table.request("GET", "/standings"))
    assert [one.url for one in shown if RUDE in one.text] == []


def test_a_tournament_reassigns_only_to_an_entrant_or_an_asker(timed):
    host, (ana, bo, cy) = open_tournament(timed.api, ["Ana", "Bo", "Cy"])
    new = new_phone(host)
    assert refusal(host.attempt("reassign", guest=ana.id, to=new.id)) == INVALID
    answer(ask(new, ana))
    assert refusal(host.attempt("reassign", guest=bo.id, to=new.id)) == INVALID
    host.act("reassign", guest=ana.id, to=new.id)
    host.act("reassign", guest=bo.id, to=cy.id)
    assert players(host) == {"Ana": new.id, "Cy": cy.id}


@pytest.mark.parametrize("path", ["/", "/me"])
def test_a_guest_whose_place_went_to_another_phone_is_led_there_for_seven_days(timed, path):
    hal, ana = timed.api.table("Hal", "Ana")
    new = timed.api.guest("New", hal.code)
    new.request("POST", "/claims", json={"guest": ana.id})
    hal.request("POST", f"/claims/{new.id}/grant")

    def is_told(guest):
        page = timed.api.http.get(path, headers={"Cookie": f"blackjack_guest={guest.token}"})
        return f"/join?code={hal.code}" in page.text

    assert (is_told(ana), is_told(new)) == (True, False)
    timed.jump(7 * 24 * 60 * 60 + 1)
    assert not is_told(ana)


def test_choosing_a_picture_saves_a_name_that_was_typed_beside_it_and_leaves_a_tables_own_name_otherwise(api):
    ana = api.guest("Ana", api.table("Hal")[0].code)
    ana.page(method="POST", data={"action": "sit", "name": "Ace"})
    for typed, shown in (("Ana", "Ace"), ("Annie", "Annie")):
        cookie = {"Cookie": f"blackjack_guest={ana.token}"}
        assert api.http.post("/me/picture", data={"name": typed, "picture": "🌻"}, headers=cookie).status_code == 303
        assert ana.view()["you"]["name"] == shown
