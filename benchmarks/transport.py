"""CPU a request for each candidate transport, and for the whole client: python -m benchmarks.transport

The server and each candidate have a process of their own, so only the candidate's CPU is counted.
"""

import argparse
import asyncio
import gc
import json
import multiprocessing
import re
import resource
import socket
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, cast

import aiohttp
import httpx
import uvloop

from hardeval.providers.base import Endpoint
from hardeval.providers.connect import connect
from hardeval.providers.transport import open_transport
from hardeval.providers.vendors import resolve

Ask = Callable[[], Awaitable[str]]
PROMPT = "word " * 200
TOKENS = 100
ANSWER = "word" * TOKENS
HEADERS = {"Content-Type": "application/json", "Authorization": "Bearer not-a-key-but-as-long"}


def request_body() -> bytes:
    return json.dumps({"model": "m", "seed": 1, "messages": [{"role": "user", "content": PROMPT}]}).encode()


def answer(body: bytes) -> str:
    return str(json.loads(body)["choices"][0]["message"]["content"])


@asynccontextmanager
async def hardeval_client(url: str, stream: bool = False) -> AsyncIterator[Ask]:
    endpoint = Endpoint(protocol="openai-chat", base_url=url, stream=stream, headers=HEADERS)
    async with open_transport() as transport:
        client = connect(resolve("local", endpoint), "m", {}, {}, transport)

        async def ask() -> str:
            return (await client.ask(PROMPT, 1)).text

        yield ask


@asynccontextmanager
async def bare_aiohttp(url: str) -> AsyncIterator[Ask]:
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), headers=HEADERS) as session:

        async def ask() -> str:
            async with session.post(url, data=request_body()) as response:
                return answer(await response.read())

        yield ask


@asynccontextmanager
async def httpx_client(url: str) -> AsyncIterator[Ask]:
    async with httpx.AsyncClient(
        limits=httpx.Limits(max_connections=None, max_keepalive_connections=None),
        headers=HEADERS,
        timeout=None,
        trust_env=False,
    ) as client:

        async def ask() -> str:
            return answer((await client.post(url, content=request_body())).content)

        yield ask


CANDIDATES: dict[str, Callable[[str], Any]] = {
    "hardeval": hardeval_client,
    "hardeval-stream": partial(hardeval_client, stream=True),
    "aiohttp": bare_aiohttp,
    "httpx": httpx_client,
}


def responses() -> tuple[bytes, bytes]:
    """A plain one, and a stream with a chunk for each token."""
    usage = {"prompt_tokens": 200, "completion_tokens": TOKENS, "total_tokens": 200 + TOKENS}
    common = {"id": "chatcmpl-0123456789", "created": 1, "model": "m"}
    choice = {"index": 0, "message": {"role": "assistant", "content": ANSWER}, "finish_reason": "stop"}
    plain = json.dumps(common | {"choices": [choice], "usage": usage}).encode()
    token = json.dumps(common | {"choices": [{"index": 0, "delta": {"content": "word"}}]})
    last = json.dumps(
        common | {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}], "usage": usage}
    )
    events = [f"data: {data}\n\n".encode() for data in [*[token] * TOKENS, last, "[DONE]"]]
    chunks = b"".join(b"%x\r\n%s\r\n" % (len(event), event) for event in [*events, b""])
    return (
        b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
        % (len(plain), plain),
        b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n" + chunks,
    )


class Canned(asyncio.Protocol):
    plain, streamed = responses()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport, self.pending = cast(asyncio.Transport, transport), b""

    def data_received(self, data: bytes) -> None:
        self.pending += data
        head, blank, body = self.pending.partition(b"\r\n\r\n")
        if (
            blank
            and (length := re.search(rb"(?i)content-length: (\d+)", head))
            and len(body) >= int(length[1])
        ):
            self.pending = b""
            self.transport.write(self.streamed if b'"stream":true' in body else self.plain)


def serve(listener: socket.socket) -> None:
    async def forever() -> None:
        await asyncio.get_running_loop().create_server(Canned, sock=listener, backlog=65535)
        await asyncio.Event().wait()

    uvloop.run(forever())


def measure(name: str, url: str, requests: int, in_flight: int, patience_s: float) -> str:
    async def run() -> str:
        todo, done = iter(range(requests)), 0

        async def work(ask: Ask) -> None:
            nonlocal done
            for _ in todo:
                if await ask() != ANSWER:
                    raise RuntimeError(f"{name} read a wrong answer")
                done += 1
                if time.monotonic() > deadline:
                    return

        async with CANDIDATES[name](url) as ask:
            await ask()
            start, deadline = time.process_time(), time.monotonic() + patience_s
            try:
                await asyncio.wait_for(asyncio.gather(*(work(ask) for _ in range(in_flight))), 2 * patience_s)
            except TimeoutError:
                return "stalls"
            return f"{(time.process_time() - start) / done * 1000:.3f}"

    gc.set_threshold(50_000, 20, 100)
    return uvloop.run(run())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=20_000)
    parser.add_argument("--in-flight", type=int, nargs="+", default=[64, 1000, 5000])
    parser.add_argument("--only", nargs="+", choices=CANDIDATES, default=list(CANDIDATES))
    parser.add_argument("--patience", type=float, default=5, help="seconds after which a cell sends no more")
    args = parser.parse_args()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = max(soft, 4 * max(args.in_flight) + 256)
    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
    processes = multiprocessing.get_context("spawn")
    with socket.create_server(("127.0.0.1", 0), backlog=65535) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        server = processes.Process(target=serve, args=(listener,), daemon=True)
        server.start()
        try:
            print("| CPU ms a request |", " | ".join(f"{n:,} in flight" for n in args.in_flight), "|")
            print("| --- " * (len(args.in_flight) + 1) + "|")
            for name in args.only:
                cells = []
                for in_flight in args.in_flight:
                    with ProcessPoolExecutor(1, processes) as pool:
                        cells.append(
                            pool.submit(measure, name, url, args.requests, in_flight, args.patience).result()
                        )
                print(f"| {name} |", " | ".join(cells), "|", flush=True)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
