import pytest
from playwright.sync_api import expect

from tests.support.browser import HOST_NAME, address_of
from tests.support.nginx import nginx
from tests.support.programs import free_port

WITH_SOCKETS = """
    proxy_http_version 1.1;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection "upgrade";
    proxy_set_header X-Forwarded-For $remote_addr;
"""


@pytest.mark.parametrize(
    ("root", "stripping", "headers"),
    [("", "", ""), ("/games/21", "/", WITH_SOCKETS), ("/games/21", "", WITH_SOCKETS)],
    ids=["bare proxy_pass", "a path that is stripped", "a path that is left on"],
)
def test_a_round_behind_nginx(person, start_server, tmp_path, root, stripping, headers):
    port = free_port()
    site = f"http://{HOST_NAME}:{port}{root}"
    server = start_server("--public-url", site, stacked=True)
    with nginx(tmp_path, port, f"location {root}/ {{ proxy_pass {server.url}{stripping}; {headers} }}"):
        ann, bo, pushes, missing = person(site), person(site), [], []
        ann.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: pushes.append(frame)))
        ann.page.on("response", lambda response: response.status >= 400 and missing.append(response.url))
        ann.host("Ann")
        assert ann.invitation == f"{site}/t/{ann.code}"
        bo.join(ann.invitation, "Bo")
        server.stack("KC 9D KS 6D 8H TS")
        for guest in (ann, bo):
            guest.bet(10)
        for guest in (ann, bo):
            guest.press("Stand")
        ann.sees("You win 10.")
        expect(ann.page.get_by_text("Reconnecting")).to_be_hidden()
        for link in ("History", "Round 1"):
            ann.link(link).click()
        ann.press("Check this deal")
        ann.sees("The secret matches")
        assert (bool(pushes), missing) == (bool(headers), [])
        assert [cookie["path"] for cookie in ann.context.cookies()] == [root or "/"]


def test_a_page_of_another_origin_can_neither_post_nor_listen(person, server, start_server, api):
    """The other origin has the same host name, so the browser sends the cookie along."""
    (guest,) = api.table("Ann")
    ann, table = person(bypass_csp=True).become(guest), f"{address_of(server)}/t/{guest.code}"
    ann.page.goto(f"{address_of(start_server())}/")
    listening = """(address) => new Promise((done) =>
        Object.assign(new WebSocket(address), { onmessage: () => done("heard"), onclose: () => done("refused") }))"""
    assert ann.page.evaluate(listening, f"{table.replace('http', 'ws')}/live") == "refused"
    ann.page.set_content(f"<form method=post action={table}><button name=action value=leave>Win a prize</button>")
    ann.press("Win a prize")
    ann.sees("That came from another site.")
    assert guest.view()["you"]["seat"] == 1
