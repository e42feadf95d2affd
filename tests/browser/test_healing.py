import signal

from playwright.sync_api import expect

from tests.support.relay import Relay


def in_mid_hand(server):
    ann, bo = server.api.table("Ann", "Bo")
    server.stack("3C 9D KS 6D 8H TS 7D")
    for guest in (ann, bo):
        guest.act("bet", amount=10)
    return ann, bo


def test_a_restart_in_mid_hand(person, start_server):
    server = start_server(stacked=True)
    guest, other = in_mid_hand(server)
    guest.act("hit")
    ann = person(server).become(guest)
    ann.field("Message").fill("still here")
    server.stop(signal.SIGKILL)
    ann.sees("Reconnecting")
    ann.press("Stand")
    ann.sees("That didn't reach the server. Try again.")
    server.start()
    expect(ann.page.get_by_text("Reconnecting")).to_be_hidden()
    ann.holds("3 ♣", "9 ♦", "7 ♦")
    ann.press("Stand")
    ann.sees("Waiting for Bo")
    other.act("stand")
    ann.sees("You win 10.")
    expect(ann.field("Message")).to_have_value("still here")


def test_the_network_going_away_and_returning(person, server):
    other, guest = in_mid_hand(server)
    with Relay(server.port) as network:
        bo = person(network).become(guest)
        network.go_silent()
        bo.sees("Reconnecting")
        other.act("stand")
        network.come_back()
        bo.sees("Your turn.")
        expect(bo.page.get_by_text("Reconnecting")).to_be_hidden()
        bo.press("Stand")
        bo.sees("Rounds played: 1")


def test_a_move_into_a_socket_that_died_silently_counts_once(person, server):
    guest, _ = in_mid_hand(server)
    with Relay(server.port) as network:
        ann = person(network)
        with ann.page.expect_websocket() as opened:
            ann.become(guest)
        opened.value.wait_for_event("framereceived")
        network.go_silent()
        network.come_back()
        ann.press("Hit")
        ann.holds("3 ♣", "9 ♦", "7 ♦")
    assert guest.view()["seats"][0]["hands"][0]["cards"] == ["3C", "9D", "7D"]


def test_a_move_that_the_socket_carried_is_not_posted_too(person, server):
    guest, _ = in_mid_hand(server)
    ann, posts = person(), []
    ann.page.clock.install()
    ann.page.on("request", lambda request: request.method == "POST" and posts.append(request.post_data))
    with ann.page.expect_websocket() as opened:
        ann.become(guest)
    opened.value.wait_for_event("framereceived")
    ann.press("Hit")
    ann.holds("3 ♣", "9 ♦", "7 ♦")
    ann.page.clock.run_for(2000)
    ann.press("Applause")
    expect(ann.page.locator("#messages")).to_contain_text("👏")
    assert [post for post in posts if "action" in post] == []


def test_a_tab_opened_before_the_guest_had_a_name_sends_their_decision(person, start_server):
    server = start_server(stacked=True)
    (host,) = server.api.table("Ann")
    bo = person(server).open(f"/t/{host.code}")
    bo.page.evaluate("fetch(location, { method: 'POST', body: 'action=sit&name=Bo' })")
    expect(bo.seat_of("Bo")).to_be_visible()
    server.restart()
    expect(bo.seat).to_be_visible()
    assert bo.page.evaluate("new FormData(document.forms.play).get('decision')") == str(host.view()["version"])


def test_trouble_is_seen_from_the_panels_below_the_felt(person, start_server):
    server = start_server()
    ann = person(server).become(*server.api.table("Ann"))
    server.kill()
    ann.press("Pause")
    for sentence in ("That didn't reach the server.", "Reconnecting"):
        expect(ann.page.get_by_text(sentence)).to_be_in_viewport()


def test_an_older_board_is_never_shown_after_a_newer(person, server):
    guest, _ = in_mid_hand(server)
    older = guest.page(headers={"Accept": "application/json"}).json()
    ann = person().become(guest)
    guest.act("hit")
    ann.holds("3 ♣", "9 ♦", "7 ♦")
    shown = ann.page.evaluate(
        """async (board) => {
            (await import(document.querySelector("[src$='table.js']").src.replace("table.js", "board.js"))).show(board);
            await new Promise(requestAnimationFrame);
            return document.querySelectorAll(".mine .card").length;
        }""",
        older,
    )
    assert shown == 3


def test_moving_to_another_device_in_mid_hand(person, server):
    guest, _ = in_mid_hand(server)
    old = person().become(guest).open("/me")
    old.press("Sign in on another device")
    link, new, thief = old.page.locator("#device-link").inner_text(), person(), person()
    new.page.goto(link)
    new.press("Sign in on this device")
    new.holds("3 ♣", "9 ♦")
    new.press("Hit")
    new.holds("3 ♣", "9 ♦", "7 ♦")
    thief.page.goto(link)
    thief.sees("This link was used already")


def test_a_deleted_table_says_so(person, api):
    host, guest = api.table("Ann", "Bo")
    bo, ann = person().become(guest), person().become(host, "/host")
    ann.page.get_by_label("Delete it for everyone").check()
    ann.press("Delete the table")
    bo.sees("There is no table with that code.")
