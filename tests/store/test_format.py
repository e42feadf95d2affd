import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.api import Guest
from tests.support.ledger import check_ledger
from tests.support.programs import eventually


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
