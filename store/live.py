"""SQL and progress during a run. DuckDB lets no second process open the file, so the writer answers over a socket."""

import os
import socket
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Client, Listener
from multiprocessing.connection import Connection as Channel
from pathlib import Path
from typing import Any

import duckdb

from hardeval.errors import HardevalError
from hardeval.store.database import Connection, cursor, limit_memory
from hardeval.store.layout import SOCKET, work_folder
from hardeval.store.progress import RunProgress
from hardeval.store.queries import Part, run_query

_FOLDER_PREFIX = "hardeval-sql-"
_WATCH_INTERVAL_S = 0.05
# Or what a large query has freed stays with the process. It slows commits a little, so it waits for the first query.
_RETURN_FREED_MEMORY = """
    SET GLOBAL allocator_flush_threshold = '16MB'; SET GLOBAL allocator_bulk_deallocation_flush_threshold = '32MB'
"""
_progress_by_folder: dict[Path, Callable[[], RunProgress]] = {}


class QueryServer:
    """The socket is in a private temporary folder, because its path may have only about 100 bytes."""

    def __init__(self, connection: Connection, folder: Path) -> None:
        self._connection = connection
        self._link = folder / SOCKET
        self._remove_socket()
        parent = tempfile.gettempdir() if len(tempfile.gettempdir()) < 60 else "/tmp"
        self._address = os.path.join(tempfile.mkdtemp(prefix=_FOLDER_PREFIX, dir=parent), SOCKET)
        self._listener = Listener(self._address, "AF_UNIX", backlog=16)
        os.chmod(self._address, 0o600)
        self._link.symlink_to(self._address)
        self._closing = False
        self._running: dict[Connection, Channel] = {}
        self._thread = threading.Thread(target=self._accept, name="ledger-sql", daemon=True)
        self._thread.start()

    def _accept(self) -> None:
        while not self._closing:
            with suppress(OSError):
                threading.Thread(target=self._answer, args=[self._listener.accept()], daemon=True).start()

    def _answer(self, channel: Channel) -> None:
        """Sends the parts, and then None. A reader that gets no answer, as when the run ends, turns to the file."""
        with channel, suppress(Exception):
            request = channel.recv()
            if not request:
                channel.send([_progress_by_folder.get(self._link.parent, RunProgress)()])
                channel.send(None)
                return
            limit_memory(self._connection)
            own = cursor(self._connection).execute(_RETURN_FREED_MEMORY)
            self._running[own] = channel
            try:
                threading.Thread(target=self._watch, args=[own, channel], daemon=True).start()
                for part in () if self._closing else run_query(own, *request):
                    channel.send(part)  # waits for the reader, so rows do not pile up here
                if not self._closing:
                    channel.send(None)
            except HardevalError as error:
                if not self._closing:
                    channel.send(error)
            finally:
                own.close()
                del self._running[own]

    def _watch(self, own: Connection, channel: Channel) -> None:
        """A reader says nothing after its request, so the channel becomes readable only when it has gone."""
        with suppress(OSError, ValueError, duckdb.Error):  # the query has just ended
            while own in self._running:
                if channel.poll(_WATCH_INTERVAL_S):
                    own.interrupt()
                    time.sleep(_WATCH_INTERVAL_S)

    def interrupt(self, hang_up: bool = False) -> None:
        """Only `hang_up` ends a query that waits for its reader to take more rows."""
        for own, channel in list(self._running.items()):
            with suppress(OSError, duckdb.Error):  # it has just ended
                if hang_up:
                    with socket.fromfd(channel.fileno(), socket.AF_UNIX, socket.SOCK_STREAM) as same:
                        same.shutdown(socket.SHUT_RDWR)
                own.interrupt()

    def close(self) -> None:
        self._closing = True
        _progress_by_folder.pop(self._link.parent, None)
        while self._running:
            self.interrupt(hang_up=True)
            time.sleep(0.01)
        with suppress(OSError):
            Client(self._address).close()  # wakes the thread
            self._thread.join()
        with suppress(OSError):
            self._listener.close()
        self._remove_socket()

    def _remove_socket(self) -> None:
        """Ours, or that of a run that was killed."""
        if self._link.is_symlink():
            address = self._link.readlink()
            self._link.unlink()
            if address.name == SOCKET and address.parent.name.startswith(_FOLDER_PREFIX):
                with suppress(OSError):
                    address.unlink(missing_ok=True)
                    address.parent.rmdir()


def publish_progress(ledger: Path, progress: Callable[[], RunProgress]) -> None:
    """Until this process closes the ledger, `progress` answers `ask_progress`, on a thread of its own."""
    _progress_by_folder[work_folder(ledger)] = progress


def ask_progress(ledger: Path) -> RunProgress | None:
    """None if no run is going on. It costs the run no query."""
    try:
        [[progress]] = ask_writer(ledger)
    except NoAnswerError:
        return None
    return progress if isinstance(progress, RunProgress) else None


class NoAnswerError(Exception):
    """No run of this user's is there, or it has hung up."""


def ask_writer(ledger: Path, *request: Any) -> Iterator[Part]:
    """Has the running process call `run_query`, if there is a request. Closing the iterator cancels the query."""
    try:
        address = (work_folder(ledger) / SOCKET).readlink()
        if address.lstat().st_uid != os.geteuid():  # answers are pickled, so only our own are read
            raise NoAnswerError
        with Client(str(address)) as channel:
            channel.send(request)
            while (part := channel.recv()) is not None:
                if isinstance(part, HardevalError):
                    raise part
                if not isinstance(part, list):  # the run of an earlier release
                    raise NoAnswerError
                yield part
    except (OSError, EOFError):
        raise NoAnswerError from None
