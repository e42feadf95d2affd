import itertools
import json
from functools import reduce
from operator import getitem

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack.game.round.record import Record
from blackjack.game.round.replay import steps_of
from blackjack.game.round.verify import Fault, checks_out, missing_note, sound_rounds, verify
from tests.support.night import Night, casino
from tests.support.random_play import any_rules, random_night


@pytest.fixture
def rounds():
    return msgspec.json.decode(msgspec.json.encode(random_night(seed=3, rounds=6).records))


def check(rounds):
    verify(msgspec.convert(rounds, list[Record]))


def other(card):
    return "2C" if card != "2C" else "3C"


def with_moves(rounds):
    return next(record for record in rounds[1:] if any(move["action"] == "stand" for move in record["moves"]))


ALTERATIONS = {
    "card 1 is": lambda r: r["deal"]["draws"].__setitem__(0, other(r["deal"]["draws"][0])),
    "the secret, the seeds and the shoe give": lambda r: r["deal"]["seeds"].__setitem__(0, "another"),
    "one valid seed": lambda r: r["deal"]["seeds"].pop(),
    "does not match the commitment": lambda r: r["deal"].update(secret="00" * 32),
    "shoe does not follow": lambda r: r["deal"].update(shoe="1" * 52),
    "cards that this table does not have": lambda r: r["deal"].update(shoe="9" * 52),
    "house's hand": lambda r: r["house"].update(score=r["house"]["score"] + 1),
    "play of seat 1": lambda r: r["guests"][0]["hands"][0].update(outcome="blackjack", score=3),
    "payout of seat 2": lambda r: r["guests"][1].update(net=r["guests"][1]["net"] + 0.1),
    "outside the limits": lambda r: r["guests"][0].update(bet=501),
    "still has to decide": lambda r: r["moves"].pop(),
    "move 1 is not allowed": lambda r: r["moves"][0].update(action="double"),
    "rules are impossible": lambda r: r["rules"].update(min_bet=999),
}


@pytest.mark.parametrize("fault", ALTERATIONS)
def test_an_altered_record_is_caught_with_its_round_and_fault(rounds, fault):
    check(rounds)
    record = with_moves(rounds)
    ALTERATIONS[fault](record)
    with pytest.raises(Fault, match=f"^Round {record['number']}: .*{fault}"):
        check(rounds)


def test_the_first_round_must_start_from_a_full_shoe(rounds):
    with pytest.raises(Fault, match="Round 1: the shoe does not follow"):
        check([{**rounds[1], "number": 1}])


def test_records_without_the_guests_chips_can_be_checked_too():
    night = random_night(seed=5, rounds=150, preset="casino", starting_chips=10, max_bet=10)
    rounds = msgspec.json.decode(msgspec.json.encode(night.records))
    asked = [{move["seat"] for move in r["moves"] if move["action"] in ("insure", "decline")} for r in rounds]
    assert any(0 < len(seats) < 3 for seats in asked)
    for record in rounds:
        for guest in record["guests"]:
            del guest["chips"]
    check(rounds)


@settings(max_examples=40)
@given(rules=any_rules(), seed=st.integers(0, 999))
def test_a_replay_adds_one_card_at_a_time_and_ends_as_the_record_does(rules, seed):
    for record in random_night(seed, rounds=8, guests=rules["seats"], **rules).records:
        steps = steps_of(record)
        counts = [len(s.house.cards) + sum(len(h.cards) for hands in s.hands.values() for h in hands) for s in steps]
        assert [after - before for before, after in itertools.pairwise(counts)] == [
            int(step.kind == "card") for step in steps[1:]
        ]
        assert sorted(step.card for step in steps if step.card) == sorted(record.deal.draws)
        assert tuple(step.move for step in steps if step.move) == record.moves
        assert steps[-1].house == record.house


def test_a_replay_shows_a_split_before_the_cards_that_follow_it():
    record = casino(ann="AC AD", house="KH 6S", then="9C 2C 3C").do("ann", "split").records[0]
    shown = [" | ".join(" ".join(hand.cards) for hand in step.hands[1]) for step in steps_of(record)[4:8]]
    assert shown == ["AC AD", "AC | AD", "AC 9C | AD", "AC 9C | AD 2C"]
    assert [hand.outcome for hand in steps_of(record)[-2].hands[1]] == [None, None]


def test_a_record_that_lacks_the_later_fields_verifies(rounds):
    later = ("talk", "rebuys", "raise_every", "hole_card", "double_on", "double_after_split", "split_hands")
    for record in rounds:
        for field in (*later, "resplit_aces", "side_bets"):
            del record["rules"][field]
        for guest in record["guests"]:
            del guest["side_bets"], guest["former"]
    check(rounds)


@pytest.mark.parametrize(
    ("forged", "fault"),
    [
        ({"hit": "suited"}, "side bet of seat 1 is"),
        ({"net": 7}, "side bet of seat 1 is"),
        ({"bet": 501}, "above the bet"),
    ],
)
def test_a_forged_side_bet_is_caught(forged, fault):
    night = Night("ann", side_bets=True, secrets="side").do("ann", "bet", amount=10, side_bets={"pair": 2}).wait(30)
    record = msgspec.to_builtins(night.records[0])
    check([record])
    record["guests"][0]["side_bets"]["pair"].update(forged)
    with pytest.raises(Fault, match=fault):
        check([record])


def test_missing_rounds_are_mentioned():
    records = random_night(seed=3, rounds=9).records
    assert missing_note(records[2:]) is None
    assert "missing from the file: 2, 5 to 8." in missing_note([records[8], records[0], *records[2:4]])


@pytest.mark.parametrize("fault", ALTERATIONS)
def test_a_stored_round_that_was_altered_does_not_check_out_and_its_neighbours_do(rounds, fault):
    record = with_moves(rounds)
    number = record["number"]
    neighbours = [rounds[number - 2], record, rounds[number]]

    def sound():
        return sound_rounds(msgspec.convert(neighbours, list[Record]))

    assert sound() == {number - 1, number, number + 1}
    ALTERATIONS[fault](record)
    assert sound() == {number - 1, number + 1}


def paths(value, path=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, inner in inside:
        yield (*path, key)
        yield from paths(inner, (*path, key))


def reads_and_checks_out(text):
    try:
        record = msgspec.json.decode(text, type=Record)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return False
    return checks_out(record)


def test_no_damage_to_any_field_crashes_the_check():
    record = random_night(seed=1, rounds=1, guests=2, preset="european", side_bets=True).records[0]
    text = msgspec.json.encode(record)
    passed = set()
    for path in paths(json.loads(text)):
        for junk in (None, -1, 0, 0.25, 1e308, 10**400, "", "ZZ", "\ud800", "0" * 52, [], {}):
            damaged = json.loads(text)
            reduce(getitem, path[:-1], damaged)[path[-1]] = junk
            if reads_and_checks_out(json.dumps(damaged)) and damaged != json.loads(text):
                passed.add(path)
    assert not {path for path in passed if path[0] in ("deal", "house") or "hands" in path or "net" in path}
    assert not any(map(reads_and_checks_out, ("", "[]", b"\xff", "[" * 100_000, '{"x":' * 100_000)))
