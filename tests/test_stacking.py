"""The tests' own stacking of cards, on a server that they share."""


def test_a_table_that_an_earlier_test_left_does_not_take_a_later_tests_cards(start_server):
    server = start_server(stacked=True)
    (earlier,) = server.api.table("Ann")
    (server.folder / "test").write_text("a later test")
    (later,) = server.api.table("Bo")
    server.stack("8C 8D 6H TS")
    earlier.act("bet", amount=5)
    assert later.act("bet", amount=5)["seats"][0]["hands"][0]["cards"] == ["8C", "8D"]
