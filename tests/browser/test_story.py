import struct
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.api import play_round

NOTE_WHAT_IS_PAINTED = """
    window.painted = [];
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (words, x, y, room) {
        if (this.canvas.height > 1 && !this.canvas.isConnected) painted.push({ words, x, y });
        fillText.call(this, words, x, y, room);
    };
"""


@pytest.fixture(scope="module")
def guests(server):
    guests = server.api.table("Carla 🦊", "سارة", "健二")
    server.stack("KC QD KD QH 2C 3C 8H TS")
    play_round(guests, 20)
    return guests


def letters(text):
    return "".join(letter for letter in text if letter not in "\u2068\u2069" and not letter.isspace())


@pytest.mark.parametrize("tag", ["en", "ar", "ja"])
def test_one_press_makes_a_picture_of_the_story_in_the_readers_language_on_plain_http(person, guests, tag):
    reader = person()
    page = reader.page
    page.add_init_script(NOTE_WHAT_IS_PAINTED)
    reader.become(guests[0], f"/recap?lang={tag}")
    assert not page.evaluate("isSecureContext")
    page.locator("#make-picture").click()
    expect(page.locator("#picture img")).to_be_in_viewport()
    expect(page.locator("#share-picture")).to_be_hidden()
    with page.expect_download() as download:
        page.locator("#save-picture").click()
    png = Path(download.value.path()).read_bytes()
    width, height = struct.unpack(">II", png[16:24])
    assert (download.value.suggested_filename, png[1:4], width) == (f"blackjack-{guests[0].code}.png", b"PNG", 1080)
    painted = page.evaluate("painted")
    assert all(0 < one["x"] < width and 0 < one["y"] < height for one in painted)
    whole = letters("".join(one["words"] for one in painted))
    on_the_page = page.locator("#story :is(.told, h3, .guest, .measure > *, .places strong)").all_text_contents()
    assert len(on_the_page) > 10
    assert [text for text in on_the_page if letters(text) not in whole] == []


def test_where_there_is_a_share_sheet_it_gets_the_picture(person, guests):
    reader = person()
    reader.page.add_init_script(
        "navigator.canShare = () => true; navigator.share = async (it) => (window.shared = it);"
    )
    reader.become(guests[0], "/recap").confirm("Make a picture to share", "Share the picture")
    assert reader.page.evaluate("shared.files.map((file) => [file.type, file.size > 1000])") == [["image/png", True]]
