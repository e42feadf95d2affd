"""Compiling is most of what a first page costs. So it is done once for all languages, and kept for the next start."""

from collections.abc import MutableMapping
from contextlib import suppress
from functools import wraps
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, Template
from jinja2.bccache import Bucket
from jinja2.nodes import Impossible
from platformdirs import user_cache_path


class CompiledOnce(FileSystemLoader):
    def __init__(self, sources: Path) -> None:
        super().__init__(sources)
        self._kept = _IfPossible(str(user_cache_path("blackjack-table", appauthor=False) / "templates"))
        self._versions = f"{version('blackjack-table')} {version('jinja2')}"

    def load(self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None) -> Template:
        source, filename, _ = self.get_source(environment, name)
        bucket = self._kept.get_bucket(environment, name, None, f"{self._versions} {source}")
        if bucket.code is None:
            bucket.code = _for_any_language(environment).compile(source, name, filename)
            self._kept.set_bucket(bucket)
        return Template.from_code(environment, bucket.code, {} if globals is None else globals)


class _IfPossible(FileSystemBytecodeCache):
    """No page depends on that folder."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):  # a damaged file can raise anything
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(0o700, parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


def _for_any_language(environment: Environment) -> Environment:
    """Jinja works out a filter of a constant as it compiles, but what a filter gives may depend on the language."""
    compiler = environment.overlay()
    compiler.filters = {name: _not_yet(filter_) for name, filter_ in environment.filters.items()}
    return compiler


def _not_yet(filter_: Any) -> Any:
    @wraps(filter_)
    def refuse(*_: object, **__: object) -> NoReturn:
        raise Impossible

    return refuse
