"""In a forked server the coach's workers are forks too, which find NumPy loaded and the usual odds worked out."""

import gc
import os
import signal
import subprocess
import sys
from importlib import import_module

from blackjack.coach import chart, worker
from blackjack.coach.odds import odds
from blackjack.coach.odds.terms import Terms
from blackjack.game.cards.deal import Deal
from blackjack.game.rules.rules import preset

# With this variable set, a server starts its workers as it does for a host.
FROM_NOTHING = "COACH_FROM_NOTHING"

_fair_pick = Deal.pick


class _Popen(subprocess.Popen):
    def __init__(self, command, **options):
        if worker.__name__ in str(command) and FROM_NOTHING not in os.environ:
            options["preexec_fn"] = _work_instead_of_exec
        super().__init__(command, **options)


def prepare():
    import_module("blackjack.coach.odds.hands")
    for name in ("classic", "casino"):
        terms = Terms.of(preset(name))
        odds.overall_return(terms)
        chart.chart(terms)
    subprocess.Popen = _Popen


def _work_instead_of_exec():
    """Drops what an exec would: the server's files, its signal handlers, its frozen collector and its stacked cards."""
    signal.set_wakeup_fd(-1)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)
    os.closerange(3, os.sysconf("SC_OPEN_MAX"))
    sys.stdin, sys.stdout = os.fdopen(0), os.fdopen(1, "w")
    gc.freeze()
    gc.enable()
    Deal.pick = _fair_pick
    worker.work()
