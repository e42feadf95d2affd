"""Friends at one table, each in their own language."""

import pytest
from playwright.sync_api import expect

from blackjack.game.rules.names import MOVE_NAMES
from blackjack.text.sentences import sentence, term
from blackjack.web.render.languages import NAMES, language

MOVES = ("Hit", "Stand", "Double", "Split", "Surrender")


def key_for(move, tag):
    return language(tag).say(term(f"one capital letter, the key for {move}", "HSDPR"[MOVES.index(move)]))


def test_arabic_german_and_japanese_guests_play_one_round(server, api, person):
    host = api.guest("Host").host("casino", turn_seconds=0)
    guests = {tag: person(locale=tag) for tag in ("ar", "de", "ja")}

    def said(tag, message, **values):
        translated = language(tag).say(sentence(message, **values))
        assert translated != sentence(message, **values)
        return translated

    for (tag, guest), name in zip(guests.items(), ("نور", "Jörg", "健二"), strict=True):
        guest.open(f"/t/{host.code}").field(said(tag, "Your name")).fill(name)
        guest.press(said(tag, "Take a seat"))
        expect(guest.page.locator("html")).to_have_attribute("dir", "rtl" if tag == "ar" else "ltr")
        expect(guest.seat).to_be_visible()
    noor, joerg, kenji = guests.values()
    server.stack("5C 6D TS 9H 8S 8H TC 7D TD")
    for tag, guest in guests.items():
        guest.field(said(tag, "Bet")).fill({"ar": "١٠", "de": "10", "ja": "１０"}[tag])
        guest.press(said(tag, "Place bet"))

    noor.sees(said("ar", "Your turn."))
    kenji.sees(said("ja", "Waiting for %(name)s.", name="نور"))
    noor.press(language("ar").say(MOVE_NAMES["hit"]))
    noor.holds("5 ♣", "6 ♦", "10 ♦")
    lefts = [card.bounding_box()["x"] for card in noor.seat.locator(".card").all()]
    assert lefts == sorted(lefts)

    stand = joerg.ready(joerg.button(language("de").say(MOVE_NAMES["stand"])))
    expect(stand).to_have_attribute("aria-keyshortcuts", key_for("Stand", "de"))
    joerg.page.keyboard.press(key_for("Stand", "de").lower())
    kenji.press(language("ja").say(MOVE_NAMES["stand"]))
    for tag, guest in guests.items():
        guest.sees(said(tag, "Rounds played: %(count)s", count=1))
        assert guest.page_size()[0] == 360
    joerg.sees(said("de", "You win %(amount)s.", amount=10))
    kenji.sees(said("ja", "You lose %(amount)s.", amount=10))


@pytest.mark.parametrize(("tag", "score"), [("en", "soft 17"), ("es", "17 suave"), ("ja", "ソフト17")])
def test_a_soft_score_has_its_words_in_the_languages_order(server, api, person, tag, score):
    [ann] = api.table("Ann")
    server.stack("AS 6D TC 7D")
    ann.act("bet", amount=5)
    expect(person(locale=tag).become(ann).seat.locator(".score")).to_contain_text(score)


@pytest.mark.parametrize("tag", NAMES)
def test_a_tables_name_is_shown_whole_on_a_phone(api, person, tag):
    ann = api.guest("Ann")
    ann.code = api.http.post("/api/v1/tables", json={"name": "Friday at Ann's"}, headers=ann.headers).json()["code"]
    title = person(locale=tag).become(ann).page.locator(".bar h1 bdi")
    title.evaluate("document.fonts.ready")
    assert title.evaluate("(one) => one.scrollWidth <= one.clientWidth && one.scrollHeight <= one.clientHeight + 2")


def test_the_switch_changes_the_language_for_good(api, person):
    [ann] = api.table("Ann")
    guest = person(locale="de").become(ann)
    guest.choose_language("Español")
    expect(guest.seat).to_be_visible()
    expect(guest.open("/me").page.locator("html")).to_have_attribute("lang", "es")


@pytest.mark.parametrize("tag", NAMES)
def test_each_move_has_a_key_of_its_own(tag):
    keys = [*(key_for(move, tag) for move in MOVES), "I", "N"]  # the trainer's keys for insurance
    assert len(set(keys)) == len(keys)
    assert all(len(key) == 1 and key == key.upper() for key in keys)
