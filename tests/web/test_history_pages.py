import csv
import io
import re
import socket
from contextlib import ExitStack

import psutil
import pytest

from tests.support.api import play_round
from tests.support.programs import eventually
from tests.support.reading import alter_round, links_in, text_of


def rows_of(download):
    return list(csv.DictReader(io.StringIO(download.content.decode("utf-8-sig"))))


def follow(guest, page, label):
    return guest.page(links_in(page)[label].removeprefix(f"/t/{guest.code}"))


def rounds_in(page):
    return [int(number) for number in re.findall(r">Round (\d+)<", page.text)]


@pytest.mark.slow
def test_history_is_paged_newest_first_and_filters_by_guest(api):
    ann, bo = api.table("Ann", "Bo")
    play_round([ann, bo])
    bo.act("leave")
    for _ in range(21):
        play_round([ann])

    def rounds(query=""):
        return [int(number) for number in re.findall(r">Round (\d+)<", ann.page(f"/history{query}").text)]

    assert "Rounds played: 22" in ann.page("/history").text
    assert "history?before=3" in ann.page("/history").text
    assert (rounds(), rounds("?before=3"), rounds(f"?guest={bo.id}")) == (list(range(22, 2, -1)), [2, 1], [1])
    assert ann.page("/history?guest=%00").status_code == ann.page("/rounds/23").status_code == 404


def test_history_and_round_pages_show_splits_doubles_and_insurance(server, api):
    (ann,) = api.table("Ann", preset="casino")
    server.stack("8C 8D AH 7S 3C KC 9C")
    ann.act("bet", amount=10)
    for move in ("insure", "split", "double", "stand"):
        ann.act(move)
    for path in ("/history", "/rounds/1"):
        assert "bet 10, split, doubled, insured for 5" in text_of(ann.page(path))
    assert "needs one time in three to pay off. Cost 0.34 chips; best was no insurance." in text_of(
        ann.page("/rounds/1")
    ).replace("Ann  ", "Ann ")


def test_pages_without_rounds_say_what_to_do_next(api):
    (ann,) = api.table("Ann")
    assert all("Go to the table" in ann.page(path).text for path in ("/history", "/recap"))
    assert ann.page("/history.json").json() == {"rounds": []}


def test_the_csv_has_a_row_per_hand_keeps_accents_and_runs_no_name_as_a_formula(server, api):
    guests = api.table('Zoë, "Z"', "=1+1", "-2", "@x;+y", "007", preset="casino")
    server.stack("8C 8D 9C 9D 9H 9S KC KD KH KS 7S TS 2C 3C")
    for guest in guests:
        guest.act("bet", amount=10)
    guests[0].act("split")
    for guest in [guests[0], *guests]:
        guest.act("stand")
    response = guests[0].page("/history.csv")
    assert response.content.startswith(b"\xef\xbb\xbfround,")
    rows = list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
    assert [row["name"] for row in rows] == ['Zoë, "Z"', 'Zoë, "Z"', "'=1+1", "'-2", "'@x;'+y", "'007"]
    assert [(row["cards"], row["net"]) for row in rows[:3]] == [("8C 2C", "-20"), ("8D 3C", ""), ("9C 9D", "10")]
    assert len(guests[0].page(f"/history.csv?guest={guests[1].id}").text.splitlines()) == 2


@pytest.mark.slow
def test_downloads_hold_every_round_across_batches(api):
    (ann,) = api.table("Ann")
    for _ in range(101):
        play_round([ann])
    download = ann.page("/history.json")
    assert download.headers["content-disposition"].startswith("attachment")
    assert download.json()["rounds"] == ann.get("/rounds", limit=200)["rounds"][::-1]
    assert len(ann.page("/history.csv").text.splitlines()) == 102
    assert ann.page("/rounds/7.json").json() == ann.get("/rounds/7")


@pytest.fixture(scope="module")
def long_night(server):
    """Ann plays rounds 1 to 45, and Bo the odd ones."""
    ann, bo = server.api.table("Ann", "Bo")
    for number in range(1, 46):
        if number % 2 == 0:
            bo.act("sit_out")
        play_round([bo, ann] if number % 2 else [ann])
    return ann, bo


@pytest.mark.slow
def test_newer_retraces_older(long_night):
    ann, _ = long_night
    newest = ann.page("/history")
    middle = follow(ann, newest, "Older")
    oldest = follow(ann, middle, "Older")
    assert rounds_in(oldest) == [5, 4, 3, 2, 1]
    assert rounds_in(follow(ann, oldest, "Newer")) == rounds_in(middle)
    assert rounds_in(follow(ann, middle, "Newer")) == rounds_in(newest)
    assert ("Newer" in links_in(newest), "Older" in links_in(oldest)) == (False, False)


def test_a_round_leads_back_to_the_same_place_and_filter_and_on_within_the_filter(long_night):
    ann, bo = long_night
    older = follow(ann, ann.page(f"/history?guest={bo.id}"), "Older")
    round_ = follow(ann, older, "Round 3")
    assert links_in(round_)["All rounds"].endswith("#round-3")
    assert rounds_in(follow(ann, round_, "All rounds")) == rounds_in(older) == [5, 3, 1]
    assert links_in(round_)["Earlier round"] == f"/t/{ann.code}/rounds/1?guest={bo.id}"
    assert rounds_in(follow(ann, follow(ann, round_, "Later round"), "All rounds")) == [5, 3, 1]


def test_going_to_a_round_by_its_number(long_night):
    ann, _ = long_night
    for typed in ("12", " #12 ", "١٢", "\u200e12"):
        assert ann.page("/history", params={"round": typed}).headers["location"] == f"/t/{ann.code}/rounds/12"
    for typed in ("0", "46", "twelve", ""):
        refused = ann.page("/history", params={"round": typed})
        assert (refused.status_code, "from 1 to 45" in refused.text, len(rounds_in(refused))) == (404, True, 20)


def test_a_filtered_pages_json_holds_the_rounds_of_its_csv(long_night):
    ann, bo = long_night
    page = ann.page(f"/history?guest={bo.id}")
    in_csv = [int(row["round"]) for row in rows_of(follow(ann, page, "Download as CSV"))]
    in_json = [record["number"] for record in follow(ann, page, "Download as JSON").json()["rounds"]]
    assert in_csv == in_json == list(range(1, 46, 2))


ALTERATIONS = {
    "a card": lambda record: record["guests"][0]["hands"][0].update(cards=["KC", "KH"]),
    "a draw": lambda record: record["deal"]["draws"].reverse(),
    "no such card": lambda record: record["house"].update(cards=["ZZ", ""]),
    "the secret": lambda record: record["deal"].update(secret="00" * 32),
    "no secret": lambda record: record["deal"].update(secret="not hex"),
    "a payout": lambda record: record["guests"][0].update(net=500),
    "a move": lambda record: record["moves"][0].update(seat=6),
    "a type": lambda record: record["guests"][0].update(net="lots"),
    "the time": lambda record: record.update(finished_at="late"),
}


@pytest.mark.slow
@pytest.mark.parametrize("alteration", ALTERATIONS)
def test_an_altered_round_does_not_check_out_and_breaks_no_page(server, api, alteration):
    (ann,) = api.table("Ann")
    server.stack("3C 2D 8H 9S")
    play_round([ann])
    play_round([ann])
    assert "This round does not check out" not in ann.page("/rounds/1").text + ann.page("/history").text
    alter_round(server, ann.code, 1, ALTERATIONS[alteration])
    said = [
        ann.page(path).text.count("This round does not check out") for path in ("/rounds/1", "/history", "/rounds/2")
    ]
    assert said == [1, 1, 0]
    assert ann.page("/history.xlsx").is_success
    assert all(ann.page(path).status_code == 200 for path in ("/recap", "/recap?tonight=true", "/season"))
    assert [row["round"] for row in rows_of(ann.page("/history.csv"))] == ["1", "2"]
    assert len(ann.page("/history.json").json()["rounds"]) == 2


def test_the_clocks_move_gets_no_verdict_and_is_no_mistake(timed):
    (ann,) = timed.api.table("Ann", turn_seconds=30)
    timed.stack("3C 2D 8H 9S")
    ann.act("bet", amount=100)
    timed.advance(31)
    assert ann.view()["rounds_played"] == 1
    round_ = text_of(ann.page("/rounds/1"))
    assert ("Ann stands. The clock decided" in round_, "best was" in round_) == (True, False)
    assert not re.search("Costliest mistake|Accuracy|Practise these", ann.page("/recap").text)


def test_a_mistake_links_to_its_step_and_only_its_maker_is_offered_practice(server, api):
    ann, bo = api.table("Ann", "Bo")
    server.stack("KC QD 3C 2D 8H 9S 4H")
    for guest in (ann, bo):
        guest.act("bet", amount=100)
    ann.act("stand")
    bo.act("hit")
    bo.act("stand")
    recap = bo.page("/recap")
    [label] = [label for label in links_in(recap) if label.startswith("Costliest mistake Stand instead of Hit")]
    caption = re.search(r'id="caption">(.*?)</p>', follow(bo, recap, label).text, re.DOTALL)[1]
    assert ("stands." in caption, "Bo" in caption, "best was hit" in caption) == (True, True, True)
    assert links_in(recap)["Practise these"] == f"/practice/mistakes?table={bo.code}"
    assert "Practise these" not in ann.page("/recap").text


def test_a_table_without_chips_speaks_of_none_in_its_verdicts(server, api):
    (ann,) = api.table("Ann", betting=False)
    server.stack("3C 2D 8H 9S")
    ann.act("bet")
    ann.act("stand")
    round_ = text_of(ann.page("/rounds/1"))
    assert ("Best was hit." in round_, "chips" in round_) == (True, False)


def test_the_chart_plots_the_running_result_so_a_rebuy_is_no_win(server, api):
    (ann,) = api.table("Ann", starting_chips=100, decks=2)
    for _ in range(2):
        server.stack("3C 2D 8H 9S")
        play_round([ann], 100)
        ann.act("rebuy")
    assert re.findall(r'<td data-value="([^"]+)"', ann.page("/recap").text) == ["0", "-100", "-200"]


def test_side_bets_show_in_history_the_csv_and_their_own_line_of_the_recap(server, api):
    (ann,) = api.table("Ann", preset="european", side_bets=True)
    server.stack("KC KD 7H TS")
    ann.act("bet", amount=10, side_bets={"pair": 5, "trio": 2})
    ann.act("stand")
    for path in ("/history", "/rounds/1"):
        assert "Pair, bet 5 Mixed pair +30 Trio, bet 2 −2" in text_of(ann.page(path))
    round_ = text_of(ann.page("/rounds/1"))
    assert ("Hole card No" in round_, "The house gets the 10 of Spades." in round_) == (True, True)
    assert "face down" not in round_
    [row] = rows_of(ann.page("/history.csv"))
    assert list(row.items())[11:] == [
        *{"net": "38", "house_cards": "7H TS", "house_score": "17"}.items(),
        *{"pair_bet": "5", "pair_hit": "mixed", "pair_net": "30"}.items(),
        *{"trio_bet": "2", "trio_hit": "", "trio_net": "-2", "match": "1", "spot": "0"}.items(),
    ]
    parts = re.search(r"House's edge (\S+) Decisions (\S+) Luck (\S+) Side bets (\S+)", text_of(ann.page("/recap")))
    assert (parts[4], round(sum(float(part.replace("−", "-")) for part in parts.groups()), 1)) == ("+28", 38)


@pytest.mark.slow
@pytest.mark.parametrize("way", ["banned", "erased"])
def test_a_former_guests_name_is_on_no_page_and_in_no_export(api, way):
    ann, rude = api.table("Ann", "Rudolf", match_rounds=1)
    play_round([ann, rude])
    if way == "banned":
        assert ann.request("POST", "/bans", json={"guest": rude.id}).status_code == 204
    else:
        assert api.http.delete("/api/v1/me", headers=rude.headers).status_code == 204
    for path in (
        "/history",
        "/rounds/1",
        "/recap",
        "/recap?match=1",
        "/history.csv",
        "/history.json",
        "/rounds/1.json",
    ):
        page = ann.page(path).text
        assert ("Rudolf" in page, "Former guest" in page) == (False, True), path
    assert "Rudolf" not in ann.page("/season").text
    assert "This round does not check out" not in ann.page("/rounds/1").text


def test_round_pages_and_downloads_count_against_limits(start_server):
    (ann,) = start_server(limits=True).api.table("Ann")
    play_round([ann])
    assert [ann.page("/history.csv").status_code for _ in range(121)][-2:] == [200, 429]
    assert (ann.page("/history.json").status_code, ann.page("/../../me/data.json").status_code) == (429, 429)
    assert [ann.page("/rounds/1.json").status_code for _ in range(601)][-2:] == [200, 429]
    assert [ann.page(path).status_code for path in ("/rounds/1", "/history", "/season", "")] == [429, 429, 429, 200]


@pytest.mark.parametrize("path", ["rounds/{}", "recap"])
@pytest.mark.usefixtures("unforked_coach")
def test_a_page_whose_reader_has_gone_leaves_no_job_with_the_coach(start_server, path):
    key = "a key of twenty letters"
    server = start_server("--operator-key", key, stacked=True)
    operator = server.api.http
    operator.post("/operator", data={"key": key})
    tables = [server.api.table("Ann", decks=decks)[0] for decks in (1, 2)]
    for ann in tables:
        server.stack("3C 2D 8H 9S")
        play_round([ann])

    def waiting():
        return int(re.search(r"Questions waiting (\d+)", text_of(operator.get("/operator")))[1])

    for ann in tables:
        ann.page(f"/{path.format(1)}")
        server.stack("4C 2H 7H TS")
        play_round([ann])
    eventually(lambda: waiting() == 0)
    workers = psutil.Process(server.process.pid).children()
    with ExitStack() as afterwards:
        for worker in workers:
            worker.suspend()
            afterwards.callback(worker.resume)
        with ExitStack() as readers:
            for ann in tables:
                reader = readers.enter_context(socket.create_connection(("127.0.0.1", server.port)))
                reader.sendall(f"GET /t/{ann.code}/{path.format(2)} HTTP/1.1\r\nHost: here\r\n\r\n".encode())
            eventually(lambda: waiting() == 1)
        eventually(lambda: waiting() == 0, seconds=8)  # sooner than the worker's deadline would end the jobs
