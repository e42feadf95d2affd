"""A result says what became of each bet, and a page says a thing once."""

import html
import re

import pytest

from tests.support.api import play_round
from tests.support.reading import text_of


def result_on(guest):
    said = re.search(r'id="result"[^>]*data-say="([^"]*)"', guest.page().text)
    return said and html.unescape(" ".join(said[1].split()))


def insured(server, cards, preset="casino", side_bets=None):
    ann, _ = server.api.table("Ann", "Bo", preset=preset, side_bets=True)
    server.stack(cards)
    ann.act("bet", amount=10, **({"side_bets": side_bets} if side_bets else {}))
    ann.act("deal")
    ann.act("insure")
    return ann


def test_insurance_that_pays_is_told_apart_from_the_hand_and_the_side_bets(server):
    ann = insured(server, "9C 9D AH KS", side_bets={"pair": 2})
    told = "You win 12. (Cards −10, insurance +10, side bets +12)"
    assert result_on(ann) == told
    assert ann.view()["seats"][0]["net_parts"] == {"hands": -10, "insurance": 10, "side_bets": 12}
    assert "insurance +10" in text_of(ann.page("/tv"))
    assert "insured for 5, which won 10" in text_of(ann.page("/history"))
    ann.act("bet", amount=5)
    assert result_on(ann) == told


def test_lost_insurance_is_told_once_the_house_has_looked_and_again_in_the_result(server):
    ann = insured(server, "TC 9D AH 8S")
    assert result_on(ann) == "The house has no blackjack. Insurance loses 5."
    assert "+5 insurance" not in text_of(ann.page("/tv"))
    ann.act("stand")
    assert result_on(ann) == "You lose 5. (Cards 0, insurance −5)"
    assert "insured for 5, which was lost" in text_of(ann.page("/history"))


def test_without_a_hole_card_insurance_is_open_until_the_house_draws(server):
    ann = insured(server, "TC 9D AH KS", preset="european")
    assert result_on(ann) is None
    assert "+5 insurance" in text_of(ann.page("/tv"))
    ann.act("stand")
    assert result_on(ann) == "You break even. (Cards −10, insurance +10)"


def test_a_plain_result_has_no_list(server, api):
    (ann,) = api.table("Ann")
    server.stack("TC 9D 8H TS")
    play_round([ann], amount=10)
    assert result_on(ann) == "You win 10."
    assert ann.view()["seats"][0]["net_parts"] is None


def test_a_ban_is_said_once_even_to_one_who_tries_to_sit(api):
    host, rude = api.table("Ann", "Rude")
    host.page(method="POST", data={"action": f"ban {rude.id}"})
    refused = rude.page(method="POST", data={"action": "sit", "name": "Rude"})
    assert refused.status_code == 409
    assert [text_of(page).count("You are banned") for page in (rude.page(), refused)] == [1, 1]


@pytest.mark.parametrize(
    ("accepted", "written"),
    [
        ("en-GB,en;q=0.9", r"\d+ \w+ \d{4} \d\d:\d\d UTC"),
        ("sv-SE, en_gb;q=0.5", r"\d+ \w+ \d{4} \d\d:\d\d UTC"),
        ("en-US,en-GB", r"\w+ \d+, \d{4} \d+:\d\d\s[AP]M UTC"),
        ("en-QQ", r"\w+ \d+, \d{4} \d+:\d\d\s[AP]M UTC"),
        ("ar-EG", r".*[0-9]{4}.*[0-9]:[0-9]{2}.* UTC"),
        ("zh-TW", r"\d{4}年.* UTC"),
    ],
)
def test_without_a_script_dates_follow_the_region_too(api, accepted, written):
    (ann,) = api.table("Ann")
    play_round([ann])
    page = ann.page("/history", headers={"Accept-Language": accepted})
    assert re.search(f">{written}</time>", page.text)
