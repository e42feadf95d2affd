"""What the felt says, read from its pages without a browser."""

import re
from itertools import combinations
from math import dist

import pytest

from blackjack.game.table.avatars import COLOURS
from blackjack.web.render.assets import STATIC
from blackjack.web.table.parts.stake import PilePart
from tests.support.api import finish_round, play_round
from tests.support.reading import text_of
from tests.support.tournament_api import open_tournament

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
EYES = {
    "ordinary": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
# Ottosson's Oklab, where about 0.02 is just noticeable.
TO_CONES = ((0.4122, 0.5363, 0.0514), (0.2119, 0.6807, 0.1074), (0.0883, 0.2817, 0.6300))
TO_OKLAB = ((0.2105, 0.7936, -0.0041), (1.9780, -2.4286, 0.4506), (0.0259, 0.7828, -0.8087))


def times(matrix, vector):
    return [sum(weight * value for weight, value in zip(row, vector, strict=True)) for row in matrix]


def as_seen(colour, eye):
    linear = [((byte / 255 + 0.055) / 1.055) ** 2.4 for byte in bytes.fromhex(colour)]
    seen = [min(max(value, 0), 1) for value in times(eye, linear)]
    return times(TO_OKLAB, [cone ** (1 / 3) for cone in times(TO_CONES, seen)])


@pytest.mark.parametrize("eye", EYES)
def test_guests_colours_differ_to_every_eye(eye):
    colours = re.findall(r"--guest-\d: #(\w{6})", (STATIC / "css" / "shared" / "guest.css").read_text())
    assert len(colours) == COLOURS
    assert min(dist(*pair) for pair in combinations([as_seen(colour, EYES[eye]) for colour in colours], 2)) > 0.12


@pytest.mark.parametrize(
    ("amount", "stacks"),
    [
        (5, [(5, 1)]),
        (135, [(100, 1), (25, 1), (5, 2)]),
        (499, [(100, 4), (25, 3), (5, 4)]),
        (0.5, [(1, 1)]),
        (8_000_000, [(500000, 4)]),
    ],
)
def test_a_bet_is_stacked_by_denomination(amount, stacks):
    assert PilePart(amount).stacks == stacks


def test_the_big_screen_ranks_by_results_and_not_by_rebought_chips(server, api):
    ann, bo = guests = api.table("Ann", "Bo", starting_chips=100)
    server.stack("TC 7D TH 7S KH QS")
    ann.act("bet", amount=100)
    bo.act("bet", amount=10)
    finish_round(guests)
    ann.act("rebuy")
    assert re.search(r"Standings Bo .10 Ann .100", text_of(ann.page("/tv")))


def test_the_felt_shows_a_rising_minimum_and_who_is_out(server, api):
    ann, bo = guests = api.table("Ann", "Bo", starting_chips=100, min_bet=25, raise_every=2, rebuys=False)
    assert "Minimum 25, rises in 2 rounds" in text_of(ann.page("/tv"))
    server.stack("TC 7D TH KS KH 9S")
    ann.act("bet", amount=100)
    bo.act("bet", amount=25)
    finish_round(guests)
    assert "Minimum 25, rises in 1 round" in text_of(bo.page())
    assert 'data-say="Ann is out."' in bo.page().text


def test_the_terms_name_the_rules_that_differ(api):
    (ann,) = api.table("Ann", preset="european", split_hands=2, double_after_split=False, resplit_aces=True)
    terms = "No hole card Double on 9-11 Split to 2 hands No double after a split Resplit aces"
    assert terms in text_of(ann.page("/tv"))


def test_a_side_bet_s_result_shows_to_others_only_with_both_cards(server, api):
    ann, bo = guests = api.table("Ann", "Bo", side_bets=True)
    server.stack("8C 8D TH 9S KH 7S")
    ann.act("bet", amount=10, side_bets={"pair": 5})
    bo.act("bet", amount=10)
    assert "Mixed pair pays 30." in ann.page().text
    assert "wager pair hit" not in bo.page().text
    finish_round(guests)
    assert "Mixed pair +30" in text_of(bo.page("/tv"))


def test_a_tournament_s_table_shows_that_a_guest_has_bet_but_not_how_much(api):
    host, entrants = open_tournament(api, 2, turn_seconds=600)
    host.act("start")
    first, second = (entrant.at_table() for entrant in entrants)
    first.act("bet", amount=135)
    page = second.page()
    assert "Has bet" in text_of(page)
    assert not re.search(r"\b135\b", text_of(page))
    assert 'class="chip-100 high' not in page.text


@pytest.mark.slow
def test_a_banned_guest_s_name_leaves_the_felt_and_the_podium_handles_a_tie(server, api):
    ann, _, _, rude = guests = api.table("Ann", "Bo", "Cy", "Rude", preset="casino")
    server.stack("TC QD TH QS TD QC TS QH 9H 9S")
    play_round(guests)
    server.stack("TC QD TH QS TD QC TS QH 9H 9S")
    for guest in guests:
        guest.act("bet", amount=5)
    assert ann.request("POST", "/bans", json={"guest": rude.id}).status_code == 204
    assert "Rude" not in ann.page("/tv").text
    assert "Former guest" in text_of(ann.page("/tv"))
    for path in ("", "/tv", "/host", "/history", "/rounds/1", "/recap", "/season"):
        assert "Former guest" not in ann.page(path, headers={"Accept-Language": "de"}).text, path
    finish_round(guests)
    ann.act("finish")
    assert "3 guests share the match" in text_of(ann.page("/tv"))
