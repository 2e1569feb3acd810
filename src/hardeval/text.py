"""Text from users and models: as JSON, as a hash, and made safe to store or show."""

import hashlib
import json
import re
from typing import Any

import msgspec

_SURROGATE = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def from_json(data: bytes | str) -> Any:
    """Parses JSON, keeping lone surrogates and integers past 64 bits. Raises ValueError."""
    try:
        try:
            return msgspec.json.decode(data)
        except ValueError:
            # Slower, but it takes what the fast parsers refuse, and its errors give line and column.
            return json.loads(data if isinstance(data, str) else data.decode(errors="replace"))
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None


def to_json(value: Any) -> bytes:
    """Compact JSON of anything that `from_json` returns, and of structs and dates."""
    try:
        return msgspec.json.encode(value)
    except (UnicodeEncodeError, TypeError):  # a lone surrogate, or a key such as true
        return json.dumps(value, separators=(",", ":"), default=msgspec.to_builtins).encode()


def text_or_json(value: Any) -> str:
    return value if isinstance(value, str) else to_json(value).decode()


def digest(*parts: object) -> str:
    """An 80-bit hash of the parts' text. Job ids rest on it, so it must never change."""
    joined = "\x1f".join(map(str, parts)).encode(errors="surrogatepass")
    return hashlib.blake2b(joined, digest_size=10).hexdigest()


def well_formed(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, which UTF-8 cannot hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that it cannot drive a terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
