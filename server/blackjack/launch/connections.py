"""What one connection can make the server hold, and for how long. uvicorn's own protocols set no such bounds."""

import asyncio
import json

from uvicorn._types import ASGI3Application
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol, RequestResponseCycle
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

LARGEST_HEAD = 64 * 1024
REQUEST_SECONDS = 30
UNREAD_SECONDS = 60
# A proxy must be the one to close an idle connection, or it may send a request into one that is closing.
# nginx waits 60 s, cloudflared and Traefik 90 s, and Caddy 120 s.
KEEP_ALIVE_SECONDS = 130
MOST_PIPELINED = 32
MOST_PINGS = 1000
MOST_FRAGMENTS = 1000

_TOO_LARGE = json.dumps({"error": "too_large", "detail": "That request's headers are over 64 KiB. Send less."}).encode()
_HEAD_REFUSED = b"%scontent-type: application/json\r\ncontent-length: %d\r\nconnection: close\r\n\r\n%s" % (
    STATUS_LINE[431],
    len(_TOO_LARGE),
    _TOO_LARGE,
)


class _WatchedOutput(asyncio.Protocol):
    """Drops a client who takes nothing of what is sent. Merely closing would wait for them to read."""

    transport: asyncio.Transport
    _unread_timer: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._watch_output()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stop_watching_output()
        if self.transport.is_closing():
            self._watch_output()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_watching_output()

    def _watch_output(self) -> None:
        self._stop_watching_output()
        if unread := self.transport.get_write_buffer_size():
            self._unread_timer = asyncio.get_running_loop().call_later(UNREAD_SECONDS, self._check_output, unread)

    def _check_output(self, unread_before: int) -> None:
        if self.transport.get_write_buffer_size() >= unread_before:
            self.transport.abort()
        else:
            self._watch_output()

    def _stop_watching_output(self) -> None:
        if self._unread_timer:
            self._unread_timer.cancel()
            self._unread_timer = None


class BoundedHttp(_WatchedOutput, HttpToolsProtocol):
    _head_bytes = 0  # since the last head or piece of a body, so that a chunked body's trailers count too
    _awaiting_request = True
    _upgraded = False
    _answering: RequestResponseCycle | None = None
    _request_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._time_request()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_timing_request()
        if self._answering and not self._answering.response_complete:  # uvicorn tells only the last in a pipeline
            self._answering.disconnected = True
            self._answering.message_event.set()

    def data_received(self, data: bytes) -> None:
        self._awaiting_request = True  # even for blank lines, which end uvicorn's wait for an idle connection
        while data:
            room = LARGEST_HEAD - self._head_bytes
            self._head_bytes += min(room, len(data))
            super().data_received(data[:room])
            data = data[room:]
            if self._upgraded or self.transport.is_closing():
                return
            if self._head_bytes >= LARGEST_HEAD:
                self._refuse_head()
                return
        if self._awaiting_request:  # most requests arrive whole, and need no timer
            self._time_request()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._awaiting_request = True

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        if len(self.pipeline) < MOST_PIPELINED:
            super().on_headers_complete()
        else:
            self.transport.abort()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._head_bytes = 0
        # If it was refused before it was complete, nothing else would ever close the connection.
        if self.cycle is None or not self.cycle.response_complete:
            self._awaiting_request = False
            self._stop_timing_request()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        if self.transport.is_closing():
            self._watch_output()

    def timeout_keep_alive_handler(self) -> None:
        super().timeout_keep_alive_handler()
        self._watch_output()

    def handle_websocket_upgrade(self) -> None:
        self._upgraded = True
        self._stop_timing_request()
        self._stop_watching_output()
        super().handle_websocket_upgrade()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: ASGI3Application) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    def _refuse_head(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.write(_HEAD_REFUSED)
        self.transport.close()
        self._watch_output()

    def _time_request(self) -> None:
        if self._request_timer is None:
            self._request_timer = self.loop.call_later(REQUEST_SECONDS, self.transport.abort)

    def _stop_timing_request(self) -> None:
        if self._request_timer:
            self._request_timer.cancel()
            self._request_timer = None


class BoundedWebSocket(_WatchedOutput, WebSocketsSansIOProtocol):
    _pings = 0
    _pings_since = 0.0

    def handle_ping(self) -> None:
        """Each ping is answered, read or not. Their count starts again each second, but only for a client who reads."""
        now = self.loop.time()
        if now - self._pings_since > 1 and self.writable.is_set():
            self._pings = 0
            self._pings_since = now
        self._pings += 1
        if self._pings > MOST_PINGS:
            self.transport.abort()
        elif not self.transport.is_closing():
            super().handle_ping()

    def handle_cont(self, event: Frame) -> None:
        """Empty fragments never add up to the largest message."""
        if len(self.frames) > MOST_FRAGMENTS:
            self.transport.abort()
        else:
            super().handle_cont(event)

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self._watch_output()
