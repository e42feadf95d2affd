"""A short night in the engines of Firefox and Safari, on a phone's screen."""

import pytest

from tests.support import other_browsers
from tests.support.api import play_round
from tests.support.nginx import nginx
from tests.support.other_browsers import FAULT_COLLECTOR, Visitor
from tests.support.programs import eventually, free_port


@pytest.fixture
def site(server, tmp_path):
    """The server, with a script at the top of each page that notes its errors."""
    port = free_port()
    (tmp_path / "faults.js").write_text(f"(() => {{ {FAULT_COLLECTOR} }})();")
    locations = f"""
        location = /faults.js {{ root {tmp_path}; types {{ text/javascript js; }} }}
        location / {{
            proxy_pass {server.url};
            proxy_http_version 1.1;
            proxy_set_header Host $http_host;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection "upgrade";
            proxy_set_header Accept-Encoding "";
            sub_filter '<head>' '<head><script src="/faults.js"></script>';
        }}"""
    with nginx(tmp_path, port, locations):
        yield f"http://127.0.0.1:{port}"


@pytest.fixture(params=["firefox", "webkit"])
def ann(request, tmp_path, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with getattr(other_browsers, request.param)(tmp_path) as driver:
        yield Visitor(driver)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium does so itself, for WebKit
def test_a_short_night(site, ann, server, api):
    ann.driver.get(site)
    ann.fill("Your name", "Ann")
    ann.press("Host a table")
    ann.sees("Rounds played: 0")
    table = ann.driver.current_url.partition("#")[0].partition("?")[0]
    bo = api.guest("Bo", table.rpartition("/")[2])
    bo.act("sit")
    ann.sees("Bo")
    assert "blackjack_sockets 0.0" not in api.http.get("/metrics").text

    for played, (cards, moves) in enumerate(
        [("5C 4D TS 7D 9H 9S KH", ["Hit", "Stand"]), ("TC 9D 8C 8D KS 8S", ["Stand"])]
    ):
        server.stack(cards)
        ann.fill("Bet", "20")
        ann.press("Place bet")
        eventually(lambda: bo.view()["seats"][0]["bet"] == 20)
        bo.act("bet", amount=5)
        for move in moves:
            ann.press(move)
        eventually(lambda: bo.attempt("stand").is_success)
        ann.sees(f"Rounds played: {played + 1}")
        assert not ann.scrolls_sideways()
    assert bo.view()["seats"][0]["chips"] == 1040

    for page in ("/history", "/rounds/1", "/recap", "/season", "/tv"):
        ann.driver.get(table + page)
        ann.sees("Ann")
        assert not ann.scrolls_sideways(), page
        if page == "/recap":
            ann.press("Make a picture to share")
            ann.sees("Save the picture")

    (cy,) = api.table("Cy", preset="casino")
    ann.driver.get(f"{site}/t/{cy.code}")
    play_round([cy])
    ann.sees("Rounds played: 1")
    ann.fill("Your name", "Ann")
    ann.press("Take a seat")
    eventually(lambda: len(cy.view()["seats"]) == 2)
    for played, (cards, moves) in enumerate(
        [("8C 8D 6H TS 3C KD TH 9H", ["Split", "Double", "Stand"]), ("TC 6D TH 9S", ["Surrender"])], start=2
    ):
        server.stack(cards)
        cy.attempt("sit_out")
        ann.fill("Bet", "10")
        ann.press("Place bet")
        for move in moves:
            ann.press(move)
        ann.sees(f"Rounds played: {played}")
    assert cy.view()["seats"][1]["chips"] == 1025
    assert ann.faults() is None

    ann.driver.execute_script(
        "const script = document.createElement('script'); script.src = '/missing.js';document.head.append(script)"
    )
    assert "missing.js" in ann.until(ann.faults, "the collector to note a fault")
