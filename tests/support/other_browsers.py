"""Firefox and WebKit, through Selenium. Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    NoSuchElementException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.programs import needs

WIDTH = 360
HEIGHT = 640
DOUBLE_TAP_SECONDS = 0.8
_WHILE_THE_PAGE_CHANGES = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    NoSuchElementException,
    StaleElementReferenceException,
)

# Served ahead of each page's own scripts, since WebKit's driver reports no errors.
FAULT_COLLECTOR = """
const note = (fault) => sessionStorage.setItem('faults', (sessionStorage.getItem('faults') || '') + fault + '|');
addEventListener('error', (event) => note(event.message || event.target.src || event.target.href), true);
addEventListener('unhandledrejection', (event) => note(event.reason));
addEventListener('securitypolicyviolation', (event) => note('Refused by ' + event.violatedDirective));
"""


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = needs("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    options.set_preference("intl.accept_languages", "en")
    service = webdriver.FirefoxService(needs("geckodriver"), log_output=str(folder / "geckodriver.log"))
    with webdriver.Firefox(options, service) as driver:
        viewport = {"width": WIDTH, "height": HEIGHT}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=viewport)
        yield driver


@contextmanager
def webkit(folder):
    program = needs("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    # Without this, the toolbar keeps the window wider than a phone.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text("* {min-width: 0; padding: 0; margin: 0}")
    # WebKit would give the locale C.UTF-8 to scripts as a language, which Intl refuses.
    shutil.copytree("/usr/lib/locale/C.utf8", folder / "en_US.UTF-8")
    with _screen() as display:
        environment = {
            "PATH": os.environ["PATH"],
            "DISPLAY": display,
            "HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder),
            "LOCPATH": str(folder),
            "LANG": "en_US.UTF-8",
        }
        service = webdriver.WebKitGTKService(program, env=environment, log_output=str(folder / "webkit.log"))
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_size(WIDTH, HEIGHT + 30)
            yield driver


@contextmanager
def _screen():
    command = [needs("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


class Visitor:
    """Knows controls by their accessible names alone, as the browser itself works them out."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, what):
        waiting = WebDriverWait(self.driver, 30, 0.1, _WHILE_THE_PAGE_CHANGES)
        return waiting.until(lambda _: condition(), f"Waited in vain for {what}")

    def control(self, name):
        """If it is there and can be used."""
        shown = self.driver.execute_script(
            "return [...document.querySelectorAll('button:enabled, input:enabled')]"
            ".filter((one) => one.getClientRects().length && !one.closest('details:not([open])')"
            " && one.getAttribute('aria-disabled') !== 'true')"
        )
        return next((one for one in shown if one.accessible_name.strip() == name), None)

    def fill(self, name, text):
        def filled():
            if field := self.control(name):
                field.clear()
                field.send_keys(text)
                return field.get_property("value") == text
            return False

        self.until(filled, f"the field {name}")

    def press(self, name):
        def pressed():
            if button := self.control(name):
                button.click()
            return button

        self.until(lambda: self.control(name), f"the button {name}")
        time.sleep(DOUBLE_TAP_SECONDS)  # a press on what has only just appeared is ignored
        self.until(pressed, f"the button {name}")

    def sees(self, text):
        def shown():
            return " ".join(self.driver.find_element(By.TAG_NAME, "body").get_property("innerText").split())

        self.until(lambda: text in shown(), f"the text {text}")

    def scrolls_sideways(self):
        return self.driver.execute_script("return document.documentElement.scrollWidth > innerWidth")

    def faults(self):
        return self.driver.execute_script("return sessionStorage.getItem('faults')")
