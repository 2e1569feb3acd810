import asyncio
import gzip
import resource
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, suppress

import httpx
import pytest
import uvloop
from aiohttp import web

from hardeval.providers.base import Fault
from hardeval.providers.connect import connect
from hardeval.providers.transport import open_transport
from tests.providers.conftest import ENV, REPLY, failure, other_server
from tests.vendor_server import Raw, VendorServer


async def test_a_redirect_is_not_followed(server, client):
    with VendorServer() as elsewhere:
        server.reply = Raw(b"", 307, {"Location": f"{elsewhere.url}/chat/completions"})
        assert (await failure(client())).fault is Fault.FATAL
        assert elsewhere.log == []


async def test_a_refused_connection_was_not_billed(client):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        error = await failure(client(base_url=f"http://127.0.0.1:{unheard.getsockname()[1]}"))
    assert (error.fault, error.maybe_billed) == (Fault.TRANSIENT, False)


@pytest.mark.parametrize("stream", [False, True])
async def test_keep_alives_do_not_defeat_the_deadline(client, stream):
    given_up = asyncio.Event()

    async def dawdle(request):
        response = web.StreamResponse()
        await response.prepare(request)
        while not given_up.is_set():
            await response.write(b": keep-alive\n\n")
            await asyncio.sleep(0.02)
        return response

    async with other_server(dawdle) as slow:
        model = client(base_url=str(slow.make_url("")), timeout_s=0.3, stream=stream)
        try:
            assert "the timeout_s" in str(await asyncio.wait_for(failure(model), 30))
        finally:
            given_up.set()


async def test_a_server_that_breaks_off_every_finished_stream_costs_nothing(client):
    async def break_off(request):
        response = web.StreamResponse()
        await response.prepare(request)
        await response.write(b'data: {"choices":[{"delta":{"content":"7"},"finish_reason":"stop"}]}\n\n')
        await response.write(b"data: [DONE]\n\n")
        request.transport.close()
        return response

    async with other_server(break_off) as rude:
        model = client(base_url=str(rude.make_url("")), stream=True)
        assert [(await model.ask("q", seed)).text for seed in range(3)] == ["7"] * 3


async def test_a_compressed_body_is_bounded_by_its_real_size(server, client):
    body = b'{"choices":[{"message":{"content":"%s"}}]}' % (b"x" * 20 * 2**20)
    server.reply = Raw(gzip.compress(body, 1), headers={"Content-Encoding": "gzip"})
    assert 2**23 < len((await client().ask("q", 1)).text) <= 2**24


async def test_a_stalled_request_can_be_cancelled(server, client):
    server.fault = "stall"
    task = asyncio.ensure_future(client().ask("q", 1))
    async with asyncio.timeout(30):
        while not server.in_flight:
            await asyncio.sleep(0.01)
        task.cancel()
        await asyncio.wait([task])
    assert task.cancelled()


@pytest.mark.parametrize("stream", [False, True])
async def test_a_request_that_times_out_frees_its_server(client, stream):
    hung_up = asyncio.Event()

    async def listen(reader, writer):
        with closing(writer):
            await reader.read()
            hung_up.set()

    async with await asyncio.start_server(listen, "127.0.0.1", 0) as silent:
        url = f"http://127.0.0.1:{silent.sockets[0].getsockname()[1]}"
        assert (await failure(client(base_url=url, timeout_s=0.1, stream=stream))).maybe_billed
        await asyncio.wait_for(hung_up.wait(), 30)


@pytest.mark.parametrize("events", [1, 20_000])
async def test_what_came_before_a_break_is_read_however_late(transport, events):
    async def break_off(request):
        response = web.StreamResponse()
        await response.prepare(request)
        for _ in range(events):
            await response.write(b"data: 0123456789012345678901234567890123456789\n\n")
        request.transport.close()
        return response

    async with other_server(break_off) as rude:
        _, _, blocks = await transport.send("POST", str(rude.make_url("")), (), b"{}")
        read = b""
        with pytest.raises(httpx.ReadError):
            await asyncio.sleep(0.05)
            async for block in blocks:
                read += block
                await asyncio.sleep(0.01)
        await blocks.aclose()
    assert read.count(b"\n\n") == events


@asynccontextmanager
async def raw_server(*packets):
    """Answers each connection's first request with the packets, and hangs up at its second."""

    async def serve(reader, writer):
        with closing(writer), suppress(OSError, asyncio.IncompleteReadError):
            await reader.readuntil(b"\r\n\r\n")
            for packet in packets:
                writer.write(packet)
                await asyncio.sleep(0.02)
            await reader.readuntil(b"\r\n\r\n")

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        await asyncio.sleep(0.05)


def chunk(data):
    return b"%x\r\n%s\r\n" % (len(data), data)


OK, LENGTH, CHUNKED = (
    b"HTTP/1.1 200 OK\r\n",
    b"Content-Length: %d\r\n" % len(REPLY),
    b"Transfer-Encoding: chunked\r\n",
)


@pytest.mark.parametrize(
    "response",
    [
        OK + LENGTH + b"\r\n" + REPLY + b"\0stray",
        OK + LENGTH + LENGTH.lower() + b"\r\n" + REPLY,
        OK + LENGTH + CHUNKED + b"\r\n" + chunk(REPLY) + chunk(b""),
        OK + CHUNKED + b"\r\n" + chunk(REPLY) + chunk(b"") * 2,
        b"HTTP/1.1 103 Early Hints\r\n\r\n" + OK + LENGTH + b"\r\n" + REPLY,
    ],
    ids=["stray bytes", "two lengths", "a length and chunks", "two ends", "hints"],
)
async def test_a_gateway_that_bends_the_rules_costs_no_reply(client, transport, response):
    async with raw_server(response) as url:
        assert (await client(base_url=url).ask("q", 1)).text == "from the other server"
        await transport.aclose()


async def test_an_error_page_within_a_stream_fails_at_once(client):
    begun = OK + CHUNKED + b"\r\n" + chunk(b'data: {"choices":[{"delta":{"content":"7"}}]}\n\n')
    async with raw_server(begun, b"HTTP/1.1 502 Bad Gateway\r\n\r\n") as url:
        error = await failure(client(base_url=url, timeout_s=30))
    assert (error.maybe_billed, "the connection broke" in str(error)) == (True, True)


def test_a_long_reply_over_tls_that_closes_at_once_is_whole(tls):
    events = chunk(b"data: %s\n\n" % (b"x" * 170)) * 6000

    def serve(listener):
        with tls.wrap_socket(listener.accept()[0], server_side=True) as connection:
            connection.recv(9999)
            connection.sendall(OK + CHUNKED + b"\r\n" + events + chunk(b""))

    async def read_late(port):
        async with open_transport() as transport:
            _, _, blocks = await transport.send("GET", f"https://127.0.0.1:{port}", (), b"")
            await asyncio.sleep(0.3)
            return b"".join([block async for block in blocks])

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as threads:
        listener.settimeout(30)
        threads.submit(serve, listener)
        assert uvloop.run(read_late(listener.getsockname()[1])).count(b"data") == 6000  # a run's event loop


async def test_a_long_header_costs_no_reply(server, client):
    server.reply = Raw(REPLY, headers={"Set-Cookie": "a=" + "b" * 30_000})
    assert (await client().ask("q", 1)).text == "from the other server"


async def test_it_serves_an_httpx_client_and_a_mock_serves_ours(server, transport, vendor):
    async with httpx.AsyncClient(transport=transport) as http:
        assert (await http.get(f"{server.url}/models")).json()["data"][0]["id"] == "model"
    mock = httpx.MockTransport(lambda request: httpx.Response(200, content=REPLY))
    assert (await connect(vendor(), "model", {}, ENV, mock).ask("q", 1)).text == "from the other server"


# In a process of its own, so that each has only one end of the connections open.
ANSWER_WHEN_ALL_HAVE_COME = f"""
import socket, sys
listener = socket.socket(fileno=int(sys.argv[1]))
waiting = [listener.accept()[0] for _ in range(int(sys.argv[2]))]
for connection in waiting:
    request = b""
    while not request.endswith(b"]}}"):
        request += connection.recv(9999) or sys.exit("the client has gone")
    connection.sendall(b"HTTP/1.1 200 OK\\r\\nConnection: close\\r\\n\\r\\n" + {REPLY!r})
    connection.close()
"""


@pytest.mark.parametrize("width", [300, pytest.param(10_000, marks=pytest.mark.slow)])
async def test_nothing_limits_the_requests_in_flight(client, width):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= hard < width + 200:
        pytest.skip("the limit on open files is too low")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, width + 200), hard))
    with socket.create_server(("127.0.0.1", 0), backlog=width) as listener:
        command = [sys.executable, "-c", ANSWER_WHEN_ALL_HAVE_COME, str(listener.fileno()), str(width)]
        model = client(base_url=f"http://127.0.0.1:{listener.getsockname()[1]}", timeout_s=120)
        with subprocess.Popen(command, pass_fds=[listener.fileno()]) as process:
            try:
                replies = await asyncio.gather(*(model.ask("q", seed) for seed in range(width)))
            finally:
                process.kill()
    assert [reply.text for reply in replies] == ["from the other server"] * width


@pytest.mark.parametrize(
    ("body", "connections"), [(b"{}", 1), (b"x" * 30_000_000, 3)], ids=["read", "unread"]
)
async def test_a_connection_is_used_again_unless_its_request_was_left_unread(transport, body, connections):
    writers = []

    async def serve(reader, writer):
        writers.append(writer)
        with suppress(OSError, asyncio.IncompleteReadError):
            while b"Length: 2\r" in await reader.readuntil(b"\r\n\r\n"):
                await reader.readexactly(2)
                writer.write(b"HTTP/1.1 100 Continue\r\n\r\n" + OK + b"Content-Length: 2\r\n\r\nok")
            writer.write(b"HTTP/1.1 413 Too Large\r\nContent-Length: 2\r\n\r\nno")

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        for _ in range(3):
            status, _, blocks = await transport.send("POST", url, (), body, 20)
            said = b"".join([block async for block in blocks])
            await blocks.aclose()
            assert (status, said) == ((200, b"ok") if body == b"{}" else (413, b"no"))
        for writer in writers:
            writer.close()
    assert len(writers) == connections


@pytest.mark.parametrize(("scheme", "value"), [("http", "a\r\nX-Other: b"), ("ftp", "a")])
async def test_a_malformed_request_is_not_sent(transport, scheme, value):
    with socket.create_server(("127.0.0.1", 0)) as listener, pytest.raises(httpx.LocalProtocolError):
        url = f"{scheme}://127.0.0.1:{listener.getsockname()[1]}"
        await transport.send("POST", url, (("X-One", value),), b"{}", 5)


async def body_of(transport, method, url, timeout_s=20, pause_s=0.2):
    _, _, blocks = await transport.send(method, url, (), b"", timeout_s)
    await asyncio.sleep(pause_s)
    return b"".join([block async for block in blocks])


HELLO = OK + b"Content-Length: 5\r\n\r\nhello"


async def test_a_body_that_came_in_time_can_be_read_after_the_deadline(transport):
    async with raw_server(HELLO) as url:
        assert await body_of(transport, "GET", url, timeout_s=1, pause_s=1.2) == b"hello"
        await transport.aclose()


async def test_only_a_free_request_is_sent_again_when_an_old_connection_closes(transport):
    async with raw_server(HELLO) as url:
        assert [await body_of(transport, "GET", url) for _ in range(2)] == [b"hello"] * 2
        with pytest.raises(httpx.ReadError):
            await body_of(transport, "POST", url)


async def test_a_stray_response_is_not_taken_for_the_next_reply(transport):
    async with raw_server(HELLO, HELLO.replace(b"hello", b"stray")) as url:
        assert [await body_of(transport, "POST", url, pause_s=0.5) for _ in range(2)] == [b"hello"] * 2
        await transport.aclose()


async def test_closing_a_response_wakes_its_reader(transport):
    async with raw_server(OK + CHUNKED + b"\r\n") as url:
        _, _, blocks = await transport.send("POST", url, (), b"")
        reader = asyncio.ensure_future(anext(blocks))
        await asyncio.sleep(0)
        await blocks.aclose()
        with pytest.raises(httpx.ReadError):
            await asyncio.wait_for(reader, 20)
