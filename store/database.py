"""Opening the DuckDB file, and bringing its format up to date."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import duckdb

from hardeval.errors import LedgerBusyError, LedgerError
from hardeval.format_1 import IMPLIED_SCORING
from hardeval.store.layout import DRAFT, SPILL, wal_files, wal_folders
from hardeval.tabular import Table
from hardeval.text import digest, to_json

Connection = duckdb.DuckDBPyConnection

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
"""Format N is the first N of these. A released one is never edited."""
_VIEWS = sorted((Path(__file__).parent / "views").glob("*.sql"))
_MEMORY_MB = 400
_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,  # a query must not start a download
    "python_enable_replacements": False,
    # DuckDB reads 2,048 rows at a time, which of long replies is 400 MB, but never past the end of a row group.
    # Each checkpoint ends one, after 16 MB or so. A vacuum would join them, and pack the texts anew each time.
    "max_vacuum_tasks": 0,
    "memory_limit": f"{_MEMORY_MB}MB",
    "threads": min(4, os.cpu_count() or 1),  # each holds a row group
}
# With DuckDB's defaults a commit stalls for seconds once the ledger holds some hundred thousand rows.
_ROW_GROUP_SIZE = 2048
_HEADER_BYTES = 3 * 4096
_SIGNS_OF_DAMAGE = ("Could not read enough bytes", "Corrupt database file")
_SIGNS_OF_A_BAD_LOG = ("Corrupt WAL file", "WAL does not match", "WAL checkpoint iteration does not match")


class DamagedLogError(LedgerError):
    def __init__(self, path: Path, error: duckdb.Error) -> None:
        super().__init__(
            f"{path}: the log beside it is damaged, or is another ledger's. Run `hardeval status` where both can "
            f"be written, to keep what is whole. ({error})"
        )
        place = re.search(r"entry at byte position (\d+)", str(error))
        self.whole_bytes = int(place[1]) if place else None


def damage(path: Path, cause: object) -> LedgerError:
    return LedgerError(
        f"{path}: the ledger is damaged or cut short, at {path.stat().st_size:,} bytes ({cause}). It is left as it "
        "is. Put a whole copy in its place, or move it away to begin a new ledger."
    )


def is_damage(error: Exception) -> bool:
    return any(sign in str(error) for sign in _SIGNS_OF_DAMAGE)


def literal(text: object) -> str:
    """For the few places where SQL takes no parameter."""
    return "'" + str(text).replace("'", "''") + "'"


def cursor(connection: Connection) -> Connection:
    """A connection of its own for another thread or transaction."""
    return connection.cursor().execute("USE ledger")


def limit_memory(connection: Connection, megabytes: int = _MEMORY_MB) -> None:
    """For all connections to the database. A limit that a query in progress is above already is not set."""
    with cursor(connection) as own, suppress(duckdb.OutOfMemoryException):
        own.execute(f"SET memory_limit = '{megabytes}MB'")


def fetch_table(own: Connection, sql: str, parameters: object = ()) -> Table:
    own.execute(sql, parameters)
    return Table([column[0] for column in own.description], own.fetchall())


def create_if_missing(path: Path, work_folder: Path) -> None:
    if not path.exists() or path.stat().st_size == 0:
        # Made aside and renamed, so that a kill never leaves half a ledger.
        draft = work_folder / DRAFT
        for leftover in (draft, *wal_files(draft)):
            leftover.unlink(missing_ok=True)
        with wal_folders(draft), attach(draft, f"ROW_GROUP_SIZE {_ROW_GROUP_SIZE}") as connection:
            _migrate(connection, 0)
            connection.execute("CHECKPOINT ledger")
        draft.replace(path)


def open_to_write(path: Path, work_folder: Path) -> Connection:
    """In the format that it has. `upgrade` follows once its journal, of that format, has been taken in."""
    create_if_missing(path, work_folder)
    connection = attach(path, f"ROW_GROUP_SIZE {_ROW_GROUP_SIZE}")
    try:
        connection.execute(f"SET temp_directory = {literal(work_folder / SPILL)}")
        _state(connection, path)
        if missing := missing_bytes(connection, path):  # nothing is bought for a ledger that may not hold it
            raise damage(path, f"at least {missing:,} more are missing")
    except BaseException:
        connection.close()
        raise
    return connection


def missing_bytes(connection: Connection, path: Path) -> int:
    """A file that is cut short still opens if its catalogue lies before the cut."""
    [(used,)] = connection.execute(
        "SELECT max(used_blocks * block_size) FROM pragma_database_size()"
    ).fetchall()
    return max(0, int(used) + _HEADER_BYTES - path.stat().st_size)


def open_to_read(path: Path) -> Connection | None:
    """Writes nothing. None if the ledger is of an older format."""
    connection = attach(path, "READ_ONLY")
    try:
        version, views_digest = _state(connection, path)
    except LedgerError:
        connection.close()
        raise
    if (version, views_digest) == (len(MIGRATIONS), digest(_views_sql())):
        return connection
    connection.close()
    return with_our_views(path, {}) if version == len(MIGRATIONS) else None


def with_our_views(path: Path, more_rows: Mapping[str, str]) -> Connection:
    """The file's tables, under this release's views in memory. Views that a user saved stay within reach.

    `more_rows` has, for a table of the schema `stored`, SQL that follows its own rows.
    """
    connection = attach(path, "READ_ONLY", name="file")
    saved = connection.execute(
        "SELECT table_schema, table_name FROM information_schema.tables WHERE table_catalog = 'file'"
    ).fetchall()
    connection.execute("ATTACH ':memory:' AS ledger; USE ledger")
    for names in saved:
        schema, table = ('"' + name.replace('"', '""') + '"' for name in names)
        more = more_rows.get(names[1], "") if names[0] == "stored" else ""
        connection.execute(
            f"CREATE SCHEMA IF NOT EXISTS {schema}; "
            f"CREATE VIEW {schema}.{table} WITH (DEFER_BINDING) AS FROM file.{schema}.{table} {more}"
        )
    return connection.execute(_views_sql())


def attach(path: Path, options: str, name: str = "ledger") -> Connection:
    connection = duckdb.connect(config=_SETTINGS)
    # Or the rows that pass a filter are gathered into thousands again, outside the memory limit. DuckDB does not
    # list this setting, so a later release may lack it.
    with suppress(duckdb.CatalogException):
        connection.execute("SET GLOBAL enable_caching_operators = false")
    try:
        connection.execute(f"ATTACH {literal(path)} AS {name} (TYPE duckdb, {options}); USE {name}")
        return connection.execute("SET enable_progress_bar = false")
    except duckdb.Error as error:
        connection.close()
        if "Could not set lock" in str(error):
            raise LedgerBusyError(f"{path}: another program has the ledger open. Close it there.") from None
        if any(sign in str(error) for sign in _SIGNS_OF_A_BAD_LOG):
            raise DamagedLogError(path, error) from None
        if is_damage(error):
            raise damage(path, error) from None
        raise LedgerError(f"{path}: cannot be opened as a ledger. Check the path. ({error})") from None


def _state(connection: Connection, path: Path) -> tuple[int, str]:
    try:
        [(version, views)] = connection.execute("SELECT format, views_digest FROM stored.state").fetchall()
    except (duckdb.CatalogException, duckdb.BinderException):
        raise LedgerError(f"{path}: is a database, but not a hardeval ledger. Name another file.") from None
    except duckdb.IOException as error:
        raise damage(path, error) from None
    if version > len(MIGRATIONS):
        raise LedgerError(f"{path}: has format {version}, from a later release. Upgrade hardeval.")
    return version, views


def _views_sql() -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in _VIEWS)


def format_of(connection: Connection, path: Path) -> int:
    return _state(connection, path)[0]


def format_at(path: Path) -> int:
    """Raises LedgerError unless the file is a ledger that can be read now."""
    with attach(path, "READ_ONLY") as connection:
        return format_of(connection, path)


def upgrade(connection: Connection, path: Path) -> None:
    version, views_digest = _state(connection, path)
    if (version, views_digest) != (len(MIGRATIONS), digest(_views_sql())):
        _migrate(connection, version)


def _migrate(connection: Connection, version: int) -> None:
    """All or nothing. Views hold no data, so they are simply replaced."""
    views = _views_sql()
    connection.execute(f"SET VARIABLE implied_scoring = {literal(to_json(IMPLIED_SCORING).decode())}")
    connection.begin()
    for migration in MIGRATIONS[version:]:
        connection.execute(migration.read_text(encoding="utf-8"))
    connection.execute(views)
    connection.execute(
        "UPDATE stored.state SET format = ?, views_digest = ?", [len(MIGRATIONS), digest(views)]
    )
    connection.commit()
