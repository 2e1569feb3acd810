"""The judge that runs code on this machine, in the sandbox."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import starmap
from typing import Any, Self

from hardeval.errors import InputError, JudgeUnavailableError
from hardeval.judges.base import Climb, Ladder, Outputs
from hardeval.judges.compare import matches
from hardeval.judges.environment import in_environment
from hardeval.judges.execution import Execution, run_batches, run_python, run_task
from hardeval.judges.failures import Failure
from hardeval.judges.grading import grade, grade_batches, judge_error
from hardeval.judges.ladder import climb, unbuilt
from hardeval.judges.languages import get_language
from hardeval.judges.languages.base import Language, Toolchain
from hardeval.judges.languages.python3 import Python3
from hardeval.judges.problem import Case, Function, Problem, Stdio
from hardeval.judges.sandbox.launch import Isolation, isolations
from hardeval.judges.sandbox.pool import Pool
from hardeval.judges.sandbox.worker import SandboxError, Worker
from hardeval.text import from_json, to_json
from hardeval.verdicts import Grade, Verdict

MAX_CODE_CHARS = 1_000_000
_TOO_LONG = Failure(Verdict.COMPILE_ERROR, f"the code is longer than {MAX_CODE_CHARS:,} characters")
_CHECKER_CPU_S = 60.0


class _BrokenProblemError(Exception):
    """The problem's tests or checker are at fault."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalJudge:
    """A `LadderJudge` and a `Runner`. `isolation` fixes the sandbox's layers; by default, all that work."""

    name = "local"

    def __init__(
        self,
        workers: int | None = None,
        unsandboxed: bool = False,
        *,
        python: str | None = None,
        isolation: Isolation | None = None,
    ) -> None:
        if workers is not None and workers < 1:
            raise InputError(f"The judge needs at least 1 worker, not {workers}.")
        self.parallelism = workers or usable_cores()
        self._pool = Pool(self.parallelism, [isolation] if isolation else isolations(unsandboxed, python))
        self._python = python
        self._toolchains: dict[str, Toolchain] = {}
        self._finding_toolchain = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._pool.close()

    def require(self, languages: Iterable[str]) -> None:
        for language in [get_language(name) for name in languages]:
            self.toolchain(language)
        self.sandbox()

    def sandbox(self) -> str:
        """Starts one worker, if none is running, and names the layers around it."""
        with self._pool.worker() as worker:
            if not worker.isolation.confined:
                return "none"
            layers = f"Landlock {worker.landlock_abi} and seccomp"
            return f"{layers}, inside bubblewrap" if worker.isolation.bubblewrap else layers

    def toolchain(self, language: Language) -> Toolchain:
        if language.slug not in self._toolchains:
            with self._finding_toolchain:
                found = self._toolchains.get(language.slug) or (
                    language.toolchain(self._python)
                    if isinstance(language, Python3)
                    else language.toolchain()
                )
                if found is None:
                    raise JudgeUnavailableError(f"{language.title} is not installed. {language.install_hint}")
                self._pool.allow(found.readable)
                self._toolchains[language.slug] = found
        return self._toolchains[language.slug]

    def judge(self, problem: Problem, language: str, code: str) -> Grade:
        chosen = get_language(language)
        toolchain = self.toolchain(chosen)
        if not problem.cases:
            return judge_error(f"{problem.slug} has no tests")
        return in_environment(self._judge(problem, chosen, toolchain, code), problem, chosen, toolchain, code)

    def _judge(self, problem: Problem, chosen: Language, toolchain: Toolchain, code: str) -> Grade:
        parts = [part for part in (problem.source_cases, [c for c in problem.cases if c.added]) if part]
        cases = [case for part in parts for case in part]
        if len(code) > MAX_CODE_CHARS:
            return grade_batches(cases, [Execution(failure=_TOO_LONG)], [])
        batches = [([case.input for case in part], partial(_is_wrong, problem, part)) for part in parts]
        runs: list[Execution] = []
        try:
            with self._pool.worker() as worker:
                for run in run_batches(worker, problem, chosen, toolchain, code, batches):
                    _, is_wrong = batches[len(runs)]
                    runs.append(run)
                    if (
                        run.failure
                        or len(runs) == len(batches)
                        or any(starmap(is_wrong, enumerate(run.answers)))
                    ):
                        break
            answers = [answer for run in runs for answer in run.answers]
            if runs[-1].failure:
                _check_input(problem, cases, len(answers))
            return grade_batches(cases, runs, self._rightness(problem, cases, answers))
        except (SandboxError, OSError, InputError, _BrokenProblemError) as error:
            return judge_error(str(error))

    def climb(self, ladders: Sequence[Ladder], language: str, code: str, cpu_s: float) -> Climb:
        chosen = get_language(language)
        toolchain = self.toolchain(chosen)
        if len(code) > MAX_CODE_CHARS:
            return unbuilt(_TOO_LONG)
        try:
            with self._pool.worker() as worker:
                return climb(worker, ladders, chosen, toolchain, code, cpu_s)
        except JudgeUnavailableError:
            raise
        except (
            Exception
        ) as error:  # The sandbox's or a verifier's: the program's own faults are in the climb.
            return Climb(failure=judge_error(f"{type(error).__name__}: {error}"))

    def outputs(self, problem: Problem, code: str, inputs: Sequence[str]) -> Outputs:
        return self._outputs(inputs, lambda worker: run_python(worker, problem, code, [*inputs], timed=True))

    def call(self, source: str, function: str, calls: Sequence[Sequence[Any]], cpu_s: float) -> Outputs:
        inputs = [to_json(list(arguments)).decode() for arguments in calls]
        task = (source, function, inputs)
        return self._outputs(inputs, lambda worker: run_task(worker, "calls", task, len(inputs), cpu_s))

    def _outputs(self, inputs: Sequence[str], run: Callable[[Worker], Execution]) -> Outputs:
        try:
            with self._pool.worker() as worker:
                execution = run(worker)
        except (SandboxError, OSError) as error:
            return Outputs([], [], judge_error(str(error)))
        failure = None
        if execution.failure:
            failure = grade([Case(text, "") for text in inputs], execution, [True] * len(execution.answers))
        return Outputs(execution.answers, execution.case_cpu_s, failure)

    def are_right(
        self, problem: Problem, cases: Sequence[Case], answers: Sequence[str]
    ) -> list[bool] | Grade:
        """For each answer, whether the problem accepts it for its case; or a Judge Error."""
        try:
            return self._rightness(problem, cases, answers)
        except (SandboxError, OSError, _BrokenProblemError) as error:
            return judge_error(str(error))

    def _rightness(self, problem: Problem, cases: Sequence[Case], answers: Sequence[str]) -> list[bool]:
        answered = list(zip(cases, answers, strict=False))
        try:
            if problem.checker is None:
                return [matches(problem, case.expected, answer) for case, answer in answered]
            right = [case.expected == answer for case, answer in answered]
            doubts = {
                at: question
                for at, (case, answer) in enumerate(answered)
                if not right[at] and (question := _checker_arguments(problem, case, answer))
            }
        except ValueError as error:
            raise _BrokenProblemError(f"a test of {problem.slug} is not JSON: {error}") from error
        if doubts:
            with self._pool.worker() as worker:
                task = (problem.checker, list(doubts.values()))
                checked = run_task(worker, "checks", task, len(doubts), _CHECKER_CPU_S)
            if checked.failure:
                raise _BrokenProblemError(f"the checker of {problem.slug} failed: {checked.failure.reason}")
            for at, finding in zip(doubts, checked.answers, strict=True):
                right[at] = finding == "true"
        return right


def _is_wrong(problem: Problem, cases: Sequence[Case], index: int, answer: str) -> bool:
    """Whether that is plain already. A checker has to wait for a sandbox of its own."""
    try:
        return problem.checker is None and not matches(problem, cases[index].expected, answer)
    except ValueError:  # the test is at fault, which grading reports
        return True


def _arguments(case: Case) -> list[Any]:
    return [from_json(line) for line in case.input.split("\n") if line.strip()]


def _check_input(problem: Problem, cases: Sequence[Case], index: int) -> None:
    """A submission is not to blame for stopping at a case that no driver could read."""
    interface = problem.interface
    if isinstance(interface, Stdio) or index >= len(cases):
        return
    needed = len(interface.params) if isinstance(interface, Function) else 2
    try:
        if len(_arguments(cases[index])) == needed:
            return
    except ValueError:
        pass
    raise _BrokenProblemError(
        f"the input of case {index + 1} of {problem.slug} is not {needed} lines of JSON"
    )


def _checker_arguments(problem: Problem, case: Case, answer: str) -> str | None:
    """As JSON; None if the answer cannot even be read."""
    if isinstance(problem.interface, Stdio):
        return to_json([[case.input], case.expected, answer]).decode()
    known = [_arguments(case), from_json(case.expected)]
    try:
        return to_json([*known, from_json(answer)]).decode()
    except (ValueError, RecursionError):
        return None
