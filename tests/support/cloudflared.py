"""A stand-in for cloudflared, which writes what the real one does and connects to nothing."""

import json
import os
import sys
from pathlib import Path

import psutil

SCRIPT = """#!{python}
import json, os, pathlib, sys, time

folder = pathlib.Path(__file__).parent
starts = folder / "starts"
with starts.open("a") as noted:
    print(json.dumps({{"pid": os.getpid(), "arguments": sys.argv[1:]}}), file=noted)
number = len(starts.read_text().splitlines())
conduct = (folder / "conduct").read_text()


def say(line):
    print("2027-01-08T20:15:03Z", line, file=sys.stderr, flush=True)


say("INF Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)")
say("INF Requesting new quick Tunnel on trycloudflare.com...")
if conduct == "fails":
    say('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
    sys.exit(1)
if conduct != "hangs":
    say(f"INF |  https://some-words-{{number}}.trycloudflare.com     |")
    time.sleep(0.2)
if conduct == "is blocked":
    say("ERR Failed to dial a quic connection")
if conduct == "works":
    (folder / "connected").touch()
    say("INF Registered tunnel connection connIndex=0")
    for _ in range(2000):
        say("INF More than a pipe holds, so that it must be read. " * 2)
    (folder / "was read").touch()
time.sleep(300)
"""


class Cloudflared:
    def __init__(self, folder, monkeypatch):
        self.folder = Path(folder)
        self.folder.mkdir()
        program = self.folder / "cloudflared"
        program.write_text(SCRIPT.format(python=sys.executable))
        program.chmod(0o755)
        self.conduct("works")
        monkeypatch.setenv("PATH", str(self.folder), prepend=os.pathsep)

    def conduct(self, how):
        """From its next start it "works", "fails", "hangs" or "is blocked"."""
        (self.folder / "conduct").write_text(how)

    @property
    def starts(self):
        return [json.loads(line) for line in (self.folder / "starts").read_text().splitlines()]

    @property
    def running(self):
        found = []
        for start in self.starts:
            try:
                process = psutil.Process(start["pid"])
                if process.status() != psutil.STATUS_ZOMBIE:
                    found.append(process)
            except psutil.NoSuchProcess:
                continue
        return found


def shared_address(start=1):
    return f"https://some-words-{start}.trycloudflare.com"
