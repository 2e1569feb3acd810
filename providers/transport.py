"""An httpx transport over aiohttp, whose cost a request does not grow with the requests in flight.

Callers hand it an `httpx.Request` directly: `httpx.AsyncClient` would cost more than the request itself.
"""

from contextlib import suppress
from functools import lru_cache

import aiohttp
import httpx
from yarl import URL

from hardeval.providers.connections import http_proxy, open_pool
from hardeval.providers.exchange import Headers, Response, Target
from hardeval.providers.routes import proxy_for


def open_transport() -> httpx.AsyncBaseTransport:
    """Use it with `async with`."""
    return AiohttpTransport()


class AiohttpTransport(httpx.AsyncBaseTransport):
    """Takes a request's read time-out as the deadline of the whole exchange. Cancelling closes the connection.

    Only ConnectError, ConnectTimeout and LocalProtocolError promise that nothing was sent.
    """

    def __init__(self) -> None:
        self._pools: dict[tuple[URL | None, bool], aiohttp.TCPConnector] = {}
        self._target = lru_cache(maxsize=256)(self._new_target)

    def _new_target(self, method: str, url: str, headers: Headers) -> Target:
        address = URL(url, encoded=True)
        if address.scheme not in ("http", "https"):
            raise ValueError("not a web address")
        proxy = proxy_for(address)
        way = proxy, address.scheme == "https"
        if way not in self._pools:
            self._pools[way] = open_pool(*way)
        return Target(method, address, headers, http_proxy(proxy), self._pools[way])

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        stream = request.stream
        status, headers, blocks = await self.send(
            request.method,
            str(request.url),
            text_headers(request.headers),
            b"".join(stream) if isinstance(stream, httpx.ByteStream) else await request.aread(),
            request.extensions.get("timeout", {}).get("read"),
        )
        return as_response(status, headers, blocks)

    async def send(
        self, method: str, url: str, headers: Headers, body: bytes, timeout_s: float | None = None
    ) -> Response:
        """The status, headers and body, without httpx's objects, which would cost a tenth of a job's CPU time."""
        try:
            target = self._target(method, url, headers)
            if method == "GET":  # which is free, so it may try again if an idle connection was just closing
                with suppress(httpx.ReadError):
                    return await target.send(body, timeout_s)
            return await target.send(body, timeout_s)
        except ValueError:
            raise httpx.LocalProtocolError("the address, the proxy or a header is malformed") from None

    async def aclose(self) -> None:
        self._target.cache_clear()
        while self._pools:
            await self._pools.popitem()[1].close()


def text_headers(headers: httpx.Headers) -> Headers:
    return tuple((name.decode(), value.decode()) for name, value in headers.raw)


def as_response(status: int, headers: dict[str, str], blocks: httpx.AsyncByteStream) -> httpx.Response:
    """The body is decompressed already, and a header may hold any bytes."""
    raw = {name: value.encode(errors="replace") for name, value in headers.items() if name.isascii()}
    raw.pop("content-encoding", None)
    return httpx.Response(status, headers=[(k.encode(), v) for k, v in raw.items()], stream=blocks)
