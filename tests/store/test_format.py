import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
from alembic import command, config
from sqlalchemy import MetaData, create_engine, insert, select

from blackjack.game.record import Record
from blackjack.game.verify import verify
from blackjack.store.migrate import MIGRATIONS
from tests.store.store import ANN, BO, CY
from tests.support.api import Guest, answer, finish_round, play_round
from tests.support.databases import is_postgres, sql
from tests.support.ledger import all_records, check_ledger
from tests.support.long_nights import holds, jobs_are_done
from tests.support.programs import eventually
from tests.support.tournament_api import Entrant, play_stage


def test_a_database_of_format_1_opens_with_the_same_cards_and_turn_and_plays_on(start_server, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(Path(__file__).with_name("format_1.sql").read_text(encoding="utf-8"))
    api = start_server(database=tmp_path / "old.db").api
    bo, cy = (Guest(api, None, f"token-of-{name}", "F0RMAT01") for name in ("bo", "cy"))

    view = bo.view()
    assert (view["rounds_played"], view["turn"], view["house"]["cards"]) == (2, [2], ["8D", None])
    assert [(seat["name"], seat["chips"], seat["hands"][0]["cards"]) for seat in view["seats"]] == [
        ("Ann", 955, ["TC", None, "2S"]),
        ("Bo", 985, ["6D", "7S"]),
        ("Ada", 995, ["KD", None]),
    ]
    assert [message["text"] for message in bo.get("/talk")["messages"]] == ["Good night"]

    bo.act("stand", decision="21")
    eventually(lambda: bo.view()["rounds_played"] == 3, 60)
    assert check_ledger(bo)[-1]["deal"]["draws"][:9] == ["TC", "6D", "6D", "7S", "KD", "4S", "8D", "AC", "2S"]
    assert cy.act("sit")["you"]["seat"] == 4
    check_ledger(cy)
    for page in ("", "/history", "/rounds/1", "/recap"):
        assert bo.page(page).status_code == 200


def restore(dump, database, tmp_path):
    """Leaves the database as the version that made the dump would have."""
    file = tmp_path / "dumped.db" if is_postgres(database) else database
    with closing(sqlite3.connect(file)) as old:
        old.executescript(Path(__file__).with_name(dump).read_text(encoding="utf-8"))
    if is_postgres(database):
        [(revision,)] = sql(file, "SELECT * FROM alembic_version")
        source = create_engine(f"sqlite:///{file}")
        target = create_engine(database.replace("postgresql", "postgresql+psycopg"))
        with source.connect() as reading, target.begin() as writing:
            settings = config.Config(attributes={"connection": writing})
            settings.set_main_option("script_location", str(MIGRATIONS))
            command.upgrade(settings, revision)
            dumped = MetaData()
            dumped.reflect(reading, only=lambda name, _: name != "alembic_version")
            for table in dumped.tables.values():
                for row in reading.execute(select(table)).mappings():
                    writing.execute(insert(table), dict(row))
        source.dispose()
        target.dispose()


def guests_of(server, code):
    return [
        Guest(server.api, guest, f"token-of-{name}", code) for guest, name in ((ANN, "ann"), (BO, "bo"), (CY, "cy"))
    ]


def test_the_first_releases_round_in_progress_plays_on_into_match_1(start_server, database, tmp_path):
    restore("format_1.sql", database, tmp_path)
    ann, bo, _ = guests_of(start_server(database=database), "F0RMAT01")
    assert bo.view()["seats"][1]["hands"][0]["cards"] == ["6D", "7S"]
    assert bo.get("/matches") == {"matches": []}
    bo.act("stand", decision="21")
    eventually(lambda: bo.view()["rounds_played"] == 3, 60)
    check_ledger(bo)
    ann.act("finish")
    assert [
        (match["number"], match["first_round"], match["last_round"]) for match in bo.get("/matches")["matches"]
    ] == [(1, 1, 3)]


def test_a_podium_on_show_in_the_first_release_becomes_match_1(start_server, database, tmp_path):
    restore("format_1_podium.sql", database, tmp_path)
    ann, _, cy = guests_of(start_server(database=database), "P0D1VM01")
    [match] = ann.get("/matches")["matches"]
    assert (match["number"], match["first_round"], match["last_round"]) == (1, 3, 5)
    assert match["podium"] == ann.view()["podium"]
    places = [(place["place"], place["label"], place["score"]) for place in match["podium"]]
    assert places == [(1, "Ann", -10), (1, "Bo", -10), (3, "Cy 陈 🂡", -15)]

    ann.act("lock")
    titles = {total["guest"]: (total["matches"], total["matches_won"]) for total in ann.get("/standings")["guests"]}
    assert titles == {ANN: (1, 1), BO: (1, 1), CY: (1, 0)}
    ann.act("rematch")
    play_round([ann, cy])
    ann.act("finish")
    assert [(kept["number"], kept["first_round"]) for kept in ann.get("/matches")["matches"]] == [(2, 6), (1, 3)]


def test_what_the_first_release_deleted_is_cleared_from_the_file(start_server, tmp_path):
    file = tmp_path / "old.db"
    restore("format_1.sql", file, tmp_path)
    with closing(sqlite3.connect(file)) as old:
        long_ago = f"INSERT INTO guests VALUES ('g', '{'Zenobia' * 50_000}'); DELETE FROM guests WHERE id = 'g'"
        old.executescript(f"PRAGMA secure_delete = OFF; {long_ago}")
    assert holds(file, "Zenobia")
    start_server(database=file)
    assert not holds(file, "Zenobia")


def test_a_database_of_format_2_opens_whole_and_plays_on(start_server, database, tmp_path):
    restore("format_2.sql", database, tmp_path)
    server = start_server(database=database)
    named = dict(sql(database, "SELECT name, id FROM guests"))
    [(code,)] = sql(database, "SELECT code FROM tables WHERE name = 'Friday'")
    ann, bo, di = (Guest(server.api, named[name], f"token-of-{name.lower()}", code) for name in ("Ann", "Bo", "Di"))

    view = ann.view()
    assert (view["rounds_played"], view["turn"], view["house"]["cards"]) == (1, [1], ["5H"])
    assert view["seats"][0]["side_bets"] == {"pair": {"bet": 2, "hit": None, "net": -2}}
    assert [claim["guest"] for claim in view["you"]["claims"]] == [di.id]
    assert [message["text"] for message in bo.get("/talk")["messages"]] == ["Good night"]
    assert [guest["name"] for guest in bo.get("/rounds/1")["guests"]] == ["Ann", "Bo", "Former guest", "Former guest"]
    [match] = bo.get("/matches")["matches"]
    assert [place["label"] for place in match["podium"]] == ["Ann", "Bo", "Former guest", "Former guest"]
    assert finish_round([ann, bo])["rounds_played"] == 2
    verify(msgspec.convert(all_records(bo), list[Record]))
    assert answer(server.api.http.get("/api/v1/practice/progress", headers=ann.headers))["answered"] == 1

    [(tournament,)] = sql(database, "SELECT code FROM tournaments")
    entrants = [Entrant(server.api, guest.id, guest.token, tournament) for guest in (ann, bo)]
    play_stage(entrants)
    eventually(lambda: entrants[0].view()["phase"] == "finished")
    jobs_are_done(database)
    assert not holds(database, "Zenobia")
