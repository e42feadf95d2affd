"""A language with no Latin letter, in which an unmarked word stands out. Run as a module, this is a server with it."""

import re
import string
import sys
from html.parser import HTMLParser
from pathlib import Path

from babel.messages import Catalog

from blackjack.web.render import languages
from tests.languages.catalogues import marked_in_source, write

TAG = "el"
_GREEK = "αβψδεφγηιξκλμνοπϙρστυϝωχϋζ"
_LETTERS = str.maketrans(string.ascii_letters, _GREEK + _GREEK.upper())
_READ_ALOUD = ("aria-label", "aria-description", "aria-valuetext", "alt", "title", "placeholder", "label", "data-say")
_VERBATIM = ("code", "kbd", "script", "style")
_VOID = ("br", "hr", "img", "input", "link", "meta", "source", "wbr")
_WORD = re.compile(r"[A-Za-z][a-z]+|[a-z]")
_NO_WORDS = re.compile(r"https?://\S+|\b[0-9A-Z]{8}\b|Blackjack Table")


def disguised(message):
    return re.sub(r"(%\(\w+\)s)|[A-Za-z]", lambda found: found[1] or found[0].translate(_LETTERS), message)


def install(folder):
    catalogue = Catalog(TAG, fuzzy=False)
    for message in marked_in_source():
        if message.id:
            wording = tuple(map(disguised, message.id)) if message.pluralizable else disguised(message.id)
            catalogue.add(message.id, wording, context=message.context)
    write(folder / f"{TAG}.po", catalogue)
    languages.LOCALES = folder
    languages.NAMES[TAG] = "Ελληνικά"


def latin_in(text):
    return [text.strip()] if _WORD.search(_NO_WORDS.sub("", text)) else []


def unmarked_in(html):
    """Text and attributes with a Latin word. A script's sentence in a `data-` attribute is told by its capital."""
    reader = _Reader()
    reader.feed(html)
    return reader.found


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = []
        self._verbatim = [False]

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        for name, value in attributes:
            is_for_script = name.startswith("data-") and re.search(r"^[A-Z][a-z]|[a-z]{2} [a-z]+\b[.…]", value or "")
            is_preview = name == "content" and re.search(
                "title|description", str([named.get("name"), named.get("property")])
            )
            if name in _READ_ALOUD or is_for_script or is_preview:
                self.found += latin_in(value or "")
        if tag not in _VOID:
            self._verbatim.append(self._verbatim[-1] or tag in _VERBATIM or named.get("translate") == "no")

    def handle_endtag(self, tag):
        if tag not in _VOID:
            self._verbatim.pop()

    def handle_data(self, data):
        if not self._verbatim[-1]:
            self.found += latin_in(data)


if __name__ == "__main__":
    import runpy

    install(Path(sys.argv[sys.argv.index("--database") + 1]).parent)
    runpy.run_module("tests.support.stacking", run_name="__main__")
