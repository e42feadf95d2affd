"""What goes out on a socket: the order of its messages, and its heartbeats."""

import json
from contextlib import ExitStack

import pytest

from tests.support.watching import read_up_to, received


def test_a_refusal_never_overtakes_the_update_before_it(api):
    (ann,) = api.table("Ann")
    with ann.stream() as stream:
        received(stream)
        for action in ("lock", "unlock") * 10:
            for _ in range(2):
                stream.send(json.dumps({"action": action}))
            assert received(stream)["locked"] == (action == "lock")
            assert received(stream)["error"] == "not_now"


@pytest.mark.slow
def test_many_watchers_each_get_every_version_once(api):
    (ann,) = api.table("Ann")
    with ExitStack() as stack:
        streams = [stack.enter_context(ann.stream()) for _ in range(50)]
        (first,) = {received(stream)["version"] for stream in streams}
        for action in ("lock", "unlock", "lock"):
            ann.act(action)
        for stream in streams:
            assert [view["version"] - first for view in read_up_to(stream, first + 3)] == [1, 2, 3]


@pytest.mark.slow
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
