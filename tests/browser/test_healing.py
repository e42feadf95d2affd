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
    ann.open_sheet("you")
    server.kill()
    ann.press("Pause")
    for sentence in ("That didn't reach the server.", "Reconnecting"):
        expect(ann.page.get_by_text(sentence)).to_be_in_viewport()


def test_an_older_board_is_never_shown_after_a_newer(person, server):
    guest, _ = in_mid_hand(server)
    older = guest.page(headers={"Accept": "application/json"}).json()
    ann = person()
    ann.page.add_init_script(
        "WebSocket = new Proxy(WebSocket, { construct: (A, [to]) => (window.socket = new A(to)) })"
    )
    ann.become(guest)
    guest.act("hit")
    ann.holds("3 ♣", "9 ♦", "7 ♦")
    shown = ann.page.evaluate(
        """async (board) => {
            socket.dispatchEvent(new MessageEvent("message", { data: JSON.stringify(board) }));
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
    ann.confirm("Delete the table", "Yes, delete")
    ann.sees("The table was deleted.")
    bo.sees("This table was deleted.")
    bo.page.get_by_role("link", name="Go to the home page").click()
    expect(bo.button("Host a table")).to_be_visible()


def test_a_page_from_another_build_reloads_and_keeps_what_was_typed(person, api):
    guest, other = api.table("Ann", "Bo")
    ann = person().become(guest)
    ann.field("Bet").fill("42")
    ann.field("Message").fill("half a tho")
    with ann.page.expect_navigation():
        ann.page.evaluate("document.documentElement.dataset.build = 'older'")
        other.say("Hello")
    expect(ann.field("Bet")).to_have_value("42")
    expect(ann.field("Message")).to_have_value("half a tho")
    expect(ann.field("Message")).to_be_focused()
    expect(ann.page.locator("#messages")).to_contain_text("Hello")


def test_a_page_says_when_it_is_hidden_and_asks_at_once_when_it_wakes_or_is_online_again(person, api):
    ann = person()
    with ann.page.expect_websocket() as opened:
        ann.become(*api.table("Ann"))
    socket = opened.value
    socket.wait_for_event("framereceived")
    become = """(hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    for script, hidden, word in (
        (become, True, "hidden"),
        (become, False, "visible"),
        ("dispatchEvent(new Event('online'))", None, "visible"),
    ):
        with socket.expect_event("framesent") as sent:
            ann.page.evaluate(script, hidden)
        assert sent.value == word


def test_a_page_heals_after_the_device_s_clock_was_set_back(person, server):
    other, guest = in_mid_hand(server)
    with Relay(server.port) as network:
        bo = person(network).become(guest)
        bo.page.evaluate("{ const now = Date.now; Date.now = () => now() - 3600_000; }")
        network.go_silent()
        network.come_back()
        other.act("stand")
        bo.sees("Your turn.")


def test_it_plays_and_talks_without_what_ios_15_lacks(person, server, api):
    ann = person()
    ann.page.add_init_script("""
        delete AbortSignal.timeout;
        delete SubmitEvent.prototype.submitter;
        delete HTMLFormElement.prototype.requestSubmit;
        delete HTMLDialogElement.prototype.showModal;
    """)
    ann.become(*api.table("Ann"))
    server.stack("TC 9D 8H TS")
    ann.bet(10)
    ann.press("Stand")
    ann.press("Applause")
    ann.say("Easy")
    expect(ann.page.locator("#messages .message")).to_have_text(["Ann: 👏", "Ann: Easy"])
    ann.confirm("Finish the match", "Yes, finish it")
    ann.sees("The match is over.")
