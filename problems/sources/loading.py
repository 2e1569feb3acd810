"""Reads problems from files, folders and URLs, whatever their format, and merges them by slug."""

import hashlib
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urljoin

from msgspec.structs import replace

from hardeval.cache import Cache
from hardeval.errors import InputError
from hardeval.files import MB, is_parquet, read_lines, read_records
from hardeval.judges.problem import Problem
from hardeval.problems.source_code import source_digest
from hardeval.problems.sources.downloads import is_url, reading
from hardeval.problems.sources.fields import Fields
from hardeval.problems.sources.leetcode_dataset import dataset_heading, problem_from_dataset
from hardeval.problems.sources.leetgptsolver_dataset import accepted_solutions, as_question
from hardeval.problems.sources.livecodebench import (
    livecodebench_heading,
    livecodebench_slug,
    problem_from_livecodebench,
)
from hardeval.problems.sources.merging import merged
from hardeval.problems.sources.problem_file import MARKER, problem_from_line, write_problems
from hardeval.problems.sources.sets import set_entries
from hardeval.problems.sources.site_question import problem_from_question, unwrap_question
from hardeval.text import digest
from hardeval.workspace import Workspace

__all__ = ["load_problems", "problem_from_question", "write_problems"]

_SUFFIXES = (".json", ".jsonl", ".ndjson", ".json.gz", ".jsonl.gz", ".parquet")
_CACHE = Cache("problems", list[Problem])
_CACHED_BYTES = range(MB // 8, 32 * MB)
"""A smaller file is read in no time. A larger one is mostly tests, and its copy would fill the disk."""


class _UnknownFormatError(InputError):
    pass


@dataclass(frozen=True)
class Readers:
    """All in loading that shapes a prompt. The defaults are those of version 1: see docs/versions.md."""

    site: Callable[[dict[str, Any]], Problem] = problem_from_question
    livecodebench: Callable[[Fields], Problem] = problem_from_livecodebench
    dataset: Callable[[Fields], Problem] = problem_from_dataset
    merge: Callable[[Sequence[Problem]], Problem] = merged


FIRST_READERS = Readers()


@dataclass(frozen=True)
class _Record:
    """One problem of a file, before it is parsed."""

    names: list[str]
    """Those that it goes by, its slug first."""
    read: Callable[[], Problem]
    heading: Callable[[], Problem] | None = None
    """Only its names, difficulty and date, for the formats whose tests are slow to decode."""


@dataclass(frozen=True)
class _Request:
    context: Workspace
    readers: Readers
    names: set[str] | None
    keep: Callable[[Problem], bool] | None

    def wants(self, *names: str) -> bool:
        return self.names is None or any(name.strip().lower() in self.names for name in names)


class _Found(NamedTuple):
    problem: Problem
    whole: bool


def load_problems(
    sources: Sequence[str | Path],
    context: Workspace,
    only: Collection[str] | None = None,
    readers: Readers = FIRST_READERS,
    keep: Callable[[Problem], bool] | None = None,
) -> list[Problem]:
    """All problems, in the order of their first mention; those that a suite leaves out have `excluded`.

    With `only`, a set of slugs or LiveCodeBench ids in any letter case, the others are not even parsed.
    `keep` decides by difficulty and date. A problem that it refuses may come with no statement and no tests.
    """
    request = _Request(context, readers, None if only is None else {name.lower() for name in only}, keep)
    versions: dict[str, list[_Found]] = {}
    for source in sources:
        with reading(source, context) as path:
            for found in _read_source(source, path, request):
                versions.setdefault(found.problem.slug, []).append(found)
    problems = {slug: readers.merge([one.problem for one in found]) for slug, found in versions.items()}
    # Sources may differ on a date or a difficulty. What one of them would keep is merged from all, in full.
    disputed = [
        slug
        for slug, found in versions.items()
        if keep and not all(one.whole for one in found)
        if any(one.whole for one in found) or keep(problems[slug])
    ]
    if disputed:
        problems |= {problem.slug: problem for problem in load_problems(sources, context, disputed, readers)}
    return list(problems.values())


def _read_source(source: str | Path, path: Path, request: _Request) -> Iterator[_Found]:
    if os.path.isdir(path):
        yield from _read_folder(path, request)
    elif path.is_fifo():
        raise InputError(f"{path}: is a pipe, but problems are read more than once. Save them to a file.")
    elif is_parquet(path) or _holds_json(path):
        yield from _read_cached(path, request)
    else:
        for entry, slug in set_entries(path):
            if request.wants(slug):
                with reading(_listed_file(source, path, entry), request.context) as listed:
                    yield from _read_file(listed, request)


def _holds_json(path: Path) -> bool:
    for _, line in read_lines(path):
        return line.lstrip().startswith(("{", "["))
    raise InputError(f"{path}: is empty. Name a file that holds problems.")


def _listed_file(source: str | Path, path: Path, entry: str) -> str | Path:
    """A set file's entries start at its own folder, or at the one above."""
    if entry.endswith(".json") and not is_url(entry):
        if is_url(source):
            return urljoin(str(source), entry)
        for folder in (path.parent, path.parent.parent):
            if (listed := folder / entry.replace("\\", "/")).is_file():
                return listed.absolute()
    raise InputError(
        f"{path}: reads as a set file, but there is no problem file {entry!r} beside it. "
        "Name the problems' own file as `path`, and a set file as `only`."
    )


def _read_folder(folder: Path, request: _Request) -> Iterator[_Found]:
    context = request.context
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.name.lower().endswith(_SUFFIXES) and path.is_file()
        if not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    skipped = 0
    for done, path in enumerate(files):
        context.progress("Reading problem files", done, len(files))
        try:
            yield from _read_cached(path, request)
        except _UnknownFormatError:
            skipped += 1
            context.notify(f"{path}: skipped, since it holds no problems.")
    if skipped == len(files):
        raise InputError(f"{folder}: holds no .json, .jsonl or .parquet file of problems. Check the path.")


def _read_cached(path: Path, request: _Request) -> Iterable[_Found]:
    """Only a request for a whole file is kept, since the others parse just what they ask for."""
    is_plain = request.names is None and request.keep is None and request.readers == FIRST_READERS
    if not (is_plain and os.access(path, os.R_OK) and path.stat().st_size in _CACHED_BYTES):
        return _read_file(path, request)
    key = digest(source_digest(), path.name, hashlib.sha256(path.read_bytes()).hexdigest())
    problems = _CACHE.get_or_make(key, lambda: [found.problem for found in _read_file(path, request)])
    return [_Found(problem, whole=True) for problem in problems]


def _read_file(path: Path, request: _Request) -> Iterator[_Found]:
    for count, (place, record) in enumerate(read_records(path)):
        try:
            if (recognised := _recognise(record, request.readers)) is None:
                raise (InputError if count else _UnknownFormatError)(
                    f"{place}: is not a problem in a format that hardeval reads: its own, LeetCodeDataset, "
                    "LiveCodeBench, leetgptsolver or the site's JSON. Check that it is the right file."
                )
            if not recognised.names[0].strip():
                raise ValueError("the problem has no slug or id")
            if not request.wants(*recognised.names):
                continue
            if request.keep and recognised.heading and not request.keep(heading := recognised.heading()):
                yield _Found(heading, whole=False)
            else:
                yield _Found(recognised.read(), whole=True)
        except ValueError as error:
            raise InputError(f"{place}: {error}. Fix or remove that record.") from None


def _recognise(record: dict[str, Any], readers: Readers) -> _Record | None:
    fields = Fields(record)
    if MARKER in fields or ("slug" in fields and "interface" in fields):
        names = [fields.text("slug"), fields.object("notes").text("alias")]
        return _Record(names, lambda: problem_from_line(record))
    if "question_content" in fields:
        names = [livecodebench_slug(fields), fields.text("question_id")]
        return _Record(names, lambda: readers.livecodebench(fields), lambda: livecodebench_heading(fields))
    if "task_id" in fields and any(key in fields for key in ("starter_code", "meta", "query")):
        return _Record(
            [fields.text("task_id")], lambda: readers.dataset(fields), lambda: dataset_heading(fields)
        )
    if question := unwrap_question(fields):
        return _Record([question.text("titleSlug")], lambda: readers.site(record))
    if "title_slug" in fields and any(key in fields for key in ("code_snippets", "is_paid_only")):
        return _Record(
            [fields.text("title_slug")],
            lambda: replace(
                readers.site(as_question(fields)), reference=next(iter(accepted_solutions(fields)), None)
            ),
        )
    return None
