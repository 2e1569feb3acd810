"""Runs one program on instances of rising size. Only the program and one instance enter the sandbox."""

from collections.abc import Callable, Sequence

from hardeval.judges.base import Attempt, Climb, Ladder
from hardeval.judges.calibration import slowness
from hardeval.judges.execution import Execution, whole_program
from hardeval.judges.failures import Failure
from hardeval.judges.languages.base import Language, Toolchain
from hardeval.judges.sandbox.inside.messages import MB
from hardeval.judges.sandbox.worker import Worker
from hardeval.text import shorten, well_formed
from hardeval.verdicts import Grade, Verdict

BARREN_RUNGS = 2
"""A climb ends after so many rungs in a row with no pass. One is too few: a rung can be unlucky."""
_REASON_CHARS, _ERROR_CHARS = 200, 2000


def climb(
    worker: Worker,
    ladders: Sequence[Ladder],
    language: Language,
    toolchain: Toolchain,
    code: str,
    cpu_s: float,
) -> Climb:
    if language.slug == "cpp":
        from hardeval.judges.languages import cpp_plain

        language = cpp_plain.LANGUAGE
    factor = slowness()
    limit_s = round((cpu_s + language.startup_s) * factor, 3)
    run = whole_program(worker, language, toolchain, code, limit_s)
    if isinstance(run, Failure):
        return unbuilt(run)
    return Climb([_attempts(ladder, run) for ladder in ladders], factor, limit_s, toolchain.version)


def unbuilt(failure: Failure) -> Climb:
    detail = {"error": _cut(failure.error, _ERROR_CHARS)}
    return Climb(failure=Grade(failure.verdict, _cut(failure.reason, _REASON_CHARS), detail))


def _attempts(ladder: Ladder, run: Callable[[str], Execution]) -> list[Attempt]:
    attempts: list[Attempt] = []
    last_with_pass = 0
    for rung, instances in enumerate(ladder.rungs, 1):
        for instance in instances:
            attempts.append(_attempt(ladder, rung, instance, run(instance)))
            if attempts[-1].verdict is Verdict.ACCEPTED:
                last_with_pass = rung
        if rung - last_with_pass >= BARREN_RUNGS:
            break
    return attempts


def _attempt(ladder: Ladder, rung: int, instance: str, execution: Execution) -> Attempt:
    failure = execution.failure
    if not failure and (fault := ladder.fault(instance, execution.answers[0])):
        failure = Failure(Verdict.WRONG_ANSWER, fault)
    cost = round(execution.cpu_s, 3), round(execution.memory_bytes / MB, 1)
    if not failure:
        return Attempt(rung, Verdict.ACCEPTED, *cost)
    texts = _cut(failure.reason, _REASON_CHARS), _cut(failure.error, _ERROR_CHARS)
    return Attempt(rung, failure.verdict, *cost, *texts)


def _cut(text: str, limit: int) -> str:
    return well_formed(shorten(text, limit))
