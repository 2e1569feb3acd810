"""Elixir. The VM is started directly, with one scheduler that never spins, since spinning is CPU time."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from hardeval.judges.languages.base import Language, Program, Toolchain
from hardeval.judges.languages.signatures import (
    node_comments,
    signature_json,
    snake_case,
    spell_type,
    unreserved,
)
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
    "integer": "integer",
    "long": "integer",
    "double": "float",
    "boolean": "boolean",
    "character": "char",
    "string": "String.t",
    "ListNode": "ListNode.t | nil",
    "TreeNode": "TreeNode.t | nil",
    "any": "any",
}
_RESERVED = "after catch do end false fn nil rescue true when"
_VM_FLAGS = "+S 1:1 +SDcpu 1:1 +SDio 1 +sbwt none +sbwtdcpu none +sbwtdio none +fnu +Bd -noshell"
_FACTS = """Enum.each([System.version(), System.otp_release(), :code.root_dir(), System.get_env("BINDIR"),
  Path.expand(:code.lib_dir(:elixir))], &IO.puts/1)"""


class _Install(NamedTuple):
    version: str
    erlang: Path
    binaries: Path
    libraries: Path
    shared: Path

    def start(self, function: str) -> tuple[str, ...]:
        paths = (self.shared, self.libraries / "logger" / "ebin", self.libraries / "elixir" / "ebin", ".")
        return (
            *(str(self.binaries / "erlexec"), *_VM_FLAGS.split(), "-boot", "no_dot_erlang"),
            *("-pa", *map(str, paths), "-s", "Elixir.Hardeval.Driver", function),
        )


@cache
def _install() -> _Install | None:
    elixir = find_tool("elixir")
    facts = elixir and ask(elixir, "-e", _FACTS)
    if not elixir or not facts:
        return None
    version, otp, erlang, binaries, library = facts.splitlines()[-5:]

    def build(folder: Path) -> None:
        run_tool(elixir.with_name("elixirc"), *sorted((DRIVERS / "elixir").glob("*.ex")), cwd=folder)

    shared = build_once("elixir", [facts, *driver_sources("elixir")], build)
    return _Install(
        f"Elixir {version}, OTP {otp}", Path(erlang), Path(binaries), Path(library).parent, shared
    )


def _definition(function: Function | Design) -> str:
    names = [unreserved(snake_case(param.name), _RESERVED) for param in function.params]
    types = [spell_type(param.type, _TYPES, "[{}]") for param in function.params]
    name, returns, note = "init_", "any", ""
    if isinstance(function, Function):
        name, returns = snake_case(function.name), spell_type(function.returns, _TYPES, "[{}]")
        if function.in_place is not None:
            returns = types[function.in_place]
            part = "the elements that count of" if function.sized_by_result else "the new value of"
            note = f"  # Nothing changes in place here: return {part} {names[function.in_place]}.\n"
    typed = ", ".join(f"{name} :: {kind}" for name, kind in zip(names, types, strict=True))
    return f"{note}  @spec {name}({typed}) :: {returns}\n  def {name}({', '.join(names)}) do\n    \n  end\n"


class Elixir(Language):
    slug = "elixir"
    title = "Elixir"
    oldest = "1.14"
    install_hint = "Install Elixir 1.14 or later (Debian: apt install elixir)."
    time_factor = 1.0
    startup_s = 0.5
    out_of_memory = ("Cannot allocate", "Cannot reallocate")
    self_test = "defmodule Solution do\n  def add(a, b), do: a + b\nend"

    def toolchain(self) -> Toolchain | None:
        if not (elixir := _install()):
            return None
        return Toolchain(
            version=elixir.version,
            readable=tuple(map(str, (elixir.erlang, elixir.binaries, elixir.libraries, elixir.shared))),
            # What the `erl` script would set; and no dump of the whole heap after a crash.
            env={
                "ROOTDIR": str(elixir.erlang),
                "BINDIR": str(elixir.binaries),
                "EMU": "beam",
                "PROGNAME": "erl",
                "ERL_CRASH_DUMP_SECONDS": "0",
            },
        )

    def snippet(self, interface: Interface) -> str:
        if isinstance(interface, Stdio):
            return "defmodule Main do\n  def main() do\n    \n  end\nend"
        nodes = node_comments(interface, driver_source("elixir/nodes.ex"), "#")
        if isinstance(interface, Function):
            return f"{nodes}defmodule Solution do\n{_definition(interface)}end"
        module = interface.name[:1].upper() + interface.name[1:]
        body = "\n".join([_definition(interface), *map(_definition, interface.methods)])
        note = f"# All test cases run in one process, and each begins with a call of {module}.init_."
        return f"{nodes}defmodule {module} do\n{body}end\n\n{note}"

    def program(self, problem: Problem, code: str) -> Program:
        elixir = installed(_install(), self)
        files, build = {"solution.ex": code}, (elixir.start("compile"),)
        if isinstance(problem.interface, Stdio):
            return Program(files=files, build=build, run=elixir.start("program"))
        files["signature.json"] = signature_json(problem.interface)
        both = elixir.start("compile_and_cases")
        return Program(files=files, build=build, run=elixir.start("cases"), build_and_run=both)


LANGUAGE = Elixir()
