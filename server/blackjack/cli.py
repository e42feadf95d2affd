"""The `blackjack` command. Each command imports what it needs, so that the light ones start at once."""

import gc
import io
import ipaddress
import json
import re
import sys
import time
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from blackjack.launch.environment import drop_platform_variables, naming_variables, variable_of
from blackjack.settings import LOOPBACK, SHORTEST_OPERATOR_KEY, Settings, default_database, installed_version
from blackjack.text.refusals import Problem, Refusal


def _print_version(asked: bool) -> None:
    if asked:
        print(f"blackjack {installed_version()}")
        raise typer.Exit


app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


class Switch(StrEnum):
    on = "on"
    off = "off"


def _option(name: str, help: str, **more: Any) -> Any:
    return typer.Option(f"--{name}", envvar=variable_of(name), help=help, **more)


DEFAULT_ADDRESS = "http://127.0.0.1:8000"
Version = Annotated[bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)]
PublicUrl = Annotated[str | None, _option("public-url", "The outside address, behind a proxy or a tunnel.")]
Database = Annotated[
    str | None,
    _option(
        "database", "A SQLite file's path, or a postgresql:// URL.", show_default="blackjack.db in your data folder"
    ),
]


@app.command()
@app.callback(invoke_without_command=True)
def serve(
    context: typer.Context,
    host: Annotated[str, _option("host", "The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, _option("port", "The port to listen on.", min=0, max=65535)] = 8000,
    lan: Annotated[bool, _option("lan", "Let phones on this network join, and print a QR code.")] = False,
    database: Database = None,
    public_url: PublicUrl = None,
    passphrase: Annotated[str | None, _option("passphrase", "Needed to host a table, never to join one.")] = None,
    trusted_proxies: Annotated[str, _option("trusted-proxies", "Whose X-Forwarded-* headers count.")] = LOOPBACK,
    metrics: Annotated[bool, _option("metrics", "Serve /metrics.")] = False,
    rate_limits: Annotated[
        Switch, _option("rate-limits", "Turn off for load tests.", case_sensitive=False)
    ] = Switch.on,
    share: Annotated[bool, _option("share", "Let friends anywhere join, through a Cloudflare tunnel.")] = False,
    operator_key: Annotated[str | None, _option("operator-key", "Opens /operator. At least 16 characters.")] = None,
    keep_days: Annotated[
        int | None, _option("keep-days", "Delete tables that were idle for this many days.", min=1, max=36_500)
    ] = None,
    version: Version = False,
) -> None:
    """Serve blackjack tables to browsers. This is what runs when no command is named."""
    if context.invoked_subcommand:
        if sys.argv[1] != context.invoked_subcommand:
            _fail(f"Put the options after the command: blackjack {context.invoked_subcommand} --option")
        return
    if context.obj:  # what was ignored in the environment
        print(context.obj, file=sys.stderr)
    if share and public_url:
        _fail("--share gets an address of its own, so it can't be used with --public-url. Leave one of them out.")
    gc.disable()  # until it serves: loading leaves next to no garbage, and looking for it is slow
    from blackjack import serve as server

    settings = Settings(
        database=_database(database),
        host=host.strip(),
        port=port,
        lan=lan,
        public_url=_public_url(public_url) if public_url else None,
        passphrase=passphrase,
        trusted_proxies=_proxies(trusted_proxies),
        metrics=metrics,
        rate_limits=rate_limits is Switch.on,
        share=share,
        operator_key=None if operator_key is None else _operator_key(operator_key),
        keep_days=keep_days,
    )
    server.serve(settings)


@app.command()
def console(
    names: Annotated[list[str] | None, typer.Argument(help="Up to 7 guests, who share the keyboard.")] = None,
    betting: Annotated[bool, typer.Option(help="Play for chips, or for wins alone.")] = True,
    spots: Annotated[int, typer.Option(min=1, max=3, help="The most hands that a guest may play at once.")] = 1,
) -> None:
    """Play classic blackjack in this terminal, with no server."""
    from blackjack.console import play

    play(names or [], betting, spots)


@app.command()
def backup(file: Path, database: Database = None) -> None:
    """Copy the SQLite database to FILE, also while the server runs."""
    from blackjack.store.db import transfer

    transfer.backup(_database(database), file)
    print(f"Backed up. To go back to it, stop the server and run: blackjack restore {file}")


@app.command()
def restore(file: Path, database: Database = None) -> None:
    """Put the backup FILE in the SQLite database's place. Stop the server first."""
    from blackjack.store.db import transfer
    from blackjack.store.sqlite import set_aside

    kept = transfer.restore(file, _database(database))
    print("Restored. Start the server again.")
    if kept:
        print(f"The database that was there is now {kept}. {set_aside.HOW_LONG}")


@app.command()
def recover(code: str, database: Database = None, public_url: PublicUrl = None) -> None:
    """Print a link that gives the table or tournament CODE back to whoever opened it, also while the server runs."""
    from blackjack.live import recovery

    address = _public_url(public_url) if public_url else DEFAULT_ADDRESS
    path = recovery.path_from_database(_database(database), code, time.time())
    print(address + path)
    print(
        "Whoever opens this and confirms takes the opener's place. It works once, within ten minutes.", file=sys.stderr
    )
    if not public_url:
        print("If the server is at another address, name it with --public-url.", file=sys.stderr)


@app.command()
def copy(file: str, url: str) -> None:
    """Copy the SQLite database FILE into the empty PostgreSQL database at URL."""
    from blackjack.store.db import transfer

    copied = transfer.copy_to_postgres(file, url)
    print(f"Copied. Guests: {copied['guests']}, tables and tournaments: {copied['rooms']}, rounds: {copied['rounds']}.")


@app.command()
def verify(file: Path) -> None:
    """Check a round record, or a page of them, against its commitment and the rules."""
    import msgspec

    from blackjack.game.round import verify as checker
    from blackjack.game.round.record import Record

    try:
        content = json.loads(file.read_bytes())
        listed = content.get("rounds", [content]) if isinstance(content, dict) else content
        records = msgspec.convert(listed, list[Record])
    except OSError as error:
        _fail(f"{file} can't be read ({error.strerror}). Name a record downloaded from a table's history.")
    except (ValueError, RecursionError) as error:
        _fail(f"{file} is not a round record ({str(error)[:200]!r}). Download one as JSON from a table's history.")
    if not records:
        _fail(f"{file} holds no rounds. Download it again once a round has been played.")
    try:
        checker.verify(records)
    except checker.Fault as fault:
        _fail(str(fault))
    checked = f"Round {records[0].number} checks" if len(records) == 1 else f"All {len(records):,} rounds check"
    print(f"{checked} out: the cards follow from the commitment, and the play and payouts from the rules.")
    if note := checker.missing_note(records):
        print(note)


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(obj=drop_platform_variables())
    except (Problem, Refusal) as problem:
        _fail(str(problem))


def _database(chosen: str | None) -> str:
    try:
        return chosen or default_database()
    except OSError as error:
        _fail(f"Your data folder can't be made ({error.strerror}). Name a file with --database.")


def _public_url(text: str) -> str:
    """As a browser writes an origin: in lower case, in ASCII, and without the scheme's usual port."""
    from pydantic import HttpUrl

    try:
        url = HttpUrl(text.strip())
    except ValueError:
        url = None
    if url is None or url.query or url.fragment or url.username or not re.fullmatch(r"[\w./~-]*", url.path or ""):
        _fail("Write --public-url as a whole address with a plain path, such as https://example.org/games/21.")
    return str(url).rstrip("/")


def _operator_key(text: str) -> str:
    key = text.strip()
    if len(key) < SHORTEST_OPERATOR_KEY:
        _fail(f"--operator-key needs at least {SHORTEST_OPERATOR_KEY} characters. Choose a longer one.")
    return key


def _proxies(text: str) -> str:
    try:
        listed = text.replace(",", " ").split()
        return "*" if listed == ["*"] else ",".join(str(ipaddress.ip_network(item, strict=False)) for item in listed)
    except ValueError:
        _fail("Write --trusted-proxies as addresses or networks with commas between, such as 10.0.0.5,172.16.0.0/12.")


def _fail(sentence: str) -> NoReturn:
    print(naming_variables(sentence), file=sys.stderr)
    sys.exit(1)
