"""Compiling is most of what a first page costs. So it is done once for all languages, and kept for the next start."""

from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from jinja2 import FileSystemBytecodeCache, pass_context
from jinja2.bccache import Bucket
from platformdirs import user_cache_path


class CompiledTemplates(FileSystemBytecodeCache):
    """No page depends on its folder."""

    def __init__(self, setup: Path) -> None:
        """`setup` is the source that gives Jinja its options and filters, on which compiled code depends too."""
        super().__init__(str(user_cache_path("blackjack-table", appauthor=False) / "templates"))
        self._made_by = f"{version('blackjack-table')} {version('jinja2')} {setup.read_bytes()!r}"

    def get_source_checksum(self, source: str) -> str:
        return super().get_source_checksum(f"{self._made_by} {source}")

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):  # a damaged file can raise anything
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(0o700, parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


def when_drawn(filter_: Callable[..., object]) -> Callable[..., object]:
    """For a filter of one language. Unless it takes the context, Jinja applies it to a constant as it compiles."""
    return pass_context(lambda _, *arguments, **options: filter_(*arguments, **options))
