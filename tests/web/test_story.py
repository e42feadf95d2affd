import html
import re

import pytest

from tests.support.api import finish_round, play_round
from tests.support.challenge_api import make_challenge
from tests.support.reading import links_in, text_in, text_of
from tests.support.tournament_api import open_tournament, play_to_the_end
from tests.web.test_count_with_me import own_table

EVERY_ROUND = {"reshuffle": "every_round"}


def verdict_in(page):
    return text_in(re.search(r'<h2 class="told"[^>]*>(.*?)</h2>', page.text, re.DOTALL)[1])


def awards_in(page):
    """By title: the figure, and each winner's name with the address that it leads to."""
    found = {}
    for award in re.findall(r'<li class="award.*?</li>', page.text, re.DOTALL):
        title, figure = (re.search(f"<{tag}[^>]*>(.*?)</{tag}>", award)[1] for tag in ("h3", "strong"))
        links = re.findall(r'<a href="([^"]+)">.*?<bdi>(.*?)</bdi>', award)
        found[title] = (figure, {html.unescape(name): address for address, name in links})
    return found


def rounds_of(award):
    return {name: int(address.rpartition("/")[2]) for name, address in award[1].items()}


def play(server, guests, cards, *bets):
    server.stack(cards)
    for guest, bet in zip(guests, bets, strict=True):
        guest.act("bet", amount=bet)
    finish_round(guests)


def test_a_recap_opens_with_its_verdict_and_each_award_leads_to_its_round(server, api):
    guests = api.table("Carla", "Ana", "Bo", **EVERY_ROUND)
    play(server, guests, "KC 7D 2C 3D 2H 3H 8H TS", 20, 10, 50)
    play(server, guests, "KC QD 2C 3D KH 7H 8H TS", 30, 10, 80)
    play(server, guests, "KC QD 2C 3D 2H 3H 6H TS KS", 10, 200, 5)
    page = guests[2].page("/recap")
    assert verdict_in(page) == "Carla played best, and Ana got lucky. The cards were against Bo."
    awards = awards_in(page)
    assert {title: rounds_of(award) for title, award in awards.items()} == {
        "Best player": {"Carla": 2},
        "Luckiest": {"Ana": 3},
        "Unluckiest": {"Bo": 2},
        "Best comeback": {"Ana": 3},
        "Hand of the night": {"Ana": 3},
    }
    assert [awards[title][0] for title in ("Best player", "Best comeback", "Hand of the night")] == [
        "100%",
        "+200",
        "+200",
    ]
    assert all(f"Luck {awards[title][0]}" in text_of(page) for title in ("Luckiest", "Unluckiest"))
    assert "1 Ana +180 2 Carla +20 3 Bo −125" in text_of(page)


def test_ties_name_everyone_and_a_banned_guest_wins_nothing(server, api):
    ann, bo, cy = guests = api.table("Ann", "Bo", "Cy")
    play(server, guests, "KC QD KD QH KH QS 8H TS", 10, 10, 50)
    assert list(awards_in(ann.page("/recap"))["Best player"][1]) == ["Cy", "Ann", "Bo"]
    ann.request("POST", "/bans", json={"guest": cy.id}).raise_for_status()
    page = bo.page("/recap")
    assert verdict_in(page) == "Ann and Bo played best. Ann and Bo got lucky."
    assert [list(winners) for _, winners in awards_in(page).values()] == [["Ann", "Bo"]] * 3


def test_a_bot_wins_nothing_and_a_lone_guest_is_told_how_they_played(server, api):
    (ann,) = api.table("Ann")
    ann.act("add_bot")
    server.stack("KC 7D AS KS 8H TS")
    ann.act("bet", amount=10)
    assert ann.act("stand")["rounds_played"] == 1
    page = ann.page("/recap")
    assert verdict_in(page) == "Ann made the right move in 1 of 1 decision. The cards were against Ann."
    assert {title: list(award[1]) for title, award in awards_in(page).items()} == {
        "Best player": ["Ann"],
        "Unluckiest": ["Ann"],
    }


def test_one_right_move_does_not_beat_a_whole_night(server, api):
    ann, bo = api.table("Ann", "Bo", **EVERY_ROUND)
    play(server, [ann, bo], "2C 3D KD QH 8H TS", 5, 5)
    bo.act("leave")
    for _ in range(3):
        play(server, [ann], "KC QD 8H TS", 5)
    figure, winners = awards_in(ann.page("/recap"))["Best player"]
    assert (figure, list(winners)) == ("75%", ["Ann"])


def test_a_comeback_does_not_reach_across_a_rematch(server, api):
    (ann,) = api.table("Ann", match_rounds=1, **EVERY_ROUND)
    play(server, [ann], "KC 7D 8H TS", 10)
    ann.act("rematch")
    play(server, [ann], "KC QD 8H TS", 50)
    assert "Best comeback" not in awards_in(ann.page("/recap"))


def test_hands_without_betting_are_not_added_to_chips(server, api):
    (ann,) = api.table("Ann", match_rounds=1, **EVERY_ROUND)
    play(server, [ann], "KC QD 8H TS", 50)
    ann.act("rematch", rules={"betting": False, "match_rounds": 5})
    for _ in range(2):
        play(server, [ann], "KC 7D 8H TS", 5)
    page = ann.page("/recap")
    assert re.findall(r'<td data-value="([^"]+)"', page.text) == ["0", "50", "50", "50"]
    assert ann.get("/standings")["guests"][0]["net"] == 50
    for words in ("Rounds without betting count for no chips.", "3 of 3 decisions", "Longest losing streak 2"):
        assert words in text_of(page)
    assert re.findall(r'<td data-value="([^"]+)"', ann.page("/recap?match=2").text) == ["0", "-1", "-2"]


@pytest.mark.slow
def test_a_tournaments_awards_count_all_its_tables_and_follow_a_new_phone(api):
    host, entrants = open_tournament(api, ["Ann", "Bo", "Cy", "Di"], seats=2, match_rounds=2)
    assert "The awards are given when the tournament has finished." in host.page("/awards").text
    view = play_to_the_end(host, entrants)
    luck, wins = {}, {}
    for table in (host.at(table["code"]) for table in view["tables"]):
        nights = re.findall(r"(\w+) \S+ House's edge \S+ Decisions \S+ Luck (\S+)", text_of(table.page("/recap")))
        for name, amount in nights:
            luck[name] = round(luck.get(name, 0) + float(amount.replace("−", "-")), 1)
        for record in table.get("/rounds")["rounds"]:
            wins |= {
                (one["name"], f"/t/{table.code}/rounds/{record['number']}"): one["net"] for one in record["guests"]
            }
    awards = awards_in(host.page("/awards"))
    for title, extreme in (("Luckiest", max(0, *luck.values())), ("Unluckiest", min(0, *luck.values()))):
        expected = {name for name, amount in luck.items() if amount == extreme != 0}
        assert set(awards.get(title, ("", {}))[1]) == expected
    hands = awards.get("Hand of the night", ("", {}))[1]
    assert {wins[winner] for winner in hands.items()} == {max(0, *wins.values())} - {0}
    for entrant in entrants:
        new_phone = entrant.newcomer("New")
        new_phone.request("POST", "/claims", json={"guest": entrant.id}).raise_for_status()
        host.request("POST", f"/claims/{new_phone.id}/grant").raise_for_status()
    assert awards_in(host.page("/awards")) == awards != {}


@pytest.mark.slow
def test_a_guest_who_is_banned_from_a_tournament_wins_no_award(api):
    host, entrants = open_tournament(api, ["Ann", "Bo", "Cy"], match_rounds=2)
    play_to_the_end(host, entrants)
    winners = {name for _, named in awards_in(host.page("/awards")).values() for name in named}
    for entrant in entrants:
        if entrant.id != host.id:
            host.request("POST", "/bans", json={"guest": entrant.id}).raise_for_status()
    assert winners
    assert "Former guest" not in {name for _, named in awards_in(host.page("/awards")).values() for name in named}


def test_turning_betting_off_at_an_own_table_does_not_turn_chips_into_wins(server, api):
    ann = own_table(api, **EVERY_ROUND)
    play(server, [ann], "KC QD 8H TS", 50)
    ann.act("set_rules", rules={"betting": False})
    play(server, [ann], "KC QD 8H TS", 5)
    ann.act("finish")
    for path in ("/season", "/recap?match=1"):
        assert "1 Ann 1 win " in text_of(ann.page(path))


@pytest.mark.slow
def test_a_challenges_attempt_has_a_story_and_no_season_to_close(api):
    attempt = make_challenge(api).finish()
    assert "Make a picture to share" in attempt.page("/recap").text
    assert "Close the season" not in attempt.page("/season").raise_for_status().text
    assert attempt.request("POST", "/seasons").is_client_error


@pytest.mark.slow
def test_history_can_show_only_the_memorable_hands(server, api):
    ann, bo = guests = api.table("Ann", "Bo", starting_chips=100, **EVERY_ROUND)
    play(server, guests, "KC QD KD 7H 8H TS", 5, 5)
    play(server, guests, "AC QD KD QH 8H TS", 5, 5)
    play(server, guests, "KC QD KD QH 8H TS", 5, 5)
    play(server, guests, "KC QD KD 7H 8H TS", 5, 105)
    server.stack("2C 3D 4H TS 2D 4C 5C KS KH")
    bo.act("leave")
    ann.act("bet", amount=5)
    for move in ("hit", "hit", "hit", "stand"):
        ann.act(move)

    def shown(page):
        rounds = re.findall(r'id="round-(\d+)"(.*?)</article>', page.text, re.DOTALL)
        return [(int(number), *re.findall(r'(?:<bdi>|class="tag">)([^<]+)', lines)) for number, lines in rounds]

    page = api.http.get(links_in(ann.page("/history"))["Memorable hands"])
    assert shown(page) == [(5, "Ann", "Five cards or more"), (4, "Bo", "All in", "Heavy loss"), (2, "Ann", "Blackjack")]
    assert [number for number, *_ in shown(ann.page(f"/history?memorable=true&guest={ann.id}"))] == [5, 2]
    links = links_in(api.http.get(links_in(page)["Round 4"]))
    assert links["Earlier round"].endswith("/rounds/2?memorable=true")
    assert shown(api.http.get(links["All rounds"])) == shown(page)


@pytest.mark.slow
def test_memorable_hands_are_paged_both_ways(server, api):
    (ann,) = api.table("Ann", **EVERY_ROUND)
    assert "No memorable hand yet." in ann.page("/history?memorable=true").text
    for number in range(1, 25):
        server.stack("KC QD 8H TS" if number in (2, 9) else "AC KD 8H TS")
        play_round([ann])
    newest = ann.page("/history?memorable=true")
    older = api.http.get(links_in(newest)["Older"])
    newer = api.http.get(links_in(older)["Newer"])
    numbers = [re.findall(r'id="round-(\d+)"', page.text) for page in (newest, older, newer)]
    assert (numbers[1], numbers[2]) == (["3", "1"], numbers[0])
