"""A source that is a URL is downloaded once, into the cache."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from hardeval.cache import cache_dir
from hardeval.errors import InputError
from hardeval.files import MAX_JSONL_BYTES, MB, replacing
from hardeval.text import digest
from hardeval.version import __version__
from hardeval.workspace import Workspace

TIMEOUT_S = 60


def is_url(source: str | Path) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def local_path(source: str | Path, workspace: Workspace) -> Path:
    if not is_url(source):
        return workspace.path(str(source))
    try:
        path = cache_dir("downloads") / digest(source)
    except OSError as error:
        raise InputError(
            f"The cache cannot be written ({error}). Set HARDEVAL_CACHE to a folder that can."
        ) from None
    if not path.exists():
        _download(str(source), path, workspace)
    return path


@contextmanager
def reading(source: str | Path, workspace: Workspace) -> Iterator[Path]:
    """A download that turns out to be bad is named by its address, and is not kept for the next run."""
    path = local_path(source, workspace)
    try:
        yield path
    except InputError as error:
        if not is_url(source):
            raise
        path.unlink(missing_ok=True)
        raise InputError(str(error).replace(str(path), shown_name(source))) from None


def shown_name(source: str | Path) -> str:
    """For messages: a URL's password and query may be secrets."""
    if not is_url(source):
        return str(source)
    scheme, _, rest = str(source).partition("?")[0].partition("://")
    host, slash, path = rest.partition("/")
    return f"{scheme}://{host.rpartition('@')[2]}{slash}{path}"


def _download(url: str, path: Path, workspace: Workspace) -> None:
    import httpx
    from socksio import SOCKSError

    name = shown_name(url)
    if workspace.offline:
        raise InputError(
            f"{name}: has not been downloaded yet. Use `hardeval run`, or download it and give its path."
        )
    headers = {"User-Agent": f"hardeval/{__version__}"}
    try:
        label = f"Downloading {urlsplit(url).path.rpartition('/')[2]} (MB)"
        with httpx.stream("GET", url, headers=headers, follow_redirects=True, timeout=TIMEOUT_S) as reply:
            if not reply.is_success:
                raise InputError(f"{name}: the server answered {reply.status_code}. Check the address.")
            if "html" in reply.headers.get("content-type", ""):
                raise InputError(f"{name}: is a web page. Give the address of the raw file.")
            total, size = int(reply.headers.get("content-length", 0)), 0
            with replacing(path) as file:
                for block in reply.iter_bytes():
                    size += file.write(block)
                    if size > MAX_JSONL_BYTES:
                        raise InputError(f"{name}: is larger than {MAX_JSONL_BYTES // MB} MB. Split it.")
                    workspace.progress(label, size // MB, max(size, total) // MB)
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, SOCKSError) as error:
        # An unusable proxy is quoted with its login.
        cause = re.sub(r"://\S*@", "://", str(error)) or type(error).__name__
        raise InputError(
            f"{name}: cannot be downloaded ({cause}). Check the address and any proxy, or give a path."
        ) from None
