"""Attempts played at random, with no server."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack.challenge import days, terms
from blackjack.challenge.attempt import ATTEMPT, opened_attempt
from blackjack.challenge.commands import CHALLENGE, with_result
from blackjack.challenge.state import Entrant, open_challenge
from blackjack.challenge.view import ChallengeViews
from blackjack.coach import chart
from blackjack.coach.judging import scoring
from blackjack.coach.judging.mistakes import Stretch
from blackjack.coach.odds import odds
from blackjack.coach.odds.terms import Terms
from blackjack.game.cards.deck import counting_rank
from blackjack.game.room.commands import Action, Request
from blackjack.game.room.state import Moment
from blackjack.game.round import choice, verify
from blackjack.game.round.record import RoundEnded
from blackjack.game.rules.rules import PRESETS
from blackjack.store.rooms.format import to_json
from blackjack.text.refusals import NotNow

KEYS = st.binary(min_size=32, max_size=32).map(bytes.hex)
ANY_RULES = st.builds(
    terms.chosen_rules,
    st.sampled_from(list(PRESETS)),
    st.fixed_dictionaries(
        {},
        optional={"decks": st.integers(1, 8), "hole_card": st.booleans(), "resplit_aces": st.booleans()},
    ),
    st.integers(5, 12),
)


def act(challenge, guest, action, **fields):
    request = Request(guest, Action(action, **fields), text=guest)
    return CHALLENGE.apply(challenge, request, Moment(0, f"{challenge.version:064x}")).state


def entered(rules, key, *guests):
    challenge = open_challenge("CODE", "", "host", rules, Moment(0, key))
    for guest in guests:
        challenge = act(challenge, guest, "enter")
    return challenge


def played(challenge, guest, choose, seed=""):
    """Gives the rounds as they ended. Each attempt is offered fresh secrets of its own, as on a server."""
    attempt, ended = opened_attempt(challenge, challenge.entrant_for(guest)), []
    while offered := ATTEMPT.offered(attempt, guest, 0):
        action = Action("bet", amount=10, seed=seed) if "bet" in offered else Action(choose(attempt, offered))
        fresh = f"{guest}{attempt.version}".encode().hex().zfill(64)
        attempt, events = ATTEMPT.apply(attempt, Request(guest, action), Moment(0, fresh))
        ended += [event for event in events if isinstance(event, RoundEnded)]
    assert attempt.finished
    return ended


def question(attempt):
    [entry] = attempt.round.entries.values()
    ranks = choice.ranks_of(entry.hands[entry.open_hand or 0].cards)
    return Terms.of(attempt.rules), ranks, counting_rank(attempt.round.house[0])


def by_chart(attempt, offered):
    return chart.move_for(*question(attempt), offered)


def by_odds(attempt, offered):
    return odds.best(odds.values(*question(attempt), offered))


def stretches(challenge, rounds):
    return [Stretch(challenge.rules, [to_json(ended.results) for ended in rounds])]


@pytest.mark.slow
@given(ANY_RULES, KEYS, st.randoms(use_true_random=True), st.sampled_from(["", "abc"]))
def test_any_two_attempts_draw_the_same_cards_in_the_same_order(rules, key, chance, seed):
    challenge = entered(rules, key, "ann", "bo")
    anns = played(challenge, "ann", lambda _, offered: chance.choice(offered))
    bos = played(challenge, "bo", lambda _, offered: chance.choice(offered), seed)
    assert len(anns) == len(bos) == rules.match_rounds
    for ann, bo in zip(anns, bos, strict=True):
        first, second = ann.record.deal, bo.record.deal
        shared = min(len(first.draws), len(second.draws))
        assert first.draws[:shared] == second.draws[:shared]
        assert (first.secret, first.seeds, second.seeds) == (second.secret, ("",), ("",))
    assert len({ended.record.deal.secret for ended in anns} | {key}) == rules.match_rounds + 1
    verify.verify(ended.record for ended in bos)


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["casino", "classic", "european"])
@settings(max_examples=25)
@given(key=KEYS)
def test_playing_by_the_chart_costs_nothing_and_the_best_moves_make_par(preset, key):
    challenge = entered(terms.chosen_rules(preset), key, "ann", "bo")
    charted = scoring.score(stretches(challenge, played(challenge, "ann", by_chart)))
    best = scoring.score(stretches(challenge, played(challenge, "bo", by_odds)))
    assert (charted.cost, charted.mistakes, charted.marks) == (0, 0, "r" * 20)
    assert (best.cost, best.net) == (0, scoring.par(challenge.rules, challenge.secrets))


@pytest.mark.slow
@settings(max_examples=25)
@given(KEYS, st.randoms(use_true_random=True))
def test_hand_by_hand_accounts_for_the_whole_cost_and_every_parting(key, chance):
    challenge = entered(terms.chosen_rules(), key, "ann", "bo")
    anns = played(challenge, "ann", lambda _, offered: chance.choice(offered))
    bos = played(challenge, "bo", by_chart)
    forks = scoring.forks(stretches(challenge, bos), stretches(challenge, anns))
    listed = sum(decision.cost for fork in forks for decision in fork.lines[0].decisions)
    assert listed == pytest.approx(scoring.score(stretches(challenge, anns)).cost)
    differing = [ann.record.number for ann, bo in zip(anns, bos, strict=True) if ann.record.moves != bo.record.moves]
    assert [fork.number for fork in forks if fork.parted] == differing


@given(st.lists(st.integers(0, 3), min_size=1, max_size=8))
def test_places_go_by_least_cost_and_ties_share_one(costs):
    guests = [f"guest{number}" for number in range(len(costs))]
    challenge = entered(terms.chosen_rules(), "00", *guests)
    for guest, cost in zip(guests, costs, strict=True):
        entrant = challenge.entrant_for(guest)
        result = Entrant(entrant.member, entrant.attempt, True, cost, net=cost)
        before, challenge = challenge, with_result(challenge, result, 0, 0).state
        assert challenge.children_reached_since(before) == []
        assert with_result(challenge, result, 0, 0) is None
    standings = ChallengeViews(challenge).of(None, 0).standings
    assert [one.place for one in standings] == sorted(1 + sum(other < cost for other in costs) for cost in costs)


def test_a_challenge_of_a_thousand_rounds_is_full_at_a_hundred():
    challenge = entered(terms.chosen_rules(rounds=1000), "00", *(f"guest{number}" for number in range(100)))
    with pytest.raises(NotNow, match="full"):
        act(challenge, "late", "enter")
    assert terms.most_entrants(5) == 1000


@pytest.mark.parametrize(
    ("days_ago", "streak"), [((), 0), ((0,), 1), ((1, 2), 2), ((0, 1, 3), 2), ((2, 3), 0), ((0, 2), 1)]
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days_ago, streak):
    today = date(2027, 1, 1)
    assert days.streak({today - timedelta(days=ago) for ago in days_ago}, today) == streak
