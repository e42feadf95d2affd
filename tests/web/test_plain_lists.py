import pytest

from blackjack.web.render.languages import language


@pytest.mark.parametrize(("tag", "said"), [("de", "1, 2"), ("ar", "1، 2"), ("ja", "1、2"), ("zh-Hans", "1、2")])
def test_a_plain_list_takes_the_script_s_own_comma(tag, said):
    assert language(tag).listed(("1", "2"), "unit") == said
