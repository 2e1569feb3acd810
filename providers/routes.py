"""What the environment says about the way to an address: its proxy, and the certificates to trust."""

import os
import ssl
from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.request import getproxies, proxy_bypass_environment  # type: ignore[attr-defined]

import certifi
import httpx
from yarl import URL

# OpenSSL reads SSL_CERT_FILE and SSL_CERT_DIR itself.
CA_VARIABLES = ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")


def proxy_for(address: URL) -> URL | None:
    """Loopback never has one. Raises ValueError."""
    proxies, host = getproxies(), address.host or ""
    proxy = proxies.get(address.scheme) or proxies.get("all")
    exceptions = [entry.strip() for entry in proxies.get("no", "").split(",")]
    if (
        not proxy
        or "*" in exceptions
        or f".{host}".endswith(".localhost")
        or proxy_bypass_environment(f"{host}:{address.port}", proxies)
        or _is_within(host, ["127.0.0.0/8", "0.0.0.0", "::/127", *exceptions])
    ):
        return None
    if not (url := URL(proxy if "://" in proxy else f"http://{proxy}")).host:
        raise ValueError("the proxy has no host")
    return url


def _is_within(host: str, networks: list[str]) -> bool:
    for network in networks:
        with suppress(ValueError):  # either may be a name
            if ip_address(host) in ip_network(network, strict=False):
                return True
    return False


def tls_context() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # from Python 3.13, it refuses many companies' own CAs
    system = ssl.get_default_verify_paths()
    named = [path for name in CA_VARIABLES if os.path.isfile(path := os.environ.get(name, ""))]
    # Some builds of Python know no certificates of the system.
    for path in named if system.cafile or system.capath else [certifi.where(), *named]:
        try:
            context.load_verify_locations(path)
        except OSError:
            raise httpx.LocalProtocolError(f"{path} holds no readable certificate") from None
    return context
