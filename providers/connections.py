"""aiohttp's pools of connections, one for each proxy, with and without TLS."""

import socket
from typing import Any

import aiohttp
import httpx
from aiohttp.connector import Connection
from yarl import URL

from hardeval.providers.routes import tls_context

_CONNECT_TIMEOUT = aiohttp.ClientTimeout(connect=60)


def open_pool(proxy: URL | None, secure: bool) -> aiohttp.TCPConnector:
    options: dict[str, Any] = {
        "limit": 0,
        # Below uvicorn's 5 s: a request sent as the server closes the connection has an unknown outcome.
        "keepalive_timeout": 4,
        "socket_factory": _probing_socket,
        "ssl": tls_context() if secure or (proxy and proxy.scheme == "https") else True,
    }
    if not (proxy and proxy.scheme.startswith("socks")):
        return aiohttp.TCPConnector(**options)
    from aiohttp_socks import ProxyConnector

    # socks5h and socks4a leave the look-up of names to the proxy.
    plain = proxy.scheme.rstrip("ah")
    url = proxy.with_scheme(plain).with_port(proxy.port or 1080)
    return ProxyConnector.from_url(str(url), rdns=plain != proxy.scheme, **options)


def http_proxy(proxy: URL | None) -> URL | None:
    """The proxy as a request names it. A SOCKS proxy is the pool's business."""
    if not proxy or proxy.scheme.startswith("socks"):
        return None
    if not proxy.user:
        return proxy
    # aiohttp encodes a login as Latin-1, where proxies expect UTF-8.
    user, password = (text.encode().decode("latin-1") for text in (proxy.user, proxy.password or ""))
    return proxy.with_user(user).with_password(password)


async def connection_for(request: aiohttp.ClientRequest, pool: aiohttp.TCPConnector) -> Connection:
    """Its errors promise that nothing was sent, and so nothing billed."""
    try:
        while True:
            connection = await pool.connect(request, [], _CONNECT_TIMEOUT)
            # A response that came while the connection was idle would pass for this request's.
            if not (connection.protocol and connection.protocol._buffer):
                return connection
            connection.close()
    except TimeoutError:
        raise httpx.ConnectTimeout(f"no connection in {_CONNECT_TIMEOUT.connect} s") from None
    except Exception as error:
        raise httpx.ConnectError(cause(error)) from None


def cause(error: Exception) -> str:
    """Without the address, whose query may hold a key, and without the proxy's password."""
    if isinstance(error, aiohttp.ClientResponseError | aiohttp.http.HttpProcessingError):
        return error.message
    inner = getattr(error, "certificate_error", None) or getattr(error, "os_error", error)
    return str(inner or "") or repr(error)


def _probing_socket(address: aiohttp.AddrInfoType) -> socket.socket:
    """Keeps gateways from dropping a connection that is silent while the model thinks."""
    made = socket.socket(*address[:3])
    made.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    made.setsockopt(socket.IPPROTO_TCP, getattr(socket, "TCP_KEEPIDLE", 0x10), 30)  # 0x10 on macOS
    return made
