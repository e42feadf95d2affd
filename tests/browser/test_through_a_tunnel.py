"""`--share` as the host and a returning friend meet it."""

from playwright.sync_api import expect

from tests.support.cloudflared import Cloudflared, shared_address
from tests.support.hurried import HURRIED

AS_THE_TUNNEL = {"X-Forwarded-For": "192.0.2.1"}


def test_the_hosts_open_page_follows_a_new_address_and_a_friend_there_is_offered_their_name(
    person, start_server, tmp_path, monkeypatch
):
    cloudflared = Cloudflared(tmp_path / "bin", monkeypatch)
    server = start_server("--share", module=HURRIED)
    host, ana = server.api.table("Bo", "Ana")
    bo = person(server).become(host)
    assert bo.invitation == f"{shared_address(1)}/t/{host.code}"
    bo.field("Message").fill("Half a thou")

    cloudflared.drop()
    expect(bo.page.locator("#invitation")).to_have_text(f"{shared_address(2)}/t/{host.code}")
    expect(bo.field("Message")).to_have_value("Half a thou")

    at_home = person(server).open(f"/t/{ana.code}")
    at_home.sees("Take a seat")
    expect(at_home.button("I'm Ana")).to_be_hidden()
    far_away = person(server, extra_http_headers=AS_THE_TUNNEL).open(f"/t/{ana.code}")
    expect(far_away.button("I'm Ana")).to_be_visible()
