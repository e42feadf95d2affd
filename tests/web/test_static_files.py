import mimetypes
import re

import httpx
import pytest
from starlette.applications import Starlette
from starlette.routing import Mount

from blackjack.web.render.assets import STATIC, TEMPLATES, Assets
from blackjack.web.render.joining import CannotJoin, fetched_by_styles, join_scripts, join_styles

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


def test_every_script_can_be_joined():
    files = {file.as_posix(): (STATIC / file).read_bytes() for file in FILES}
    scripts = [path for path in files if path.startswith("js/")]
    assert join_scripts(files, scripts).count("] = (() => {") == len(scripts)


def test_pages_name_their_scripts_in_lists():
    """A script in a tag of its own would not heal, and would get its own copies of the modules that it imports."""
    tags = [tag for page in TEMPLATES.rglob("*.html") for tag in re.findall(r"<script.*", page.read_text("utf-8"))]
    assert [tag for tag in tags if not re.search(r"joined\(|/heal\.js|/refresh\.js", tag)] == []


def test_a_module_comes_once_and_after_what_it_imports():
    files = {
        "js/a/one.js": b'import {\n  two as second,\n} from "../b/two.js";\nexport const one = second;',
        "js/b/two.js": b"export function two() {}",
    }
    script = join_scripts(files, ["js/a/one.js", "js/b/two.js"])
    assert re.findall(r"^// (.*)", script, re.MULTILINE) == ["js/b/two.js", "js/a/one.js"]
    assert 'two: second,\n} = $modules["js/b/two.js"];' in script


@pytest.mark.parametrize(
    "source",
    [
        "export let count = 0;",
        "export default 1;",
        'import * as all from "./b.js";',
        "const here = import.meta.url;",
        "await ready;",
        'import "./a.js";',
        'import "./absent.js";',
    ],
)
def test_what_would_behave_otherwise_when_joined_is_refused_with_its_file(source):
    with pytest.raises(CannotJoin, match=r"js/a\.js"):
        join_scripts({"js/a.js": source.encode(), "js/b.js": b""}, ["js/a.js"])


def test_styles_hold_their_small_pictures_and_point_to_the_rest():
    style = b'a { background: url("../../small.png"), url("../../large.png") }'
    files = {"css/a/a.css": style, "small.png": b"abc", "large.png": bytes(100_000)}
    assert 'url("data:image/png;base64,YWJj"), url("../large.png")' in join_styles(files, ["css/a/a.css"])
    assert fetched_by_styles(files, ["css/a/a.css"]) == ["large.png"]


def test_a_joined_file_is_the_same_uncompressed_and_holds_only_known_files(api):
    address = re.search(r'href="(/static/\w+/joined/[^"]+)"', api.http.get("/").text)[1]
    packed, plain = (api.http.get(address, headers={"Accept-Encoding": one}) for one in ("gzip", "identity"))
    assert (packed.headers["content-encoding"], "content-encoding" in plain.headers) == ("gzip", False)
    assert packed.text == plain.text
    assert (packed.headers["content-type"], "immutable" in packed.headers["cache-control"]) == (
        "text/css; charset=utf-8",
        True,
    )
    for name in ("absent.css", "shared~page,.js", "..~js~shared~page.js", "shared~page.png", "vendor~htmx.LICENSE"):
        assert api.http.get(f"/static/any/joined/{name}").status_code == 404
