from tests.support.api import play_round


def test_friends_share_rounds_and_the_table_counts_them(api):
    guests = api.table("Ann", "Bo")
    for _ in range(3):
        view = play_round(guests)
    assert view["rounds_played"] == 3
