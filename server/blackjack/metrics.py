"""What `--metrics` serves."""

from functools import partial

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self, served: bool = True) -> None:
        self.served = served
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.tables = Gauge("blackjack_tables", "Tables in this server's memory.", registry=registry)
        self.sockets = Gauge("blackjack_sockets", "Open WebSockets.", registry=registry)
        self.moves = Counter("blackjack_moves", "Actions accepted and stored.", registry=registry)
        timing = partial(Histogram, buckets=_SECONDS, registry=registry)
        self.move_seconds = timing("blackjack_move_seconds", "From an action's arrival until it is stored.")
        self.commit_seconds = timing("blackjack_commit_seconds", "Writing and committing one group of changes.")
