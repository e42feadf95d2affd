import io
import re
from itertools import count

import pytest

from blackjack import console
from blackjack.game.room.state import Moment
from tests.support.server import run_blackjack
from tests.support.stacking import STACKS


@pytest.fixture
def play(monkeypatch, capsys):
    def playing(typed, cards, names=("Ann",), betting=True, spots=1):
        secret = "5e" * 32
        STACKS[secret], others = cards.split(), (f"{number:064}" for number in count())
        secrets = iter([secret])
        monkeypatch.setattr(console, "_moment", lambda: Moment(0, next(secrets, None) or next(others)))
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        console.play(names, betting, spots)
        return capsys.readouterr().out.splitlines()

    return playing


def test_a_round_is_told_card_by_card(play):
    lines = play("10\n20\nH\nn\nS\nN\n", "3C 9D KS 6D 8H 2S 4D 5C QH", names=["Ann", "Bo"])
    assert lines[5:] == [
        "Ann's first card: 3 of Clubs",
        "Bo's first card: King of Spades",
        "The house's first card: 8 of Hearts",
        "The house checks: no blackjack.",
        "Ann holds 3 of Clubs, 9 of Diamonds: 12",
        "Another card? (y/n) ",
        "Ann draws 4 of Diamonds",
        "Ann holds 3 of Clubs, 9 of Diamonds, 4 of Diamonds: 16",
        "Another card? (y/n) ",
        "Bo holds King of Spades, 6 of Diamonds: 16",
        "Another card? (y/n) ",
        "The house turns up 2 of Spades: 10",
        "The house draws 5 of Clubs: 15",
        "The house draws Queen of Hearts: 25, bust",
        "Ann wins, 16 against 25 (+10).",
        "Bo wins, 16 against 25 (+20).",
        "Rounds played: 1",
        "Ann: 1 win, 1,010 chips",
        "Bo: 1 win, 1,020 chips",
        "Another round? (y/n) ",
        "Thanks for playing.",
    ]


def test_several_hands_are_played_one_after_the_other(play):
    lines = play("400\n3\n10\nx\n10\n3\ny\nn\nn\n", "AC KC TD 6D TS 9S TH 8H 9C", spots=3)
    assert "You have only 1,000 chips, and these hands need 1,200. Bet less, or play fewer hands." in lines
    assert "This table's rules allow 1 to 3 hands for each guest. Choose again." in lines
    assert lines[lines.index("The house checks: no blackjack.") + 1 : lines.index("Rounds played: 1")] == [
        "Ann (hand 1) has a blackjack: Ace of Clubs, King of Clubs!",
        "Ann (hand 2) holds 10 of Diamonds, 6 of Diamonds: 16",
        "Another card? (y/n) ",
        "Ann (hand 2) draws 9 of Clubs: 25, bust",
        "Ann (hand 3) holds 10 of Spades, 9 of Spades: 19",
        "Another card? (y/n) ",
        "The house turns up 8 of Hearts: 18",
        "Ann (hand 1) wins with a blackjack, 21 against 18.",
        "Ann (hand 2) loses, bust, 25 against 18.",
        "Ann (hand 3) wins, 19 against 18.",
        "Ann's hands together: +10.",
    ]


def test_a_house_blackjack_asks_nothing(play):
    lines = play("n\n", "3C 9D AH KS", betting=False)
    assert "The house checks: blackjack!" in lines
    assert "Ann: 0 wins" in lines
    assert not any("Another card" in line for line in lines)


def test_anything_else_asks_again(play):
    lines = play("0\n-1\n1.5\nabc\n\n5000\n 10 \nmaybe\n\ns\nq\n", "KC 9D KH 8S")
    assert sum("Bet a whole number from 5 to 500." in line for line in lines) == 6
    assert lines.count("Type y for yes, n for no, or q to quit.") == 2
    assert "Ann: 1 win, 1,010 chips" in lines


@pytest.mark.parametrize("typed", ["", "Q\n", "10\n", "10\nq\n"])
def test_q_or_the_end_of_input_quits_at_any_prompt(typed):
    result = run_blackjack("console", typed=typed, from_nothing=True)
    assert (result.returncode, result.stderr, result.stdout.splitlines()[-1]) == (0, "", "Thanks for playing.")


def test_a_long_night_counts_its_rounds_and_rebuys(play):
    told = "\n".join(play("500\ny\n" * 600, "", names=["Ann", "Ann"]))
    rounds = [int(number) for number in re.findall(r"^Rounds played: (\d+)$", told, re.MULTILINE)]
    assert rounds == list(range(1, len(rounds) + 1))
    assert len(rounds) > 30
    assert "rebuys 1,000 chips" in told
    assert re.search(r"^Ann \(2\): \d+ wins?", told, re.MULTILINE)


@pytest.mark.parametrize(("names", "sentence"), [("ABCDEFGH", "up to 7 guests"), (["\x1b[2J"], "control characters")])
def test_bad_names_get_a_sentence(names, sentence):
    result = run_blackjack("console", *names, typed="")
    assert (result.returncode, sentence in result.stderr, "Traceback" in result.stderr) == (1, True, False)
