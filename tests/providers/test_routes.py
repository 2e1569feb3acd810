"""Proxies and certificates."""

import asyncio
import base64
import gc
import os
import socket
import ssl
from contextlib import asynccontextmanager, closing, suppress

import pytest
import trustme
from yarl import URL

from hardeval.errors import InputError
from hardeval.problems.sources.downloads import local_path
from hardeval.providers.base import Fault
from hardeval.providers.routes import proxy_for
from hardeval.workspace import Workspace
from tests.providers.conftest import REPLY, failure, other_server


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.endswith("_CA_BUNDLE"):
            monkeypatch.delenv(name)
    # A name that is not loopback by its spelling, and leads there without a look-up.
    look_up = socket.getaddrinfo
    monkeypatch.setattr(
        socket,
        "getaddrinfo",
        lambda host, *more, **named: look_up(host.replace("model.test", "127.0.0.1"), *more, **named),
    )


@pytest.mark.parametrize(
    ("host", "no_proxy", "text"),
    [
        ("model.test", "", "from the other server"),
        ("model.test", "example.test,model.test", "42"),
        ("127.0.0.1", "", "42"),
        ("localhost", "", "42"),
    ],
)
async def test_the_proxy_variables(server, client, monkeypatch, host, no_proxy, text):
    async with other_server() as proxy:
        monkeypatch.setenv("HTTP_PROXY", str(proxy.make_url("")))
        monkeypatch.setenv("NO_PROXY", no_proxy)
        assert (await client(base_url=server.url.replace("127.0.0.1", host)).ask("q", 1)).text == text


@pytest.mark.parametrize(
    ("url", "no_proxy", "proxied"),
    [
        ("http://10.1.2.3:8000", "", True),
        ("http://10.1.2.3:8000", "example.test, 10.0.0.0/8", False),
        ("http://11.1.2.3:8000", "10.0.0.0/8", True),
        ("https://a.model.test", ".model.test", False),
        ("https://a.model.test", "other.test,*", False),
        ("https://notmodel.test", "model.test", True),
        ("http://[::1]:8000", "", False),
        ("http://0.0.0.0:8000", "", False),
    ],
)
def test_which_addresses_have_a_proxy(monkeypatch, url, no_proxy, proxied):
    monkeypatch.setenv("ALL_PROXY", "proxy.test:3128")
    monkeypatch.setenv("NO_PROXY", no_proxy)
    assert proxy_for(URL(url)) == (URL("http://proxy.test:3128") if proxied else None)


@pytest.mark.parametrize("password", ["s3cret%2F%E2%82%AC", "wrong-s3cret"])
async def test_https_through_a_proxy_with_a_password(client, transport, tls, monkeypatch, password):
    async def tunnel(reader, writer):
        with closing(writer):
            if base64.b64encode("me:s3cret/€".encode()) not in await reader.readuntil(b"\r\n\r\n"):
                return writer.write(b"HTTP/1.1 407 Who are you\r\nContent-Length: 0\r\n\r\n")
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            await writer.start_tls(tls)
            await reader.readuntil(b"]}")
            writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(REPLY), REPLY))
            with suppress(OSError):
                await reader.read()
            writer.transport.abort()
        return None

    async with await asyncio.start_server(tunnel, "127.0.0.1", 0) as proxy:
        port = proxy.sockets[0].getsockname()[1]
        monkeypatch.setenv("HTTPS_PROXY", f"http://me:{password}@127.0.0.1:{port}")
        model = client(base_url="https://model.test/v1")
        if "wrong" in password:
            error = await failure(model)
            assert (error.maybe_billed, "Who are you" in str(error), "s3cret" in str(error)) == (
                False,
                True,
                False,
            )
        else:
            assert (await model.ask("q", 1)).text == "from the other server"
        await transport.aclose()
        await asyncio.sleep(0.05)


@asynccontextmanager
async def socks_proxy(greeting=b"\5\0"):
    """Answers in place of whichever host is asked for."""

    async def serve(reader, writer):
        with closing(writer), suppress(asyncio.IncompleteReadError, ConnectionError):
            await reader.read(99)
            writer.write(greeting)
            await reader.read(999)
            writer.write(b"\5\0\0\1" + bytes(6))
            await reader.readuntil(b"\r\n\r\n")
            writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(REPLY), REPLY))

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as proxy:
        yield f"127.0.0.1:{proxy.sockets[0].getsockname()[1]}"


@pytest.fixture
def download(server, tmp_path, monkeypatch):
    monkeypatch.setenv("HARDEVAL_CACHE", str(tmp_path))
    return lambda: asyncio.to_thread(local_path, f"{server.url}/models", Workspace(tmp_path))


async def test_a_socks_proxy(server, client, download, monkeypatch):
    async with socks_proxy() as address:
        monkeypatch.setenv("ALL_PROXY", f"socks5h://{address}")
        model = client(base_url=server.url.replace("127.0.0.1", "model.test"))
        assert (await model.ask("q", 1)).text == "from the other server"
        assert (await download()).read_bytes() == REPLY


@pytest.mark.filterwarnings(
    "ignore::ResourceWarning"
)  # httpcore leaves the socket of a failed handshake open.
@pytest.mark.parametrize("scheme", ["socks5h", "socks4a"])
async def test_a_socks_proxy_that_does_not_work_is_explained(server, client, download, monkeypatch, scheme):
    async with socks_proxy(b"nonsense") as address:
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://{address}")
        error = await failure(client(base_url=server.url.replace("127.0.0.1", "model.test")))
        assert not error.maybe_billed
        with pytest.raises(InputError, match="any proxy"):
            await download()
        gc.collect()


@pytest.mark.parametrize("variable", [None, "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"])
async def test_the_certificate_variables(client, transport, monkeypatch, tmp_path, variable):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    async with other_server(ssl=context) as secure:
        model = client(base_url=str(secure.make_url("")))
        if variable:
            monkeypatch.setenv(variable, str(tmp_path / "ca.pem"))
            assert (await model.ask("q", 1)).text == "from the other server"
        else:
            error = await failure(model)
            assert (error.fault, error.maybe_billed) == (Fault.FATAL, False)
            assert "SSL_CERT_FILE" in str(error)
        # TLS closes by an exchange, which must end before the event loop does.
        await transport.aclose()
        while secure.runner.server.connections:
            await asyncio.sleep(0.01)


async def test_a_damaged_certificate_file_is_explained(server, client, monkeypatch, tmp_path):
    (tmp_path / "ca.pem").write_text("-----BEGIN CERTIFICATE-----\n!\n-----END CERTIFICATE-----\n")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
    error = await failure(client(base_url=server.url.replace("http:", "https:")))
    assert (error.fault, "certificate variables" in str(error)) == (Fault.FATAL, True)


async def test_a_mistyped_proxy_is_explained_without_its_password(client, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "http:///me:s3cret@127.0.0.1:1")
    error = await failure(client(base_url="http://model.test"))
    assert (error.fault, "s3cret" in str(error), "proxy" in str(error)) == (Fault.FATAL, False, True)
