"""The languages that pages speak: choosing one for a visitor, and saying sentences, numbers and dates in it."""

import gettext
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from functools import cache, lru_cache
from pathlib import Path

from babel import Locale, UnknownLocaleError, lists, numbers

from blackjack.game.rules.names import FORMER_GUEST, NAMELESS_GUEST
from blackjack.text.sentences import Choices, Sentence

LOCALES = Path(__file__).parents[2] / "locales"
ENGLISH = "en"
_COMMAS = {"ar": "، ", "ja": "、", "zh": "、"}
# Written out, since asking Babel would load the data of every language.
NAMES = {
    ENGLISH: "English",
    "es": "Español",
    "pt-BR": "Português",
    "fr": "Français",
    "de": "Deutsch",
    "ru": "Русский",
    "ar": "العربية",
    "hi": "हिन्दी",
    "ja": "日本語",
    "zh-Hans": "简体中文",
}

_RANGE = re.compile(r"\s*([A-Za-z]{2,3})(?:[-_][\w-]*)?\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?))?\s*")
_LONGEST_HEADER = 256
_STORED_NAMES = {str(name): name for name in (FORMER_GUEST, NAMELESS_GUEST)}  # which tables keep in plain English
_WHOLE_NUMBERS = (1, 2, 0, 3, 5, 11, 100)  # one of each plural form that a language can have


class Language:
    def __init__(self, tag: str) -> None:
        self.tag = tag
        self.locale = Locale.parse(tag, sep="-")
        self.direction = self.locale.text_direction
        self.number = lru_cache(4096)(self._number)
        self._catalogue = gettext.NullTranslations() if tag == ENGLISH else _read_catalogue(tag)

    def say(self, text: str) -> str:
        """A `Sentence` in this language. Other text is users' own, and stays as it is."""
        text = _STORED_NAMES.get(text, text)
        if not isinstance(text, Sentence):
            return text
        count = text.values.get("num")
        wording = self.wording(text.message, text.plural, text.context, count if isinstance(count, int | float) else 1)
        return wording % {name: self.value(value) for name, value in text.values.items()}

    def wording(self, message: str, plural: str | None = None, context: str | None = None, count: float = 1) -> str:
        """With its placeholders still open."""
        if plural is not None:
            return self._catalogue.ngettext(message, plural, self._counting_like(count))
        return self._catalogue.gettext(message) if context is None else self._catalogue.pgettext(context, message)

    def value(self, value: object) -> object:
        """What stands in a placeholder."""
        if isinstance(value, str):
            return self.say(value)
        if isinstance(value, int | float):
            return self.number(value)
        return self.listed(value.words, "or") if isinstance(value, Choices) else value

    def signed(self, amount: float, decimals: int | None = None) -> str:
        return self._in_order(f"+{self.number(amount, decimals)}") if amount > 0 else self.number(amount, decimals)

    def percent(self, share: float, decimals: int = 0) -> str:
        return numbers.format_percent(share, self._with_decimals("percent", decimals), self.locale)

    def listed(self, words: Iterable[str], style: str = "standard") -> str:
        """`style` is `standard` for "and", `or`, or `unit` for commas alone."""
        said = [self.say(word) for word in words]
        if style == "unit":  # Babel has only some of this style's patterns for several languages
            return _COMMAS.get(self.locale.language, ", ").join(said)
        return lists.format_list(said, "or" if style == "or" else "standard", self.locale)

    def day(self, day: date) -> str:
        from babel import dates

        return dates.format_date(day, "medium", self.locale)

    def moment(self, when: str, accepted: str = "") -> str:
        """An ISO time in UTC, as the region in `Accept-Language` writes it. A script puts it in the reader's zone."""
        from babel import dates

        parsed = datetime.fromisoformat(when)
        locale = self._regional(accepted[:_LONGEST_HEADER])
        day = dates.format_date(parsed, "medium", locale)
        return f"{day} {dates.format_time(parsed, 'short', locale=locale)} UTC"

    def _regional(self, accepted: str) -> Locale:
        own = self.locale
        if found := re.search(rf"(?:^|,)\s*{own.language}[-_]([a-z]{{2}}|\d{{3}})\b", accepted, re.IGNORECASE):
            with suppress(UnknownLocaleError):
                return Locale(own.language, found[1].upper(), own.script)
        return own

    def _number(self, amount: float, decimals: int | None = None) -> str:
        pattern = None if decimals is None else self._with_decimals("decimal", decimals)
        digits = numbers.format_decimal(abs(amount), pattern, self.locale)
        return self._in_order(f"−{digits}") if amount < 0 else digits

    def _with_decimals(self, kind: str, decimals: int) -> str:
        formats = self.locale.percent_formats if kind == "percent" else self.locale.decimal_formats
        return re.sub(r"0(\.#+)?", f"0.{'0' * decimals}".rstrip("."), formats[None].pattern)

    def _in_order(self, amount: str) -> str:
        """Among right-to-left words a sign would move to the other side of its digits."""
        return f"\u2066{amount}\u2069" if self.direction == "rtl" else amount

    def _counting_like(self, count: float) -> int:
        """gettext counts in whole numbers, so 7.5 chips take the form of a whole number that reads alike."""
        if count == int(count):
            return abs(int(count))
        form = self.locale.plural_form
        return next((whole for whole in _WHOLE_NUMBERS if form(whole) == form(count)), 2)


@cache
def language(tag: str) -> Language:
    """Loaded when first asked for, so that a language costs nothing until a guest reads it."""
    return Language(tag)


@lru_cache(512)
def best_match(wanted: str) -> str | None:
    """For one tag, or an `Accept-Language` header. Regions are ignored: `pt-PT` reads `pt-BR` sooner than English."""
    by_language = {tag.partition("-")[0]: tag for tag in NAMES}
    ranges = [found for item in wanted.split(",") if (found := _RANGE.fullmatch(item))]
    weighed = [(float(found[2] or 1), by_language.get(found[1].lower())) for found in ranges]
    offered = [(weight, tag) for weight, tag in weighed if weight and tag]
    return max(offered, key=lambda offer: offer[0])[1] if offered else None


def first_known(*wishes: str | None) -> Language:
    matches = (best_match(wish[:_LONGEST_HEADER]) for wish in wishes if wish)
    return language(next(filter(None, matches), ENGLISH))


def _read_catalogue(tag: str) -> gettext.NullTranslations:
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (LOCALES / f"{tag}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
