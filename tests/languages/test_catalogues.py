"""Every language says every message of the source, and nothing else. `tests.languages.catalogues` updates the files."""

import re
from collections import defaultdict

import pytest

from blackjack.web.render.languages import ENGLISH, LOCALES, NAMES
from tests.languages.catalogues import faults_of, marked_in_source, read

TAGS = [tag for tag in NAMES if tag != ENGLISH]


def test_each_file_is_a_language_that_the_switch_offers():
    assert sorted(path.stem for path in LOCALES.glob("*.po")) == sorted(TAGS)


@pytest.mark.parametrize("tag", TAGS)
def test_no_message_is_missing_fuzzy_or_stale_or_has_other_placeholders(tag):
    assert faults_of(read(LOCALES / f"{tag}.po")) == []


def test_no_language_holds_the_sentences_of_another():
    """A few words can be the same in two languages, but not a whole sentence."""
    languages = defaultdict(set)
    for tag in TAGS:
        for message in read(LOCALES / f"{tag}.po"):
            wording = message.string[-1] if message.pluralizable else message.string
            if message.id and len(re.findall(r"\w{2,}", re.sub(r"%\(\w+\)s", "", wording))) >= 5:
                languages[wording].add(tag)
    assert {wording: tags for wording, tags in languages.items() if len(tags) > 1} == {}


def test_each_kind_of_fault_is_found():
    catalogue = read(LOCALES / "es.po")
    catalogue.delete("Your turn.")
    catalogue["Place your bet."].string = ""
    catalogue["Take a seat"].flags.add("fuzzy")
    catalogue["Waiting for %(name)s."].string = "Esperando a %(nombre)s."
    catalogue["Your name"].string = "Tu <b>nombre</b>"
    catalogue["Close"].string = "Закрыть"
    catalogue.add("Gone", "Ido")
    assert sorted(faults_of(catalogue)) == [
        ("another language", "Close"),
        ("empty", "Place your bet."),
        ("fuzzy", "Take a seat"),
        ("markup", "Your name"),
        ("missing", "Your turn."),
        ("placeholders", "Waiting for %(name)s."),
        ("stale", "Gone"),
    ]


def test_messages_hold_no_markup_and_only_named_placeholders():
    wordings = [
        form for message in marked_in_source() for form in (message.id if message.pluralizable else [message.id])
    ]
    assert len(wordings) > 100
    assert [wording for wording in wordings if re.search("<[a-z/]|%", re.sub(r"%\(\w+\)s|%%", "", wording))] == []
