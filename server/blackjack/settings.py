"""What whoever runs the server can choose."""

from dataclasses import dataclass, field

from platformdirs import user_data_path

LOOPBACK = "127.0.0.0/8,::1"
SHORTEST_OPERATOR_KEY = 16


def installed_version() -> str:
    from importlib.metadata import version  # which is slow to import, and seldom needed

    return version("blackjack-table")


def default_database() -> str:
    return str(user_data_path("blackjack-table", appauthor=False, ensure_exists=True) / "blackjack.db")


@dataclass(frozen=True)
class Settings:
    database: str = field(repr=False)
    host: str = "127.0.0.1"
    port: int = 8000
    lan: bool = False
    public_url: str | None = None
    passphrase: str | None = field(default=None, repr=False)
    trusted_proxies: str = LOOPBACK
    metrics: bool = False
    rate_limits: bool = True
    share: bool = False
    operator_key: str | None = field(default=None, repr=False)
    keep_days: int | None = None

    @property
    def listening_host(self) -> str:
        return "0.0.0.0" if self.lan else self.host
