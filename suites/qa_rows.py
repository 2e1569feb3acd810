"""The rows of a data set of questions, whatever its columns are called."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from hardeval.errors import InputError
from hardeval.files import is_parquet, read_lines, read_records
from hardeval.messages import Message
from hardeval.spool import Spool
from hardeval.tabular import column_name, read_csv
from hardeval.text import shorten, to_json, well_formed

_MAP_THEM = 'Name your own columns in `fields`, as in fields = { prompt = "question" }.'


class Fields(msgspec.Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    """The column that holds each part, if it has another name. Dots reach into a nested object."""

    id: str | None = None
    prompt: str = "prompt"
    answer: str = "answer"
    choices: str | tuple[str, ...] | None = None
    """One column with all the options, or a column for each."""
    task: str | None = None
    level: str | None = None

    @property
    def required(self) -> list[str]:
        choices = [self.choices] if isinstance(self.choices, str) else self.choices or ()
        return [name for name in (self.id, self.prompt, self.answer, *choices, self.task, self.level) if name]


class Row(msgspec.Struct, frozen=True, gc=False):
    place: str
    cells: Mapping[str, Any]

    def get(self, column: str) -> Any:
        return _lookup(self.cells, column)

    def text(self, column: str) -> str | None:
        """None for an empty cell."""
        value = self.get(column)
        if isinstance(value, list | dict):
            raise InputError(f"{self.place}: {column!r} must be text or a number.")
        return scalar_text(value).strip() or None

    def required_text(self, column: str) -> str:
        if (text := self.text(column)) is None:
            raise InputError(f"{self.place}: {column!r} is missing or empty. Fill it in, or remove the row.")
        return text

    def label(self, column: str) -> str | None:
        """Of a column that only breaks the score down, and so never stops a file from loading."""
        value = self.get(column)
        return None if value is None or isinstance(value, list | dict) else self.text(column)

    def messages(self, column: str) -> list[Message]:
        """A prompt as it stands, with its outer spaces."""
        value = self.get(column)
        if not isinstance(value, list):
            self.required_text(column)
            return [Message("user", scalar_text(value))]
        try:
            messages = msgspec.convert(value, list[Message])
        except msgspec.ValidationError as error:
            raise InputError(
                f"{self.place}: {column!r} is no list of messages ({error}). Give each a role (system, user or "
                "assistant) and its content as text."
            ) from None
        if not messages or messages[-1].role != "user" or not all(one.content.strip() for one in messages):
            raise InputError(
                f"{self.place}: {column!r} must end with a message from the user, and hold no empty one."
            )
        return [Message(one.role, well_formed(one.content)) for one in messages]


def scalar_text(value: Any) -> str:
    return well_formed(value) if isinstance(value, str) else "" if value is None else to_json(value).decode()


def _lookup(cells: Mapping[str, Any], column: str) -> Any:
    if (value := cells.get(column)) is not None:
        return value
    for key in _spellings(column, tuple(cells)):
        if cells[key] is not None:
            return cells[key]
    outer, dot, rest = column.partition(".")
    inner = _lookup(cells, outer) if dot else None
    return _lookup(inner, rest) if isinstance(inner, dict) else None


@lru_cache(maxsize=256)
def _spellings(column: str, headings: tuple[str, ...]) -> list[str]:
    return [heading for heading in headings if column_name(heading) == column_name(column)]


def read_rows(path: Path, fields: Fields) -> Sequence[Row]:
    try:
        records = read_csv(path, fields.required) if _is_table(path) else read_records(path)
        rows = Spool(Row(place, cells) for place, cells in records)
    except InputError as error:
        raise InputError(f"{error} {_MAP_THEM}" if "no header row" in str(error) else str(error)) from None
    if not rows:
        raise InputError(f"{path}: holds no questions. Add rows with {', '.join(fields.required)}.")
    for column in fields.required:
        if all(row.get(column) is None for row in rows):
            found = shorten(", ".join(rows[0].cells), 200)
            raise InputError(f"{rows[0].place}: has no column {column!r}, but only: {found}. {_MAP_THEM}")
    return rows


def _is_table(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith((".csv", ".tsv", ".txt")) and not is_parquet(path)


def may_have_decimal_commas(path: Path, fields: Fields) -> bool:
    """A spreadsheet separates its cells with semicolons where the comma is the decimal sign."""
    heading = re.escape(fields.answer)
    header = re.compile(rf"""(?:^|;)[ "]*{heading}[ "]*(?:;|$)""", re.IGNORECASE)
    return _is_table(path) and any(";" in line and header.search(line) for _, line in read_lines(path))
