"""Brings each language's .po file in step with the source: uv run --group test python -m tests.languages.catalogues

A tag as an argument starts a new language. New and reworded messages are left empty or fuzzy, for a translator.
"""

import re
import sys
from functools import cache

from babel.messages import Catalog, extract, pofile

from blackjack.web.render.languages import LOCALES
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
# The letters that only some of the languages write.
SCRIPTS = {
    "[\u0400-\u04ff]": ("ru",),
    "[\u0600-\u06ff]": ("ar",),
    "[\u0900-\u097f]": ("hi",),
    "[\u3040-\u30ff]": ("ja",),
    "[\u4e00-\u9fff]": ("ja", "zh"),
}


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
    print(f"{path.name}: {len(faults_of(catalogue))} of {len(catalogue)} messages wait for a translation.")


def faults_of(catalogue):
    """Each as its kind and the English message."""
    wanted = {(message.context, message.id) for message in marked_in_source() if message.id}
    held = {(message.context, message.id): message for message in catalogue if message.id}
    faults = [("missing", english) for _, english in wanted - held.keys()]
    faults += [
        ("stale", english) for _, english in [*(held.keys() - wanted), *((None, old) for old in catalogue.obsolete)]
    ]
    return faults + [(kind, message.id) for message in held.values() if (kind := _fault_of(message, catalogue))]


def _fault_of(message, catalogue):
    forms = message.string if message.pluralizable else [message.string]
    if not all(forms) or (message.pluralizable and len(forms) != catalogue.num_plurals):
        return "empty"
    if message.fuzzy:
        return "fuzzy"
    if any(re.search("<[a-z/]", form) for form in forms):
        return "markup"
    foreign = [letters for letters, languages in SCRIPTS.items() if catalogue.locale.language not in languages]
    if any(re.search(letters, form) for letters in foreign for form in forms):
        return "another language"
    wanted = _placeholders(message.id[1] if message.pluralizable else message.id)
    if not message.pluralizable:
        return None if _placeholders(forms[0]) == wanted else "placeholders"
    # A form for one or two may say its number in words, but the last form stands for many.
    fitting = all(_placeholders(form) | {"%(num)s"} == wanted | {"%(num)s"} for form in forms)
    return None if fitting and _placeholders(forms[-1]) >= wanted else "placeholders"


def _placeholders(wording):
    return set(re.findall(r"%\(\w+\)s|%", wording.replace("%%", "")))


if __name__ == "__main__":
    for wanted in sys.argv[1:] or sorted(path.stem for path in LOCALES.glob("*.po")):
        update(wanted)
