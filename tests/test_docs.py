import re
import subprocess
import sys
from typing import get_args

import pytest
from typer.main import get_command

from blackjack import cli
from blackjack.game.actions.commands import ActionName
from blackjack.game.rules.rules import FIELD_TYPES
from tests.support.challenge_api import make_challenge
from tests.support.programs import eventually
from tests.support.server import ROOT
from tests.support.tournament_api import open_tournament

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]


def missing_from(page, names):
    assert names
    return [name for name in names if f"`{name}" not in (DOCS / page).read_text()]


def test_every_command_and_setting_is_in_the_docs():
    commands = get_command(cli.app).commands
    options = [option for option in commands["serve"].params if option.name != "version"]
    settings = [f"{option.opts[0]}` | `{option.envvar}`" for option in options]
    assert missing_from("settings.md", [*settings, *(f"blackjack {word}" for word in (*commands, "--version"))]) == []


def test_every_table_rule_is_in_the_docs():
    assert missing_from("rules.md", [f"{field}`" for field in FIELD_TYPES]) == []


def test_every_route_and_action_is_in_the_docs(api):
    paths = api.http.get("/openapi.json").json()["paths"]
    routes = [f"{method.upper()} {path.removeprefix('/api/v1')}`" for path in paths for method in paths[path]]
    assert missing_from("api.md", [*routes, *(f"{action}`" for action in get_args(ActionName))]) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_tests_exist(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        file = page.parent / (target or page.name)
        assert file.exists()
        if heading:
            assert f"# {heading.replace('-', ' ')}\n" in file.read_text().lower()
    for path in re.findall(r"`((?:tests|static|templates|server)/[\w/.]+)`", page.read_text()):
        assert (ROOT / path).exists() or "TAG" in path
    for path in re.findall(r"`((?:challenge|game|live|store|web|launch|tournament|text)/[\w/.]*)`", page.read_text()):
        assert (ROOT / "server/blackjack" / path).exists()


def start_bot(server, folder, *arguments):
    program = re.search(r"```python\n(.*?)```", (DOCS / "api.md").read_text(), re.DOTALL)[1]
    return subprocess.Popen([sys.executable, "-c", program, server.url, *arguments], cwd=folder, env={"NO_PROXY": "*"})


def test_the_bot_in_the_docs_plays(server, api, tmp_path):
    [ann] = api.table("Ann", preset="casino")
    with start_bot(server, tmp_path, ann.code) as bot:
        try:
            eventually(lambda: len(ann.view()["seats"]) == 2)
            server.stack("TC 9C 8S 8D 6H TS 3C 9H KD 2C")
            ann.act("bet", amount=5)
            eventually(lambda: ann.attempt("stand").is_success)
            eventually(lambda: ann.view()["rounds_played"])
        finally:
            bot.kill()
    record = ann.get("/rounds/1")
    assert [move["action"] for move in record["moves"] if move["seat"] == 2] == ["split", "double", "stand"]


def test_the_bot_carries_a_challenge_on_as_the_same_guest_and_costs_nothing(server, api, tmp_path):
    teacher = make_challenge(api, rounds=60)
    with start_bot(server, tmp_path, teacher.code) as bot:
        eventually(lambda: teacher.view()["entrants"])
        bot.kill()
    with start_bot(server, tmp_path, teacher.code) as bot:
        try:
            assert bot.wait(60) == 0
        finally:
            bot.kill()
    view = teacher.view()
    assert (view["entrants"], [(one["name"], one["cost"]) for one in view["standings"]]) == (1, [("Robo", 0)])


def test_two_bots_play_a_tournament_out(server, api, tmp_path):
    host, _ = open_tournament(api, 0)
    with start_bot(server, tmp_path, host.code, "Ada") as ada, start_bot(server, tmp_path, host.code, "Bob") as bob:
        try:
            eventually(lambda: len(host.view()["standings"]) == 2)
            host.act("start")
            assert (ada.wait(60), bob.wait(60)) == (0, 0)
        finally:
            ada.kill()
            bob.kill()
    assert host.view()["phase"] == "finished"
