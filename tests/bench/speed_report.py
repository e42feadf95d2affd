"""The benchmark's Markdown."""

import json
import platform
import sqlite3
import subprocess
from importlib.metadata import version
from pathlib import Path
from statistics import median

import psutil

from tests.bench.speed_servers import PEER
from tests.support.databases import sql


def medians(runs):
    """From one dictionary of figures per run, to one dictionary."""
    return {name: median(run[name] for run in runs) for name in runs[0]}


def spread(runs, name):
    figures = [run[name] for run in runs]
    return f"{median(figures):,.0f} ({min(figures):,.0f}–{max(figures):,.0f})"


def print_table(title, note, rows):
    """Each row maps headings to cells."""
    headings = list(rows[0])
    lines = [headings, ["---", *["--:"] * (len(headings) - 1)], *(row.values() for row in rows)]
    print(f"\n## {title}\n\n{note}\n")
    print("\n".join(f"| {' | '.join(cells)} |" for cells in lines), flush=True)


def print_setting(options):
    packages = json.loads((PEER / "package.json").read_text())["dependencies"]
    node = subprocess.check_output(["node", "--version"], text=True).strip().removeprefix("v")
    ours = ", ".join(f"{name} {version(name)}" for name in ("blackjack-table", "fastapi", "uvicorn", "websockets"))
    print(
        "# Speed\n",
        f"- Machine: {_processor()}, {psutil.cpu_count()} cores, {psutil.virtual_memory().total / 2**30:.0f} GiB, "
        f"{platform.system()} {platform.release()}, {_file_system(options.folder)}; "
        f"load {psutil.getloadavg()[0]:.1f} at the start",
        f"- Ours: {ours}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}{_postgres(options)}",
        f"- Peer: boardgame.io {packages['boardgame.io']}, node-persist {packages['node-persist']}, Node {node}",
        f"- Medians of {options.runs} interleaved runs, each on a new server, with ranges in brackets. "
        f"Loads last {options.seconds:g} s, after {options.warm_up:g} s of warm-up. CPU shares are of one core.",
        sep="\n",
        flush=True,
    )


def _postgres(options):
    if not options.postgres:
        return ""
    [(number,)] = sql(options.postgres.url("postgres"), "SHOW server_version")
    return f", PostgreSQL {number.split()[0]}, psycopg {version('psycopg')}"


def _processor():
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    return next((line.partition(":")[2].strip() for line in lines if line.startswith("model name")), platform.machine())


def _file_system(folder):
    holding = [disk for disk in psutil.disk_partitions(all=True) if folder.resolve().is_relative_to(disk.mountpoint)]
    return max(holding, key=lambda disk: len(disk.mountpoint)).fstype
