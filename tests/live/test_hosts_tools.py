"""Bans, deleted messages, claims, matches, names and pictures through the API, on both databases."""

import pytest

from tests.live.test_erasing import all_that_is_shown, me
from tests.support.api import answer, play_round, refusal
from tests.support.server import Server
from tests.support.watching import read_up_to

FORBIDDEN = (403, "forbidden")


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def server(request, tmp_path_factory):
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    with Server(tmp_path_factory.mktemp("server"), database=url, stacked=True) as running:
        yield running
    assert "Traceback" not in running.log, running.log


def ban(by, guest):
    return by.request("POST", "/bans", json={"guest": guest})


def totals(guest, *fields):
    return {total["guest"]: tuple(total[field] for field in fields) for total in guest.get("/standings")["guests"]}


def match_won_by_the_second(server, guests):
    server.stack("TS 7S TH KH TD 9D")
    play_round(guests)
    return guests[0].act("finish")


def test_a_ban_hides_a_name_everywhere_and_lifting_it_brings_the_name_back(server):
    guests = ann, rude = server.api.table("Ann", "Rudolph")
    match_won_by_the_second(server, guests)
    rude.say("Rude words")
    rounds = ann.get("/rounds")
    assert refusal(ban(rude, ann.id)) == FORBIDDEN
    assert refusal(ban(ann, "nobody\0")) == (422, "invalid")
    with ann.stream() as stream:
        assert ban(ann, rude.id).status_code == 204
        assert "Rudolph" not in str(read_up_to(stream, ann.view()["version"])[-1])
    shown = all_that_is_shown(ann)
    assert "Rudolph" not in shown
    assert "Rude words" not in shown
    masked = ann.get("/rounds/1")["guests"][1]
    assert masked == rounds["rounds"][-1]["guests"][1] | {"name": "Former guest", "former": True}
    assert not rude.attempt("sit").is_success
    assert not rude.say("Me again").is_success

    assert refusal(rude.request("DELETE", f"/bans/{rude.id}")) == FORBIDDEN
    assert ann.request("DELETE", f"/bans/{rude.id}").status_code == 204
    assert ann.get("/rounds") == rounds
    assert ann.get("/talk") == {"messages": []}
    rude.act("sit")


def test_a_message_can_be_deleted_by_its_writer_or_the_host_and_a_retry_posts_once(server):
    ann, bo, cy = server.api.table("Ann", "Bo", "Cy")

    def say(text):
        return answer(bo.request("POST", "/talk", json={"text": text, "key": text}), 201)

    said = [say(text) for text in ("one", "two", "three")]
    server.restart()
    assert say("two") == said[1]
    assert refusal(cy.request("DELETE", "/talk/1")) == FORBIDDEN
    assert bo.request("DELETE", "/talk/1").status_code == 204
    assert ann.request("DELETE", "/talk/3").status_code == 204
    assert refusal(ann.request("DELETE", f"/talk/{10**30}")) == (404, "not_found")
    assert say("four")["number"] == 4
    server.restart()
    assert [message["text"] for message in cy.get("/talk")["messages"]] == ["two", "four"]


def test_matches_are_listed_and_counted_and_follow_a_claim_to_a_new_phone(server):
    guests = ann, ana = server.api.table("Ann", "Ana", seats=2)
    podium = match_won_by_the_second(server, guests)["podium"]
    ann.act("rematch", rules={"decks": 2})
    match_won_by_the_second(server, guests)
    newest, oldest = ann.get("/matches")["matches"]
    assert (newest["number"], newest["first_round"], newest["last_round"]) == (2, 2, 2)
    assert oldest["podium"] == podium
    assert ann.get("/matches", before=2, limit=1) == {"matches": [oldest]}
    assert totals(ann, "matches", "matches_won") == {ann.id: (2, 0), ana.id: (2, 2)}

    ann.act("lock")
    phone = server.api.guest("New phone", ann.code)
    answer(phone.request("POST", "/claims", json={"guest": ana.id}), 201)
    assert ann.request("DELETE", f"/claims/{phone.id}").status_code == 204
    assert ann.view()["you"]["claims"] == []
    assert refusal(phone.request("POST", "/claims", json={"guest": ana.id})) == (409, "not_now")
    phone = server.api.guest("Another phone", ann.code)
    answer(phone.request("POST", "/claims", json={"guest": ana.id}), 201)
    assert refusal(phone.request("POST", f"/claims/{phone.id}/grant")) == FORBIDDEN
    answer(ann.request("POST", f"/claims/{phone.id}/grant"))
    assert phone.view()["you"]["seat"] == 2
    assert totals(ann, "name", "rounds", "matches_won") == {ann.id: ("Ann", 2, 0), phone.id: ("Ana", 2, 2)}
    assert [match["podium"][0]["guest"] for match in ann.get("/matches")["matches"]] == [phone.id] * 2
    assert len(ann.get("/rounds", guest=phone.id)["rounds"]) == 2
    assert ann.get("/rounds", guest=ana.id) == {"rounds": []}


def test_a_name_and_a_picture_hold_at_all_of_a_guests_tables(server):
    [ann] = server.api.table("Ann")
    second = ann.host()
    second.act("sit")
    assert refusal(me(ann, "PUT", "/picture", json={"picture": "<b>"})) == (422, "invalid")
    answer(me(ann, "PUT", "/picture", json={"picture": "🦩"}))
    answer(me(ann, "PUT", "/name", json={"name": " Annie "}))
    assert answer(me(ann)) == {"id": ann.id, "name": "Annie", "picture": "🦩"}
    third = ann.host()
    third.act("sit")
    for there in (ann, second, third):
        assert [(seat["name"], seat["picture"]) for seat in there.view()["seats"]] == [("Annie", "🦩")]


def test_a_deleted_table_is_told_apart_from_a_wrong_code(server):
    [ann] = server.api.table("Ann")
    assert ann.request("DELETE").status_code == 204
    for code, words in ((ann.code, "was deleted"), ("00000000", "Check it")):
        response = server.api.watcher(code).request("GET")
        assert refusal(response) == (404, "not_found")
        assert words in response.json()["detail"]
