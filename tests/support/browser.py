"""People in real browsers, in users' verbs."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.programs import needs

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 720}
# Not localhost, which browsers treat as secure: this is plain http, as on a home network.
HOST_NAME = "blackjack.test"
SHEETS = ("invite", "standings", "talk", "help", "you")
HEADLESS_SHELL = "chromium-headless-shell"
ENABLED = ":not(:disabled, [aria-disabled=true], [aria-disabled=true] *)"

expect.set_options(timeout=20_000)


@contextmanager
def chromium(windowless=False, painted=True):
    """The windowless build has the same engine, and spends no time on a toolbar for each person."""
    flags = [
        "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--disable-background-networking",
        "--no-proxy-server",
    ]
    if not painted:  # with no memory for tiles, pages are laid out and animated as ever, but never become pixels
        flags.append("--force-gpu-mem-available-mb=0")
    whole = ["chromium", "chromium-browser"]
    program = needs(HEADLESS_SHELL, *whole) if windowless else needs(*whole, HEADLESS_SHELL)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=flags) as browser:
        yield browser


def address_of(server):
    return f"http://{HOST_NAME}:{server.port}"


class Person:
    """Its verbs use `wait_for`, since `expect` describes the whole page each time that it looks in vain."""

    def __init__(self, browser, site, viewport=PHONE, **options):
        self.site = site
        self.context = browser.new_context(viewport=viewport, **{"reduced_motion": "reduce", **options})
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_policy_violation)

    def open(self, path=""):
        self.page.goto(self.site + path)
        return self

    def become(self, guest, path=""):
        """Opens the table of a guest from the API, as that guest."""
        self.context.add_cookies([{"name": "blackjack_guest", "value": guest.token, "url": self.site}])
        return self.open(f"/t/{guest.code}{path}")

    def host(self, name, preset="Classic", **options):
        self.open("/").field("Your name").fill(name)
        if options or preset != "Classic":
            self.unfold("More options").page.get_by_role("radio", name=preset).check()
        expect(self.page.locator("[name=shown_preset]")).to_have_value(preset.lower())
        for field, value in options.items():
            control = self.page.locator(f"[name={field}]:visible")
            control.set_checked(value) if isinstance(value, bool) else control.fill(str(value))
        self.press("Host a table")
        expect(self.seat).to_be_visible()
        return self

    def join(self, link, name):
        self.page.goto(link)
        self.field("Your name").fill(name)
        self.press("Take a seat")
        expect(self.seat).to_be_visible()
        return self

    @property
    def invitation(self):
        return self.page.locator("#invitation").text_content()

    @property
    def code(self):
        return self.invitation.rpartition("/")[2]

    @property
    def seat(self):
        return self.page.locator(".seat.mine")

    def seat_of(self, name):
        return self.page.locator(".seat").filter(has=self.page.get_by_role("heading", name=name))

    def field(self, label):
        return self.reach(self.page.get_by_label(label, exact=True))

    def button(self, name):
        return self._by_role("button", name)

    def link(self, name):
        return self._by_role("link", name)

    def open_sheet(self, name):
        """By its id, with the link in the bar."""
        link = self.page.locator(f"a[href='#{name}']:not(.bubble, .lonely)")
        if not link.filter(visible=True).count():
            self.open_sheet("you")
        if not self.page.locator(f"#{name}").is_visible():
            link.filter(visible=True).first.click()
        return self.page.locator(f"#{name}")

    def reach(self, things):
        """Opens the sheet that they lie in, unless one of them is in sight as it is."""
        sheets = things.locator("xpath=ancestor-or-self::*[@data-sheet][@id!='guest']")
        if not things.filter(visible=True).count() and sheets.count():
            self.page.wait_for_load_state()
            self.open_sheet(sheets.first.get_attribute("id"))
        return things

    def press(self, name):
        button = self.page.get_by_role("button", name=name, exact=True)
        if not button.count():
            button.or_(self._in_any_sheet("button", name)).first.wait_for(state="attached")
            self.button(name)
        self.ready(button).click()  # a click that has to wait scrolls the page about

    def ready(self, control):
        """Waits out the guard against a double tap, which a page's script also raises as it loads."""
        control.wait_for()
        self.page.wait_for_load_state()
        under_a_sheet = self.page.locator("[data-open-sheet] .felt *")
        if self.page.locator("[data-open-sheet]").count() and control.and_(under_a_sheet).count():
            self.press("Close")
        control.and_(self.page.locator(ENABLED)).wait_for()
        return control

    def bet(self, amount=None):
        if amount is not None:
            self.field("Bet").fill(str(amount))
        self.press("Place bet")

    def confirm(self, asking, answer):
        self.press(asking)
        self.press(answer)

    def say(self, text):
        self.field("Message").fill(text)
        self.press("Send")

    def choose_language(self, name):
        self.reach(self.page.locator(".languages summary")).click()
        self.page.get_by_role("link", name=name).click()

    @contextmanager
    def tapping_twice(self, control, apart):
        """On one spot, before and after the block. Needs `page.clock` installed: it stands still in between."""
        self.ready(control).scroll_into_view_if_needed()
        box = control.bounding_box()
        spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 1)
        self.page.mouse.click(*spot)
        yield
        self.page.clock.run_for(apart)
        self.page.mouse.click(*spot)
        self.page.clock.resume()

    def sees(self, text):
        words = self.page.get_by_text(text)
        shown = words.filter(visible=True)
        if not shown.count():
            words.first.wait_for(state="attached")
            self.reach(words)
            shown.first.wait_for()

    def holds(self, *cards):
        expect(self.seat.locator(".card")).to_have_text(list(cards))

    def tab_to(self, control):
        expect(control).to_be_visible()
        for _ in range(50):
            if control.evaluate("(control) => control === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")

    def unfold(self, summary):
        self.page.locator("summary", has_text=summary).click()
        return self

    def open_everything(self):
        self.page.locator("details").evaluate_all("(all) => all.forEach((one) => (one.open = true))")
        return self

    def page_size(self):
        return tuple(
            self.page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]")
        )

    def out_of_sight(self, selector):
        """What is not wholly on the first screen."""
        return self._those(
            selector, "left < 0 || top + scrollY < 0 || right > innerWidth || bottom + scrollY > innerHeight + 0.5"
        )

    def small_targets(self):
        """Links within a sentence aside. A checkbox's target is its label."""
        targets = "button, summary, select, label, input:not(label *), a:not(p:not(.inline) a)"
        return self._those(targets, "width < 43.9 || height < 43.9")

    def _by_role(self, role, name):
        shown = self.page.get_by_role(role, name=name, exact=True)
        if not shown.count():
            self.reach(self._in_any_sheet(role, name))
        return shown

    def _in_any_sheet(self, role, name):
        return self.page.locator("#side").get_by_role(role, name=name, exact=True, include_hidden=True)

    def _those(self, selector, condition):
        shown = self.page.locator(selector).filter(visible=True)
        assert shown.count()
        return shown.evaluate_all(
            f"""(all) => all.filter((one) => {{
                const {{ left, top, right, bottom, width, height }} = one.getBoundingClientRect();
                return {condition};
            }}).map((one) => one.outerHTML.slice(0, 150))"""
        )

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)
