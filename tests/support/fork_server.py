"""Loads the product once, and forks each server or command that the tests ask for. `forking.py` is its client.

A fork leaves the loop below and runs its module as `python -m` would, so it also ends as any Python program does.
"""

import gc
import os
import pkgutil
import runpy
import sys
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory

LOADED_LATE = [
    "alembic.command",
    "alembic.config",
    "babel.dates",
    "babel.messages.mofile",
    "babel.messages.pofile",
    "psycopg",
    "sqlalchemy.dialects.postgresql",
    "uvicorn.lifespan.on",
    "uvloop",
]


def load():
    gc.disable()
    for name in ["blackjack.cli", "blackjack.serve", *LOADED_LATE]:
        import_module(name)
    for module in pkgutil.walk_packages(import_module("blackjack.web").__path__, "blackjack.web."):
        import_module(module.name)
    warm_up()
    gc.freeze()
    gc.enable()


def warm_up():
    """What libraries do once in a process, at their first use. Nothing here may leave a thread or an open file."""
    from blackjack.store.db import engines
    from blackjack.web.render.languages import ENGLISH, language
    from tests.support import forked_coach

    with TemporaryDirectory() as folder, engines.opened(f"{folder}/blackjack.db"):
        pass
    language(ENGLISH).number(1)
    forked_coach.prepare()


def fork_on_request(tests):
    """Returns only in a fork, with what that is to run."""
    while True:
        try:
            request, details = tests.recv()
        except (EOFError, KeyboardInterrupt):
            os._exit(0)
        if request == "poll":
            ended, status = os.waitpid(details, os.WNOHANG)
            tests.send(os.waitstatus_to_exitcode(status) if ended else None)
        elif pid := os.fork():
            tests.send(pid)
        else:
            return details


def run(module, arguments, environment, stdin, stdout, stderr):
    for stream, path, mode in ((sys.stdin, stdin, "r"), (sys.stdout, stdout, "a"), (sys.stderr, stderr, "a")):
        with Path(path).open(mode) as file:
            os.dup2(file.fileno(), stream.fileno())
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    load()
    with Connection(int(sys.argv[1])) as connection:
        program = fork_on_request(connection)
    run(**program)
