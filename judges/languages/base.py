"""What the judge needs from a language.

A language turns a submission into files and commands. They run in the sandbox, in a scratch folder that
is also the working directory. For a `Function` or a `Design` the program is the submission plus a driver:

- It reads the file `cases`: a line with the number of cases, then each case's input lines.
- For each case it makes a new `Solution`, calls it, and appends one line of JSON to the file `answers`,
  flushed at once, so that the answers before a crash or a time-out still count.
- What the submission prints goes to stdout and touches no answer.
- An uncaught error goes to stderr and ends the process with a status other than 0.

For `Stdio` there is no driver: the program is built once and run once a case.
"""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar

import msgspec

from hardeval.judges.problem import Interface, Problem

MEMORY_LIMIT_MB = 800
"""Resident memory, for a problem that states no limit. Builds have a limit of their own."""


class Toolchain(msgspec.Struct, frozen=True, kw_only=True):
    version: str
    readable: tuple[str, ...] = ()
    """What the sandbox may read and execute besides the system's programs and libraries."""
    env: dict[str, str] = {}
    """All of the environment, besides PATH, and HOME and TMPDIR, which name the scratch folder."""
    libraries: dict[str, str] = {}
    """The version of each of the language's `libraries` that was found."""


class Library(msgspec.Struct, frozen=True):
    """One that the site offers. Code that fails only because we lack it must not count against the model."""

    name: str
    version: str
    """The site's."""
    error_if_absent: str
    """A pattern for the error that code gets where the library is not installed."""
    error_if_older: str = ""
    """A pattern for the errors that an older version may be the cause of."""
    mention: str = ""
    """A pattern for code that uses it, where the error alone does not tell."""
    fix: str = "Run `hardeval doctor --install-libraries`."


class ResidentBuild(msgspec.Struct, frozen=True):
    """Only for a compiler that runs none of a submission's code, since it goes on to other submissions."""

    command: tuple[str, ...]
    """For each line on stdin, it builds its working folder, and prints `+` if that worked or else `-`."""
    request: str


class Program(msgspec.Struct, frozen=True, kw_only=True):
    files: dict[str, str]
    build: tuple[tuple[str, ...], ...] = ()
    """Commands whose failure is a Compile Error."""
    run: tuple[str, ...]
    resident_build: ResidentBuild | None = None
    """Optional. It does what `build` does, without a new start."""
    build_and_run: tuple[str, ...] = ()
    """Optional. One command that does both. In between, it writes the CPU time so far to stderr, as the line
    `hardeval: built in 350 ms`. To ask for `build` and `run` instead, it exits with 0 before that."""


class Language(ABC):
    slug: ClassVar[str]
    """LeetCode's name for it, and the name of its module, which holds one instance, `LANGUAGE`."""
    title: ClassVar[str]
    install_hint: ClassVar[str]
    oldest: ClassVar[str]
    """The version that prompts promise, and that `doctor` checks for."""
    libraries: ClassVar[tuple[Library, ...]] = ()
    time_factor: ClassVar[float]
    """Its time limit as a share of Python's."""
    startup_s: ClassVar[float] = 0.0
    """CPU seconds added to the limit for each start of its runtime."""
    out_of_memory: ClassVar[tuple[str, ...]] = ()
    """Text on stderr by which its runtime says that memory ran out."""
    self_test: ClassVar[str]
    """A solution of `add(a: integer, b: integer) -> integer`."""

    @abstractmethod
    def toolchain(self) -> Toolchain | None:
        """Finds the tools, and builds into the cache what all submissions share. None if they are absent."""

    def download_libraries(self, work: Path) -> Path:
        """Has the language's package manager get its `libraries`. Returns their folder, inside `work`."""
        raise NotImplementedError

    @abstractmethod
    def snippet(self, interface: Interface) -> str:
        """Starter code in LeetCode's style. Needs no toolchain."""

    @abstractmethod
    def program(self, problem: Problem, code: str) -> Program: ...
