"""What `tests/run --quick` keeps: the game, tournaments' rules, the store on SQLite, and the web in process."""

from hypothesis import settings

FOLDERS = ("tests/game/", "tests/tournament/", "tests/challenge/", "tests/store/", "tests/web/")
# These start a process or need a program of the system's.
LEFT_OUT_FIXTURES = {"postgres", "start_server", "hurried"}
STATE_MACHINE_EXAMPLES = 15


def is_quick(test):
    parameters = test.callspec.params if hasattr(test, "callspec") else {}
    return (
        test.nodeid.startswith(FOLDERS)
        and not LEFT_OUT_FIXTURES.intersection(test.fixturenames)
        and "postgresql" not in [value for value in parameters.values() if isinstance(value, str)]
        and not test.get_closest_marker("slow")
    )


def shorten(test):
    if isinstance(getattr(test.cls, "settings", None), settings):
        test.cls.settings = settings(test.cls.settings, max_examples=STATE_MACHINE_EXAMPLES)


def is_left_out(path, root):
    """Whole files and folders, which then need not be imported."""
    name = path.relative_to(root).as_posix() + "/"
    return name != "tests/" and not name.startswith(FOLDERS)
