"""A list that keeps its start in memory and the rest on disk, for data sets of a million rows."""

import os
import pickle
import tempfile
import weakref
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar, overload

from hardeval.errors import InputError

IN_MEMORY = 25_000
T = TypeVar("T")


class Spool(Sequence[T]):
    """Safe from threads. An entry from the disk is a new copy each time, so entries should be values."""

    def __init__(self, entries: Iterable[T]) -> None:
        entries = iter(entries)
        self._start = list(islice(entries, IN_MEMORY))
        self._ends = array("Q", [0])
        if more := list(islice(entries, 1)):
            self._write(chain(more, entries))

    def _write(self, entries: Iterable[T]) -> None:
        try:
            with tempfile.TemporaryFile() as file:  # which has no name, so no kill leaves it behind
                self._file = os.dup(file.fileno())
                weakref.finalize(self, os.close, self._file)
                for entry in entries:
                    self._ends.append(self._ends[-1] + file.write(pickle.dumps(entry)))
        except OSError as error:
            raise InputError(
                f"The temporary folder cannot hold this data set ({error}). Set TMPDIR to one with room."
            ) from None

    def __len__(self) -> int:
        return len(self._start) + len(self._ends) - 1

    def __iter__(self) -> Iterator[T]:
        return chain(self._start, map(self._read, range(len(self._ends) - 1)))

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        at = range(len(self))[index]
        if isinstance(at, range):
            return [self[one] for one in at]
        return self._start[at] if at < len(self._start) else self._read(at - len(self._start))

    def _read(self, at: int) -> T:
        start = self._ends[at]
        entry: T = pickle.loads(os.pread(self._file, self._ends[at + 1] - start, start))
        return entry
