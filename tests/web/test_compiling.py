"""Compiled templates, which are kept from one start to the next."""

import pytest
from jinja2 import Environment, FileSystemLoader

from blackjack.web.render import compiling
from blackjack.web.render.compiling import CompiledTemplates, when_drawn


@pytest.fixture
def page(tmp_path, monkeypatch):
    """Renders it as a server does that has just started."""
    monkeypatch.setattr(compiling, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    (tmp_path / "page.html").write_text("{{ 21 | number }} {{ 'wins' | upper }}")

    def render(number=str, setup="", wrapped=when_drawn):
        (tmp_path / "setup.py").write_text(setup)
        kept = CompiledTemplates(tmp_path / "setup.py")
        environment = Environment(loader=FileSystemLoader(tmp_path), bytecode_cache=kept)
        environment.filters["number"] = wrapped(number)
        return environment.get_template("page.html").render()

    return render


def test_what_was_compiled_in_one_language_serves_the_next_start_in_another(page, monkeypatch):
    assert page() == "21 WINS"
    monkeypatch.delattr(Environment, "compile")
    assert page(number=hex) == "0x15 WINS"


def test_a_template_that_has_changed_is_compiled_again(page, tmp_path):
    page()
    (tmp_path / "page.html").write_text("Bust")
    assert page() == "Bust"


def test_a_template_is_compiled_again_when_its_filters_have_changed_within_one_version(page):
    page()
    assert page(number=hex, setup="a filter that takes no context", wrapped=lambda filter_: filter_) == "0x15 WINS"


@pytest.mark.parametrize("length", [0, 18, 100])
def test_a_damaged_file_is_passed_over(page, tmp_path, length):
    page()
    [kept] = (tmp_path / "cache/templates").iterdir()
    kept.write_bytes(kept.read_bytes()[:length])
    assert page() == "21 WINS"


def test_a_folder_that_cannot_be_made_costs_no_page(page, tmp_path):
    (tmp_path / "cache").write_text("in the way")
    assert page() == "21 WINS"
