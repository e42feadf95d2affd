"""Text as people type it: names, messages, numbers and table codes."""

import re
import unicodedata

from blackjack.game.errors import Invalid

NAME_LENGTH = 24
TABLE_NAME_LENGTH = 60
MESSAGE_LENGTH = 200
CODE_LENGTH = 8
CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

# Control characters, line breaks, lone surrogates, and the overrides that reverse the text around them.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_TAG = re.compile(r"<[/!]?[A-Za-z][^<>]*>")
_WHOLE_NUMBER = re.compile(r"\+?(\d{1,12}|\d{1,3}([\s,，'’]\d{3}){1,3})")
_LOOK_ALIKES = str.maketrans("ILO", "110")


def guest_name(text: str) -> str:
    name = _line(text, "name", NAME_LENGTH)
    if not name:
        raise Invalid("Type a name, so that your friends know who you are.")
    if _TAG.search(name):
        raise Invalid("A name can't hold markup. Type it without the tags in angle brackets.")
    return name


def table_name(text: str) -> str:
    return _line(text, "table's name", TABLE_NAME_LENGTH)


def message(text: str) -> str:
    line = _line(" ".join(text.split()), "message", MESSAGE_LENGTH)
    if not line:
        raise Invalid("Type a message first.")
    return line


def plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("\ufeff", "").strip()


def whole_number(text: str) -> int | None:
    """Reads `1000`, `1,000` or `1 000`, in any script's digits."""
    plain = text.replace("\ufeff", "").strip()
    return int(re.sub(r"\D", "", plain)) if _WHOLE_NUMBER.fullmatch(plain) else None


def table_code(text: str) -> str | None:
    """Reads a code in either case, with spaces or dashes anywhere and with I, L and O for 1, 1 and 0."""
    plain = re.sub(r"[\s\-\u2010-\u2015\u2212\ufeff]", "", unicodedata.normalize("NFKC", text))
    code = plain.upper().translate(_LOOK_ALIKES)
    return code if len(code) == CODE_LENGTH and set(code) <= set(CODE_ALPHABET) else None


def _line(text: str, what: str, longest: int) -> str:
    line = unicodedata.normalize("NFC", text.replace("\ufeff", "").strip())
    if _CONTROL.search(line):
        raise Invalid(f"A {what} can't hold line breaks or other control characters. Type it again without them.")
    if len(line) > longest:
        raise Invalid(f"A {what} can have up to {longest} characters, and this has {len(line)}. Shorten it.")
    visible = any(unicodedata.category(char)[0] in "LNPS" and char not in _BLANK_LETTERS for char in line)
    unassigned = any(unicodedata.category(char) == "Cn" for char in line)  # emoji newer than this Python
    return line if visible or unassigned else ""
