"""Running a query so that it cannot change the ledger, in the process that has the file open."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import duckdb

from hardeval.errors import InputError, LedgerError
from hardeval.store.confinement import require_confined
from hardeval.store.database import Connection, is_damage, literal
from hardeval.text import well_formed

Parameters = Sequence[Any] | Mapping[str, Any]
Part = list[Any]
"""An answer comes in parts: first the columns' names, and then some rows at a time."""
_ROWS_A_PART = 64

# The read-only transaction stops a write inside any of these.
_READING = {"select", "from", "with", "values", "table", "pivot", "unpivot", "show", "describe", "summarize"}
_SIDE_EFFECT = re.compile(r"\( copy\b|\b((en|dis)able_\w+|\w*checkpoint) \(")
_TOKEN = re.compile(rb"\w+|[ -~]")


class QueryMemoryError(InputError):
    """The query needs more memory than it was given."""


def run_query(
    own: Connection,
    sql: str,
    parameters: Parameters = (),
    into: Path | None = None,
    confined_s: float | None = None,
) -> Iterator[Part]:
    """`own` is a cursor to close afterwards. With `into`, a Parquet file, the answer is the count of its rows.

    With `confined_s`, the query may take that long, and may read nothing but the ledger.
    """
    sql = well_formed(sql)
    try:
        # The transaction alone is not enough: it lets `COPY … TO` and `COMMIT; DELETE …` through.
        if not _only_reads(own, sql):
            raise InputError("The ledger takes one query at a time, and only one that reads, such as SELECT.")
        if confined_s:
            require_confined(own, sql)
            own.execute(f"SET SESSION max_execution_time = {round(1000 * confined_s)}")
        if into:
            own.execute("SET SESSION preserve_insertion_order = false")  # or rows pile up to wait their turn
            sql = f"COPY ({sql}) TO {literal(into)} (FORMAT parquet, ROW_GROUP_SIZE_BYTES '8MB')"
        own.execute("BEGIN TRANSACTION READ ONLY").execute(sql, parameters)
        names = _distinct([column[0] for column in own.description])
        rows = own.fetchmany(_ROWS_A_PART)  # so that most errors come before any output
        yield names
        while rows:
            yield rows
            rows = own.fetchmany(_ROWS_A_PART)
    except OverflowError as error:
        raise InputError(f"A value is too large to show ({error}). Cast it to VARCHAR.") from None
    except duckdb.Error as error:
        if confined_s and "maximum execution time" in str(error):
            raise InputError(
                f"The query was stopped after {confined_s:g} seconds. Narrow it, or use `hardeval sql`."
            ) from None
        if isinstance(error, duckdb.InterruptException) or "Out of Memory Error" in str(error):
            raise QueryMemoryError(
                "The query needs more memory than it can have. Leave out `reply` and `reasoning` where it "
                "sorts or groups, or ask when no run is going on."
            ) from None
        if is_damage(error):
            raise LedgerError(
                f"The query reads a part of a file that is damaged or cut off: {error}"
            ) from None
        raise InputError(str(error)) from None


def _only_reads(connection: Connection, sql: str) -> bool:
    """Goes by the words, since the parser's own type does not see into EXPLAIN ANALYZE, PIVOT or WITH."""
    if len(connection.extract_statements(sql)) != 1:
        return False
    encoded = sql.encode().lower()
    tokens = [
        found[0].decode() for start, _ in duckdb.tokenize(sql) if (found := _TOKEN.match(encoded, start))
    ]
    first = next((token for token in tokens if token not in ("explain", "analyze", "(")), "")
    return first in _READING and not _SIDE_EFFECT.search(" ".join(tokens))


def _distinct(names: list[str]) -> list[str]:
    """A join can give two columns one name, and a JSON object would drop one."""
    found: list[str] = []
    for name in names:
        spare = (f"{name}_{n}" for n in count(1) if f"{name}_{n}" not in (*names, *found))
        found.append(next(spare) if name in found else name)
    return found
