from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st
from jinja2 import Environment
from markupsafe import Markup

from blackjack.web.compiling import QuickEnvironment

SOURCE = """
{% macro twice(text) %}<b>{{ text }}</b>{{ text if shown }}{% endmacro %}
{% macro html(part) %}{{ part.value }}{{ " on" if part.shown }}{{ '"' if part.shown else 5 }}{% endmacro %}
{{ html(part) }}{{ "<i>"|safe if shown }}{{ "word"|safe if shown }}{{ "<"|upper if shown }}
{% set kept %}{{ value }}{% endset %}
<p title="{{ value }}">{{ twice(value) }} {{ value ~ "<" }} {{ kept }} {{ "<" if shown else value }} {{ [value] }}</p>
"""
OURS, JINJAS = (kind(autoescape=True).from_string(SOURCE) for kind in (QuickEnvironment, Environment))
TEXT = st.text(alphabet="a1<>&\"' é", max_size=5)


@given(value=TEXT | TEXT.map(Markup) | st.integers() | st.floats() | st.booleans() | st.none(), shown=st.booleans())
def test_templates_write_what_jinjas_own_autoescaping_would(value, shown):
    context = {"value": value, "shown": shown, "part": SimpleNamespace(value=value, shown=shown)}
    assert OURS.render(context) == JINJAS.render(context)
