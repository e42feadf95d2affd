"""When to look for garbage in cycles, so that neither the work nor the pauses grow with the number of tables.

Python looks when it has made more objects than it freed. A move frees as many as it makes, and leaves no cycle, so by
then the newest objects of every table are waiting to be looked at in vain. Here a look takes in only what the last
tenth of a second made, and everything is looked at only when the memory in use has doubled.
"""

import gc
import sys
import threading
import time

_TICK_SECONDS = 0.1
_WEIGHING_SECONDS = 5
_LITTLE_GARBAGE = 50  # objects
_SHARE_IN_VAIN = 0.005  # of the time, for looks that find little


def collect_from_now_on() -> None:
    gc.disable()
    gc.freeze()
    threading.Thread(target=Collector().run, name="collector", daemon=True).start()


class Collector:
    def __init__(self) -> None:
        self._look_at = self._weigh_at = 0.0
        self._least_blocks = sys.getallocatedblocks()

    def run(self) -> None:
        while True:
            time.sleep(_TICK_SECONDS)
            self.tick(time.monotonic())

    def tick(self, now: float) -> None:
        if now >= self._look_at:
            started = time.perf_counter()
            if gc.collect(0) <= _LITTLE_GARBAGE:
                self._look_at = now + min((time.perf_counter() - started) / _SHARE_IN_VAIN, _WEIGHING_SECONDS)
        if now >= self._weigh_at:
            self._weigh_at = now + _WEIGHING_SECONDS
            self._collect_all_if_doubled()
        gc.freeze()  # which takes no time, and keeps what is there out of the next look

    def _collect_all_if_doubled(self) -> None:
        blocks = sys.getallocatedblocks()
        if blocks >= 2 * self._least_blocks:  # always, if Python was told to use another allocator than its own
            gc.unfreeze()
            gc.collect()
            self._least_blocks = sys.getallocatedblocks()
        else:
            self._least_blocks = min(blocks, self._least_blocks)
