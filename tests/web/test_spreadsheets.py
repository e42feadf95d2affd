import csv
import io
import subprocess
import tempfile
import zipfile
from xml.etree import ElementTree

import pytest

from blackjack.web.spreadsheets import workbook
from tests.support.api import play_round
from tests.support.challenge_api import make_challenge
from tests.support.programs import needs
from tests.support.reading import links_in
from tests.support.tournament_api import open_tournament, play_to_the_end

IN_GERMAN = """<?xml version="1.0"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale"><value>de-DE</value></prop></item>
</oor:items>"""
NAMES = ["=1+1", "007", "Al & Jo <3", "_x0041_", "{=A1}", "سارة 🦊"]


def in_csv(download):
    return list(csv.reader(io.StringIO(download.content.decode("utf-8-sig"))))


def in_sheet(content, number=1):
    """Each row's filled cells, as text or as numbers."""

    def value(cell):
        text = "".join(cell.itertext())
        return text if cell.get("t") == "inlineStr" else float(text)

    with zipfile.ZipFile(io.BytesIO(content)) as files:
        sheet = ElementTree.fromstring(files.read(f"xl/worksheets/sheet{number}.xml"))
    return [[value(cell) for cell in row] for row in sheet.findall(".//{*}row")]


@pytest.mark.slow
def test_each_guest_has_one_label_of_their_own_in_all_their_rows(api):
    guests = api.table("Sam", "Sam", "Bo")
    play_round(guests)
    guests[2].page("/../../me", "POST", data={"name": "Bob"})
    play_round(guests)
    for rows in (in_csv(guests[0].page("/history.csv")), in_sheet(guests[0].page("/history.xlsx").content)):
        assert [row[4] for row in rows] == ["name", *["Sam", "Sam (2)", "Bob"] * 2]


@pytest.mark.slow
def test_a_tournaments_and_a_challenges_workbooks_hold_the_rows_of_their_csvs(api):
    host, entrants = open_tournament(api, ["Ann", "Bo", "Cy"])
    play_to_the_end(host, entrants)
    challenger = make_challenge(api)
    challenger.finish()
    for reader in (host, challenger):
        download = reader.page("/results.xlsx")
        assert download.headers["content-disposition"].endswith(f'{reader.code}.xlsx"')
        assert links_in(reader.page())["Results for Excel"].endswith("/results.xlsx")
        heading, *rows = in_csv(reader.page("/results.csv"))
        typed = [
            [
                cell if name in ("guest", "name") else float(cell)
                for name, cell in zip(heading, row, strict=True)
                if cell
            ]
            for row in rows
        ]
        assert typed
        assert in_sheet(download.content) == [heading, *typed]


@pytest.mark.slow
def test_a_tournament_with_teams_has_a_last_column_for_them(api):
    host, entrants = open_tournament(api, ["Ann", "Bo"])
    without = in_csv(host.page("/results.csv"))[0]
    host.request("PATCH", json={"teams": ["=Reds", "007"]})
    teams = [standing["team"] for standing in play_to_the_end(host, entrants)["standings"]]
    assert sorted(teams) == ["007", "=Reds"]
    heading, *rows = in_csv(host.page("/results.csv"))
    assert (heading[-2:], without[-1]) == (["final_table", "team"], "final_table")
    assert [row[-1] for row in rows] == [f"'{team}" for team in teams]
    assert [row[-1] for row in in_sheet(host.page("/results.xlsx").content)] == ["team", *teams]


def test_a_workbook_follows_the_filter(api):
    ann, bo = api.table("Ann", "Bo")
    play_round([ann, bo])
    address = links_in(ann.page(f"/history?guest={bo.id}"))["Download for Excel"]
    assert [row[4] for row in in_sheet(api.http.get(address).content)] == ["name", "Bo"]
    assert ann.page("/history.xlsx?guest=nobody").status_code == 404


def test_rows_beyond_a_sheets_last_go_to_the_next_and_no_temporary_file_stays(monkeypatch, tmp_path):
    monkeypatch.setattr(workbook, "ROWS_PER_SHEET", 3)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    file = io.BytesIO()
    book = workbook.Workbook(file, ["net"])
    book.add([[0], [-2.5], [3]])
    assert list(tmp_path.iterdir())
    book.close()
    assert [in_sheet(file.getvalue(), number) for number in (1, 2)] == [[["net"], [0], [-2.5]], [["net"], [3]]]
    assert list(tmp_path.iterdir()) == []


def test_without_a_temporary_folder_the_reader_is_sent_to_the_csv(timed, monkeypatch, tmp_path):
    (ann,) = timed.api.table("Ann")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    refused = ann.page("/history.xlsx")
    assert (refused.status_code, "Download the CSV instead." in refused.text) == (503, True)
    assert ann.page("/history.csv").is_success


@pytest.mark.slow
def test_libreoffice_in_german_reads_half_chips_as_numbers_times_as_dates_and_names_as_text(server, api, tmp_path):
    program = needs("soffice")
    guests = api.table(*NAMES, preset="casino")
    server.stack("KC 6C KD 6D KH 6H KS 6S QC 6C QD 6D 9H TS")
    for guest in guests:
        guest.act("bet", amount=5)
    for guest in guests:
        guest.act("surrender")
    (tmp_path / "night.xlsx").write_bytes(guests[0].page("/history.xlsx").content)
    (tmp_path / "profile/user").mkdir(parents=True)
    (tmp_path / "profile/user/registrymodifications.xcu").write_text(IN_GERMAN)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [program, profile, "--headless", "--convert-to", "fods", "night.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)

    def read(cell):
        fields = {name.rpartition("}")[2]: value for name, value in cell.attrib.items()}
        fields["shown"] = "".join(cell.itertext()).strip()
        return [fields] * int(fields.get("number-columns-repeated", 1))

    lines = ElementTree.parse(tmp_path / "night.fods").findall(".//{*}table-row")[: 1 + len(NAMES)]
    heading, *cells = [[one for cell in line for one in read(cell)] for line in lines]
    rows = [{name["shown"]: cell for name, cell in zip(heading, row, strict=False)} for row in cells]
    assert [(row["name"]["value-type"], row["name"]["shown"]) for row in rows] == [("string", name) for name in NAMES]
    assert not any("formula" in row["name"] for row in rows)
    nets = [(row["net"]["value-type"], row["net"]["value"], row["net"]["shown"]) for row in rows]
    assert nets == [("float", "-2.5", "-2,5")] * len(NAMES)
    finished_at = guests[0].get("/rounds/1")["finished_at"]
    assert {row["finished_at"]["date-value"] for row in rows} == {finished_at.removesuffix("Z")}
