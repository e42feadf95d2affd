from hypothesis import given
from hypothesis import strategies as st
from jinja2 import Environment
from markupsafe import Markup

from blackjack.web.escaping import EscapingEnvironment

SOURCE = """
{% macro twice(text) %}<b>{{ text }}</b>{{ text if shown }}{% endmacro %}
{% set kept %}{{ value }}{% endset %}
<p title="{{ value }}">{{ twice(value) }} {{ value ~ "<" }} {{ kept }} {{ "<" if shown else value }} {{ [value] }}</p>
"""
OURS, JINJAS = (kind(autoescape=True).from_string(SOURCE) for kind in (EscapingEnvironment, Environment))
TEXT = st.text(alphabet="a1<>&\"' é", max_size=5)


@given(value=TEXT | TEXT.map(Markup) | st.integers() | st.floats() | st.booleans() | st.none(), shown=st.booleans())
def test_templates_write_what_jinjas_own_autoescaping_would(value, shown):
    assert OURS.render(value=value, shown=shown) == JINJAS.render(value=value, shown=shown)
