"""Brings each language's .po file in step with the source: uv run --group test python -m tests.languages.catalogues

A tag as an argument starts a new language. New and reworded messages are left empty or fuzzy, for a translator.
"""

import sys
from functools import cache

from babel.messages import Catalog, extract, pofile

from blackjack.web.languages import LOCALES
from tests.support.server import ROOT

KEYWORDS = {
    "_": None,
    "sentence": None,
    "ngettext": (1, 2),
    "counted": (1, 2),
    "pgettext": ((1, "c"), 2),
    "term": ((1, "c"), 2),
}
SOURCES = {"server/**/*.py": "python", "templates/**/*.*": "jinja2.ext:babel_extract"}


@cache
def marked_in_source():
    template = Catalog()
    for pattern, method in SOURCES.items():
        for path in sorted(ROOT.glob(pattern)):
            place = path.relative_to(ROOT).as_posix().removeprefix("server/blackjack/")
            found = extract.extract_from_file(method, path, KEYWORDS, ["Translators:"], {"silent": "false"}, True)
            for _, message, comments, context in found:
                template.add(message, locations=[(place, 0)], auto_comments=comments, context=context)
    return template


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def write(path, catalogue):
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def update(tag):
    path = LOCALES / f"{tag}.po"
    catalogue = read(path) if path.exists() else Catalog(tag.replace("-", "_"), project="Blackjack Table", fuzzy=False)
    catalogue.update(marked_in_source(), update_creation_date=False)
    write(path, catalogue)
    waiting = [message for message in catalogue if message.id and (message.fuzzy or not all(forms_of(message)))]
    print(f"{path.name}: {len(waiting)} of {len(catalogue)} messages wait for a translation.")


def forms_of(message):
    return message.string if message.pluralizable else (message.string,)


if __name__ == "__main__":
    for wanted in sys.argv[1:] or sorted(path.stem for path in LOCALES.glob("*.po")):
        update(wanted)
