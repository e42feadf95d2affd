"""The caches of parts, weighed by Python's own account of its memory."""

import gc
import tracemalloc

import pytest

from blackjack.web.render import templating
from blackjack.web.render.assets import Assets
from blackjack.web.render.cards import HandPart
from blackjack.web.render.languages import NAMES, language
from blackjack.web.render.part import AbsentPart
from blackjack.web.render.part_cache import PartCache
from blackjack.web.table.parts.felt import RankedPart, RankingPart
from blackjack.web.table.parts.seat import PlatePart
from blackjack.web.table.parts.talk import MessagesPart

SCALE = 100  # the test's caches are so many times smaller than a server's

PARTS = {
    "plates": lambda n: PlatePart(f"Guest {n} 🦊", picture="🦊"),
    "hands": lambda n: HandPart(("KH", "2C", "3D"), n),
    "rankings": lambda n: RankingPart(tuple(RankedPart(f"G{n}", colour, "🦊", 5, True) for colour in range(7))),
    "large keys that show nothing": lambda n: MessagesPart((), deleter=f"{n:4000}"),
}


@pytest.mark.parametrize("kind", PARTS)
@pytest.mark.slow
def test_all_languages_together_keep_at_most_64_mb_with_their_keys(kind, monkeypatch):
    for name in ("DRAWN_BYTES", "ENCODED_BYTES"):
        monkeypatch.setattr(templating, name, getattr(templating, name) // SCALE)
    templates = templating.Templates("", Assets())
    renderers = [templates.in_language(language(tag)) for tag in list(NAMES)[:3]]
    for renderer in renderers:  # loads the templates
        renderer.draw(PARTS[kind](0))
    gc.collect()
    tracemalloc.start()
    for number in range(1, 500):
        for renderer in renderers:
            renderer.draw(PARTS[kind](number))
            renderer.encoded(PARTS[kind](number))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 64_000_000 / SCALE


def test_parts_that_come_round_in_turn_may_fill_most_of_the_room():
    drawn = []
    draw = PartCache(1_000_000).keeping(lambda part: drawn.append(part.id) or "x" * 10_000)
    for turn in range(50):
        for number in range(70):
            draw(AbsentPart(f"table {number}"))
        draw(AbsentPart(f"once {turn}"))
    assert len(drawn) < 1.1 * (70 + 50)


def test_a_part_in_use_is_drawn_once_however_many_others_pass():
    drawn = []
    draw = PartCache(10_000).keeping(lambda part: drawn.append(part.id) or part.id)
    for number in range(1000):
        draw(AbsentPart("often"))
        draw(AbsentPart(str(number)))
    draw(AbsentPart("0"))
    assert (drawn.count("often"), drawn.count("0")) == (1, 2)
