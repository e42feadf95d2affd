"""Templates, and the partials that are rendered once for each value that they show."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import segno
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from blackjack.game import cards, chips, hand
from blackjack.web.addresses import is_only_for_this_computer
from blackjack.web.assets import TEMPLATES

RENDERINGS_KEPT = 2048  # for each partial


class Partials:
    """`partials.seat(…)` is the macro `seat` of `board/seat.html`, remembered by its arguments."""

    def __init__(self, environment: Environment) -> None:
        self._environment = environment

    def __getattr__(self, name: str) -> Callable[..., str]:
        if name.startswith("_"):
            raise AttributeError(name)
        macro = getattr(self._environment.get_template(f"board/{name}.html").module, name)
        remembering = lru_cache(RENDERINGS_KEPT)(macro)
        setattr(self, name, remembering)
        return remembering


class Templates:
    def __init__(self, root: str, digest: str) -> None:
        self._environment = environment = Environment(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.partials = Partials(environment)
        environment.globals.update(root=root, static=f"{root}/static/{digest}", partials=self.partials, qr=qr)
        environment.filters.update(chips=chips.written, signed=chips.signed, tenths=chips.to_chips, spoken=cards.spoken)
        environment.tests.update(soft=hand.is_soft, local=is_only_for_this_computer)

    def render(self, template: str, **context: Any) -> str:
        return self._environment.get_template(template).render(context)


@lru_cache(256)
def qr(link: str) -> Markup:
    return Markup(segno.make_qr(link, error="m").svg_inline(omitsize=True, border=3, light="#fff"))
