"""Turning pages and parts into HTML. Each language has its own Jinja environment, and all share the caches of parts."""

import hashlib
from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import msgspec
import segno
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from blackjack.game.cards import deck
from blackjack.game.rules import chips, names
from blackjack.web.http.addresses import is_only_for_this_computer
from blackjack.web.render.assets import TEMPLATES, Assets, joined
from blackjack.web.render.cards import CardPart, HandPart
from blackjack.web.render.compiling import CompiledTemplates, when_drawn
from blackjack.web.render.languages import NAMES, Language
from blackjack.web.render.part import Part
from blackjack.web.render.part_cache import PartCache
from blackjack.web.table.parts.seat import PlatePart

DRAWN_BYTES = 12_000_000
ENCODED_BYTES = 36_000_000
_to_json = msgspec.json.Encoder().encode
_PARTS_FOR_PAGES = {part.__name__: part for part in (CardPart, HandPart, PlatePart)}
_GAME_WORDS = {"side_bet_names": names.SIDE_BETS, "line_names": names.LINES, "preset_names": names.PRESETS}


class Templates:
    def __init__(self, root: str, assets: Assets) -> None:
        sources = b"".join(path.read_bytes() for path in sorted(TEMPLATES.rglob("*")) if path.is_file())
        self.build = hashlib.sha256(assets.digest.encode() + sources).hexdigest()[:8]
        shared = {
            "root": root,
            "static": f"{root}/static/{assets.digest}",
            "joined": joined,
            "fetched_by": assets.fetched_by,
            "qr": qr,
        }
        renderer = partial(Renderer, shared=shared, drawn=PartCache(DRAWN_BYTES), encoded=PartCache(ENCODED_BYTES))
        self.in_language: Callable[[Language], Renderer] = cache(renderer)


class Renderer:
    def __init__(self, language: Language, shared: dict[str, Any], drawn: PartCache, encoded: PartCache) -> None:
        self.draw = drawn.keeping(self._draw)
        # As a JSON string, so that what a table's viewers share is encoded once.
        self.encoded = encoded.keeping(self._encode)
        self._macro = cache(self._load_macro)
        self._environment = Environment(
            loader=FileSystemLoader(TEMPLATES),
            bytecode_cache=CompiledTemplates(Path(__file__)),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._environment.globals.update(
            shared | _PARTS_FOR_PAGES | _GAME_WORDS, language=language, languages=NAMES, **_gettext_in(language)
        )
        self._environment.filters.update(_filters_in(language), draw=self.draw, strong=_strong, tenths=chips.to_chips)
        self._environment.tests.update(local=is_only_for_this_computer)

    def page(self, template: str, **context: Any) -> str:
        return self._environment.get_template(template).render(context)

    def _draw(self, part: Part) -> Markup:
        return self._macro(part.template)(part).strip()

    def _encode(self, part: Part) -> msgspec.Raw:
        return msgspec.Raw(_to_json(str(self._macro(part.template)(part)).strip()))

    def _load_macro(self, template: str) -> Callable[[Part], Markup]:
        macro: Callable[[Part], Markup] = vars(self._environment.get_template(template).module)["html"]
        return macro


def _gettext_in(language: Language) -> dict[str, Callable[..., Markup]]:
    """Unlike Jinja's own, these escape the translation too, and write numbers as the language does."""

    escaped_wording = cache(lambda wording: str(escape(wording)))

    def said(wording: str, values: dict[str, object]) -> Markup:
        filled = {name: escape(language.value(value)) for name, value in values.items()}
        return Markup(escaped_wording(wording) % filled)

    def gettext(message: str, /, **values: object) -> Markup:
        return said(language.wording(message), values)

    def ngettext(singular: str, plural: str, num: float, /, **values: object) -> Markup:
        return said(language.wording(singular, plural, count=num), {"num": num, **values})

    def pgettext(context: str, message: str, /, **values: object) -> Markup:
        return said(language.wording(message, context=context), values)

    return {"_": gettext, "ngettext": ngettext, "pgettext": pgettext}


def _filters_in(language: Language) -> dict[str, Callable[..., object]]:
    def listed(words: list[str], style: str = "standard") -> Markup:
        return Markup(language.listed([escape(language.say(word)) for word in words], style))

    in_language: dict[str, Callable[..., object]] = {
        "say": language.say,
        "number": language.number,
        "signed": language.signed,
        "percent": language.percent,
        "day": language.day,
        "moment": language.moment,
        "listed": listed,
        "isolated": lambda text: Markup("<bdi>%s</bdi>") % language.say(text),
        "spoken": cache(lambda card: language.say(deck.spoken(card))),
    }
    return {name: when_drawn(filter_) for name, filter_ in in_language.items()}


def _strong(text: str) -> Markup:
    return Markup("<strong>%s</strong>") % text


@lru_cache(256)
def qr(link: str) -> Markup:
    return Markup(segno.make_qr(link, error="m").svg_inline(omitsize=True, border=3, light="#fff"))
