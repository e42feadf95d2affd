import mimetypes

import httpx
from starlette.applications import Starlette
from starlette.routing import Mount

from blackjack.web.render.assets import STATIC, Assets

FILES = [path.relative_to(STATIC) for path in sorted(STATIC.rglob("*")) if path.is_file()]


async def test_types_do_not_depend_on_the_systems_registry(monkeypatch):
    """As on a Windows where some program has registered scripts and styles as plain text."""
    mimetypes.init()
    for suffix in {file.suffix for file in FILES}:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    site = httpx.ASGITransport(Starlette(routes=[Mount("/static/{digest}", Assets())]))
    async with httpx.AsyncClient(transport=site, base_url="http://here/static/any") as http:
        served = {file.suffix: (await http.get(file.as_posix())).headers["content-type"] for file in FILES}
    assert served[".js"] == "text/javascript; charset=utf-8"
    assert served[".css"] == "text/css; charset=utf-8"
    assert (served[".svg"], served[".png"], served[".woff2"]) == ("image/svg+xml", "image/png", "font/woff2")
    assert (served[".webp"], served[".mp3"]) == ("image/webp", "audio/mpeg")
    assert {suffix for suffix, kind in served.items() if "plain" in kind} <= {"", ".LICENSE", ".md", ".txt"}
