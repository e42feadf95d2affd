"""The package as others get it: built from a clean copy, and installed outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import version
from urllib.parse import urljoin

import pytest

from tests.support.api import Api, answer, play_round, refusal
from tests.support.programs import needs
from tests.support.server import ROOT, Server, clean_environment

PACKAGED_AS = {
    "server/blackjack": "blackjack",
    "migrations": "blackjack/migrations",
    "static": "blackjack/static",
    "templates": "blackjack/templates",
}
SITE_PAGES = ["/", "/me", "/practice", "/tournaments", "/manifest.webmanifest"]
TABLE_PAGES = ["", "/host", "/tv", "/history", "/rounds/1", "/recap", "/season", "/strategy"]


def outside_environment():
    """Without the variables that could lead Python or git back to the checkout."""
    leading_back = ("PYTHONPATH", "VIRTUAL_ENV", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE")
    return {name: value for name, value in clean_environment().items() if name not in leading_back}


def run(program, *arguments, cwd):
    command = [needs(str(program)), *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env=outside_environment(), capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    return done.stdout


class InstalledServer(Server):
    def __init__(self, folder):
        super().__init__(folder)
        self.program = self.folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "blackjack"
        run("uv", "venv", "--python", sys.executable, "venv", cwd=folder)

    def install(self, *arguments):
        run("uv", "pip", "install", "--python", "venv", *arguments, cwd=self.folder)
        return self

    def install_locked(self, requirement):
        constraints = self.folder / "constraints.txt"
        constraints.write_text(run("uv", "export", "--frozen", "--no-emit-project", "--no-hashes", cwd=ROOT))
        return self.install("--constraints", constraints, requirement)

    def launch(self):
        command = [self.program, "--port", str(self.port), "--database", self.database]
        with (self.folder / "server.log").open("a") as log:
            self.process = subprocess.Popen(command, cwd=self.folder, env=outside_environment(), stdout=log, stderr=log)
        return self


@pytest.fixture
def source(tmp_path):
    """The tracked files alone, since a stale build/ or egg-info would hide a file that the package lacks."""
    if not (ROOT / ".git").exists() and not os.environ.get("CI"):
        pytest.skip("this is not a git checkout")
    copy = tmp_path / "source"
    for name in run("git", "ls-files", "-z", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    return copy


def test_the_wheel_holds_every_file_and_serves(source, tmp_path):
    expected = {
        f"{package}/{file.relative_to(source / folder).as_posix()}"
        for folder, package in PACKAGED_AS.items()
        for file in (source / folder).rglob("*")
        if file.is_file()
    }
    run("uv", "build", "--wheel", "--python", sys.executable, cwd=source)
    [wheel] = (source / "dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected
    check_serves(InstalledServer(tmp_path / "installed").install_locked(wheel))


def test_an_install_from_a_git_url_serves(source, tmp_path):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    run("git", "init", cwd=source)
    run("git", "add", "--force", ".", cwd=source)
    run("git", *author, "commit", "--no-verify", "--message", "Everything", cwd=source)
    check_serves(InstalledServer(tmp_path / "installed").install_locked(f"git+{source.as_uri()}"))


def test_the_lowest_declared_versions_work(source, tmp_path, postgres):
    server = InstalledServer(tmp_path / "installed")
    lowest = ["--resolution", "lowest-direct", "--only-binary", ":all:", "--all-extras"]
    server.install(*lowest, "--requirements", source / "pyproject.toml").install("--no-deps", source)
    for mistake in (["verify"], ["--port", "many"], ["--port", "70000"], ["--rate-limits", "some"], ["--unknown"]):
        done = subprocess.run([server.program, *mistake], env=outside_environment(), capture_output=True, timeout=60)
        assert (done.returncode, b"Traceback" in done.stderr) == (2, False), done
    assert run(server.program, "--version", cwd=tmp_path) == f"blackjack {version('blackjack-table')}\n"
    check_serves(server)
    server.database = postgres.new_database()
    server.api = Api(server.url)
    check_serves(server)


def check_serves(server):
    with server:
        [ann] = server.api.table("Ann")
        with ann.stream() as stream, ann.live_board() as board:
            play_round([ann])
            assert (ann.code in stream.recv(10), b"Ann" in board.recv(10)) == (True, True)
        assert refusal(server.api.http.post("/api/v1/guests", content=b"{broken")) == (422, "invalid")
        assert "/api/v1/tables" in answer(server.api.http.get("/openapi.json"))["paths"]
        assert abs(answer(server.api.http.get("/api/v1/odds"))["return"]) < 0.2
        pages = [*map(server.api.http.get, SITE_PAGES), *map(ann.page, TABLE_PAGES)]
        for catalogue in (ROOT / "server/blackjack/locales").glob("*.po"):
            language = catalogue.stem.replace("_", "-")
            assert f'<html lang="{language}"' in server.api.http.get("/", headers={"Accept-Language": language}).text
        assert [page.url.path for page in pages if page.status_code != 200] == []
        files = static_files(server.api.http, pages)
        assert {path.rpartition(".")[2] for path in files} >= {"css", "js", "svg", "woff2"}
        assert [path for path, status in files.items() if status != 200] == []
    assert "Traceback" not in server.log, server.log


def static_files(http, pages):
    """The status of each file that the pages name, and of each that their scripts and styles name."""
    waiting = {path for page in pages for path in re.findall(r"/static/[\w./~,-]+", page.text)}
    statuses = {}
    while waiting:
        path = waiting.pop()
        response = http.get(path)
        statuses[path] = response.status_code
        if path.endswith((".js", ".css")):
            imported = re.findall(r'(?:from |import |url\()"(\.[^"#]+)', response.text)
            waiting |= {urljoin(path, name) for name in imported} - statuses.keys()
    return statuses
