"""Static files. Their addresses hold a hash of their content, so a browser keeps them until they change."""

import hashlib
from pathlib import PurePath

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from blackjack.store.migrate import MIGRATIONS

# Beside the migrations both in a checkout and in an installed package.
STATIC = MIGRATIONS.parent / "static"
TEMPLATES = MIGRATIONS.parent / "templates"

# Starlette would ask the system, and the registry of Windows often calls a script plain text, which no browser runs.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".ico": "image/x-icon",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
    ".m4a": "audio/mp4",
    ".mp3": "audio/mpeg",
    ".ogg": "audio/ogg",
    ".wav": "audio/wav",
}
_LICENCES_AND_NOTES = "text/plain; charset=utf-8"


class Assets(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=STATIC)
        # One hash for all, so that scripts can import each other by relative paths.
        content = b"".join(path.read_bytes() for path in sorted(STATIC.rglob("*")) if path.is_file())
        self.digest = hashlib.sha256(content).hexdigest()[:12]

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if "content-type" in response.headers:
            response.headers["content-type"] = TYPES.get(PurePath(path).suffix, _LICENCES_AND_NOTES)
        current = scope["path_params"]["digest"] == self.digest
        response.headers["cache-control"] = "public, max-age=31536000, immutable" if current else "no-cache"
        return response
