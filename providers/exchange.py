"""One request and its response, on aiohttp's connections and parser.

`aiohttp.ClientSession` builds each request anew, which would cost a quarter of a job's CPU time. So this module,
`connections` and `forgiving` reach below it, and aiohttp's version is bounded.
"""

import asyncio
from collections.abc import AsyncIterator
from functools import cached_property
from http import HTTPStatus
from typing import Any

import aiohttp
import httpx
from aiohttp.connector import Connection
from aiohttp.helpers import TimeoutHandle
from aiohttp.http import HttpProcessingError
from aiohttp.http_writer import _serialize_headers
from yarl import URL

from hardeval.providers.connections import cause, connection_for
from hardeval.providers.forgiving import ForgivingParser
from hardeval.providers.protocols.reply_builder import MAX_REPLY_BYTES
from hardeval.version import __version__

Headers = tuple[tuple[str, str], ...]
Response = tuple[int, dict[str, str], httpx.AsyncByteStream]
_LONGEST_HEADER_BYTES = 64 * 1024
_LONG_REQUEST_BYTES = 64 * 1024
_BROKEN = (aiohttp.ClientError, HttpProcessingError, OSError, RuntimeError)
"""The last comes from using a connection that is gone."""


class Target:
    """Sends requests that differ only in their bodies. It follows no redirect, which would carry the key along."""

    def __init__(
        self, method: str, url: URL, headers: Headers, proxy: URL | None, pool: aiohttp.TCPConnector
    ) -> None:
        self._pool = pool
        self._request = request = aiohttp.ClientRequest(
            method, url, headers=headers, skip_auto_headers=["User-Agent"], proxy=proxy
        )
        request.headers.setdefault("User-Agent", f"hardeval/{__version__}")
        for framing in ("Content-Length", "Transfer-Encoding"):
            request.headers.popall(framing, None)

    @cached_property
    def _head(self) -> bytes:
        """Without its closing empty line. Connecting comes first, since it adds a proxy's login."""
        request = self._request
        relayed = request.proxy and not request.is_ssl()
        target = request.url.with_user(None) if relayed else request.url.raw_path_qs
        return _serialize_headers(f"{request.method} {target} HTTP/1.1", request.headers)[:-2]

    async def send(self, body: bytes, timeout_s: float | None) -> Response:
        deadline = TimeoutHandle(self._request.loop, timeout_s)
        alarm, timer = deadline.start(), deadline.timer()
        blocks = _Blocks(alarm)
        try:
            with timer:
                blocks.connection = await connection_for(self._request, self._pool)
                protocol: Any = blocks.connection.protocol
                protocol.set_response_params(
                    timer=timer,
                    skip_payload=self._request.method == "HEAD",
                    read_until_eof=True,
                    # Reading must not pause within a reply: if TLS closes meanwhile, aiohttp drops the rest.
                    read_bufsize=MAX_REPLY_BYTES,
                    max_line_size=_LONGEST_HEADER_BYTES,
                    max_field_size=_LONGEST_HEADER_BYTES,
                )
                protocol._parser = ForgivingParser(protocol)
                if not protocol.is_connected():
                    raise httpx.ConnectError("the server closed the connection at once")
                sized = body or self._request.method not in self._request.GET_METHODS
                length = b"Content-Length: %d\r\n" % len(body) if sized else b""
                protocol.transport.write(b"".join((self._head, length, b"\r\n", body)))
                head, blocks.body = await protocol.read()
                while head.code < 200 and head.code != HTTPStatus.SWITCHING_PROTOCOLS:
                    head, blocks.body = await protocol.read()
        except BaseException as error:
            await blocks.aclose()
            if isinstance(error, _BROKEN):
                raise _after_sending(error) from None
            raise
        if alarm:
            blocks.body.on_eof(alarm.cancel)  # a body that came in time may be read late
        # A server may refuse a long request without reading it, which leaves the connection unfit for another.
        if head.code < 300 or len(body) < _LONG_REQUEST_BYTES:
            blocks.body.on_eof(blocks.connection.release)
        return head.code, {name.lower(): value for name, value in head.headers.items()}, blocks


class _Blocks(httpx.AsyncByteStream):
    """Each block is all that has arrived since the last, so a busy run reads its streams in larger pieces."""

    body: aiohttp.StreamReader = aiohttp.EMPTY_PAYLOAD

    def __init__(self, alarm: asyncio.TimerHandle | None) -> None:
        self._alarm = alarm
        self.connection: Connection | None = None

    def __aiter__(self) -> AsyncIterator[bytes]:
        return self

    async def __anext__(self) -> bytes:
        try:
            block = await self.body.readany()
        except _BROKEN as error:
            # aiohttp's public methods withhold what came before a break, though it may be a whole reply.
            if isinstance(error, TimeoutError) or not (block := self.body._read_nowait(-1)):
                raise _after_sending(error) from None
        if not block:
            raise StopAsyncIteration
        return block

    async def aclose(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        if not self.body.is_eof():
            self.body.set_exception(aiohttp.ClientConnectionError("the response was closed"))
        if self.connection:
            self.connection.close()  # unless the end of the body has returned it to the pool


def _after_sending(error: Exception) -> httpx.TransportError:
    return (
        httpx.ReadTimeout("timed out") if isinstance(error, TimeoutError) else httpx.ReadError(cause(error))
    )
