"""Two servers hold the same table in mid-round, but for the cards that a viewer may not see."""

import sqlite3
from contextlib import closing

from blackjack.game.room.roster import Member
from blackjack.store.rooms import format
from tests.support.databases import sql
from tests.support.hidden_cards import with_other_hidden_cards
from tests.support.server import run_blackjack

PAGES = (
    "",
    "/tv",
    "/host",
    "/history",
    "/history.csv",
    "/history.json",
    "/recap",
    "/strategy",
    "/rounds/1",
    "/rounds/2",
)
FIRST_ROUND = "9C 7C 9D 7D 9H 7H 9S 7S 8C 8D AS KS"
READINGS = ("", "/rounds", "/rounds/2", "/standings", "/talk", "/hint")


def everything_sent_to(viewer):
    sent = [viewer.page(path).text for path in PAGES] + [viewer.request("GET", path).text for path in READINGS]
    sent += [viewer.page(path, headers={"Accept": "application/json"}).text for path in ("", "/tv")]
    sent += [viewer.attempt(move).text for move in ("split", "insure")]
    with viewer.stream() as stream, viewer.live_board() as board, viewer.live_board("?tv=true") as tv:
        return sent + [socket.recv(10, decode=True) for socket in (stream, board, tv)]


def test_changing_a_hidden_card_changes_no_byte_of_any_page_view_or_push(start_server, tmp_path):
    original = start_server("--public-url", "http://cards.test", stacked=True)
    ann, bo, cy = original.api.table("Ann", "Bo", "Cy", hints=True, reshuffle="every_round", spots=3)
    for stack in (FIRST_ROUND, "3C 9D 2C 2D KS 6D 5H 4H 6H 3H 8H 7S 4D"):
        original.stack(stack)
        for guest in (ann, bo, cy):
            guest.act("bet", amount=10, spots=1 if guest is bo else 2)
    ann.act("hit")
    ann.act("stand")
    ann.act("stand")

    for viewer in (ann, bo, original.api.watcher(ann.code)):
        copy = tmp_path / f"{viewer.id}.db"
        assert run_blackjack("backup", copy, "--database", original.database).returncode == 0
        with closing(sqlite3.connect(copy)) as database, database:
            table = format.state_from(*database.execute("SELECT code, kind, format, state FROM rooms").fetchone())
            members = {id_: Member(id_, guest) for id_, guest in database.execute("SELECT id, guest FROM members")}
            table = with_other_hidden_cards(table.with_members(*members.values()), viewer.id)
            database.execute("UPDATE rooms SET state = ?", [format.columns_of(table)["state"]])
        altered = start_server("--public-url", "http://cards.test", database=copy, stacked=True)
        altered.stack(FIRST_ROUND)  # for its replay
        [(epoch,)] = sql(copy, "SELECT value FROM facts WHERE name = 'restore_epoch'")  # the random mark of a copy
        sent = [text.replace(f" {epoch}", "") for text in everything_sent_to(viewer.via(altered))]
        assert sent == everything_sent_to(viewer)
        assert cy.via(altered).view() != cy.view()
