"""Many styles or scripts as one file, so that a page takes few requests and the sources need no build step."""

import base64
import json
import mimetypes
import posixpath
import re
from collections.abc import Iterable, Mapping

Files = Mapping[str, bytes]  # by their paths in static/

LARGEST_INLINED_BYTES = 15_000
_URL = re.compile(r'url\("(\.[^"]+)"\)')

# Python's own table. Starlette would ask the system, and the registry of Windows often calls a script plain text.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("text/javascript", ".js")  # these two as in later versions of Python
_TYPES.add_type("font/woff2", ".woff2")

_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"(\.[^"]+)";', re.MULTILINE)
_IMPORT_OF_BYTES = re.compile(r'^import (\w+) from "(\.[^"]+)" with \{ type: "bytes" \};', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+|\{[\w\s,]+\}))", re.MULTILINE)
_NEEDS_A_MODULE = re.compile(r"^(?:import|export|await|const \w+ = await)\b.*|\bimport\.meta\b.*", re.MULTILINE)


class CannotJoin(Exception):
    """A fault in a source file."""


def media_type(path: str) -> str:
    return _TYPES.guess_type(path, strict=False)[0] or "text/plain"


def join_styles(files: Files, paths: Iterable[str]) -> str:
    """For an address one folder below static/. Small pictures and fonts go into it."""
    return "".join(_style(files, path) for path in paths)


def fetched_by_styles(files: Files, paths: Iterable[str]) -> list[str]:
    """The fonts and pictures that stay outside."""
    named = (_beside(path, name) for path in paths for name in _URL.findall(files[path].decode()))
    return [path for path in dict.fromkeys(named) if not _is_inlined(files, path)]


def join_scripts(files: Files, paths: Iterable[str]) -> str:
    """A plain script that runs each module after those that it imports. It runs once, however often it is loaded."""
    pieces: dict[str, str] = {}
    for path in paths:
        if path.startswith("vendor/"):
            pieces[path] = files[path].decode()  # as it is, since its `var` has to be global
        else:
            _add_module(files, path, pieces, importers=())
    return (
        'if (!("scripted" in document.documentElement.dataset)) {\n'
        'document.documentElement.dataset.scripted = "";\n'
        "const $modules = {};\n" + "".join(f"// {path}\n{piece}\n" for path, piece in pieces.items()) + "}\n"
    )


def _style(files: Files, path: str) -> str:
    def moved(url: re.Match[str]) -> str:
        named = _beside(path, url[1])
        if not _is_inlined(files, named):
            return f'url("../{named}")'
        return f'url("data:{media_type(named)};base64,{_in_base64(files[named])}")'

    return f"/* {path} */\n{_URL.sub(moved, files[path].decode())}\n"


def _is_inlined(files: Files, path: str) -> bool:
    return len(files[path]) <= LARGEST_INLINED_BYTES


def _add_module(files: Files, path: str, pieces: dict[str, str], importers: tuple[str, ...]) -> None:
    if path in pieces:
        return
    if path in importers:
        raise CannotJoin(f"These scripts import each other: {', '.join(importers[importers.index(path) :])}.")
    if path not in files:
        raise CannotJoin(f"{importers[-1]} imports {path}, which does not exist.")

    def imported(statement: re.Match[str]) -> str:
        other = _beside(path, statement[2])
        _add_module(files, other, pieces, (*importers, path))
        if not statement[1]:
            return ""
        names = re.sub(r"\s+as\s+", ": ", statement[1])
        return f"const {names} = $modules[{json.dumps(other)}];"

    def embedded(statement: re.Match[str]) -> str:
        content = _in_base64(files[_beside(path, statement[2])])
        return f'const {statement[1]} = Uint8Array.from(atob("{content}"), (byte) => byte.charCodeAt(0));'

    source = _IMPORT_OF_BYTES.sub(embedded, _IMPORT.sub(imported, files[path].decode()))
    exported = [name for _, names in _EXPORT.findall(source) for name in re.findall(r"\w+", names)]
    source = _EXPORT.sub(r"\1", source)
    if left := _NEEDS_A_MODULE.search(source):
        raise CannotJoin(f"{path} has `{left[0]}`. Use named imports, and export functions, classes or constants.")
    body = f'"use strict";\n{source}\nreturn {{ {", ".join(exported)} }};'
    pieces[path] = f"$modules[{json.dumps(path)}] = (() => {{\n{body}\n}})();"


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


def _in_base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
