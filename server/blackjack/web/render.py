"""Templates, and the partials that pages and live updates share."""

import html
from collections.abc import Callable
from functools import lru_cache
from itertools import count
from typing import Any

import segno
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from blackjack.game import cards, chips, hand
from blackjack.web.addresses import is_only_for_this_computer
from blackjack.web.assets import TEMPLATES

RENDERINGS_KEPT = 4096  # for each of the partials that look the same at many tables, which are these:
_COMMON = {
    *("card", "hand", "seat", "free_seat", "purse", "stake", "shoe", "result", "prompt"),
    *("bet", "bet_down", "moves", "own_options", "talk_form"),
}


class Partials:
    """`partials.seat(…)` is the macro `seat` of `board/seat.html`.

    They give plain strings, and write symbols as entities, since ASCII `str` is the quickest to join and to send.
    """

    def __init__(self, environment: Environment) -> None:
        self._environment = environment

    def __getattr__(self, name: str) -> Callable[..., str]:
        if name.startswith("_"):
            raise AttributeError(name)
        macro = getattr(self._environment.get_template(f"board/{name}.html").module, name)

        def render(*arguments: object) -> str:
            return str(macro(*arguments))

        partial: Callable[..., str] = lru_cache(RENDERINGS_KEPT)(render) if name in _COMMON else render
        setattr(self, name, partial)
        return partial


def with_name(rendering: str, name: str) -> str:
    """Fills the gap `{name}`, which lets one rendering serve every table."""
    return rendering.replace("{name}", html.escape(name))


class Latest:
    """A partial that is particular to one table, rendered again only when its arguments change."""

    __slots__ = ("_arguments", "_html", "_partial")

    def __init__(self, partial: Callable[..., str]) -> None:
        self._partial = partial
        self._arguments: tuple[object, ...] | None = None
        self._html = ""

    def of(self, *arguments: object) -> str:
        if arguments != self._arguments:
            self._html, self._arguments = self._partial(*arguments), arguments
        return self._html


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
        environment.filters["faces"] = lambda codes: Markup("".join(map(self.partials.card, codes, count())))
        environment.tests.update(soft=hand.is_soft, local=is_only_for_this_computer)

    def render(self, template: str, **context: Any) -> str:
        return self._environment.get_template(template).render(context)


@lru_cache(256)
def qr(link: str) -> Markup:
    return Markup(segno.make_qr(link, error="m").svg_inline(omitsize=True, border=3, light="#fff"))
