"""An httpx transport over aiohttp, whose cost a request does not grow with the requests in flight.

Callers hand it an `httpx.Request` directly: `httpx.AsyncClient` would cost more than the request itself.
"""

import socket
from collections.abc import AsyncIterator
from functools import lru_cache
from typing import Any, cast

import aiohttp
import httpx
from aiohttp.connector import Connection
from yarl import URL

from hardeval.providers.forgiving import ForgivingResponse
from hardeval.providers.protocols.reply_builder import MAX_REPLY_BYTES
from hardeval.providers.routes import proxy_for, tls_context
from hardeval.version import __version__

Headers = tuple[tuple[str, str], ...]
_CONNECT_TIMEOUT_S = 60
_LONGEST_HEADER_BYTES = 64 * 1024
_BROKEN = (aiohttp.ClientError, OSError, RuntimeError)
"""aiohttp raises the last on reading from a connection that is gone."""


def open_transport() -> httpx.AsyncBaseTransport:
    """Use it with `async with`."""
    return AiohttpTransport()


class AiohttpTransport(httpx.AsyncBaseTransport):
    """Takes a request's read time-out as the deadline of the whole exchange. Cancelling closes the connection.

    Only ConnectError, ConnectTimeout and LocalProtocolError promise that nothing was sent.
    """

    def __init__(self) -> None:
        self._sessions: dict[tuple[URL | None, bool], aiohttp.ClientSession] = {}
        self._route = lru_cache(maxsize=256)(self._find_route)

    def _find_route(self, url: str) -> tuple[aiohttp.ClientSession, URL]:
        address = URL(url, encoded=True)
        way = proxy_for(address), address.scheme == "https"
        if way not in self._sessions:
            self._sessions[way] = _session(*way)
        return self._sessions[way], address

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
    ) -> tuple[int, dict[str, str], httpx.AsyncByteStream]:
        """The status, headers and body, without httpx's objects, which would cost a tenth of a job's CPU time."""
        try:
            session, address = self._route(url)
            response = await session.request(
                method,
                address,
                headers=headers,
                data=body or None,
                # A redirect would carry the key to a host that the user never named.
                allow_redirects=False,
                timeout=_timeout(timeout_s),
            )
        except _BROKEN as error:
            raise _after_sending(error) from None
        except ValueError:
            raise httpx.LocalProtocolError("the address, the proxy or a header is malformed") from None
        return (
            response.status,
            {name.lower(): value for name, value in response.headers.items()},
            _Blocks(cast(ForgivingResponse, response)),
        )

    async def aclose(self) -> None:
        self._route.cache_clear()
        while self._sessions:
            await self._sessions.popitem()[1].close()


def text_headers(headers: httpx.Headers) -> Headers:
    return tuple((name.decode(), value.decode()) for name, value in headers.raw)


def as_response(status: int, headers: dict[str, str], blocks: httpx.AsyncByteStream) -> httpx.Response:
    """The body is decompressed already, and a header may hold any bytes."""
    raw = {name: value.encode(errors="replace") for name, value in headers.items() if name.isascii()}
    raw.pop("content-encoding", None)
    return httpx.Response(status, headers=[(k.encode(), v) for k, v in raw.items()], stream=blocks)


class _Blocks(httpx.AsyncByteStream):
    """Each block is all that has arrived since the last, so a busy run reads its streams in larger pieces."""

    def __init__(self, response: ForgivingResponse) -> None:
        self._response = response

    def __aiter__(self) -> AsyncIterator[bytes]:
        return self

    async def __anext__(self) -> bytes:
        try:
            block = await self._response.content.readany()
        except (*_BROKEN, aiohttp.http.HttpProcessingError) as error:
            if isinstance(error, TimeoutError) or not (block := self._response.take_rest()):
                raise _after_sending(error) from None
        if not block:
            raise StopAsyncIteration
        return block

    async def aclose(self) -> None:
        self._response.release()  # to the pool if the body has ended; otherwise it closes the connection


def _after_sending(error: Exception) -> httpx.TransportError:
    return (
        httpx.ReadTimeout("timed out") if isinstance(error, TimeoutError) else httpx.ReadError(_cause(error))
    )


def _cause(error: Exception) -> str:
    """Without the address, whose query may hold a key, and without the proxy's password."""
    if isinstance(error, aiohttp.ClientResponseError):
        return error.message
    return str(getattr(error, "certificate_error", None) or getattr(error, "os_error", error) or "") or repr(
        error
    )


@lru_cache(maxsize=16)
def _timeout(total_s: float | None) -> aiohttp.ClientTimeout:
    return aiohttp.ClientTimeout(total=total_s, connect=_CONNECT_TIMEOUT_S)


class _Connector(aiohttp.TCPConnector):
    """Tells the failures that come before a request is sent from those that may have been billed."""

    async def connect(self, *arguments: Any, **options: Any) -> Connection:
        try:
            return await super().connect(*arguments, **options)
        except TimeoutError:
            raise httpx.ConnectTimeout(f"no connection in {_CONNECT_TIMEOUT_S} s") from None
        except Exception as error:
            raise httpx.ConnectError(_cause(error)) from None


def _probing_socket(address: aiohttp.AddrInfoType) -> socket.socket:
    """Keeps gateways from dropping a connection that is silent while the model thinks."""
    made = socket.socket(*address[:3])
    made.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    made.setsockopt(socket.IPPROTO_TCP, getattr(socket, "TCP_KEEPIDLE", 0x10), 30)  # 0x10 on macOS
    return made


def _session(proxy: URL | None, secure: bool) -> aiohttp.ClientSession:
    options: dict[str, Any] = {
        "limit": 0,
        # Below uvicorn's 5 s: a request sent as the server closes the connection has an unknown outcome.
        "keepalive_timeout": 4,
        "socket_factory": _probing_socket,
        "ssl": tls_context() if secure or (proxy and proxy.scheme == "https") else True,
    }
    connector: aiohttp.TCPConnector
    if proxy and proxy.scheme.startswith("socks"):
        from aiohttp_socks import ProxyConnector

        class SocksConnector(_Connector, ProxyConnector): ...

        # socks5h and socks4a leave the look-up of names to the proxy.
        plain = proxy.scheme.rstrip("ah")
        url = proxy.with_scheme(plain).with_port(proxy.port or 1080)
        connector, proxy = SocksConnector.from_url(str(url), rdns=plain != proxy.scheme, **options), None
    else:
        connector = _Connector(**options)
        if proxy and proxy.user:  # aiohttp encodes a login as Latin-1, where proxies expect UTF-8
            user, password = (text.encode().decode("latin-1") for text in (proxy.user, proxy.password or ""))
            proxy = proxy.with_user(user).with_password(password)
    return aiohttp.ClientSession(
        connector=connector,
        proxy=proxy,
        headers={"User-Agent": f"hardeval/{__version__}"},
        response_class=ForgivingResponse,
        # Reading must not pause within a reply: if TLS closes meanwhile, aiohttp drops the rest.
        read_bufsize=MAX_REPLY_BYTES,
        cookie_jar=aiohttp.DummyCookieJar(),
        max_line_size=_LONGEST_HEADER_BYTES,
        max_field_size=_LONGEST_HEADER_BYTES,
    )
