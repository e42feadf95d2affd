"""What keeps the server from starting is named, wherever the setting came from."""

import errno
import socket
import sys

import ifaddr
import pytest

from blackjack.launch import adapters, environment
from blackjack.launch.listening import listen
from blackjack.text.refusals import Problem
from tests.support.server import run_blackjack

LINK = "tcp://10.0.0.1:8000"


def test_on_all_interfaces_another_program_at_loopback_is_noticed(monkeypatch):
    create_server = socket.create_server

    def as_on_macos(address, **options):
        """There the two addresses are no conflict."""
        return create_server(("127.0.0.1", 0) if address[0] == "0.0.0.0" else address, **options)

    with create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(socket, "create_server", as_on_macos)
        with pytest.raises(Problem, match="is in use"):
            listen("0.0.0.0", other.getsockname()[1])


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (OSError(errno.EACCES, "denied"), "does not let this user listen on port 80"),
        (OSError(errno.EADDRNOTAVAIL, "not here"), "not an address of this computer"),
        (socket.gaierror(socket.EAI_NONAME, "unknown"), "No address was found"),
        (OSError(errno.EMFILE, "full"), "Too many open files"),
    ],
)
def test_a_port_that_cannot_be_had_gets_its_cause(monkeypatch, error, cause):
    def bind(*_):
        raise error

    monkeypatch.setattr(socket.socket, "bind", bind)
    with pytest.raises(Problem, match=cause):
        listen("127.0.0.1", 80)


def test_a_system_that_hides_its_networks_does_not_stop_the_start(monkeypatch, caplog):
    def get_adapters():
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(ifaddr, "get_adapters", get_adapters)
    monkeypatch.setattr(adapters, "default_route_address", lambda: None)
    assert (adapters.network_addresses(), "Permission denied" in caplog.text) == ([], True)


@pytest.mark.parametrize(
    ("variable", "value"),
    [("BLACKJACK_PORT", "http"), ("BLACKJACK_PUBLIC_URL", "example.org"), ("BLACKJACK_OPERATOR_KEY", "hunter2")],
)
def test_a_bad_variable_is_named(tmp_path, variable, value):
    done = run_blackjack("--database", tmp_path / "new.db", **{variable: value})
    assert (done.returncode != 0, variable in done.stderr, "hunter2" in done.stderr) == (True, True, False)


def test_a_variable_is_blamed_unless_an_option_overrules_it(monkeypatch):
    monkeypatch.setenv("BLACKJACK_PORT", "80")
    monkeypatch.setattr(sys, "argv", ["blackjack"])
    assert "BLACKJACK_PORT" in environment.naming_variables("Choose another with --port.")
    monkeypatch.setattr(sys, "argv", ["blackjack", "--port=81"])
    assert "BLACKJACK_PORT" not in environment.naming_variables("Choose another with --port.")


def test_a_service_link_is_named_and_ignored_and_other_commands_do_not_mind_it(tmp_path):
    serving = run_blackjack("--share", "--database", tmp_path / "new.db", BLACKJACK_PORT=LINK, PATH=str(tmp_path))
    assert serving.stderr.startswith(f"BLACKJACK_PORT={LINK} is ignored")
    assert "needs Cloudflare's program" in serving.stderr  # so it got past its options
    assert run_blackjack("verify", tmp_path / "none", BLACKJACK_PORT=LINK).stderr.startswith(str(tmp_path))


def test_variables_for_other_programs_do_not_stop_it(start_server, monkeypatch, tmp_path):
    monkeypatch.setenv("WEB_CONCURRENCY", "auto")
    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", str(tmp_path / "missing"))
    assert start_server("--metrics").api.http.get("/metrics").status_code == 200
