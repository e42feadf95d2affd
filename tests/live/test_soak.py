from tests.bench.soak import soak


def test_a_short_soak_loses_nothing_and_leaves_no_table_stuck(start_server, database):
    counts = soak(start_server(database=database), tables=5, kills=3, seed=21, tournaments=2)
    assert counts["rounds"] >= 10
    assert counts["tournaments"] > counts["open floors"] >= 1
