"""Text as people type and paste it: names, messages, pictures, numbers and table codes.

What looks like clean input counts as that input. The browser's script reads numbers and codes in the same way, and
`tests/typed_cases.json` holds both to it.
"""

import unicodedata
from contextlib import suppress
from datetime import datetime

import regex

from blackjack.text.refusals import Invalid
from blackjack.text.sentences import sentence

NAME_LENGTH = 24
NAME_KEPT = 100  # characters of a typed name that a form shows again
TABLE_NAME_LENGTH = 60
MESSAGE_LENGTH = 200
CODE_LENGTH = 8
CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

_INVISIBLE = r"\p{Default_Ignorable_Code_Point}"
_PICTOGRAPH = r"\p{Extended_Pictographic}\ufe0f?\p{Emoji_Modifier}?(?:[\U000e0020-\U000e007e]{1,6}\U000e007f)?"
_EMOJI = rf"\p{{Regional_Indicator}}{{2}}|[0-9#*]\ufe0f?\u20e3|{_PICTOGRAPH}(?:\u200d{_PICTOGRAPH}){{0,3}}"
# Invisible marks that change how their neighbours are drawn: in Persian, Indic scripts, Japanese names and Mongolian.
_SHAPING = (
    r"(?<=\p{Arabic}\p{M}?)[\u200c\u200d](?=\p{Arabic})"
    r"|(?<=\p{ccc=Virama})[\u200c\u200d]|[\u200c\u200d](?=\p{ccc=Virama})"
    r"|(?<=\p{Han}|\p{Mongolian})\p{Variation_Selector}"
)

_ONE_EMOJI = regex.compile(_EMOJI)
_ANY_INVISIBLE = regex.compile(_INVISIBLE)
_NEEDLESS_INVISIBLE = regex.compile(rf"({_EMOJI}|{_SHAPING})|{_INVISIBLE}")
_SPACES = regex.compile(r"[\p{Zs}\u2800]+")
_DASH = regex.compile(r"[\p{Dash}\u30fc]")
_DIGIT = regex.compile(r"\p{Nd}")
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}\u2028\u2029]")
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}\p{Cn}]")  # the unassigned may be new emoji
_TAG = regex.compile(r"<[/!]?[A-Za-z][^<>]*>")
_EMPTY_LINES = regex.compile(r"\n{3,}")
_MOMENT = regex.compile(r"(?ai)\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:[0-5]\d)")
_YEARS = range(1971, 9000)
_LEFT_TO_RIGHT_OVERRIDE = "\u202d"
_RIGHT_TO_LEFT_OVERRIDE = "\u202e"

_NUMBER_MARKS = str.maketrans("＋，،٬．。٫’‘ʼ＇", "+,,,...''''")
_WHOLE_NUMBER = regex.compile(
    r"""
    \+?\ ?(?:\p{Sc}\ ?)?
    (?P<digits>
        [0-9]{1,12}
      | [1-9][0-9]{0,2}(?P<mark>[,.']\ ?|\ )[0-9]{3}(?:(?P=mark)[0-9]{3}){0,2}
      | [1-9][0-9]?(?:,[0-9]{2}){1,3},[0-9]{3}
    )
    (?:[.,]0{0,2})?
    (?:\ ?\p{Sc})?
    """,
    regex.VERBOSE,
)
_CODE_IN_LINK = regex.compile(r"/(?:t|tournaments|challenges)/([^/?#\s]+)", regex.IGNORECASE)
_NOT_OF_A_CODE = regex.compile(r"[\s\p{P}\p{S}]")
_LOOK_ALIKES = str.maketrans("ILO" + "АВЕКМНОРСТУХ", "110" + "ABEKMH0PCTYX")  # the second run is Cyrillic
_APOSTROPHES = str.maketrans("’‘ʼ`", "''''")


def guest_name(text: str) -> str:
    name = table_name(text, NAME_LENGTH)
    if not name:
        raise Invalid(sentence("Type a name, so that your friends know who you are."))
    if _TAG.search(name):
        raise Invalid(sentence("A name can't hold markup. Type it without the tags in angle brackets."))
    return name


def table_name(text: str, most: int = TABLE_NAME_LENGTH) -> str:
    name = _line(text)
    if (length := len(name)) > most:
        problem = sentence(
            "A name can have up to %(most)s characters, and this has %(length)s. Shorten it.", most=most, length=length
        )
        raise Invalid(problem)
    return name


def message(text: str) -> str:
    line = _line(" ".join(text.split()))
    if not line:
        raise Invalid(sentence("Type a message first."))
    if len(line) > MESSAGE_LENGTH:
        raise Invalid(
            sentence(
                "A message can have up to %(most)s characters, and this has %(length)s. Shorten it.",
                most=MESSAGE_LENGTH,
                length=len(line),
            )
        )
    return line


def paragraphs(text: str) -> str:
    """Its line breaks stay, with one empty line at most between two others."""
    lines = [_line(line.expandtabs()) for line in text.splitlines()]
    return _EMPTY_LINES.sub("\n\n", "\n".join(lines)).strip()


def moment(text: str) -> float:
    """Reads an RFC 3339 time, to the second."""
    with suppress(ValueError):
        if _MOMENT.fullmatch(text) and (read := datetime.fromisoformat(text.upper())).year in _YEARS:
            return int(read.timestamp())
    raise Invalid(sentence("Give a real date and time with its zone, such as 2030-06-01T19:30:00+02:00."))


def picture(text: str) -> str:
    emoji = _without_needless_marks(text).strip()
    if not _ONE_EMOJI.fullmatch(emoji):
        raise Invalid(sentence("Choose one emoji as your picture."))
    return emoji


def plain(text: str) -> str:
    """For a typed word: without invisible marks or outer spaces, with ordinary letters, digits and dashes."""
    visible = _ANY_INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    return _with_ascii_digits(_DASH.sub("-", visible)).strip()


def likeness(name: str) -> str:
    """The same for names that a reader could not tell apart."""
    return (name if name.isascii() else plain(name)).translate(_APOSTROPHES).casefold()


def whole_number(text: str) -> int | None:
    """Reads `1000`, `1,000`, `1.000`, `1 000` or `1000.00`, in any script's digits."""
    if text.isascii() and text.isdecimal() and len(text) < 10:  # as nearly every bet comes
        return int(text)
    spaced = " ".join(_ANY_INVISIBLE.sub("", text).split())
    found = _WHOLE_NUMBER.fullmatch(_with_ascii_digits(spaced).translate(_NUMBER_MARKS))
    return int("".join(_DIGIT.findall(found["digits"]))) if found else None


def table_code(text: str) -> str | None:
    """Reads a code or a link, in either case, with spaces or punctuation anywhere, and I, L and O for 1, 1 and 0."""
    if len(text) == CODE_LENGTH and not text.strip(CODE_ALPHABET):
        return text
    word = plain(text)
    if in_link := _CODE_IN_LINK.search(word):
        word = in_link[1]
    code = _NOT_OF_A_CODE.sub("", word).upper().translate(_LOOK_ALIKES)
    return code if len(code) == CODE_LENGTH and not code.strip(CODE_ALPHABET) else None


def _with_ascii_digits(text: str) -> str:
    return _DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0], "?")), text)


def _without_needless_marks(text: str) -> str:
    return _NEEDLESS_INVISIBLE.sub(lambda found: found[1] or "", text)


def _line(text: str) -> str:
    line = unicodedata.normalize("NFC", _SPACES.sub(" ", _without_needless_marks(text)).strip())
    if _CONTROL.search(line) or _is_reordered(text):
        raise Invalid(sentence("That holds line breaks or other control characters. Type it again without them."))
    return line if _VISIBLE.search(line) else ""


def _is_reordered(text: str) -> bool:
    """Whether an override shows it in another order than it was typed. Contacts apps wrap names in a harmless one."""
    _, _, reversed_part = text.partition(_RIGHT_TO_LEFT_OVERRIDE)
    before_last, _, _ = text.rpartition(_LEFT_TO_RIGHT_OVERRIDE)
    return bool(plain(reversed_part) or plain(before_last))
