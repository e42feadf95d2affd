import re

import pytest
from msgspec.structs import replace

from blackjack.game.rules.rules import FIELD_TYPES, PRESETS, preset_of
from blackjack.text.refusals import Invalid
from blackjack.web.home.rule_form import RuleForm

OWN = replace(PRESETS["casino"], decks=3, min_bet=25, turn_seconds=0)


def test_the_home_page_offers_every_preset_and_every_rule(visitor):
    page = visitor.get("/").text
    assert re.findall(r'name="preset" value="(\w+)"', page) == list(PRESETS)
    assert set(re.findall(r'name="(\w+)"', page)) >= set(FIELD_TYPES)
    assert re.findall(r'name="preset" value="(\w+)"[^>]* checked', page) == ["classic"]


def test_a_form_posted_as_it_was_shown_changes_nothing():
    shown = RuleForm.read({}, OWN)
    posted = RuleForm.read({"preset": shown.preset, "shown_preset": shown.preset, **shown.values}, OWN)
    assert (shown.preset, posted.rules(), posted.changes()) == ("", OWN, {})


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_sets_the_play_and_keeps_the_stakes_even_if_no_script_filled_in_its_fields(preset):
    posted = {**RuleForm.read({}, OWN).values, "shown_preset": "", "preset": preset, "seats": "4"}
    chosen = RuleForm.read(posted, OWN).rules()
    assert (preset_of(chosen), chosen.min_bet, chosen.turn_seconds, chosen.seats) == (preset, 25, 0, 4)


@pytest.mark.parametrize("field", FIELD_TYPES)
def test_a_refusal_marks_its_field_and_names_nothing_as_the_api_does(field):
    form = RuleForm.read({field: "9999999"})
    with pytest.raises(Invalid) as refused:
        form.rules()
    assert (form.faulty, "_" in refused.value.sentence) == (field, False)


def test_the_fields_for_a_preset_can_be_fetched_alone(visitor):
    fields = visitor.post("/options", data={"preset": "downtown", "shown_preset": "classic", "seats": "3"}).text
    assert ('name="decks" value="2"' in fields, 'name="seats" value="3"' in fields) == (True, True)
