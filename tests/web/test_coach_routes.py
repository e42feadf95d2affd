import pytest

from tests.support.api import answer, refusal
from tests.support.programs import eventually


def odds(api, query):
    return api.http.get(f"/api/v1/odds?{query}")


def test_the_return_of_a_preset_with_changed_fields(api):
    assert answer(odds(api, "preset=casino")) == {"return": pytest.approx(-0.0033027, abs=1e-4)}
    assert answer(odds(api, "blackjack_pays=3:2")) == {"return": pytest.approx(-0.0192835, abs=1e-6)}


def test_the_values_of_a_hand_name_each_allowed_move(api):
    found = answer(odds(api, "preset=casino&hand=T,6&up=9"))
    assert (set(found["values"]), found["best"]) == ({"stand", "hit", "double", "surrender"}, "surrender")
    assert set(answer(odds(api, "hand=T,6&up=9"))["values"]) == {"stand", "hit"}


@pytest.mark.parametrize("hand", ["10,6", "k,6", "6, Q", "J 6"])
def test_every_ten_count_rank_means_t(api, hand):
    assert answer(odds(api, f"hand={hand}&up=K")) == answer(odds(api, "hand=T,6&up=T"))


@pytest.mark.parametrize(
    "query",
    ["hand=T,T,5&up=2", "hand=A,A,A,A&up=A", "hand=T&up=2", "hand=T,6", "up=2", "hand=X,6&up=2", "hand=T,6&up=2,3",
     "hand=1,0&up=2", "decks=9", "preset=poker", "jokers=true"],
)  # fmt: skip
def test_a_bust_or_impossible_question_is_invalid(api, query):
    assert refusal(odds(api, query)) == (422, "invalid")


def test_a_hint_needs_hints_on_and_a_move_to_make(server, api):
    ann, bo = api.table("Ann", "Bo", preset="casino", hints=True, starting_chips=15)
    server.stack("6C 5D KC KD 6H KS")
    ann.act("bet", amount=10)
    bo.act("bet", amount=10)
    hint = ann.get("/hint")
    assert (hint["best"], set(hint["values"])) == ("hit", {"hit", "stand", "surrender"})
    assert refusal(bo.request("GET", "/hint")) == (409, "not_now")
    assert "Hints are off" in api.table("Cy")[0].request("GET", "/hint").json()["detail"]


def test_a_bot_is_marked_and_plays_the_best_moves(server, api):
    (ann,) = api.table("Ann", preset="casino")
    assert [seat["bot"] for seat in ann.act("add_bot")["seats"]] == [False, True]
    server.stack("KC KD 8C 8D 6H KS 3C 9C KH 5D")
    ann.act("bet", amount=10)
    ann.act("stand")
    eventually(lambda: ann.view()["rounds_played"])
    assert [move["action"] for move in ann.get("/rounds/1")["moves"][1:]] == ["split", "double", "stand"]
