"""Finding the system's programs that some tests need."""

import os
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest


def needs(*names):
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin")))]
    for name in names:
        if found := shutil.which(name, path=os.pathsep.join(folders)):
            return found
    if os.environ.get("CI"):
        pytest.fail(f"{names[0]} is not installed, and CI skips nothing")
    pytest.skip(f"{names[0]} is not installed; tests/run installs it when run as root")


def in_a_thread(run, *arguments):
    """For running an event loop, since Playwright may keep one running in the main thread."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run, *arguments).result()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def eventually(condition, seconds=20):
    """Waits for something that is bound to happen. The limit is for giving up, and measures nothing."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return result
