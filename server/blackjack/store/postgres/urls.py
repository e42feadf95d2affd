"""Reading a PostgreSQL URL, with one host or several."""

import re
from urllib.parse import unquote, urlsplit

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from blackjack.store.db.errors import DatabaseProblem

_SEVERAL_HOSTS = re.compile(r"(?P<before>[^/]*//(?:[^@]*@)?)(?P<hosts>[^/?@]*,[^/?@]*)(?P<after>(?:[/?][^@]*)?)")
_USUAL_PORT = 5432


def parse(location: str) -> URL:
    if location.count("@") > 1:  # the rest of the password would be taken for the host, and shown
        raise DatabaseProblem("The database's URL has more than one @. In a name or password, write it as %40.")
    try:
        url = _with_hosts_as_options(location)
        driven = url.set(drivername="postgresql+psycopg")
        connection_settings(driven)
    except (ArgumentError, ValueError):
        raise DatabaseProblem("Write the database as postgresql://USER:PASSWORD@HOST:PORT/NAME.") from None
    return driven


def shown(url: URL) -> str:
    """Without the password, which may also be among the options."""
    hosts = {key: value for key, value in url.query.items() if key in ("host", "port")}
    return unquote(url.set(drivername="postgresql", query=hosts).render_as_string(hide_password=True))


def connection_settings(url: URL) -> dict[str, str]:
    """As the engines give them to the driver."""
    _, settings = url.get_dialect()().create_connect_args(url)
    return dict(settings)


def _with_hosts_as_options(location: str) -> URL:
    """SQLAlchemy does not read libpq's `@a:5432,b:5432/name`."""
    several = _SEVERAL_HOSTS.fullmatch(location)
    if not several:
        return make_url(location)
    places = [urlsplit(f"//{host}") for host in several["hosts"].split(",")]
    hosts = ",".join(unquote(place.hostname or "") for place in places)
    ports = ",".join(str(place.port or _USUAL_PORT) for place in places)
    return make_url(several["before"] + several["after"]).update_query_dict({"host": hosts, "port": ports})
