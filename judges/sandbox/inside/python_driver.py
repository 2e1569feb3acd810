"""Runs Python in a confined child of the fork server, with what LeetCode imports already loaded.

The task is a marshalled pair of a kind, which is a key of `_KINDS`, and that function's arguments.
Each answer is a line of JSON.
"""

import _thread
import atexit
import ctypes
import io
import json
import marshal
import os
import random
import reprlib
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from types import ModuleType, TracebackType
from typing import Any

from .messages import ANSWERS, MB, OUT_OF_MEMORY, STDERR, TASK
from .python_values import ListNode, TreeNode, WrongTypeError, decode, encode

_FILE_NAME = "solution.py"
_RECURSION_LIMIT = 550_000
_MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools operator "
    "io sys json sortedcontainers"
)
_main = ModuleType("__main__")
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_from_json = json.JSONDecoder().decode

Signature = dict[str, Any]
"""A `Function` or a `Design`, as plain values."""


class _Packages:
    """Finds a few of the environment's packages, and leaves the rest of it out of sight."""

    def __init__(self, origins: dict[str, str]) -> None:
        self._origins = origins

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return spec_from_file_location(name, self._origins[name]) if name in self._origins else None


def warm_up(packages: dict[str, str]) -> None:
    """Prepares, once, all that children inherit. `packages` names the `__init__.py` of each extra package."""
    sys.meta_path.append(_Packages(packages))
    os.putenv("OPENBLAS_NUM_THREADS", "1")  # numpy's idle threads spin, and would count as CPU time.
    # The site's order: `bisect` ends up as the module, and `pow` as the built-in.
    starred = [*_MODULES.split(), "builtins", "typing"]
    exec("".join(f"from {name} import *\n" for name in starred), vars(_main))
    exec(f"import {', '.join(_MODULES.split())}", vars(_main))
    vars(_main).update(ListNode=ListNode, TreeNode=TreeNode, exit=sys.exit, quit=sys.exit)
    sys.modules["__main__"] = _main
    sys.argv[:] = [_FILE_NAME]
    sys.set_int_max_str_digits(0)
    sys.setrecursionlimit(_RECURSION_LIMIT)
    _thread.stack_size(256 * MB)
    _lift_c_recursion_limit()
    # The compiler sets itself up on first use.
    compile("class Solution:\n    def f(self, a: int):\n        return a + 1", _FILE_NAME, "exec")


def _lift_c_recursion_limit() -> None:
    """Python 3.12 and 3.13 stop recursion through C, as under `@cache`, after a few thousand levels.

    No setting changes that. The count of levels left follows the recursion limit in the thread's state.
    """
    if sys.version_info[:2] in ((3, 12), (3, 13)):
        thread_state = ctypes.pythonapi.PyThreadState_Get
        thread_state.restype = ctypes.POINTER(ctypes.c_int)
        words = thread_state()
        words[words[:32].index(_RECURSION_LIMIT) + 1] = 4 * _RECURSION_LIMIT


def main() -> int:
    """Runs the task, and returns the exit status."""
    status = 0
    try:
        kind, arguments = marshal.loads(os.pread(TASK, os.fstat(TASK).st_size, 0))
        random.seed(0)  # So that grading again gives the same verdict.
        _KINDS[kind](*arguments)
    except SystemExit as stop:
        status = stop.code & 0xFF if isinstance(stop.code, int) else int(stop.code is not None)
    except MemoryError:
        status = OUT_OF_MEMORY
    except BaseException as error:
        os.write(STDERR, _describe(error).encode(errors="replace"))
        status = 1
        sys.last_value = error  # Freeing its frames would be wasted, as the process is about to end.
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        try:  # noqa: SIM105
            stream.flush()  # type: ignore[union-attr]
        except Exception:  # The submission has closed or replaced it.
            pass
    return status


def _describe(error: BaseException) -> str:
    """The error, then the submission's innermost frames."""
    frames: deque[TracebackType] = deque(maxlen=8)
    trace = error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == _FILE_NAME:
            frames.appendleft(trace)
        trace = trace.tb_next
    places = "".join(f"  line {one.tb_lineno}, in {one.tb_frame.f_code.co_name}\n" for one in frames)
    return f"\n{type(error).__name__}: {str(error)[:1000]}\n{places}"


def _load(code: str, name: str = "solution") -> dict[str, Any]:
    """Only a whole program is `__main__`: a usage example under that guard is no part of a solution."""
    names = vars(_main)
    names["__name__"] = name
    sys.modules[name] = _main
    exec(compile(code, _FILE_NAME, "exec", dont_inherit=True), names)
    return names


def _find(names: dict[str, Any], name: str) -> Any:
    if name not in names:
        raise NameError(f"name {name!r} is not defined")
    return names[name]


def _write(line: str) -> None:
    data = f"{line}\n".encode()
    while data:
        data = data[os.write(ANSWERS, data) :]


def _answer_each(run: Callable[[str], str], inputs: list[str], timed: bool) -> None:
    for text in inputs:
        started = time.process_time() if timed else 0
        answer = run(text)
        _write(f"{time.process_time() - started:.6f} {answer}" if timed else answer)


def _lines(text: str) -> Iterator[Any]:
    return (_from_json(line) for line in text.split("\n") if line and not line.isspace())


def _arguments(signature: Signature, values: list[Any] | None) -> list[Any]:
    kinds = (param["type"] for param in signature["params"])
    return [decode(value, next(kinds, "any")) for value in values or ()]


def _invoke(target: Any, function: Signature, values: list[Any]) -> str:
    arguments = _arguments(function, values)
    result, kind = getattr(target, function["name"])(*arguments), function["returns"]
    try:
        if (index := function.get("in_place")) is None:
            return _to_json(encode(result, kind))
        size = encode(result, "integer") if function.get("sized_by_result") else None
        result, kind = arguments[index], function["params"][index]["type"]
        if size is not None and not 0 <= size <= len(result):
            raise ValueError(f"the returned length {size} does not fit the array")
        return _to_json(encode(result if size is None else result[:size], kind))
    except WrongTypeError:
        raise TypeError(f"{reprlib.repr(result)} is not a valid value of the return type {kind}") from None


def _function(code: str, function: Signature, inputs: list[str], timed: bool) -> None:
    solution = _find(_load(code), "Solution")
    _answer_each(lambda text: _invoke(solution(), function, list(_lines(text))), inputs, timed)


def _design(code: str, design: Signature, inputs: list[str], timed: bool) -> None:
    make = _find(_load(code), design["name"])
    methods = {method["name"]: method for method in design["methods"]}

    def run(text: str) -> str:
        names, values = _lines(text)
        target = make(*_arguments(design, values[0]))
        calls = zip(names[1:], values[1:], strict=True)
        return f"[{','.join(['null', *(_invoke(target, methods[name], given) for name, given in calls)])}]"

    _answer_each(run, inputs, timed)


def _program(code: str) -> None:
    try:
        _load(code, "__main__")
    finally:
        # As the interpreter does on exit. Contest code often runs in a thread, or prints from a hook.
        if threading := sys.modules.get("threading"):
            threading._shutdown()
        atexit._run_exitfuncs()
        for value in [*vars(_main).values()]:
            if isinstance(value, io.IOBase) and not value.closed:
                value.flush()


def _calls(code: str, name: str, inputs: list[str]) -> None:
    function = _find(_load(code), name)
    _answer_each(lambda text: _to_json(encode(function(*_from_json(text)), "any")), inputs, timed=True)


def _checks(code: str, inputs: list[str]) -> None:
    check = _find(_load(code), "check")

    def run(text: str) -> str:
        try:
            return _to_json(bool(check(*_from_json(text))))
        except Exception:
            # A malformed answer may trip a sound checker. One that fails the expected answer is broken.
            arguments, expected, _ = _from_json(text)
            if not check(arguments, expected, _from_json(text)[1]):
                raise
            return "false"

    _answer_each(run, inputs, timed=False)


_KINDS: dict[str, Callable[..., None]] = {
    "function": _function,
    "design": _design,
    "program": _program,
    "calls": _calls,
    "checks": _checks,
}
