"""Checking a table's totals against its records."""

from collections import Counter

import msgspec

from blackjack.game.round.record import Record
from blackjack.game.round.verify import verify

_PAYS = {"win": 1, "push": 0, "lose": -1, "bust": -1, "surrender": -0.5}
_BLACKJACK_PAYS = {"1:1": 1, "6:5": 1.2, "3:2": 1.5}


def all_records(guest):
    """Oldest first."""
    records = guest.get("/rounds", limit=200)["rounds"]
    while records and (older := guest.get("/rounds", limit=200, before=records[-1]["number"])["rounds"]):
        records += older
    return records[::-1]


def check_ledger(guest):
    """For a table that is between rounds, and has had no rematch or reassignment. Gives the records."""
    view = guest.view()
    standings = guest.get("/standings")
    records = all_records(guest)
    assert [record["number"] for record in records] == list(range(1, view["rounds_played"] + 1))
    verify(msgspec.convert(records, list[Record]))
    rounds = Counter()
    wins = Counter()
    tenths = Counter()
    pays = _PAYS | {"blackjack": _BLACKJACK_PAYS[view["rules"]["blackjack_pays"]]}
    for record in records:
        for played in record["guests"]:
            rounds[played["guest"]] += 1
            tenths[played["guest"]] += round(played["net"] * 10)
            wins[played["guest"]] += sum(pays[hand["outcome"]] * (hand["bet"] or 1) for hand in played["hands"]) > 0
    totals = {total["guest"]: total for total in standings["guests"]}
    assert set(rounds) <= set(totals)
    for who, total in totals.items():
        assert (total["rounds"], total["wins"], round(total["net"] * 10)) == (rounds[who], wins[who], tenths[who]), who
    for seat in view["seats"]:
        who = seat["guest"]
        bought = view["rules"]["starting_chips"] * (1 + totals[who]["rebuys"])
        beside = sum(side["bet"] for side in seat["side_bets"].values()) if seat["bet"] else 0
        held = seat["chips"] + (seat["bet"] or 0) + beside
        assert (round((held - bought) * 10), seat["wins"]) == (tenths[who], wins[who]), who
    return records
