"""Makes the README's screenshot, the icons and the invitation's preview: python -m tests.pictures"""

import base64
from tempfile import TemporaryDirectory

from tests.support.api import finish_round
from tests.support.browser import Person, address_of, chromium
from tests.support.server import ROOT, Server

IMAGES = ROOT / "static" / "images"


def photograph(browser, html, path, width, height):
    with browser.new_page(viewport={"width": width, "height": height}) as page:
        page.set_content(f"<body style='margin: 0; background: #0c1411'>{html}")
        page.screenshot(path=path)


def embedded(png, style):
    return f"<img style='{style}' src='data:image/png;base64,{base64.b64encode(png).decode()}'>"


def night_in_full_swing(server):
    host = server.api.guest("Ann")
    body = {"name": "Friday night", "preset": "casino", "rules": {"match_rounds": 20, "hints": True}}
    host.code = server.api.http.post("/api/v1/tables", json=body, headers=host.headers).json()["code"]
    guests = [host, *(server.api.guest(name, host.code) for name in ("Bo", "Zoë", "Kenji", "Priya"))]
    for guest in guests:
        guest.act("sit")
    for stack in ("KC 9C 7D TD AD QC 4C 9D JD JC 8C TC", "AS JH 9H 7C 8S 8D 6H 5S KD 6C 6S QD 3H TS 2H"):
        finish_round(guests)
        server.stack(stack)
        for guest, amount in zip(guests, (50, 25, 100, 25, 75), strict=True):
            guest.act("bet", amount=amount)
    guests[1].act("stand")
    guests[2].act("split")
    guests[2].act("double")
    guests[3].say("Eights again? Brave.")
    return guests


def draw_icons(browser):
    icon = (IMAGES / "icon.svg").read_text()
    square = f"<div style='background: #13603f; display: grid'>{icon}</div>"
    for size in (192, 512):
        photograph(browser, square, IMAGES / f"icon-{size}.png", size, size)
    style = (
        "display: grid; grid-template-columns: 300px auto; gap: 30px; align-items: center; height: 420px;"
        "padding: 0 40px; background: #13603f; font: bold 64px Georgia, serif; color: #f0c75e"
    )
    banner = f"<div style='{style}'>{icon}<div>Take a seat.<br>Blackjack with friends.</div></div>"
    photograph(browser, banner, IMAGES / "preview.png", 800, 420)


def main():
    with TemporaryDirectory() as folder, chromium() as browser:
        draw_icons(browser)
        with Server(folder, stacked=True) as server:
            guest, site = night_in_full_swing(server)[2], address_of(server)
            tv = Person(browser, site, {"width": 1138, "height": 640}).become(guest, "/tv").page.screenshot()
            phone = Person(browser, site).become(guest).page.screenshot()
        frame = "border: 2px solid #33473e; border-radius: 12px; margin: 12px 0 0 12px"
        photograph(browser, embedded(tv, frame) + embedded(phone, frame), ROOT / "docs" / "screenshot.png", 1542, 668)


if __name__ == "__main__":
    main()
