"""Static files. Their addresses hold a hash of their content, so a browser keeps them until they change."""

import hashlib
import mimetypes

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from blackjack.store.db.migrate import MIGRATIONS

# Beside the migrations both in a checkout and in an installed package.
STATIC = MIGRATIONS.parent / "static"
TEMPLATES = MIGRATIONS.parent / "templates"

# Python's own table. Starlette would ask the system, and the registry of Windows often calls a script plain text.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("text/javascript", ".js")  # these two as in later versions of Python
_TYPES.add_type("font/woff2", ".woff2")


class Assets(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=STATIC)
        # One hash for all, so that scripts can import each other by relative paths.
        content = b"".join(path.read_bytes() for path in sorted(STATIC.rglob("*")) if path.is_file())
        self.digest = hashlib.sha256(content).hexdigest()[:12]

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if "content-type" in response.headers:
            kind = _TYPES.guess_type(path, strict=False)[0] or "text/plain"
            response.headers["content-type"] = f"{kind}; charset=utf-8" if kind.startswith("text/") else kind
        current = scope["path_params"]["digest"] == self.digest
        response.headers["cache-control"] = "public, max-age=31536000, immutable" if current else "no-cache"
        return response
