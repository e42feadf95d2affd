import csv
import io
import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.api import answer, play_round, refusal
from tests.support.reading import alter_round, links_in, text_of
from tests.support.server import ROOT

ANN_WINS = "KC QD 9C 7D 8H TS"
BO_WINS = "9C 7D KC QD 8H TS"


@pytest.fixture(scope="module")
def season(server):
    """Ann takes two matches of two rounds, Bo the third under other rules, and a fourth has had one round."""
    ann, bo = guests = server.api.table("Ann", "Bo", match_rounds=2, reshuffle="every_round")

    def play(cards, amount):
        server.stack(cards)
        play_round(guests, amount)

    play(BO_WINS, 20)
    play(ANN_WINS, 50)
    ann.act("rematch")
    play(ANN_WINS, 10)
    play(ANN_WINS, 10)
    ann.act("rematch", rules={"match_rounds": 1, "decks": 6, "double": True})
    play(BO_WINS, 100)
    ann.act("rematch", rules={"match_rounds": 5})
    play(ANN_WINS, 5)
    return ann, bo


def running_results(page):
    return re.findall(r'<td data-value="([^"]+)"', page.text)


@pytest.mark.slow
def test_the_season_shows_the_leader_titles_records_and_each_matchs_podium(season):
    ann, _ = season
    text = text_of(ann.page("/season"))
    assert "Top of the season Ann 2 titles" in text
    assert "Guest Titles Matches Ann 2 3 Bo 1 3" in text
    assert "Biggest win +100 Bo Round 5" in text
    assert "Longest winning streak 3 wins Ann Round 2" in text
    assert "Best comeback +50 Ann Round 2" in text
    podiums = re.findall(r"Match (\d) (Rounds? [\d to]+?) [A-Z].*? UTC (.*?) Recap", text)
    assert podiums == [
        ("3", "Round 5", "1 Bo +100 2 Ann −100"),
        ("2", "Rounds 3 to 4", "1 Ann +20 2 Bo −20"),
        ("1", "Rounds 1 to 2", "1 Ann +30 2 Bo −30"),
    ]


def test_the_standings_are_on_the_history_page_alone(season):
    ann, _ = season
    shown = ["Guest Rounds Wins Chips" in text_of(ann.page(path)) for path in ("/history", "/recap", "/season")]
    assert shown == [True, False, False]
    assert "Ann 6 4 −45" in text_of(ann.page("/history"))


@pytest.mark.slow
def test_the_host_closes_a_season_and_the_next_starts_with_no_title_or_record(server, api):
    ann, bo = guests = api.table("Ann", "Bo", match_rounds=2, reshuffle="every_round")

    def play(cards, amount):
        server.stack(cards)
        play_round(guests, amount)

    assert refusal(ann.request("POST", "/seasons")) == (409, "not_now")
    play(ANN_WINS, 100)
    play(ANN_WINS, 10)
    ann.act("rematch")
    play(BO_WINS, 20)  # this match runs on into the next season
    assert ["Close the season" in guest.page("/season").text for guest in guests] == [True, False]
    assert refusal(bo.request("POST", "/seasons")) == (403, "forbidden")
    assert bo.page("/season", "POST", data={"action": "close_season"}).status_code == 403
    assert "Close the season?" in ann.page("/season", "POST", data={"ask": "close_season"}).text
    assert not ann.get("/seasons/1")["closed"]
    for _ in range(2):  # a double tap
        closed = ann.page("/season", "POST", data={"action": "close_season"})
        assert closed.headers["location"] == f"/t/{ann.code}/season?number=1"
    assert "No match has finished yet." in ann.page("/season").text
    play(BO_WINS, 5)
    first, second = (text_of(bo.page(path)) for path in ("/season?number=1", "/season"))
    assert all(words in first for words in ("Winner of season 1 Ann 1 title", "Biggest win +100 Ann", "Match 1"))
    assert all(words in second for words in ("Top of the season Bo 1 title", "Biggest win +20 Bo", "Match 2"))
    assert ("Match 2" in first, "Match 1" in second) == (False, False)
    assert "/recap?season=1" in bo.page("/recap").text
    assert running_results(bo.page("/recap?season=2")) == ["0", "0", "20", "-20", "25", "-25"]
    titles = [{"guest": bo.id, "titles": 1, "matches": 1}, {"guest": ann.id, "titles": 0, "matches": 1}]
    assert bo.get("/seasons/2") == {"number": 2, "closed": False, "first_round": 3, "last_round": 4, "guests": titles}
    assert answer(ann.request("POST", "/seasons"))["number"] == 3
    paths = [f"{page}={number}" for page in ("/season?number", "/recap?season") for number in (0, 3, 4, 10**30)]
    assert [bo.page(path).status_code for path in paths] == [404, 200, 404, 404] * 2


def test_a_past_season_follows_a_guest_to_their_new_phone(server, api):
    ann, bo = guests = api.table("Ann", "Bo", match_rounds=1)
    server.stack(BO_WINS)
    play_round(guests)
    answer(ann.request("POST", "/seasons"))
    new_phone = api.guest("Bo", ann.code)
    answer(new_phone.request("POST", "/claims", json={"guest": bo.id}), 201)
    ann.request("POST", f"/claims/{new_phone.id}/grant").raise_for_status()
    assert ann.get("/seasons/1")["guests"][0] == {"guest": new_phone.id, "titles": 1, "matches": 1}


def test_a_season_without_a_match_says_how_one_ends(api):
    (ann,) = api.table("Ann")
    page = ann.page("/season")
    assert ("No match has finished yet." in page.text, links_in(page)["Go to the table"]) == (True, f"/t/{ann.code}")


@pytest.mark.slow
def test_a_long_season_is_paged(api):
    (ann,) = api.table("Ann", match_rounds=1)
    for _ in range(22):
        play_round([ann])
        ann.act("rematch")
    older = ann.page(links_in(ann.page("/season"))["Older"].partition(ann.code)[2])
    newer = ann.page(links_in(older)["Newer"].partition(ann.code)[2])
    assert re.findall(r">Match (\d+)<", older.text) == ["2", "1"]
    assert (re.findall(r">Match (\d+)<", newer.text)[0], "Newer" in links_in(newer)) == ("22", False)


def test_history_a_round_and_the_csvs_last_column_say_which_match(season):
    ann, _ = season
    assert re.findall(r">Match (\d)<", ann.page("/history").text) == list("432211")
    assert "Round 3 All rounds Match 2" in text_of(ann.page("/rounds/3"))
    rows = list(csv.reader(io.StringIO(ann.page(f"/history.csv?guest={ann.id}").text)))
    assert [row[-2] for row in rows] == ["match", *"112234"]


def test_the_recap_shows_one_match_kept_or_running(season):
    ann, _ = season
    first = ann.page("/recap?match=1")
    assert running_results(first) == ["0", "0", "-20", "20", "30", "-30"]
    assert "1 Ann +30 2 Bo −30" in text_of(first)
    assert running_results(ann.page("/recap?match=4")) == ["0", "0", "5", "-5"]
    assert [label for label in links_in(first) if label.startswith("Match")] == [f"Match {n}" for n in (1, 2, 3, 4)]
    assert [ann.page(f"/recap?match={number}").status_code for number in (0, 5, 10**30)] == [404] * 3


def test_tonight_leaves_out_an_earlier_evening(server, api):
    (ann,) = api.table("Ann", reshuffle="every_round")
    for amount in (100, 10):
        server.stack("KC QD 8H TS")
        play_round([ann], amount)
    alter_round(server, ann.code, 1, lambda record: record.update(finished_at="2020-01-01T20:00:00Z"))
    assert running_results(ann.page("/recap?tonight=true")) == ["0", "10"]
    assert running_results(ann.page("/recap")) == ["0", "100", "110"]


def test_each_round_is_judged_by_its_own_rules(server, api):
    (ann,) = api.table("Ann", preset="casino", match_rounds=1, surrender=False, reshuffle="every_round")
    for cards, changes in (("6C 5D TH 9S 9D", {"hole_card": False}), ("6C 5D TH 9D 9S", {})):
        server.stack(cards)
        ann.act("bet", amount=100)
        ann.act("double")
        ann.act("rematch", rules=changes)
    assert ["best was hit" in ann.page(f"/rounds/{number}").text for number in (1, 2)] == [False, True]
    assert "the right move in 1 of 2 decisions" in text_of(ann.page("/recap"))


def test_the_first_releases_rounds_check_out_and_those_before_its_last_match_are_in_none(start_server, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((ROOT / "tests/store/format_1.sql").read_text(encoding="utf-8"))
        old.execute("UPDATE tables SET state = json_set(state, '$.match_played', 1)")  # a rematch came after round 1
        old.commit()
    reader = start_server(database=tmp_path / "old.db").api.watcher("F0RMAT01")
    for path in ("/history", "/rounds/1", "/rounds/2", "/recap?match=1", "/season"):
        page = reader.page(path)
        assert (page.status_code, "This round does not check out" in page.text) == (200, False), path
    assert re.findall(r">(Round \d|Match \d)<", reader.page("/history").text) == ["Round 2", "Match 1", "Round 1"]
    rows = list(csv.reader(io.StringIO(reader.page("/history.csv").text)))
    assert {(row[0], row[-2]) for row in rows[1:]} == {("1", ""), ("2", "1")}
