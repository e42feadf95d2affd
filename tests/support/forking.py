"""Servers and commands, forked from a process that has loaded the product. Loading is most of what a start costs."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from itertools import cycle
from multiprocessing import Pipe

# Other modules patch the product before all of it is loaded.
MODULES = ("blackjack", "tests.support.hurried", "tests.support.stacking")
# Variables that are read while the product loads, which is too early for a fork.
READ_EARLY = ("PYTHON", "LANG", "LC_", "TZ", "PROMETHEUS_")


class Forks:
    def __init__(self):
        self._parents = None

    @contextmanager
    def allowed(self, folder):
        """Outside this, as in the benchmarks, each server starts from nothing."""
        with ExitStack() as stack:
            self._early_settings = _early_settings(os.environ)
            # Two take turns, so that a restarted or a second server hashes strings differently, as a real one would.
            self._parents = cycle([stack.enter_context(_ForkServer(folder)) for _ in range(2)])
            yield
            self._parents = None

    def can_run(self, command, environment):
        return (
            self._parents is not None
            and hasattr(os, "fork")
            and command[:2] == [sys.executable, "-m"]
            and command[2] in MODULES
            and _early_settings(environment) == self._early_settings
        )

    def run(self, command, environment, stdout, stderr, stdin=os.devnull):
        """The streams are files' paths."""
        parent = next(self._parents)
        program = {"module": command[2], "arguments": list(map(str, command[3:])), "environment": environment}
        streams = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
        return _Fork(parent, parent.ask("fork", program | streams), command)


def _early_settings(environment):
    return {name: value for name, value in environment.items() if name.startswith(READ_EARLY)}


class _ForkServer:
    def __init__(self, folder):
        self._folder = folder
        self._environment = dict(os.environ)
        self._lock = threading.Lock()
        self._process = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._process:
            self._connection.close()
            self._process.wait(20)

    def ask(self, request, details):
        with self._lock:
            if not self._process:
                self._start()
            self._connection.send((request, details))
            return self._connection.recv()

    def _start(self):
        self._connection, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "tests.support.fork_server", str(theirs.fileno())],
                cwd=self._folder,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
            )


class _Fork:
    """Stands in for a `subprocess.Popen`."""

    def __init__(self, parent, pid, args):
        self._parent = parent
        self._lock = threading.Lock()
        self.pid = pid
        self.args = args
        self.returncode = None

    def poll(self):
        with self._lock:
            if self.returncode is None:
                self.returncode = self._parent.ask("poll", self.pid)
            return self.returncode

    def wait(self, timeout=None):
        began = time.monotonic()
        while self.poll() is None:
            if timeout is not None and time.monotonic() - began > timeout:
                raise subprocess.TimeoutExpired(self.args, timeout)
            time.sleep(0.01)
        return self.returncode

    def send_signal(self, how):
        if self.poll() is None:
            os.kill(self.pid, how)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


forks = Forks()
