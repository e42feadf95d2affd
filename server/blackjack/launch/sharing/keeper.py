"""Runs a program until this process's input ends, which it does however the server ends, even by a kill.

A tunnel that outlived the server would open to the world whatever listens on that port next.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

GRACE_SECONDS = 1


def keep(command: list[str]) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # on Windows, Ctrl+C reaches every process of the console
    try:
        program = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    except OSError as error:
        print(f"It can't be run: {error.strerror}.")
        return
    threading.Thread(target=_end_with_input, args=[program], daemon=True).start()
    program.wait()
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)  # if the program is a script, what it started goes too


def _end_with_input(program: subprocess.Popen[bytes]) -> None:
    os.read(sys.stdin.fileno(), 1)
    program.terminate()
    with suppress(subprocess.TimeoutExpired):
        program.wait(GRACE_SECONDS)
    program.kill()


if __name__ == "__main__":
    keep(sys.argv[1:])
