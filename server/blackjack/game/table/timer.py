"""The time of a timed match, at a table or on an open floor. A pause stops it, and an outage does not."""

from blackjack.game.value import Value


class Timer(Value, frozen=True, omit_defaults=True):
    began_at: float  # later by the length of each pause
    stopped_at: float | None = None

    def following(self, paused: bool, now: float) -> "Timer":
        if self.stopped_at is None:
            return Timer(self.began_at, now) if paused else self
        return self if paused else Timer(self.began_at + now - self.stopped_at)

    def ends_at(self, minutes: int) -> float | None:
        """None during a pause."""
        return self.began_at + minutes * 60 if self.stopped_at is None else None

    def seconds_left(self, minutes: int, now: float) -> float:
        return max(self.began_at + minutes * 60 - (now if self.stopped_at is None else self.stopped_at), 0)
