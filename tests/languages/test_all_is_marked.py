"""No word that a guest reads escapes translation."""

import ast
import json

from jinja2 import Environment, nodes

from blackjack.text import refusals
from tests.languages.pseudo import TAG, disguised, latin_in, unmarked_in
from tests.languages.tour import tour
from tests.support.server import ROOT

IN_PSEUDO = {"Accept-Language": TAG}
REFUSALS = {
    name for name, kind in vars(refusals).items() if isinstance(kind, type) and issubclass(kind, refusals.Refusal)
}


def test_no_page_or_live_update_has_an_unmarked_word(start_server):
    server = start_server(module="tests.languages.pseudo")
    found = {}
    for name, token, path, shows in tour(server):
        headers = {**IN_PSEUDO, "Cookie": f"blackjack_guest={token or ''}"}
        page = server.api.http.get(path, headers=headers)
        assert page.status_code in (200, 404), name
        assert f'<html lang="{TAG}"' in page.text, name
        assert disguised(shows) in page.text, name
        update = server.api.http.get(path, headers={**headers, "Accept": "application/json"})
        parts = update.json().get("parts", {}) if update.headers["content-type"] == "application/json" else {}
        for html in (page.text, *parts.values()):
            found |= dict.fromkeys(unmarked_in(html), name)
    assert found == {}


def test_a_socket_a_hint_and_a_refusal_speak_the_guests_language(start_server):
    server = start_server(module="tests.languages.pseudo")
    [ann] = server.api.table("Анна", hints=True)
    server.stack("9C 7C 8H 7S")
    with ann.live_board(f"?lang={TAG}") as socket:
        ann.act("bet", amount=5)
        socket.send("action=double")
        messages = [json.loads(socket.recv(10))]
        while "error" not in messages[-1]:
            messages.append(json.loads(socket.recv(10)))
    *boards, refusal = messages
    hint = ann.page("", "POST", {**IN_PSEUDO, "Accept": "application/json"}, data={"action": "hint"}).json()
    assert [word for board in boards for html in board["parts"].values() for word in unmarked_in(html)] == []
    assert latin_in(refusal["detail"]) + latin_in(hint["hint"]) == []


def test_no_branch_of_any_template_has_an_unmarked_word():
    found = {}
    for path in (ROOT / "templates").rglob("*.html"):
        if "operator" not in path.relative_to(ROOT).parts:
            source = Environment().parse(path.read_text())
            for block in source.find_all(nodes.Block):
                if block.name == "layout":  # which names classes
                    block.body = []
            written = [child for output in source.find_all(nodes.Output) for child in output.nodes]
            html = "".join(child.data if isinstance(child, nodes.TemplateData) else " 0 " for child in written)
            found |= dict.fromkeys(unmarked_in(html), path.name)
    assert found == {}


def test_no_refusal_is_made_of_plain_text():
    plain = [
        f"{path.name}:{call.lineno}"
        for path in (ROOT / "server").rglob("*.py")
        if path.stem != "console" and "operator" not in path.relative_to(ROOT).as_posix()
        for call in ast.walk(ast.parse(path.read_text()))
        if isinstance(call, ast.Call) and getattr(call.func, "id", None) in REFUSALS
        if call.args and isinstance(call.args[0], ast.Constant | ast.JoinedStr)
    ]
    assert plain == []


def test_an_unmarked_word_would_be_found():
    html = '<p title="Close">Ωμέγα <b>Hit</b> <span translate="no">Ann</span><a data-done="Copied" href="/me"></a></p>'
    assert unmarked_in(html) == ["Close", "Hit", "Copied"]
