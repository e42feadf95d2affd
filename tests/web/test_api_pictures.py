from tests.support.api import answer
from tests.support.tournament_api import open_tournament


def choose(guest, picture):
    answer(guest.api.http.put("/api/v1/me/picture", json={"picture": picture}, headers=guest.headers))


def pictures(rows):
    return {row["name"]: row["picture"] for row in rows}


def test_an_entrant_has_one_picture_in_the_standings_and_at_their_table(api):
    host, (bo, _) = open_tournament(api, ["Bo", "Cy"])
    ann = host.newcomer("Ann")
    choose(ann, "🍩")
    ann.act("enter")
    shown = pictures(host.act("start")["standings"])
    assert (shown["Ann"], len(set(shown.values()))) == ("🍩", 3)
    assert pictures(ann.at_table().view()["seats"]) == shown

    choose(bo, "🥨")
    assert pictures(host.view()["standings"]) == pictures(ann.at_table().view()["seats"]) == shown | {"Bo": "🥨"}
