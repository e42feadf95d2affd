"""Makes the README's screenshot, the icons, the sprites and the invitation's preview: python -m tests.pictures"""

import base64
from tempfile import TemporaryDirectory

from tests.support.api import finish_round
from tests.support.browser import Person, address_of, chromium
from tests.support.server import ROOT, Server

IMAGES = ROOT / "static" / "images"
SPRITES = {
    ROOT / "tests" / "art" / "pips.svg": (2000, 1120, "#fffdf7"),  # on the cards' paper, which makes it smaller
    ROOT / "tests" / "art" / "back.svg": (240, 336, "#fffdf7"),
    IMAGES / "chips.svg": (1000, 500, "transparent"),
}
TO_WEBP = """async ([svg, width, height, ground]) => {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pen = Object.assign(canvas.getContext("2d"), { fillStyle: ground });
    pen.fillRect(0, 0, width, height);
    pen.drawImage(image, 0, 0, width, height);
    return canvas.toDataURL("image/webp", 0.7).split(",")[1];
}"""


def photograph(browser, html, path, width, height):
    with browser.new_page(viewport={"width": width, "height": height}) as page:
        page.set_content(f"<body style='margin: 0; background: #0a100e'>{html}")
        page.screenshot(path=path)


def embedded(png, style):
    return f"<img style='{style}' src='data:image/png;base64,{base64.b64encode(png).decode()}'>"


def night_in_full_swing(server):
    host = server.api.guest("Ann")
    rules = {"match_rounds": 20, "hints": True, "turn_seconds": 60}
    body = {"name": "Friday night", "preset": "casino", "rules": rules}
    host.code = server.api.http.post("/api/v1/tables", json=body, headers=host.headers).json()["code"]
    guests = [host, *(server.api.guest(name, host.code) for name in ("Bo", "Zoë", "Kenji", "Priya"))]
    for guest in guests:
        guest.act("sit")
    for stack in ("KC 9C 7D TD AD QC 4C 9D JD JC 8C TC", "AS JH KC QD 8S 8D 6H 5S KD 9C 6S QD 3H QH KS"):
        finish_round(guests)
        server.stack(stack)
        for guest, amount in zip(guests, (50, 35, 130, 15, 75), strict=True):
            guest.act("bet", amount=amount)
    guests[1].act("stand")
    guests[2].act("split")
    guests[2].act("hit")
    guests[3].say("Eights again? Brave.")
    guests[2].say("Always split them!")
    return guests


def screen(person):
    person.page.wait_for_load_state("networkidle")
    return person.page.screenshot()


def draw_icons(browser):
    icon = (IMAGES / "icon.svg").read_text()
    square = f"<div style='background: #13603f; display: grid'>{icon}</div>"
    for size in (192, 512):
        photograph(browser, square, IMAGES / f"icon-{size}.png", size, size)


def draw_sprites(browser):
    """A browser lays a whole SVG sprite out again for each size that it draws, which stalled every deal."""
    with browser.new_page() as page:
        for source, sheet in SPRITES.items():
            drawn = page.evaluate(TO_WEBP, [source.read_text(), *sheet])
            (IMAGES / f"{source.stem}.webp").write_bytes(base64.b64decode(drawn))


def draw_preview(browser, site):
    """On a page of the site, whose styles and fonts it borrows."""
    cards = "".join(
        f"<span class='card rank-{rank} suit-{suit}' style='transform: rotate({turn}deg)'>"
        f"<b>{rank}</b><i>{pip}</i></span>"
        for rank, suit, pip, turn in (("A", "S", "♠", -9), ("K", "H", "♥", 7))
    )
    # A flat green keeps the file small enough for chat apps.
    frame = "display: flex; gap: 50px; align-items: center; height: 420px; padding: 0 55px; background: var(--felt)"
    words = "<h1 style='color: var(--gold); font-size: 56px'>Blackjack with friends</h1>"
    hand = f"<span class='cards' style='--card: 190px; flex: none'>{cards}</span>"
    banner = f"<div style='{frame}'>{hand}{words}</div>"
    page = Person(browser, site, {"width": 800, "height": 420}, bypass_csp=True).open("/").page
    page.evaluate("(html) => (document.body.innerHTML = html)", banner)
    page.wait_for_timeout(1000)
    page.screenshot(path=IMAGES / "preview.png")


def main():
    with TemporaryDirectory() as folder, chromium() as browser:
        draw_icons(browser)
        draw_sprites(browser)
        with Server(folder, stacked=True) as server:
            site = address_of(server)
            draw_preview(browser, site)
            guest = night_in_full_swing(server)[2]
            tv = screen(Person(browser, site, {"width": 1440, "height": 810}).become(guest, "/tv"))
            phone = screen(Person(browser, site, {"width": 390, "height": 810}).become(guest))
        frame = "border: 8px solid #222b28; margin: 14px 0 0 14px; border-radius: "
        both = embedded(tv, frame + "16px") + embedded(phone, frame + "26px")
        photograph(browser, both, ROOT / "docs" / "screenshot.png", 1904, 854)


if __name__ == "__main__":
    main()
