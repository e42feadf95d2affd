"""Static files. Their addresses hold a hash of their content, so a browser keeps them until they change."""

import hashlib

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from blackjack.store.migrate import MIGRATIONS

# Beside the migrations both in a checkout and in an installed package.
STATIC = MIGRATIONS.parent / "static"
TEMPLATES = MIGRATIONS.parent / "templates"


class Assets(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=STATIC)
        # One hash for all, so that scripts can import each other by relative paths.
        content = b"".join(path.read_bytes() for path in sorted(STATIC.rglob("*")) if path.is_file())
        self.digest = hashlib.sha256(content).hexdigest()[:12]

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        current = scope["path_params"]["digest"] == self.digest
        response.headers["cache-control"] = "public, max-age=31536000, immutable" if current else "no-cache"
        return response
