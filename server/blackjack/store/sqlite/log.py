"""Which file a write-ahead log belongs to. SQLite does not ask, and applies any log that has the right name.

So each log begins with a change to the file's header, which puts two numbers there: a new random stamp, and a checksum
of the header that the file had until then. The file that the log belongs to has either that header or that stamp.

The layouts are those of https://www.sqlite.org/fileformat.html.
"""

import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

_WITH_A_LOG = 2
_HEADER = struct.Struct(">18xB9xI28xi4xi28x")  # write version, pages, user version, application id
_LOG_START = struct.Struct(">8xI4x8s8x")  # page size, salt
_FRAME_START = struct.Struct(">II8s8x")  # page number, the file's pages after a commit, salt


class Header(NamedTuple):
    uses_a_log: bool  # a backup does not, until it is served
    pages: int
    stamp: int  # its `user_version`
    earlier_checksum: int  # its `application_id`
    checksum: int  # never zero, which is what a file holds that was never stamped

    @classmethod
    def of(cls, raw: BinaryIO) -> "Header":
        raw.seek(0)
        return cls.at_start_of(raw.read(_HEADER.size))

    @classmethod
    def at_start_of(cls, page: bytes) -> "Header":
        content = page[: _HEADER.size]
        version, pages, stamp, earlier_checksum = _HEADER.unpack(content.ljust(_HEADER.size, b"\0"))
        return cls(version == _WITH_A_LOG, pages, stamp, earlier_checksum, zlib.crc32(content) >> 1 | 1)


class _Frame(NamedTuple):
    pages_after_commit: int
    header: Header | None  # which only the first page holds


def log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def has_foreign_log(path: Path, file: Header) -> bool:
    frames = list(_frames(log_of(path)))
    if not frames:
        return False
    if not file.uses_a_log:
        return True
    if headers := [frame.header for frame in frames if frame.header]:
        return not any(header.stamp == file.stamp or header.earlier_checksum == file.checksum for header in headers)
    # Another program wrote this log. As it leaves the header alone, it can't have changed the file's size.
    return any(frame.pages_after_commit not in (0, file.pages) for frame in frames)


def _frames(path: Path) -> Iterator[_Frame]:
    with suppress(FileNotFoundError), path.open("rb") as log:
        start = log.read(_LOG_START.size)
        if len(start) < _LOG_START.size:
            return
        page_bytes, salt = _LOG_START.unpack(start)
        frame_bytes = _FRAME_START.size + min(page_bytes, 65_536)
        while len(frame := log.read(frame_bytes)) == frame_bytes:
            page, pages_after_commit, its_salt = _FRAME_START.unpack_from(frame)
            if its_salt != salt:  # left over from before the log last began anew
                return
            yield _Frame(pages_after_commit, Header.at_start_of(frame[_FRAME_START.size :]) if page == 1 else None)
