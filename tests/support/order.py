"""The order in which the test files are handed to several processes, so that no core idles before the end."""

import zlib

# A file that takes more than about 45 seconds of such a run belongs here, or it may be left to run alone at the end.
LONGEST = (
    "tests/web/test_openapi.py",
    "tests/browser/test_tournament.py",
    "tests/test_share.py",
    "tests/browser/test_layout.py",
    "tests/test_install.py",
    "tests/browser/test_firefox_and_webkit.py",
    "tests/browser/test_for_anyone.py",
    "tests/live/test_erasing.py",
    "tests/browser/test_on_a_phone.py",
    "tests/tournament/test_tournament_properties.py",
    "tests/browser/test_hosting.py",
    "tests/store/test_format.py",
    "tests/game/test_properties.py",
    "tests/browser/test_home.py",
    "tests/web/test_history_pages.py",
    "tests/browser/test_party.py",
)
SHORTEST = ("tests/coach/", "tests/challenge/", "tests/tournament/", "tests/game/")


def place_of(test):
    file = test.nodeid.partition("::")[0]
    if file in LONGEST:
        return 0, LONGEST.index(file)
    for place, folder in enumerate(SHORTEST):
        if file.startswith(folder):
            return 2, place
    return 1, zlib.crc32(file.encode())  # which mixes the folders that mostly wait with those that mostly work
