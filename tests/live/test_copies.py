import re
import stat
import threading
from concurrent.futures import ThreadPoolExecutor

from tests.support.api import deal_live_round, finish_round, play_round
from tests.support.databases import every_row, sql
from tests.support.ledger import check_ledger
from tests.support.server import refused, run_blackjack


def test_a_backup_made_during_play_can_be_served(start_server, tmp_path):
    server, copy = start_server(), tmp_path / "copy.db"
    waiting, busy = server.api.table("Ann", "Bo"), server.api.table("Cy", "Di", starting_chips=1_000_000)
    in_mid_round = deal_live_round(waiting)
    play_round(busy)
    enough = threading.Event()

    def keep_playing():
        while not enough.is_set():
            play_round(busy)

    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(keep_playing)
        acknowledged = busy[0].view()["version"]
        done = run_blackjack("backup", copy, "--database", server.database)
        enough.set()
        playing.result()
    assert done.returncode == 0, done
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert sql(copy, "PRAGMA integrity_check") == [("ok",)]

    restored = start_server(database=copy)
    assert waiting[0].via(restored).view() == in_mid_round
    assert busy[0].via(restored).view()["version"] >= acknowledged
    for guests in (waiting, busy):
        finish_round([guest.via(restored) for guest in guests])
        check_ledger(guests[0].via(restored))


def test_a_restore_waits_for_the_server_to_stop_and_has_open_pages_reload(start_server, tmp_path):
    server = start_server()
    guests = [ann] = server.api.table("Ann")
    done = run_blackjack("backup", tmp_path / "copy.db", "--database", server.database, from_nothing=True)
    assert done.returncode == 0
    published = ann.view()["commitment"]
    play_round(guests)
    build = re.search(r'data-build="[^"]*"', ann.page().text)[0]
    restore = ("restore", tmp_path / "copy.db", "--database", server.database)
    assert "Another server is using" in refused(*restore)
    server.kill()
    assert "set-aside.before-restore" in run_blackjack(*restore, from_nothing=True).stdout
    server.start()
    assert ann.view()["rounds_played"] == 0
    assert ann.view()["commitment"] != published
    assert build not in ann.page().text


def test_a_backup_overwrites_nothing_and_invents_nothing(server, tmp_path):
    (tmp_path / "precious").write_text("keep me")
    assert "never overwrites" in refused("backup", tmp_path / "precious", "--database", server.database)
    assert "can't be written" in refused("backup", tmp_path / "missing/copy.db", "--database", server.database)
    assert "There is no database" in refused("backup", tmp_path / "copy.db", "--database", tmp_path / "missing.db")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["keep me"]


def test_a_copy_into_postgresql_keeps_everything_and_is_made_only_into_an_empty_database(start_server, postgres):
    old, url = start_server(), postgres.new_database()
    *guests, cy = old.api.table("Ann", "Bo", "Cy 陈")
    play_round([*guests, cy])
    cy.say("Good night")
    cy.act("leave")
    old.api.http.post("/me/link", headers={"Cookie": f"blackjack_guest={cy.token}"})
    in_mid_round = deal_live_round(guests)
    assert "Another server is using" in refused("copy", old.database, url)
    old.kill()

    done = run_blackjack("copy", old.database, url, from_nothing=True)
    assert done.returncode == 0, done
    there = every_row(url)
    there["facts"] = [fact for fact in there["facts"] if fact[0] != "written_at"]
    assert there == every_row(old.database)
    filled = {name for name, rows in every_row(url).items() if rows}
    assert filled >= {
        "guests",
        "tokens",
        "device_links",
        "rooms",
        "room_names",
        "members",
        "players",
        "rounds",
        "plays",
        "messages",
    }

    new = start_server(database=url)
    guests = [guest.via(new) for guest in guests]
    assert guests[0].view() == in_mid_round
    finish_round(guests)
    check_ledger(guests[0])

    new.stop()  # or it would go on noting whom it has seen
    in_use = every_row(url)
    assert "Name an empty one" in refused("copy", old.database, url)
    assert every_row(url) == in_use
