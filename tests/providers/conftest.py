import ssl
from contextlib import asynccontextmanager

import pytest
import trustme
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from hardeval.providers.base import Endpoint, ProviderError
from hardeval.providers.connect import connect
from hardeval.providers.transport import open_transport
from hardeval.providers.vendors import VENDORS, resolve
from tests.vendor_server import PROTOCOLS, VendorServer

KEY = "sk-test-0123456789/abcdefghij"
ENV = {vendor.api_key_env: KEY for vendor in VENDORS.values() if vendor.api_key_env} | {"LAB_KEY": KEY}
every_way = pytest.mark.parametrize(
    "way",
    [{"protocol": protocol, "stream": stream} for protocol in PROTOCOLS for stream in (False, True)],
    ids=lambda way: way["protocol"] + "-stream" * way["stream"],
)
REPLY = b'{"choices":[{"message":{"content":"from the other server"}}]}'


@pytest.fixture
def server():
    with VendorServer() as server:
        yield server


@pytest.fixture
async def transport():
    async with open_transport() as transport:
        yield transport


@pytest.fixture
def vendor(server):
    """Any vendor, with the test's server as its address."""

    def at_server(name="lab", **table):
        own = {} if name in VENDORS else {"protocol": "openai-chat", "api_key_env": "LAB_KEY"}
        return resolve(name, Endpoint(**({"base_url": server.url} | own | table)))

    return at_server


@pytest.fixture
def client(vendor, transport):
    def connected(name="lab", params=None, **table):
        return connect(vendor(name, **table), "model", params or {}, ENV, transport)

    return connected


async def failure(client, prompt="question"):
    with pytest.raises(ProviderError) as caught:
        await client.ask(prompt, 1)
    return caught.value


@asynccontextmanager
async def other_server(handler=None, **options):
    async def reply(request):
        return web.Response(body=REPLY)

    server = RawTestServer(handler or reply)
    await server.start_server(**options)
    try:
        yield server
    finally:
        await server.close()


@pytest.fixture
def tls(monkeypatch, tmp_path):
    """A server's context for model.test, which the client trusts."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("model.test", "127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("CURL_CA_BUNDLE", str(tmp_path / "ca.pem"))
    return context
