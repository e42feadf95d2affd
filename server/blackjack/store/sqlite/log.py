"""Which file a write-ahead log belongs to. SQLite does not ask, and applies any log that has the right name.

So each log begins with a change to the file's header, which puts two numbers there: a new random stamp, and a checksum
of the header that the file had until then. The file that the log belongs to has either that header or that stamp.

The layouts are those of https://www.sqlite.org/fileformat.html.
"""

import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

_HEADER_BYTES = 100
_WITH_A_LOG = b"\2"
_LOG_START = struct.Struct(">8xI4x8s8x")  # page size, salt
_FRAME_START = struct.Struct(">II8s8x")  # page number, the file's pages after a commit, salt


class Header(NamedTuple):
    content: bytes

    @classmethod
    def of(cls, raw: BinaryIO) -> "Header":
        raw.seek(0)
        return cls(raw.read(_HEADER_BYTES))

    @property
    def uses_a_log(self) -> bool:
        """A backup does not, until it is served."""
        return self.content[18:19] == _WITH_A_LOG

    @property
    def pages(self) -> int:
        return int.from_bytes(self.content[28:32])

    @property
    def stamp(self) -> int:
        """Its `user_version`."""
        return int.from_bytes(self.content[60:64], signed=True)

    @property
    def earlier_checksum(self) -> int:
        """Its `application_id`."""
        return int.from_bytes(self.content[68:72], signed=True)

    @property
    def checksum(self) -> int:
        """Never zero, which is what a file holds that was never stamped."""
        return zlib.crc32(self.content) >> 1 | 1


class _Frame(NamedTuple):
    page: int
    pages_after_commit: int
    start: bytes


def log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def has_foreign_log(path: Path, file: Header) -> bool:
    frames = list(_frames(log_of(path)))
    if not frames:
        return False
    if not file.uses_a_log:
        return True
    if headers := [Header(frame.start) for frame in frames if frame.page == 1]:
        return not any(header.stamp == file.stamp or header.earlier_checksum == file.checksum for header in headers)
    # Another program wrote this log. As it leaves the header alone, it can't have changed the file's size.
    return any(frame.pages_after_commit not in (0, file.pages) for frame in frames)


def _frames(path: Path) -> Iterator[_Frame]:
    try:
        log = path.open("rb")
    except FileNotFoundError:
        return
    with log:
        start = log.read(_LOG_START.size)
        if len(start) < _LOG_START.size:
            return
        page_bytes, salt = _LOG_START.unpack(start)
        frame_bytes = _FRAME_START.size + min(page_bytes, 65_536)
        while len(frame := log.read(frame_bytes)) == frame_bytes:
            page, pages_after_commit, its_salt = _FRAME_START.unpack_from(frame)
            if its_salt != salt:  # left over from before the log last began anew
                return
            yield _Frame(page, pages_after_commit, frame[_FRAME_START.size :][:_HEADER_BYTES])
