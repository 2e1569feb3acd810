"""What a suite that a user wrote needs: loading from a file, defaults for its items, and plain errors."""

import math
import re
import sys
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

import msgspec

from hardeval.errors import HardevalError, InputError, did_you_mean
from hardeval.files import read_text
from hardeval.fingerprint import code_digest
from hardeval.suites.base import Item, Suite
from hardeval.text import digest, shorten

_ADDRESS = re.compile(r" at 0x[0-9a-f]+")
_DEEPEST = 20


def suite_in_file(path: Path, name: str) -> type[Suite[Any]]:
    """Runs the file, which may import others beside it."""
    source, path = read_text(path), path.absolute()
    module = ModuleType(f"hardeval_suite_{digest(path)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses and msgspec look their classes' modules up
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    with _blaming(str(path)):
        exec(compile(source, path, "exec"), vars(module))
    suites = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Suite) and value is not Suite
    }
    if name not in suites:
        raise InputError(
            f"{path} has no subclass of hardeval.Suite named {name!r}. {did_you_mean(name, suites)}"
        )
    return suites[name]


@contextmanager
def blaming_its_code(suite: type[Suite[Any]]) -> Iterator[None]:
    """An error in a user's suite is bad input. One in ours keeps its traceback."""
    if suite.__module__.startswith("hardeval."):
        yield
        return
    with _blaming(getattr(sys.modules.get(suite.__module__), "__file__", None) or suite.__name__):
        yield


@contextmanager
def _blaming(file: str) -> Iterator[None]:
    try:
        yield
    except HardevalError:
        raise
    except Exception as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file
        ]
        if isinstance(error, SyntaxError) and error.filename == file:
            lines.append(error.lineno)
        place = f"{file}, line {lines[-1]}" if lines else file
        what = error.msg if isinstance(error, SyntaxError) else str(error)
        raise InputError(
            f"{place}: {type(error).__name__}: {what.rstrip('.')}. Fix the suite there."
        ) from error


def checked_items(suite: Suite[Any], items: Sequence[Item]) -> Sequence[Item]:
    """The items, each with a grader's id. Raises InputError for one that the ledger could not tell apart."""
    return items if type(suite).__module__.startswith("hardeval.") else list(_checked(suite, items))


def _checked(suite: Suite[Any], items: Iterable[Item]) -> Iterator[Item]:
    names: set[tuple[str, str | None]] = set()
    code = code_digest(type(suite))
    for number, item in enumerate(items, 1):
        if mistake := _mistake(item) or (
            (item.name, item.language) in names and "has an earlier item's name"
        ):
            name = f" ({shorten(str(item.name), 60)})" if isinstance(item, Item) else ""
            raise InputError(f"{type(suite).__name__}: item {number}{name} {mistake}. Fix it in the suite.")
        names.add((item.name, item.language))
        yield (
            item
            if item.grader
            else msgspec.structs.replace(item, grader=digest(code, _stable_text(item.data)))
        )


def _mistake(item: object) -> str | None:
    if not isinstance(item, Item):
        return f"is a {type(item).__name__}, not a hardeval.Item"
    if not (
        isinstance(item.name, str) and isinstance(item.prompt, str) and item.name and item.prompt.strip()
    ):
        return "needs a name and a prompt, both as text"
    if not (isinstance(item.weight, int | float) and 0 <= item.weight < math.inf):
        return f"has the weight {item.weight!r}, not a number from 0 up"
    if not (item.level is None or (isinstance(item.level, int) and abs(item.level) < 2**31)):
        return f"has the level {item.level!r}, not a whole number"
    return None


def _stable_text(value: Any, depth: int = 0) -> str:
    """The same in every process, which `repr` is not for a set or for an object that shows its address."""
    if isinstance(value, str | bytes | int | float | None):
        return repr(value)
    if depth > _DEEPEST:  # it may refer to itself
        return ""
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | set | frozenset):
        parts = [_stable_text(inner, depth + 1) for inner in value]
        return f"[{', '.join(parts if isinstance(value, list | tuple) else sorted(parts))}]"
    if hasattr(value, "tolist"):  # an array's repr leaves out its middle
        return _stable_text(value.tolist(), depth + 1)
    if hasattr(value, "__dict__") and not callable(value):
        return _stable_text(vars(value), depth + 1)
    return _ADDRESS.sub("", repr(value))
