"""The way to one vendor: its address, headers and deadline, and every failure as a ProviderError."""

from collections.abc import AsyncGenerator, Mapping
from typing import TYPE_CHECKING, Any, cast

import httpx

from hardeval.errors import InputError
from hardeval.providers import error_codes, faults
from hardeval.providers.allowances import allowances
from hardeval.providers.base import Fault, ProviderError
from hardeval.providers.credentials import Secrets
from hardeval.providers.protocols.reply_builder import MAX_REPLY_BYTES
from hardeval.providers.protocols.wire import Wire
from hardeval.providers.transport import AiohttpTransport, as_response, text_headers
from hardeval.text import from_json, printable, shorten, to_json

if TYPE_CHECKING:
    from hardeval.providers.google_login import GoogleLogin

MAX_ERROR_BYTES = 64 * 1024
MAX_LINE_BYTES = 8 * MAX_REPLY_BYTES
# A gateway gave up waiting, and the model behind it may have gone on.
GATEWAY_STATUSES = (408, 499, 502, 504, 520, 524)


class Refused(ProviderError):
    """An error that the server stated, with what we made of it."""

    status: int
    diagnosis: error_codes.Diagnosis


class Channel:
    def __init__(
        self,
        wire: Wire,
        transport: httpx.AsyncBaseTransport,
        key: tuple[str, str] | None,
        login: "GoogleLogin | None" = None,
    ) -> None:
        self.vendor = vendor = wire.vendor
        variable, secret = key or (None, None)
        self.secrets = Secrets(vendor, secret)
        self._root = wire.root()
        self._transport = transport
        self._login = login
        self._authorization = ""
        self._key_place = f"{variable} in the environment or .env"
        if variable is None:
            self._key_place = "the Google login" if login else f"api_key_env in [providers.{vendor.name}]"
        self._headers = httpx.Headers({"Content-Type": "application/json", **wire.headers(secret)}, "ascii")
        if wire.stream and self._root.startswith("http:"):
            # llama.cpp drops a connection after a stream though it offers to keep it, and without TLS
            # a new one is cheap.
            self._headers["Connection"] = "close"
        self._headers.update(vendor.headers)
        self._extensions = {"timeout": {"read": vendor.timeout_s}}
        self._text_headers = text_headers(self._headers)

    def url(self, path: str) -> httpx.URL:
        query = self.vendor.query and ("&" if "?" in path else "?") + self.vendor.query
        try:
            return httpx.URL(self._root + path + query)
        except (httpx.InvalidURL, ValueError):
            raise InputError(f"[providers.{self.vendor.name}] base_url is not a usable address.") from None

    async def ask(self, url: str, body: bytes) -> tuple[dict[str, str], httpx.AsyncByteStream]:
        """`open` for a paid request, which the caller times: the headers, and the body to read and close."""
        if not isinstance(self._transport, AiohttpTransport):
            response = await self.open("POST", httpx.URL(url), body)
            return headers_of(response), blocks(response)
        if self._login:
            await self._log_in(self._login)
        try:
            status, headers, stream = await self._transport.send("POST", url, self._text_headers, body)
        except httpx.RequestError as error:
            raise self.broken(error) from None
        if not 200 <= status < 300:
            raise await self._refusal_in(as_response(status, headers, stream))
        return headers, stream

    async def open(
        self,
        method: str,
        url: httpx.URL,
        body: bytes = b"",
        content_type: str | None = None,
    ) -> httpx.Response:
        """A response of status 2xx, whose body the caller reads from `blocks` and then closes."""
        if self._login:
            await self._log_in(self._login)
        request = httpx.Request(
            method,
            url,
            headers=self._headers,
            stream=httpx.ByteStream(body),
            extensions=self._extensions,
        )
        if content_type:
            request.headers["Content-Type"] = content_type
        try:
            response = await self._transport.handle_async_request(request)
        except httpx.RequestError as error:
            raise self.broken(error) from None
        if not 200 <= response.status_code < 300:
            raise await self._refusal_in(response)
        return response

    async def _refusal_in(self, response: httpx.Response) -> "Refused":
        try:
            body = await self._read(response, MAX_ERROR_BYTES)
        except ProviderError:
            body = b""  # The status says enough.
        try:
            said = from_json(body)
        except ValueError:
            said = body.decode(errors="replace")
        status = response.status_code
        return self.refusal(status, said, headers_of(response), maybe_billed=status in GATEWAY_STATUSES)

    async def call(
        self, path: str, body: Any = None, content_type: str | None = None
    ) -> tuple[Any, str | None]:
        """The JSON that a GET, or a POST of `body`, brings, and the server's date."""
        data = b"" if body is None else body if isinstance(body, bytes) else to_json(body)
        response = await self.open("GET" if body is None else "POST", self.url(path), data, content_type)
        data = await self._read(response, MAX_REPLY_BYTES)
        try:
            return from_json(data), response.headers.get("date")
        except ValueError:
            raise self.garbled(f"the body is not JSON: {data.decode(errors='replace')}") from None

    async def lines(self, path: str) -> AsyncGenerator[Any, None]:
        """The values in a JSONL file of any size."""
        response = await self.open("GET", self.url(path))
        pending = bytearray()
        try:
            async for block in blocks(response):
                pending += block
                if b"\n" in block:
                    *whole, pending = pending.split(b"\n")
                    for line in filter(bytearray.strip, whole):
                        yield from_json(bytes(line))
                if len(pending) > MAX_LINE_BYTES:
                    raise ValueError(f"a line is longer than {MAX_LINE_BYTES >> 20} MB")
            if pending.strip():
                yield from_json(bytes(pending))
        except httpx.RequestError as error:
            raise self.broken(error) from None
        except ValueError as error:
            raise self.garbled(f"the results cannot be read: {error}") from None
        finally:
            await response.aclose()

    def refusal(
        self,
        status: int | None,
        body: Any,
        headers: Mapping[str, str],
        *,
        maybe_billed: bool = False,
        with_code: bool = False,
    ) -> Refused:
        """`status` is None for an error inside a 200."""
        error = faults.unwrap(body)
        try:
            code = status or faults.implied_status(error)
            diagnosis = faults.diagnose(code, error, headers)
            said = self._quote(faults.wording(error)) or "no reason given"
        except RecursionError:  # JSON that could just be read, but not written out again.
            return self.refusal(
                status, "an error that is nested too deeply", headers, maybe_billed=maybe_billed
            )
        if with_code or diagnosis in (error_codes.BLOCKED, error_codes.FORBIDDEN):
            said += "".join(f" ({self._quote(name)})" for name in faults.codes(error)[:1])
        advice = diagnosis.advice.format(key=self._key_place, name=self.vendor.name)
        message = f"{self.vendor.name} {f'answered {status}' if status else 'reported an error'}: {said}"
        refused = Refused(
            diagnosis.fault,
            f"{message.rstrip('.')}. {advice}" if advice else message,
            maybe_billed=maybe_billed,
            retry_after_s=faults.delay(error, headers),
            allowances=allowances(headers),
        )
        refused.status, refused.diagnosis = code, diagnosis
        return refused

    def broken(self, error: httpx.RequestError) -> ProviderError:
        cause, address, table = (
            self._quote(str(error)),
            self.vendor.base_url,
            f"[providers.{self.vendor.name}]",
        )
        if isinstance(error, httpx.LocalProtocolError):
            advice = f"Check {table}, and the proxy and certificate variables."
            return ProviderError(Fault.FATAL, f"No request to {address} can be made: {cause}. {advice}")
        if isinstance(error, httpx.ConnectError) and "certificate" in cause.lower():
            advice = "If you trust its issuer, name the issuer's certificate in SSL_CERT_FILE."
            return ProviderError(Fault.FATAL, f"{address} is not trusted: {cause}. {advice}")
        if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
            advice = f"Is the server up, and base_url in {table} right?"
            return ProviderError(Fault.TRANSIENT, f"Cannot connect to {address}: {cause}. {advice}")
        if isinstance(error, httpx.TimeoutException):
            return self.timed_out("no whole reply in", self.vendor.timeout_s, "timeout_s")
        return self.garbled(f"the connection broke: {cause}")

    def timed_out(self, problem: str, seconds: float, key: str) -> ProviderError:
        return self.garbled(f"{problem} {seconds:g} s, the {key} of [providers.{self.vendor.name}]")

    def garbled(self, problem: str) -> ProviderError:
        """The server took the request, and nothing usable came back."""
        return ProviderError(
            Fault.TRANSIENT, f"{self.vendor.name}: {self._quote(problem)}", maybe_billed=True
        )

    def _quote(self, said: str) -> str:
        # Hidden first, so that shortening cannot leave half a key.
        return shorten(printable(" ".join(self.secrets.hide(said)[:2000].split())), 500)

    async def _read(self, response: httpx.Response, limit: int) -> bytes:
        data = bytearray()
        try:
            async for block in blocks(response):
                data += block
                if len(data) > limit:
                    break
        except httpx.RequestError as error:
            raise self.broken(error) from None
        finally:
            await response.aclose()
        return bytes(data)

    async def _log_in(self, login: "GoogleLogin") -> None:
        headers = await login.headers()
        if headers["Authorization"] != self._authorization:
            self._authorization = headers["Authorization"]
            self.secrets.add(self._authorization.removeprefix("Bearer "))
            self._headers.update(headers)
            self._text_headers = text_headers(self._headers)


def blocks(response: httpx.Response) -> httpx.AsyncByteStream:
    """The body as the transport hands it over, decompressed already. `aiter_bytes` costs far more."""
    return cast(httpx.AsyncByteStream, response.stream)


def headers_of(response: httpx.Response) -> dict[str, str]:
    """A dict, since each look-up in httpx.Headers goes through all of them."""
    return dict(response.headers.multi_items())
