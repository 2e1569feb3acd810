"""The ledger, open for writing: one process at a time, and in it one thread that commits."""

import datetime
import fcntl
import itertools
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self, TypeVar

import duckdb

from hardeval.errors import LedgerBusyError, LedgerError
from hardeval.files import MB
from hardeval.store import recovery
from hardeval.store.catalogue import Catalogue
from hardeval.store.database import (
    Connection,
    create_if_missing,
    cursor,
    damage,
    fetch_table,
    format_of,
    is_damage,
    limit_memory,
    upgrade,
)
from hardeval.store.history import History
from hardeval.store.journal import LONG_LINE_BYTES, Journal
from hardeval.store.layout import (
    LOCK,
    RECEIPT,
    RESERVE,
    SPILL,
    left_behind,
    wal_files,
    wal_folders,
    work_folder,
)
from hardeval.store.live import QueryServer
from hardeval.store.queries import Parameters
from hardeval.store.regrouping import regroup
from hardeval.store.reserve import Reserve
from hardeval.store.rows import AttemptRow
from hardeval.tabular import Table
from hardeval.verdicts import Grade
from hardeval.version import __version__

BATCH_INTERVAL_S = 0.1
_LONGEST_INTERVAL_S = 0.5
_REST_FACTOR = 15
LOCK_PATIENCE_S = 10
"""How long to wait for a reader to let go of the file, or for a starting run to answer queries."""
_TRIES_FOR_MEMORY = 20
_LONGEST_LOG_BYTES = 96 * MB
_UNCAPPED_REPLY_BYTES = MB // 2
_BYTES_A_TOKEN = 6
_BYTES_A_ROW = 4096
T = TypeVar("T")


def _now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


class Ledger:
    """The `add_…` methods never block on the database, are safe from any thread, and outlive `kill -9`.

    The exceptions to the last cost nothing to make again: a quick grade, and a prompt that nothing rests on yet.
    """

    def __init__(
        self,
        path: Path,
        patience_s: float = LOCK_PATIENCE_S,
        *,
        migrate: bool = True,
        temporary: bool = False,
    ) -> None:
        """Without `migrate`, it is good only for taking in a journal. A `temporary` one is not worth regrouping."""
        self.path = path.resolve()
        self.run_id: int | None = None
        self._folder = work_folder(self.path)
        self._commit_failure: Exception | None = None
        self._disk_is_full = False
        self._waiting: list[Future[None]] = []
        self._deferred_prompts: set[str] = set()
        self._wake = threading.Event()
        self._opened = self._closing = False
        with ExitStack() as stack:
            try:
                self._lock(stack, patience_s, briefly=not migrate)
                self._reserve = Reserve(self._folder / RESERVE)
                stack.callback(self._reserve.give_back)
                recovery.set_files_right(self.path)
                create_if_missing(self.path, self._folder)
                stack.enter_context(wal_folders(self.path))
                self._connection = stack.enter_context(self._open(patience_s))
                self._take_in_journal()
                if migrate:
                    if not temporary and format_of(self._connection, self.path) == 1:
                        regroup(self._connection, self.path)
                    upgrade(self._connection, self.path)
                    self._reserve.claim(0)
                self._journal = Journal(self.path, cursor(self._connection), self._reserve)
                self._journal.write_receipt()
                self._opened = True
                self._queries = QueryServer(self._connection, self._folder)
                stack.callback(self._queries.close)
            except (OSError, duckdb.Error) as error:
                raise self._cannot_write(error) from None
            self.catalogue = Catalogue(cursor(self._connection), self._folder)
            self.history = History(self.query)
            self.notes = self.history.notes()
            self._attempt_ids, self._grading_ids, self._hold_ids, self._note_ids = (
                self._new_ids("attempt_id", "attempts"),
                self._new_ids("grading_id", "gradings"),
                self._new_ids("hold_id", "holds", "releases", "attempts"),  # which may name one that is lost
                self._new_ids("note_id", "notes"),
            )
            self._writer = threading.Thread(target=self._write_batches, name="ledger-writer", daemon=True)
            self._writer.start()
            self._resources = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _take_in_journal(self) -> None:
        left_over = Journal(self.path, cursor(self._connection), self._reserve)
        lost = recovery.inspect(self._connection, self.path, left_over.ledger_id, left_over.loaded)
        left_over.load()
        if lost:
            recovery.drop_orphans(self._connection)

    def _new_ids(self, column: str, *tables: str) -> "itertools.count[int]":
        used = (self.query(f"SELECT max({column}) FROM stored.{table}").rows[0][0] or 0 for table in tables)
        return itertools.count(max(used) + 1)

    def _lock(self, stack: ExitStack, patience_s: float, briefly: bool) -> None:
        """A reader that only takes in a journal says so in the lock file, and is worth waiting for."""
        name, began = self._folder / LOCK, time.monotonic()
        while True:
            self._folder.mkdir(parents=True, exist_ok=True)
            with ExitStack() as attempt, suppress(BlockingIOError, FileNotFoundError):
                lock = attempt.enter_context(name.open("ab"))
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                if os.path.samestat(os.fstat(lock.fileno()), name.stat()):  # not one that was just removed
                    lock.truncate(1 if briefly else 0)
                    stack.push(attempt.pop_all())
                    stack.callback(self._tidy_up)
                    return
            held_briefly = False
            with suppress(FileNotFoundError):
                held_briefly = name.stat().st_size > 0
            if time.monotonic() - began >= (6 * patience_s if held_briefly else min(patience_s, 0.5)):
                raise LedgerBusyError(
                    f"{self.path}: the ledger is busy with another run. Wait for it, or name another ledger. "
                    "`hardeval status` shows how far it is."
                )
            time.sleep(0.05)

    def _tidy_up(self) -> None:
        shutil.rmtree(self._folder / SPILL, ignore_errors=True)
        with suppress(OSError):
            if self._opened and all(file.name == RECEIPT for file, _ in left_behind(self.path, self.path)):
                (self._folder / RECEIPT).unlink(missing_ok=True)
            (self._folder / LOCK).unlink()
            self._folder.rmdir()  # stays if it holds rows that could not be committed

    def _open(self, patience_s: float) -> Connection:
        deadline = time.monotonic() + patience_s
        while True:
            try:
                return recovery.open_despite_its_log(self.path)
            except LedgerBusyError:
                if time.monotonic() >= deadline:
                    raise
                time.sleep(0.05)

    def _cannot_write(self, cause: object) -> LedgerError:
        if isinstance(cause, duckdb.Error) and is_damage(cause):
            return damage(self.path, cause)
        return LedgerError(
            f"{self.path}: the ledger cannot be written ({cause}). If the disk is full, free some space. "
            f"Keep {self._folder.name} if it is there: the next run takes in the replies that it holds."
        )

    @property
    def failure(self) -> LedgerError | None:
        """Set once a write has failed. Nothing more should be requested then."""
        cause = self._commit_failure or self._journal.failure
        if cause:
            return self._cannot_write(cause)
        if self._disk_is_full:
            return LedgerError(
                f"{self.path}: its disk is nearly full, so the run has stopped. Every reply is stored. "
                "Free some space, and run again."
            )
        return None

    def claim_room(self, output_cap: int | None) -> int | None:
        """Sets disk space aside for a reply that is about to be asked for. Hand the result to `release_room`.

        None if there is no room now. Once no claim is left that could give some back, `failure` is set.
        """
        expected = output_cap * _BYTES_A_TOKEN if output_cap else _UNCAPPED_REPLY_BYTES
        size = max(expected, self._journal.longest_line) + _BYTES_A_ROW
        if self._reserve.claim(size):
            return size
        self._disk_is_full = self._disk_is_full or not self._reserve.claimed
        return None

    def release_room(self, size: int) -> None:
        self._reserve.release(size)

    def _write_batches(self) -> None:
        last_round = False
        while not last_round:
            last_round = self._closing
            began = time.monotonic()
            self._wake.clear()
            waiting = [self._waiting.pop() for _ in range(len(self._waiting))]
            try:
                if not self._commit_failure:
                    self._commit()
            except Exception as error:
                self._commit_failure = error
                self._reserve.give_back()
            for future in waiting:
                if future.set_running_or_notify_cancel():
                    future.set_result(None)
            if not self._closing:
                # In a flood of replies, fewer and larger commits leave more of the machine to the requests.
                took_s = time.monotonic() - began
                self._wake.wait(
                    min(max(BATCH_INTERVAL_S, _REST_FACTOR * took_s), _LONGEST_INTERVAL_S) - took_s
                )

    def _commit(self) -> None:
        self._before_users(self._journal.load)
        with suppress(FileNotFoundError):
            # A query that began before the catalogue last changed holds checkpoints back, and the log grows.
            if wal_files(self.path)[0].stat().st_size > _LONGEST_LOG_BYTES:
                self._queries.interrupt(hang_up=True)

    def _before_users(self, work: Callable[[], T]) -> T:
        """A user's query shares the writer's memory, and gives way to it."""
        for tried in range(_TRIES_FOR_MEMORY):
            with suppress(duckdb.OutOfMemoryException, duckdb.TransactionException):
                return work()
            limit_memory(self._connection)
            self._queries.interrupt(hang_up=tried > 2)
            time.sleep(BATCH_INTERVAL_S)
        return work()

    @contextmanager
    def less_memory(self, megabytes: int) -> Iterator[None]:
        """DuckDB fills all that it may. The usual limit returns for a long row, a user's query, or any lack."""
        if self._journal.longest_line <= LONG_LINE_BYTES:
            limit_memory(self._connection, megabytes)
        try:
            yield
        finally:
            with suppress(duckdb.Error):  # which the next use of the ledger reports
                limit_memory(self._connection)

    def committed(self) -> Future[None]:
        """Done once queries see all that was added before this call, or `failure` is set."""
        future: Future[None] = Future()
        self._waiting.append(future)
        self._wake.set()
        return future

    def commit(self) -> None:
        """Waits for `committed`, and raises `failure`."""
        self.committed().result()
        if failure := self.failure:
            raise failure

    def close(self) -> None:
        self._closing = True
        self._wake.set()
        self._writer.join()
        with self._resources:
            if lost := self._journal.close():
                raise self._cannot_write(f"{self._journal.failure}; {lost} rows are lost")

    def query(self, sql: str, parameters: Parameters = ()) -> Table:
        """For our own SQL. A user's goes through a Reader."""

        def ask() -> Table:
            with cursor(self._connection) as own:
                return fetch_table(own, sql, parameters)

        try:
            return self._before_users(ask)
        except (duckdb.IOException, duckdb.FatalException) as error:
            raise self.failure or self._cannot_write(error) from None

    @contextmanager
    def own_connection(self) -> Iterator[Connection]:
        """For work that needs temporary tables or a transaction."""
        try:
            with cursor(self._connection) as own:
                yield own
        except (duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
            raise self._cannot_write(error) from None

    def scratch_folder(self) -> Path:
        """Empty, and on the ledger's disk. It goes when the ledger is closed, or next closed after a kill."""
        (self._folder / SPILL).mkdir(exist_ok=True)
        return Path(tempfile.mkdtemp(dir=self._folder / SPILL))

    def begin_run(self, command: str, config: str) -> None:
        [(self.run_id,)] = self.query(
            "INSERT INTO stored.runs SELECT count(*) + 1, ?, ?::TIMESTAMP, NULL, NULL, ?, ?, NULL FROM stored.runs "
            "RETURNING run_id",
            [command, _now().isoformat(), __version__, config],
        ).rows

    def end_run(self, outcome: str) -> None:
        if not (self._commit_failure or self._journal.failure):
            self.query(
                "UPDATE stored.runs SET ended_at = ?::TIMESTAMP, outcome = ? WHERE run_id = ?",
                [_now().isoformat(), outcome, self.run_id],
            )

    def add_prompt(self, item_key: str, prompt: str) -> None:
        """It is on the disk by the time that an attempt or a note is, which may rest on it."""
        self._journal.defer("prompts", {"item_key": item_key, "prompt": prompt})
        self._deferred_prompts.add(item_key)

    def add_attempt(self, attempt: AttemptRow, try_number: int = 1) -> int:
        if attempt.get("item_key") in self._deferred_prompts:
            # Only once they are written, or another thread's attempt could overtake its prompt.
            written = self._deferred_prompts.copy()
            self._journal.flush()
            self._deferred_prompts -= written
        attempt_id: int = next(self._attempt_ids)
        stamp = {"attempt_id": attempt_id, "try": try_number, "run_id": self.run_id, "stored_at": _now()}
        self._journal.append("attempts", stamp | attempt)
        return attempt_id

    def add_grade(
        self,
        attempt_id: int,
        job_id: str,
        suite_id: int,
        grader: str,
        grade: Grade,
        *,
        earlier: Sequence[int] = (),
        first_score: float | None = None,
        unfinished: bool = False,
        quick: bool = False,
    ) -> None:
        """`earlier` and `first_score` are of the turns before this one. A `quick` grade may be lost to a kill."""
        if grade.also:
            self.add_grade(attempt_id, job_id, suite_id, grader, grade.also)
        (self._journal.defer if quick else self._journal.append)(
            "gradings",
            {
                "grading_id": next(self._grading_ids),
                "attempt_id": attempt_id,
                "job_id": job_id,
                "suite_id": suite_id,
                "judge": grade.judge,
                "verdict": grade.verdict,
                "reason": grade.reason,
                "detail": grade.detail,
                "grader": grader,
                "run_id": self.run_id,
                "graded_at": _now(),
                "score": grade.score,
                "first_score": first_score,
                "earlier": earlier or None,
                "unfinished": unfinished,
            },
        )

    def add_hold(self, job_id: str, model_key: str, usd: float, batch: str | None = None) -> int:
        hold_id: int = next(self._hold_ids)
        hold = {"hold_id": hold_id, "job_id": job_id, "model_key": model_key, "usd": usd, "batch": batch}
        self._journal.append("holds", hold | {"held_at": _now()})
        return hold_id

    def add_release(self, hold_id: int) -> None:
        self._journal.append("releases", {"hold_id": hold_id})

    def get(self, key: str) -> str | None:
        return self.notes.get(key)

    def put(self, key: str, value: str) -> None:
        """With `get`, the checkpoints that suites and judges are handed."""
        self.notes[key] = value
        self._journal.flush()
        self._journal.append("notes", {"note_id": next(self._note_ids), "key": key, "value": value})
