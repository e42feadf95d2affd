"""The server's collector of cycles, in a process of its own since it changes the interpreter."""

import subprocess
import sys

PROGRAM = """
import gc, sys, weakref
from blackjack.launch.garbage import Collector

class Cycle:
    def __init__(self):
        self.itself = self

gc.disable()
collector = Collector()
young, old = weakref.ref(Cycle()), weakref.ref(kept := Cycle())
collector.tick(0)
assert young() is None
del kept
collector.tick(10)
assert old() is not None, "everything was looked at, although memory had not grown"
ballast = [object() for _ in range(sys.getallocatedblocks() + 1000)]
collector.tick(20)
assert old() is None
"""


def test_young_cycles_go_at_once_and_old_ones_when_memory_has_doubled():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
