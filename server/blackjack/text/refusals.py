"""Refusals. Each carries a sentence that says what to do, and changes nothing."""


class Problem(Exception):
    """Why a command can't go on, in English, for whoever runs it."""


class Refusal(Exception):
    code: str

    @property
    def sentence(self) -> str:
        """As it was given, so that a `Sentence` can still be translated. `str()` gives plain English."""
        return self.args[0] if self.args else ""


class UnknownGuest(Refusal):
    code = "unknown_guest"


class Forbidden(Refusal):
    code = "forbidden"


class NotFound(Refusal):
    code = "not_found"


class NoSuchRoom(NotFound):
    pass


class Deleted(NoSuchRoom):
    """The code was right, and its room is gone."""


class Stale(Refusal):
    code = "stale"


class NotNow(Refusal):
    code = "not_now"


class TooLarge(Refusal):
    code = "too_large"


class Invalid(Refusal):
    code = "invalid"


class SlowDown(Refusal):
    code = "slow_down"


class Unavailable(Refusal):
    code = "unavailable"
