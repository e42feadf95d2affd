"""The daily challenge's dates, which are in the server's time zone, and streaks."""

import datetime
from collections.abc import Collection

from blackjack.game.value import Value

_ONE_DAY = datetime.timedelta(days=1)


class Day(Value, frozen=True):
    date: datetime.date  # from Python 3.14 on, a bare `date` would mean this field
    ends_at: float  # for entering
    closes_at: float  # for playing on

    @classmethod
    def at(cls, now: float) -> "Day":
        today = date_at(now)
        return cls(today, _start_of(today + _ONE_DAY), _start_of(today + 2 * _ONE_DAY))


def date_at(now: float) -> datetime.date:
    return datetime.date.fromtimestamp(now)


def streak(finished: Collection[datetime.date], today: datetime.date) -> int:
    """Days in a row. It lasts through today, while that one can still be played."""
    last = today if today in finished else today - _ONE_DAY
    days = 0
    while last - days * _ONE_DAY in finished:
        days += 1
    return days


def _start_of(day: datetime.date) -> float:
    return datetime.datetime.combine(day, datetime.time()).timestamp()
