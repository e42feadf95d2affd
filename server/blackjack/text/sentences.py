"""Sentences are data until a page says them. Each reads as English, and remembers how to be said in another language.

Babel finds the messages by the names of the functions here, so pass each one as a literal. A value may be text, a
number, another sentence, or a `Choices`.
"""

from collections.abc import Mapping
from typing import NamedTuple


class Sentence(str):
    message: str
    plural: str | None = None
    context: str | None = None
    values: Mapping[str, object]


class Choices(NamedTuple):
    """Words that are listed as "a, b or c"."""

    words: tuple[str, ...]


def sentence(message: str, /, **values: object) -> Sentence:
    """`sentence("Bet up to %(most)s.", most=500)`. A percent sign is written twice."""
    return _made(message, message, values)


def counted(singular: str, plural: str, num: float, /, **values: object) -> Sentence:
    """`counted("%(num)s win", "%(num)s wins", 2)`."""
    made = _made(singular if num == 1 else plural, singular, {"num": num, **values})
    made.plural = plural
    return made


def term(context: str, message: str, /, **values: object) -> Sentence:
    """For a word that has more than one meaning: `term("move", "Split")`."""
    made = _made(message, message, values)
    made.context = context
    return made


def written(amount: float) -> str:
    return f"{amount:,.1f}".removesuffix(".0").replace("-", "−")


def signed(amount: float) -> str:
    return f"+{written(amount)}" if amount > 0 else written(amount)


def _made(english: str, message: str, values: Mapping[str, object]) -> Sentence:
    made = Sentence(english % {name: _in_english(value) for name, value in values.items()})
    made.message = message
    made.values = values
    return made


def _in_english(value: object) -> str:
    if isinstance(value, Choices):
        *others, last = value.words
        return f"{', '.join(others)} or {last}" if others else last
    return written(value) if isinstance(value, int | float) else str(value)
