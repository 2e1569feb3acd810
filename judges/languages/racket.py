"""Racket. A submission is the body of a `#lang racket` module."""

import re
import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hardeval.judges.languages.base import Language, Program, Toolchain
from hardeval.judges.languages.signatures import node_comments, signature_json, snake_case, spell_type
from hardeval.judges.languages.tools import (
    DRIVERS,
    ask,
    build_once,
    driver_source,
    driver_sources,
    find_tool,
    installed,
    run_tool,
)
from hardeval.judges.problem import Design, Function, Interface, Problem, Stdio

_TYPES = {
    "integer": "exact-integer?",
    "long": "exact-integer?",
    "double": "flonum?",
    "boolean": "boolean?",
    "character": "char?",
    "string": "string?",
    "ListNode": "(or/c list-node? #f)",
    "TreeNode": "(or/c tree-node? #f)",
    "void": "void?",
    "any": "any/c",
}
_LIBRARIES = ("gvector", "heap", "order", "queue")
"""Under data/. Each takes time to load, so it is required only for code that has its name."""
_LANG_LINE = re.compile(r"^[ \t]*#lang[ \t]+(\S+)", re.MULTILINE)
_FACTS = """(require setup/dirs)
(displayln (version))
(for ([folder (list* (find-config-dir) (find-lib-dir) (find-share-dir)
                     (append (current-library-collection-paths) (current-compiled-file-roots)))]
      #:when (and (path? folder) (absolute-path? folder)))
  (displayln (simplify-path folder)))"""


class _Install(NamedTuple):
    version: str
    racket: Path
    folders: list[str]
    shared: Path

    def start(self, module: str) -> tuple[str, ...]:
        return (str(self.racket), "--no-user-path", "--search", str(self.shared), "--require-script", module)


@cache
def _install() -> _Install | None:
    racket = find_tool("racket")
    facts = racket and ask(racket, "--no-user-path", "-I", "racket/base", "-e", _FACTS)
    if not racket or not facts:
        return None
    version, *folders = facts.splitlines()

    def build(folder: Path) -> None:
        sources = shutil.copytree(DRIVERS / "racket", folder / "hardeval", copy_function=shutil.copyfile)
        run_tool(racket, "--no-user-path", "-l-", "raco", "make", *sorted(sources.glob("*.rkt")), cwd=folder)

    shared = build_once("racket", [facts, *driver_sources("racket")], build)
    return _Install(f"Racket {version}", racket, folders, shared)


def _kebab_case(name: str) -> str:
    return snake_case(name).replace("_", "-")


def _name(function: Function | Design) -> str:
    return _kebab_case(function.name) + ("%" if isinstance(function, Design) else "")


def _type(kind: str, mutable: bool = False) -> str:
    return spell_type(kind, _TYPES, "(vectorof {})" if mutable else "(listof {})")


def _head(function: Function, rename: Callable[[str], str] = str) -> str:
    """The site renames the parameters of methods, but not those of functions."""
    return f"({' '.join([_name(function), *(rename(param.name) for param in function.params)])})"


def _class(design: Design) -> str:
    lines = [f"(define {_name(design)}", "  (class object%", "    (super-new)", ""]
    lines += [f"    ; {_kebab_case(param.name)} : {_type(param.type)}" for param in design.params]
    lines += [
        "    (init-field" + "".join(f"\n      {_kebab_case(param.name)}" for param in design.params) + ")",
        "",
    ]
    for method in design.methods:
        types = " ".join([*(_type(param.type) for param in method.params), "->", _type(method.returns)])
        lines += [
            f"    ; {_name(method)} : {types}",
            f"    (define/public {_head(method, _kebab_case)}",
            "      )",
        ]
    return "\n".join(lines) + "))"


def _module(code: str, interface: Interface) -> str:
    """The whole file, with the submission's lines at their own numbers."""
    declared = _LANG_LINE.search(code)
    libraries = "".join(f" data/{library}" for library in _LIBRARIES if library in code)
    header = f"#lang {declared[1] if declared else 'racket'} (require hardeval/nodes{libraries}) "
    module = header + _LANG_LINE.sub("", code, count=1)
    if isinstance(interface, Stdio):
        return module
    return f"{module}\n(define hardeval-entry {_name(interface)}) (provide hardeval-entry)\n"


class Racket(Language):
    slug = "racket"
    title = "Racket"
    oldest = "8"
    install_hint = "Install the full distribution of Racket 8 or later (Debian: apt install racket)."
    time_factor = 1.0
    startup_s = 0.8
    out_of_memory = ("out of memory",)
    self_test = "(define (add a b) (+ a b))"

    def toolchain(self) -> Toolchain | None:
        if not (racket := _install()):
            return None
        readable = (str(racket.racket), str(racket.shared), *racket.folders)
        return Toolchain(version=racket.version, readable=readable)

    def snippet(self, interface: Interface) -> str:
        if isinstance(interface, Stdio):
            return "#lang racket\n"
        nodes = node_comments(interface, driver_source("racket/nodes.rkt"), ";")
        if isinstance(interface, Design):
            return nodes + _class(interface)
        types = [_type(param.type, at == interface.in_place) for at, param in enumerate(interface.params)]
        contract = " ".join(["->", *types, _type(interface.returns)])
        return f"{nodes}(define/contract {_head(interface)}\n  ({contract})\n  )"

    def program(self, problem: Problem, code: str) -> Program:
        racket = installed(_install(), self)
        files = {"solution.rkt": _module(code, problem.interface)}
        build = racket.start(str(racket.shared / "hardeval" / "compile.rkt"))
        if isinstance(problem.interface, Stdio):
            return Program(files=files, build=(build,), run=racket.start("solution.rkt"))
        files["signature.json"] = signature_json(problem.interface)
        run = racket.start(str(racket.shared / "hardeval" / "driver.rkt"))
        return Program(files=files, build=(build,), run=run, build_and_run=(*run, "build"))


LANGUAGE = Racket()
