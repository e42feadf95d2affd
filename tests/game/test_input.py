import json
from pathlib import Path

import pytest

from blackjack.game.rules import rules
from blackjack.game.rules.rules import Rules
from blackjack.text import parsing
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import Sentence

CASES = json.loads((Path(__file__).parents[1] / "typed_cases.json").read_text())
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
EMOJI = ["🦊", "❤️", "👍🏽", "👩‍👩‍👧‍👦", "🏳️‍🌈", "🇧🇷", "7️⃣", "🧑🏿‍🚀", SCOTLAND]


@pytest.mark.parametrize("name", ["Zoë", "李雷", "محمد", 'O\'Neil & "Co"', "<3", "👩‍👩‍👧", "x" * 24, "=1+1"])
def test_a_name_may_be_in_any_script(name):
    assert parsing.guest_name(f"\ufeff {name}\u00a0\n") == name


def test_an_accent_counts_as_one_character_however_it_was_typed():
    assert parsing.guest_name("e\u0301" * 24) == "é" * 24


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((blank, "Type a name") for blank in ("", "   ", "\u200b", "\u3164")),
        *((markup, "markup") for markup in ("<b>Ann</b>", "<script>", "<img src=x onerror=f()>")),
        *((control, "control characters") for control in ("A\nB", "\x1b[2J", "A\x00", "A\u202eB", "\ud800")),
        ("x" * 25, "up to 24 characters"),
    ],
)
def test_a_bad_name_gets_a_sentence_that_names_the_cause(name, cause):
    with pytest.raises(Invalid, match=cause):
        parsing.guest_name(name)


def test_a_message_is_one_line_of_up_to_200_characters():
    assert parsing.message(" good\nluck <b>all</b> ") == "good luck <b>all</b>"
    for text in ("x" * 201, " "):
        with pytest.raises(Invalid):
            parsing.message(text)


@pytest.mark.parametrize(
    "text", ["1000", " 1000 ", "1,000", "1.000", "1 000", "1\u202f000", "+1000", "１０００", "١٠٠٠", "\ufeff1000"]
)
def test_a_number_is_read_as_people_type_it(text):
    assert parsing.whole_number(text) == 1000


@pytest.mark.parametrize("text", ["", "abc", "-1", "1.5", "1,5", "1e3", "10²", "½", "9" * 5000])
def test_what_is_not_clearly_a_whole_number_is_not_guessed(text):
    assert parsing.whole_number(text) is None


@pytest.mark.parametrize("text", ["10Q2M9X1", "loq2 m9xi", " 1O-Q2–M9—XL ", "１０Ｑ２Ｍ９Ｘ１"])
def test_a_code_is_read_in_either_case_with_spaces_dashes_and_look_alikes(text):
    assert parsing.table_code(text) == "10Q2M9X1"


@pytest.mark.parametrize("text", ["", "10Q2M9X", "10Q2M9XU", "10Q2M9X11"])
def test_what_cannot_be_a_code_is_none(text):
    assert parsing.table_code(text) is None


def test_the_casino_preset_differs_from_classic_in_the_casinos_rules_alone():
    classic, casino = rules.preset("classic"), rules.preset("casino")
    assert {
        field: getattr(casino, field)
        for field in rules.FIELD_TYPES
        if getattr(casino, field) != getattr(classic, field)
    } == {
        "decks": 6,
        "reshuffle": "cut_card",
        "face_up": True,
        "blackjack_pays": "3:2",
        **dict.fromkeys(("double", "split", "insurance", "surrender"), True),
    }


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"decks": 9}, "Set decks to a whole number from 1 to 8"),
        ({"decks": True}, "Set decks"),
        ({"seats": 0}, "Set seats"),
        ({"turn_seconds": 1}, "2 to 600 seconds, or 0"),
        ({"split": "yes"}, "Set split to true or false"),
        ({"blackjack_pays": "2:1"}, "1:1, 6:5 or 3:2"),
        ({"min_bet": 600}, "minimum bet is above the maximum"),
        ({"starting_chips": 4}, "don't cover the minimum"),
        ({"jokers": True}, "no rule called 'jokers'"),
    ],
)
def test_impossible_rules_get_a_clear_refusal(changes, advice):
    with pytest.raises(Invalid, match=advice):
        rules.changed(Rules(), changes)


def test_rules_are_read_from_forms_and_queries():
    typed_in = {"split": "True", "betting": "off", "starting_chips": "10,000", "reshuffle": " CUT_CARD"}
    expected = Rules(split=True, betting=False, starting_chips=10_000, reshuffle="cut_card")
    assert rules.changed(Rules(), rules.from_text(typed_in)) == expected


@pytest.mark.parametrize(("text", "number"), CASES["whole_number"])
def test_numbers_are_read_as_the_browser_reads_them(text, number):
    assert parsing.whole_number(text) == number


@pytest.mark.parametrize(("text", "code"), CASES["table_code"])
def test_codes_are_read_as_the_browser_reads_them(text, code):
    assert parsing.table_code(text) == code


@pytest.mark.parametrize(
    "text",
    [
        "\u202aNoor Ali\u202c",
        "\u202d Noor Ali \u202c",
        "\u2068Noor\u2069 \u2068Ali\u2069",
        "\u200fNoor\u00a0Ali\u200e",
        "No\u200bor \u2060 A\u00adli",
        "No\u200dor\u3000Ali\ufe0f\u3164",
    ],
)
def test_a_name_that_looks_like_a_clean_one_is_that_one(text):
    assert parsing.guest_name(text) == parsing.table_name(text) == parsing.message(text) == "Noor Ali"


@pytest.mark.parametrize("name", ["علی\u200cرضا", "ශ්\u200dරී", "葛\U000e0100城", *EMOJI])
def test_marks_that_change_how_a_name_is_drawn_are_kept(name):
    assert parsing.guest_name(f"\u202a{name}\u202c") == name


@pytest.mark.parametrize("text", ["\u202eNoor\u202c", "No\u202dor", "\u202aNo\u202eor\u202c"])
def test_an_override_that_reorders_a_name_is_refused(text):
    with pytest.raises(Invalid, match="control characters"):
        parsing.guest_name(text)


@pytest.mark.parametrize("emoji", EMOJI)
def test_a_picture_is_one_emoji(emoji):
    assert parsing.picture(f" \u200e{emoji} ") == emoji


@pytest.mark.parametrize("text", ["", "A", "7", "🦊🦊", "🦊!", "<b>", "🇸", "\ud800", "🦊\u200d" * 50])
def test_anything_else_is_no_picture(text):
    with pytest.raises(Invalid, match="one emoji"):
        parsing.picture(text)


def test_a_rules_word_is_read_whatever_marks_and_dashes_it_came_with():
    typed_in = {"double_on": "\u200e９–11", "hole_card": "\u202aOff\u202c", "max_bet": "1.000"}
    assert rules.changed(Rules(), rules.from_text(typed_in)) == Rules(double_on="9-11", hole_card=False, max_bet=1000)


@pytest.mark.parametrize(
    "changes", [*({field: "nonsense"} for field in rules.FIELD_TYPES), {"min_bet": 600}, {"starting_chips": 4}]
)
def test_a_refused_rule_is_named_for_the_api_and_put_in_plain_words_for_a_form(changes):
    with pytest.raises(rules.RuleRefusal) as refused:
        rules.changed(Rules(), changes)
    refusal = refused.value
    assert [refusal.field] == list(changes)
    assert refusal.field in refusal.sentence
    assert "_" not in refusal.for_form
    assert type(refusal.sentence) is type(refusal.for_form) is Sentence
