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
    print(json.dumps({{"pid": os.getpid(), "arguments": sys.argv[1:], "variables": list(os.environ)}}), file=noted)
number = len(starts.read_text().splitlines())
conduct = (folder / "conduct").read_text()


def say(line):
    print("2027-01-08T20:15:03Z", line, file=sys.stderr, flush=True)


say("INF Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)")
say("INF Requesting new quick Tunnel on trycloudflare.com...")
if conduct == "fails":
    say('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
    sys.exit(1)
if conduct == "is refused":
    say('ERR Error unmarshaling QuickTunnel response: error code: 1015 status_code="429 Too Many Requests"')
    say("failed to unmarshal quick Tunnel: invalid character 'e' looking for beginning of value")
    sys.exit(1)
if conduct in ("has no UDP", "has no TCP"):
    conduct = "works" if ("http2" in sys.argv) == (conduct == "has no UDP") else "is blocked"
if conduct != "hangs":
    say(f"INF |  https://some-words-{{number}}.trycloudflare.com     |")
    time.sleep(0.2)
if conduct == "is blocked":
    say("ERR Failed to dial to edge")
if conduct == "works":
    (folder / "connected").touch()
    say("INF Registered tunnel connection connIndex=0")
    for _ in range(2000):
        say("INF More than a pipe holds, so that it must be read. " * 2)
    (folder / "was read").touch()
    connected_at = time.monotonic()
    while time.monotonic() - connected_at < 300:
        time.sleep(0.05)
        if time.monotonic() - connected_at > 4.5:
            (folder / "resolves").touch()
        if (folder / f"dropped {{number}}").exists():
            say('ERR Register tunnel error from server side error="Unauthorized: Tunnel not found" connIndex=0')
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
        """Next time it "works", "fails", "hangs", "is blocked", "is refused", "has no UDP" or "has no TCP"."""
        (self.folder / "conduct").write_text(how)

    def drop(self):
        """As when Cloudflare forgets a tunnel: the program lives on."""
        (self.folder / f"dropped {len(self.starts)}").touch()

    def option(self, name):
        arguments = self.starts[-1]["arguments"]
        return arguments[arguments.index(name) + 1]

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
