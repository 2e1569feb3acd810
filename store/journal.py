"""Rows on their way into the database.

A paid row is written to a file the moment it exists, so `kill -9` loses none. The files of one segment are one
batch: they are loaded in a transaction that also records the segment's number, and so exactly once.
"""

import datetime
import glob
import json
import os
import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import duckdb
import orjson

from hardeval.files import MB
from hardeval.store.database import Connection, cursor, limit_memory, literal
from hardeval.store.layout import JournalFile, journal_files, work_folder
from hardeval.store.recovery import Receipt, sealed
from hardeval.store.reserve import Reserve
from hardeval.text import well_formed

SEGMENT_BYTES = 16 * MB
"""A batch has to fit in the writer's memory, however far behind the writer is."""
LONG_LINE_BYTES = 8 * 1024
_MOST_DEFERRED_BYTES = MB // 4


def json_line(row: Mapping[str, Any]) -> bytes:
    try:
        return orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE)
    except TypeError:  # a lone surrogate, or an integer past 64 bits
        return well_formed(json.dumps(row, ensure_ascii=False, default=str)).encode() + b"\n"


def rows_in(file: Path, columns: Mapping[str, str], longest_line: int = 128 * MB) -> str:
    """SQL that reads a file of JSON lines. A line that a crash cut short gives no row."""
    types = ", ".join(f"{literal(name)}: {literal(kind)}" for name, kind in columns.items())
    longest = min(file.stat().st_size + 1024, longest_line)  # DuckDB allocates twice this
    return f"""
        FROM read_json({literal(glob.escape(str(file)))}, format = 'newline_delimited', columns = {{{types}}},
            maximum_object_size = {longest}, ignore_errors = true, hive_partitioning = false)
        WHERE "{next(iter(columns))}" IS NOT NULL"""


def _columns_of(connection: Connection, table: str) -> dict[str, str]:
    return {name: kind for name, kind, *_ in connection.execute(f"DESCRIBE stored.{table}").fetchall()}


def _progress(connection: Connection) -> tuple[str, int, str]:
    """The ledger's id, the last segment that it has loaded, and the SQL that records another."""
    [(ledger_id, loaded)] = connection.execute(
        "SELECT ledger_id, journal_segment FROM stored.state"
    ).fetchall()
    try:
        [(latest,)] = connection.execute("SELECT max(segment) FROM stored.segments").fetchall()
    except duckdb.CatalogException:  # format 1
        return ledger_id, loaded, "UPDATE stored.state SET journal_segment = {}"
    return ledger_id, max(loaded, latest or 0), "INSERT INTO stored.segments VALUES ({})"


def rows_not_loaded(connection: Connection, ledger: Path) -> dict[str, str]:
    """By table: SQL that adds the journal's rows to a query of it, for a reader that cannot take them in."""
    ledger_id, loaded, _ = _progress(connection)
    more: dict[str, str] = {}
    for file in journal_files(work_folder(ledger)):
        if file.ledger_id == ledger_id and file.segment > loaded:
            rows = rows_in(file.path, _columns_of(connection, file.table))
            more[file.table] = f"{more.get(file.table, '')} UNION ALL {rows}"
    return more


class Journal:
    def __init__(self, ledger: Path, connection: Connection, reserve: Reserve) -> None:
        self._folder = work_folder(ledger)
        self._inode = ledger.stat().st_ino
        self._connection = connection
        self._reserve = reserve
        self._lock = threading.Lock()
        self._open_files: dict[str, int] = {}
        self._columns: dict[str, dict[str, str]] = {}
        self._segment_bytes = 0
        self._deferred: dict[str, bytearray] = defaultdict(bytearray)
        self._unsaved: list[tuple[str, bytes]] = []
        self.failure: OSError | None = None
        """The first write that failed. From then on nothing more should be requested."""
        self.longest_line = 0
        self.ledger_id, self.loaded, self._record_segment = _progress(connection)
        [(self._tries,)] = connection.execute("SELECT count(*) FROM stored.attempts").fetchall()
        self._segment: int = max([self.loaded, *(file.segment for file in self._files())]) + 1

    def append(self, table: str, row: Mapping[str, Any]) -> None:
        line = sealed(json_line(row))
        with self._lock:
            self.longest_line = max(self.longest_line, len(line))
            self._save(table, line)

    def defer(self, table: str, row: Mapping[str, Any]) -> None:
        """For a row that costs nothing to make again: many share one write, and a kill before `flush` loses them."""
        line = sealed(json_line(row))
        with self._lock:
            self.longest_line = max(self.longest_line, len(line))
            lines = self._deferred[table]
            lines += line
            if len(lines) > _MOST_DEFERRED_BYTES:
                self._save_deferred()

    def flush(self) -> None:
        with self._lock:
            self._save_deferred()

    def _save_deferred(self) -> None:
        while self._deferred:
            table, lines = self._deferred.popitem()
            self._save(table, bytes(lines))

    def _save(self, table: str, lines: bytes) -> None:
        try:
            self._write(table, lines)
        except OSError as error:
            self.failure = self.failure or error
            self._unsaved.append((table, lines))
            self._save_unsaved()

    def _write(self, table: str, line: bytes) -> None:
        if self._segment_bytes + len(line) > SEGMENT_BYTES:
            self._close_segment()
        self._segment_bytes += len(line)
        if (file := self._open_files.get(table)) is None:
            name = self._folder / f"{self.ledger_id}.{self._segment}.{table}"
            file = self._open_files[table] = os.open(name, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o666)
        written = 0
        try:
            while written < len(line):
                written += os.write(file, line[written:])
        except OSError:
            os.ftruncate(file, os.fstat(file).st_size - written)  # it is written again, whole
            raise

    def _save_unsaved(self) -> None:
        self._reserve.give_back()
        self._close_segment()
        try:
            while self._unsaved:
                self._write(*self._unsaved[0])
                del self._unsaved[0]
        except OSError:
            pass  # they stay in memory for the next attempt

    def _close_segment(self) -> None:
        self._segment_bytes = 0
        if self._open_files:
            self._segment += 1
        while self._open_files:
            os.close(self._open_files.popitem()[1])

    def _files(self) -> list[JournalFile]:
        return [file for file in journal_files(self._folder) if file.ledger_id == self.ledger_id]

    def load(self) -> None:
        """Commits all that was appended, by this process or by one that was killed. From one thread only."""
        with self._lock:
            self._save_deferred()
            self._close_segment()
            before = self._segment
        closed = (file for file in self._files() if file.segment < before)
        for number, group in groupby(closed, lambda file: file.segment):
            files = list(group)
            if number > self.loaded:
                self._reserve.make_way()
                self._commit(number, files)
                self.write_receipt()
            for file in files:
                file.path.unlink()

    def _commit(self, number: int, files: Sequence[JournalFile]) -> None:
        added = {}
        if self.longest_line > LONG_LINE_BYTES:  # a checkpoint that runs short of memory would end the run
            limit_memory(self._connection)
        with cursor(self._connection) as own:  # closing it rolls a failed transaction back
            own.begin()
            for file in files:
                if file.table not in self._columns:
                    self._columns[file.table] = _columns_of(own, file.table)
                rows = rows_in(file.path, self._columns[file.table])
                [(added[file.table],)] = own.execute(f"INSERT INTO stored.{file.table} {rows}").fetchall()
            own.execute(f"{self._record_segment.format(number)}; COMMIT")
        self.loaded = number
        self._tries += added.get("attempts", 0)

    def write_receipt(self) -> None:
        now = datetime.datetime.now(datetime.UTC)
        Receipt(self.ledger_id, self._inode, self.loaded, self._tries, now).write(self._folder)

    def close(self) -> int:
        """Returns how many rows could not be written anywhere."""
        with self._lock:
            self._save_deferred()
            self._save_unsaved()
            self._close_segment()
            return sum(lines.count(b"\n") for _, lines in self._unsaved)
