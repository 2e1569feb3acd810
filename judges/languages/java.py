"""Java. A prebuilt driver compiles the submission, finds its entry point by reflection, and calls it."""

import os
import re
import shutil
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hardeval.errors import JudgeUnavailableError
from hardeval.judges.languages.base import MEMORY_LIMIT_MB, Language, Program, ResidentBuild, Toolchain
from hardeval.judges.languages.c_family import methods_of, node_notes
from hardeval.judges.languages.signatures import snippet_binds, spell_type
from hardeval.judges.languages.tools import build_once, driver_source, find_tools, run_tool
from hardeval.judges.problem import Design, Function, Interface, Param, Problem, Stdio

_SITE_RELEASE = 21
_OLDEST_RELEASE = 17
_CLASSES = ("Compile", "Run", "Plan", "Input", "Output", "Nodes", "Fault", "ListNode", "TreeNode", "Pair")
_PACKAGES = (
    "java.io",
    "java.math",
    "java.util",
    "java.util.concurrent",
    "java.util.concurrent.atomic",
    "java.util.function",
    "java.util.regex",
    "java.util.stream",
    "hardeval.site",
)
# On the submission's first line, so that messages count lines as it does. Its own classes hide these.
_IMPORTS = "".join(f"import {package}.*; " for package in _PACKAGES)
_JVM_FLAGS = (
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:+DisableAttachMechanism",
    "-Xshare:auto",
    "-Xlog:disable",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
)
_RUN_FLAGS = (
    *_JVM_FLAGS,
    "-XX:CICompilerCount=2",
    # A small young generation keeps garbage from counting against the memory limit.
    "-Xms48m",
    "-Xmn24m",
    # With reserved pages, an overflow makes the JVM walk the whole stack, in more memory than the limit.
    "-XX:StackReservedPages=0",
)
# javac is done before the optimising compiler would pay.
_COMPILE_FLAGS = (*_JVM_FLAGS, "-XX:TieredStopAtLevel=1", "-Xss16m", "-Xms64m", "-Xmx512m")

_TYPES = {
    "integer": "int",
    "long": "long",
    "double": "double",
    "boolean": "boolean",
    "character": "char",
    "string": "String",
    "ListNode": "ListNode",
    "TreeNode": "TreeNode",
    "void": "void",
    "any": "Object",
}
_BOXED = {"int": "Integer", "long": "Long", "double": "Double", "boolean": "Boolean", "char": "Character"}


class _Jdk(NamedTuple):
    toolchain: Toolchain
    java: str
    folder: Path


class Java(Language):
    slug = "java"
    title = "Java"
    oldest = "21"
    install_hint = (
        f"Install a JDK, best of release {_SITE_RELEASE} and at least {_OLDEST_RELEASE} "
        "(apt install default-jdk-headless), and put it on PATH or in JAVA_HOME."
    )
    time_factor = 0.5
    startup_s = 0.3
    out_of_memory = ("java.lang.OutOfMemoryError",)
    self_test = "class Solution {\n    public int add(int a, int b) { return a + b; }\n}\n"

    def toolchain(self) -> Toolchain | None:
        jdk = _jdk()
        return jdk.toolchain if jdk else None

    def snippet(self, interface: Interface) -> str:
        if isinstance(interface, Stdio):
            return "public class Main {\n    public static void main(String[] args) {\n        \n    }\n}\n"
        heads = [f"{_spell(m.returns)} {m.name}({_parameters(m.params)})" for m in methods_of(interface)]
        if isinstance(interface, Design):
            heads.insert(0, f"{interface.name}({_parameters(interface.params)})")
        notes = node_notes(interface, "class", "")
        members = "\n".join(f"    public {head} {{\n        \n    }}\n" for head in heads)
        return f"{notes}class {_constructor(interface)[0]} {{\n{members}}}\n"

    def program(self, problem: Problem, code: str) -> Program:
        if (jdk := _jdk()) is None:
            raise JudgeUnavailableError(f"Java is not installed. {self.install_hint}")
        interface = problem.interface
        files = {"Solution.java": _IMPORTS + code.removeprefix("\ufeff")}
        if isinstance(interface, Stdio):
            plan = ["stdio"]
        else:
            name, params = _constructor(interface)
            if snippet_binds(problem, self):
                name = "HardevalBridge"
                files[f"{name}.java"] = _bridge(name, interface)
            shape = "design" if isinstance(interface, Design) else "function"
            plan = [shape, f"{name}:{_hints(params)}", *map(_planned, methods_of(interface))]
        jar = jdk.folder / "driver.jar"
        shared = f"-XX:SharedArchiveFile={jdk.folder / 'javac.jsa'}"
        heap = f"-Xmx{max(64, problem.memory_limit_mb or MEMORY_LIMIT_MB)}m"
        compiler = (jdk.java, *_COMPILE_FLAGS, shared, "-cp", str(jar), "hardeval.Compile")
        return Program(
            files=files,
            build=((*compiler, *plan),),
            resident_build=ResidentBuild(compiler, " ".join(plan)),
            run=(jdk.java, *_RUN_FLAGS, heap, "-cp", f"{jar}:.", "hardeval.Run", *plan),
        )


def _constructor(interface: Function | Design) -> tuple[str, tuple[Param, ...]]:
    return (interface.name, interface.params) if isinstance(interface, Design) else ("Solution", ())


def _spell(kind: str) -> str:
    if kind.endswith("[]"):
        return f"{_spell(kind[:-2])}[]"
    if kind.startswith("list<"):
        element = _spell(kind[5:-1])
        return f"List<{_BOXED.get(element, element)}>"
    return _TYPES.get(kind, _TYPES["any"])


def _parameters(params: Sequence[Param]) -> str:
    return ", ".join(f"{_spell(param.type)} {param.name}" for param in params)


def _hints(params: Sequence[Param]) -> str:
    return ",".join(spell_type(param.type, _TYPES, "{}[]") for param in params)


def _planned(method: Function) -> str:
    """A method in the form that Plan.java reads."""
    answer = "void" if method.returns == "void" else "result"
    if method.in_place is not None:
        answer = f"{method.in_place}{'+sized' if method.sized_by_result else ''}"
    return f"{method.name}:{_hints(method.params)}:{answer}"


def _bridge(name: str, interface: Function | Design) -> str:
    """A class that passes each call on with the problem's types, so that javac checks them as on the site."""

    def passing(params: Sequence[Param]) -> tuple[str, str]:
        numbered = [Param(f"argument{index}", param.type) for index, param in enumerate(params)]
        return _parameters(numbered), ", ".join(param.name for param in numbered)

    target, params = _constructor(interface)
    declared, passed = passing(params)
    lines = [
        f"{_IMPORTS}class {name} {{",
        f"final {target} target;",
        f"{name}({declared}) throws Throwable {{ target = new {target}({passed}); }}",
    ]
    for method in methods_of(interface):
        declared, passed = passing(method.params)
        call = f"{'' if method.returns == 'void' else 'return '}target.{method.name}({passed});"
        lines.append(f"{_spell(method.returns)} {method.name}({declared}) throws Throwable {{ {call} }}")
    return "\n".join([*lines, "}\n"])


def _homes() -> Iterator[Path]:
    if home := os.environ.get("JAVA_HOME"):
        yield Path(home)
    yield from (javac.parent.parent for javac in find_tools("javac"))
    yield from sorted(Path("/usr/lib/jvm").glob("*"))
    yield from sorted(Path("/Library/Java/JavaVirtualMachines").glob("*/Contents/Home"))


def _version(home: Path) -> tuple[int, str] | None:
    """The release and the full version of the JDK there, if it is a usable one."""
    try:
        found = re.search(
            r'^JAVA_VERSION="((\d+)[^"]*)"', (home / "release").read_text("latin-1"), re.MULTILINE
        )
    except OSError:
        return None
    usable = found and int(found[2]) >= _OLDEST_RELEASE and (home / "bin/javac").exists()
    return (int(found[2]), found[1]) if found and usable else None


@cache
def _jdk() -> _Jdk | None:
    """The site's release if it is here; else a newer one, which can compile for it; else an older one."""
    chosen = os.environ.get("HARDEVAL_JDK")
    homes = [Path(chosen)] if chosen else _homes()
    found = [(home.resolve(), *known) for home in homes if (known := _version(home))]
    if not found:
        if chosen:
            raise JudgeUnavailableError(
                f"HARDEVAL_JDK is {chosen!r}, which is no JDK of release {_OLDEST_RELEASE} or newer. "
                "Name the folder that holds bin/javac, or unset it."
            )
        return None
    home, _, version = min(found, key=lambda jdk: (jdk[1] < _SITE_RELEASE, abs(jdk[1] - _SITE_RELEASE)))
    sources = {f"{name}.java": driver_source(f"java/{name}.java") for name in (*_CLASSES, "Training")}
    key = [
        str(home),
        version,
        str((home / "lib/modules").stat().st_mtime_ns),
        *_COMPILE_FLAGS,
        *sources.values(),
    ]
    folder = build_once("java", key, lambda folder: _build(home, sources, folder))
    toolchain = Toolchain(
        version=f"JDK {version}",
        readable=(str(folder), str(home), *_linked_settings(home)),
        env={"LC_CTYPE": "C.UTF-8"},  # for the file of a class whose name is not ASCII
    )
    return _Jdk(toolchain, str(home / "bin/java"), folder)


def _linked_settings(home: Path) -> list[str]:
    """Distributions move the files without which a JVM will not start to /etc, and leave links."""
    paths = [
        *home.glob("lib/jvm*.cfg"),
        *home.glob("conf/security/java.security"),
        *home.glob("conf/*.properties"),
    ]
    return [
        str(real) for path in paths if (real := path.resolve()).exists() and not real.is_relative_to(home)
    ]


def _build(home: Path, sources: dict[str, str], folder: Path) -> None:
    work = folder / "work"
    (work / "training").mkdir(parents=True)
    for name, text in sources.items():
        (work / ("training" if name == "Training.java" else "") / name).write_text(text, encoding="utf-8")
    options = ("-XDstringConcat=inline", "--release", str(_OLDEST_RELEASE), "-d", "classes")
    run_tool(home / "bin/javac", *options, *(f"{name}.java" for name in _CLASSES), cwd=work)
    with zipfile.ZipFile(folder / "driver.jar", "w") as jar:
        for compiled in sorted((work / "classes").rglob("*.class")):
            jar.write(compiled, compiled.relative_to(work / "classes"))
    # An archive of javac's classes halves the time of a compilation. A JVM that cannot make one does without.
    archive = f"-XX:ArchiveClassesAtExit={folder / 'javac.jsa'}"
    compile_sample = ("-cp", folder / "driver.jar", "hardeval.Compile", "stdio")
    with suppress(JudgeUnavailableError):
        run_tool(home / "bin/java", *_COMPILE_FLAGS, archive, *compile_sample, cwd=work / "training")
    shutil.rmtree(work)


LANGUAGE = Java()
