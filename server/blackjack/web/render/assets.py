"""Static files. Their addresses hold a hash of their content, so a browser keeps them until they change."""

import gzip
import hashlib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import PurePath

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from blackjack.store.db.migrate import MIGRATIONS
from blackjack.web.render.joining import fetched_by_styles, join_scripts, join_styles, media_type

# Beside the migrations both in a checkout and in an installed package.
STATIC = MIGRATIONS.parent / "static"
TEMPLATES = MIGRATIONS.parent / "templates"

JOINED_KEPT = 64
_JOINERS = {".css": join_styles, ".js": join_scripts}


class Assets(StaticFiles):
    """A joined file's address lists its sources, so that any server can answer it: joined/table~room,table~talk.css."""

    def __init__(self) -> None:
        super().__init__(directory=STATIC)
        paths = (path for path in sorted(STATIC.rglob("*")) if path.is_file())
        self._files = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}
        self.digest = hashlib.sha256(b"".join(self._files.values())).hexdigest()[:12]
        self._compressed = lru_cache(JOINED_KEPT)(self._join_and_compress)

    def fetched_by(self, styles: Iterable[str]) -> list[str]:
        return fetched_by_styles(self._files, _sources(styles, ".css"))

    async def get_response(self, path: str, scope: Scope) -> Response:
        if PurePath(path).parent == PurePath("joined"):
            response = await self._joined(PurePath(path), scope)
        else:
            response = await super().get_response(path, scope)
        if response.status_code != 304:
            kind = media_type(path)
            response.headers["content-type"] = f"{kind}; charset=utf-8" if kind.startswith("text/") else kind
        current = scope["path_params"]["digest"] == self.digest
        response.headers["cache-control"] = "public, max-age=31536000, immutable" if current else "no-cache"
        return response

    async def _joined(self, path: PurePath, scope: Scope) -> Response:
        if scope["method"] not in ("GET", "HEAD"):
            raise HTTPException(405)
        sources = _sources(path.stem.replace("~", "/").split(","), path.suffix)
        if path.suffix not in _JOINERS or not all(source in self._files for source in sources):
            raise HTTPException(404)
        compressed = await run_in_threadpool(self._compressed, sources, path.suffix)
        if "gzip" not in Headers(scope=scope).get("accept-encoding", ""):
            return Response(gzip.decompress(compressed))
        return Response(compressed, headers={"content-encoding": "gzip", "vary": "Accept-Encoding"})

    def _join_and_compress(self, sources: tuple[str, ...], suffix: str) -> bytes:
        return gzip.compress(_JOINERS[suffix](self._files, sources).encode(), compresslevel=6)


def joined(names: Iterable[str], suffix: str) -> str:
    """The path in static/ of those styles or scripts as one file."""
    return f"joined/{','.join(names).replace('/', '~')}{suffix}"


def _sources(names: Iterable[str], suffix: str) -> tuple[str, ...]:
    paths = (name if name.startswith("vendor/") else f"{suffix[1:]}/{name}" for name in names)
    return tuple(path + suffix for path in dict.fromkeys(paths))
