import re

import pytest

from blackjack.text.sentences import Choices, counted, sentence
from blackjack.web.render.languages import NAMES, language
from tests.support.api import refusal


def spoken_on(page):
    return re.search(r'<html lang="([\w-]+)" dir="(\w+)"', page.text).groups()


def get(api, path, accepted=None, cookie=""):
    headers = {"Cookie": cookie} | ({"Accept-Language": accepted} if accepted else {})
    return api.http.get(path, headers=headers)


@pytest.mark.parametrize(
    ("accepted", "tag"),
    [
        (None, "en"),
        ("es-MX,es;q=0.9,en;q=0.8", "es"),
        ("ja", "ja"),
        ("zh-CN,zh;q=0.9", "zh-Hans"),
        ("pt", "pt-BR"),
        ("PT_pt", "pt-BR"),
        ("sv, de ; q=0.5, fr;q=0.7", "fr"),
        ("en-GB,de", "en"),
        ("de;q=0, ru;q=0.1", "ru"),
        ("tlh", "en"),
        ("*", "en"),
        (";;q=,--,de;q=many", "en"),
        ("x" * 5000, "en"),
    ],
)
def test_a_page_is_in_the_best_match_for_the_browser(api, accepted, tag):
    assert spoken_on(get(api, "/", accepted)) == (tag, "ltr")


def test_a_choice_beats_the_browser_and_is_remembered(api):
    chosen = get(api, "/?lang=AR", "de")
    assert spoken_on(chosen) == ("ar", "rtl")
    assert spoken_on(get(api, "/me", "de", f"blackjack_language={chosen.cookies['blackjack_language']}"))[0] == "ar"


@pytest.mark.parametrize("wish", ["xx", "../en", "%00", "<script>", ""])
def test_an_unknown_choice_is_english_and_is_not_remembered(api, wish):
    page = get(api, f"/?lang={wish}", cookie="blackjack_language=junk")
    assert (spoken_on(page)[0], page.cookies.get("blackjack_language")) == ("en", None)


def test_a_piece_that_a_script_fetches_chooses_nothing(api):
    piece = get(api, "/tournament-estimate?lang=de&heats=2")
    assert (piece.status_code, piece.cookies.get("blackjack_language")) == (200, None)


def test_every_page_has_a_switch_that_keeps_its_address(api):
    [ann] = api.table("Ann")
    for path in ("/", "/me", "/practice", "/tournaments", *(f"/t/{ann.code}{page}" for page in ("", "/tv", "/season"))):
        page = get(api, path).text
        assert all(f'href="?lang={tag}"' in page and name in page for tag, name in NAMES.items()), path
    assert 'href="?before=5&amp;lang=hi"' in get(api, f"/t/{ann.code}/history?before=5").text


def test_the_apis_detail_is_translated_and_its_code_is_not(api):
    english, german = (
        get(api, "/api/v1/tables/00000000", accepted, "blackjack_language=es") for accepted in (None, "de")
    )
    assert refusal(english) == refusal(german) == (404, "not_found")
    assert english.json()["detail"].startswith("There is no table")
    assert "Tisch" in german.json()["detail"]


def test_the_csvs_columns_are_the_same_in_every_language(api):
    [ann] = api.table("Ann")
    assert get(api, f"/t/{ann.code}/history.csv", "ja").text == get(api, f"/t/{ann.code}/history.csv").text


@pytest.mark.parametrize(
    ("tag", "number", "percent"),
    [
        ("en", "−123,456.5", "0.40%"),
        ("de", "−123.456,5", "0,40\xa0%"),
        ("fr", "−123\u202f456,5", "0,40\xa0%"),
        ("hi", "−1,23,456.5", "0.40%"),
        ("ar", "\u2066−123,456.5\u2069", "0.40%"),
    ],
)
def test_numbers_are_written_as_the_language_writes_them(tag, number, percent):
    assert language(tag).number(-123456.5) == number
    assert language(tag).percent(0.004, 2).replace("\u200e", "") == percent


def test_plurals_follow_the_language_and_a_fraction_takes_its_own_form():
    def wins(count):
        return language("ru").say(counted("%(num)s win", "%(num)s wins", count))

    assert [wins(count) for count in (1, 2, 5, 21, 7.5)] == [
        "1 победа",
        "2 победы",
        "5 побед",
        "21 победа",
        "7,5 победы",
    ]


@pytest.mark.parametrize("tag", NAMES)
def test_every_language_can_list_words_and_tell_the_time(tag):
    for words in (("1",), ("1", "2"), ("1", "2", "3", "4")):
        lists = [language(tag).listed(words, style) for style in ("standard", "unit")]
        for said in (*lists, language(tag).say(sentence("%(words)s", words=Choices(words)))):
            assert tuple(re.findall(r"\d", said)) == words
    assert "2027" in language(tag).moment("2027-01-08T20:15:03Z")
