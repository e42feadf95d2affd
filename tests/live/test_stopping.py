import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.api import answer, deal_live_round, refusal
from tests.support.programs import eventually
from tests.support.watching import read_up_to, received, stalled_page, talk_a_lot

HAND = "/api/v1/odds?hand=T,6&up=9"
WHOLE_GAME = "/api/v1/odds?preset=casino&decks=8"


def children(server):
    return psutil.Process(server.process.pid).children(recursive=True)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def ctrl_c(server):
    """A terminal signals the whole foreground process group."""
    for child in children(server):
        if os.getpgid(child.pid) == os.getpgid(server.process.pid):
            child.send_signal(signal.SIGINT)
    return server.stop(signal.SIGINT)


def said_after_starting(server):
    return server.log.rpartition("Press Ctrl+C to stop.\n")[2]


def test_sigterm_ends_the_server_with_sockets_open_and_loses_nothing(start_server, database):
    server = start_server(database=database)
    guests = ann, bo = server.api.table("Ann", "Bo")
    deal_live_round(guests)
    with ann.stream() as stream, bo.live_board() as board, stalled_page(bo):
        talk_a_lot(ann)
        before = ann.view()
        for feed in (stream, board):
            read_up_to(feed, before["version"])
        assert server.stop() == 0
        with pytest.raises(ConnectionClosed) as closed:
            read_up_to(stream, before["version"] + 1)
    assert closed.value.rcvd.code == 1012  # "service restart", on which clients reconnect
    assert said_after_starting(server) == ""
    server.start()
    assert ann.view() == before


def test_a_stopped_server_leaves_the_whole_database_in_one_file(start_server):
    server = start_server()
    [ann] = server.api.table("Ann")
    with ann.stream() as stream:
        received(stream)
        server.stop()
    assert not (server.folder / "blackjack.db-wal").exists()


@pytest.mark.parametrize(
    ("stop", "status"),
    [(lambda server: server.stop(), 0), (ctrl_c, 0), (lambda server: server.stop(signal.SIGKILL), -signal.SIGKILL)],
    ids=["SIGTERM", "Ctrl+C", "kill -9"],
)
@pytest.mark.usefixtures("unforked_coach")
def test_the_coachs_workers_end_with_the_server_and_without_a_word(start_server, stop, status):
    server = start_server()
    answer(server.api.http.get(HAND))
    idle = children(server)

    def ask(decks):
        with suppress(httpx.TransportError):
            server.api.http.get(f"/api/v1/odds?preset=casino&decks={decks}")

    with ThreadPoolExecutor(8) as threads:
        threads.map(ask, range(1, 9))
        eventually(lambda: len(children(server)) > len(idle))
        workers = children(server)
        assert stop(server) == status
    eventually(lambda: all(map(has_ended, workers)))
    assert said_after_starting(server) == ""


@pytest.mark.usefixtures("unforked_coach")
def test_a_worker_that_never_answers_does_not_keep_the_server_from_ending(start_server):
    server = start_server()
    answer(server.api.http.get(HAND))
    workers = children(server)
    for worker in workers:
        worker.suspend()
    try:
        with pytest.raises(httpx.ReadTimeout):
            server.api.http.get("/api/v1/odds?hand=T,5&up=9", timeout=0.5)
        assert server.stop() == 0
        eventually(lambda: all(map(has_ended, workers)))
    finally:
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.kill()
    assert said_after_starting(server) == ""


@pytest.mark.usefixtures("unforked_coach")
def test_a_worker_that_dies_is_replaced(start_server):
    server = start_server()
    with ThreadPoolExecutor(1) as thread:
        asked = thread.submit(server.api.http.get, WHOLE_GAME)
        for worker in eventually(lambda: children(server)):
            worker.kill()
        assert asked.result().is_success or refusal(asked.result()) == (503, "unavailable")
    assert "return" in answer(server.api.http.get(WHOLE_GAME))
