"""What goes out on a socket: its frames, their order, and its heartbeats."""

import json
from contextlib import ExitStack

import pytest
from websockets.frames import Frame, Opcode

from blackjack.launch.connections import LONGEST_BURST, frame_header
from tests.support.watching import read_up_to, received


@pytest.mark.parametrize("length", [0, 125, 126, 127, 65_535, 65_536, 200_000])
@pytest.mark.parametrize("kind", [Opcode.TEXT, Opcode.BINARY])
def test_a_frame_is_the_one_that_the_library_makes(length, kind):
    data = b"x" * length
    assert frame_header(length, kind is Opcode.TEXT) + data == Frame(kind, data).serialize(mask=False)


def test_a_refusal_never_overtakes_the_update_before_it(api):
    (ann,) = api.table("Ann")
    with ann.stream() as stream:
        received(stream)
        for action in ("lock", "unlock") * 10:
            for _ in range(2):
                stream.send(json.dumps({"action": action}))
            assert received(stream)["locked"] == (action == "lock")
            assert received(stream)["error"] == "not_now"


def test_more_watchers_than_a_burst_holds_each_get_every_version_once(api):
    (ann,) = api.table("Ann")
    with ExitStack() as stack:
        streams = [stack.enter_context(ann.stream()) for _ in range(LONGEST_BURST + 3)]
        (first,) = {received(stream)["version"] for stream in streams}
        for action in ("lock", "unlock", "lock"):
            ann.act(action)
        for stream in streams:
            assert [view["version"] - first for view in read_up_to(stream, first + 3)] == [1, 2, 3]


def test_a_page_is_told_how_soon_to_expect_a_heartbeat_and_gets_it(api):
    ann, _ = api.table("Ann", "Bo", turn_seconds=60)
    with ann.live_board() as page:
        assert received(page)["beat"] == 6
        version = ann.act("bet", amount=5)["version"]  # which starts Bo's clock
        assert read_up_to(page, version)[-1]["beat"] == 2
        heartbeat = received(page)
        assert (heartbeat["version"], heartbeat["parts"], heartbeat["beat"]) == (version, {}, 2)
        page.send("hidden")
        assert any(received(page)["beat"] == 15 for _ in range(3))
