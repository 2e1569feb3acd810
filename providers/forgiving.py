"""Keeps aiohttp's strict parser from costing a paid reply."""

import re
from typing import Any

import aiohttp
from aiohttp.client_proto import ResponseHandler
from aiohttp.http import HttpProcessingError

_END_OF_HEAD = re.compile(rb"\n\r?\n")
_LENGTH = re.compile(rb"(?im)^content-length:[^\n]*\n")
_CHUNKED = re.compile(rb"(?im)^transfer-encoding:")


class ForgivingParser:
    """aiohttp's drops all of a packet for a fault in any part, and leaves the body's reader waiting."""

    def __init__(self, protocol: ResponseHandler) -> None:
        self._protocol = protocol
        self._strict: Any = protocol._parser
        self._body: aiohttp.StreamReader | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._strict, name)

    def feed_data(self, data: bytes) -> tuple[list[Any], bool, bytes]:
        parts = [data]
        if self._body is None and data.startswith(b"HTTP/") and (end := _END_OF_HEAD.search(data)):
            parts = [_with_one_length(data[: end.end()]), data[end.end() :]]
        messages: list[Any] = []
        try:
            for part in parts:
                messages += self._strict.feed_data(part)[0]
                if self._body is None:
                    self._body = next((body for head, body in messages if head.code >= 200), None)
        except HttpProcessingError as error:
            if self._body is None:
                raise
            if not self._body.is_eof():
                self._body.set_exception(aiohttp.ClientPayloadError(error.message))
            if self._protocol.transport:
                self._protocol.transport.close()
        return messages, False, b""


def _with_one_length(head: bytes) -> bytes:
    """A gateway that copies its upstream's headers often states the length twice, or beside chunks."""
    lengths = _LENGTH.findall(head)
    if lengths and _CHUNKED.search(head):
        return _LENGTH.sub(b"", head)
    if len(lengths) > 1 and len({line.lower().replace(b" ", b"") for line in lengths}) == 1:
        return _LENGTH.sub(b"", head, len(lengths) - 1)
    return head
