"""Runs a submission on inputs in a sandbox worker. Nothing here sees an expected answer."""

import marshal
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from hardeval.judges.building import build, build_and_run, with_command
from hardeval.judges.failures import Failure, failure_of
from hardeval.judges.languages.base import MEMORY_LIMIT_MB, Language, Program, Toolchain
from hardeval.judges.problem import Function, Problem, Stdio
from hardeval.judges.sandbox.inside.messages import FILE_BYTES, MB, SandboxJob
from hardeval.judges.sandbox.snapshot import Snapshot
from hardeval.judges.sandbox.worker import Finished, Worker
from hardeval.verdicts import Verdict

TIME_LIMIT_S = 11.0
"""LeetCode's, for Python, over all cases."""
STDIO_CASE_LIMIT_S = 6.0
"""LiveCodeBench's, for each case."""

_RUN = SandboxJob(TIME_LIMIT_S, MEMORY_LIMIT_MB * MB, output_bytes=8 * MB, processes=32, files=16)
_STDIO_OUTPUT_BYTES = 64 * MB


class Execution(msgspec.Struct):
    answers: list[str] = []
    """One for each input that it finished."""
    case_cpu_s: list[float] = []
    """Filled only if it was timed."""
    failure: Failure | None = None
    stdout: str = ""
    cpu_s: float = 0.0
    memory_bytes: int = 0


IsWrong = Callable[[int, str], bool]
"""Takes an input's index and its answer. Where each case has a run of its own, a wrong one is the last."""


def run_task(worker: Worker, kind: str, arguments: tuple[Any, ...], count: int, cpu_s: float) -> Execution:
    """Runs Python that is no submission: a checker, or code that makes tests."""
    job = _RUN._replace(cpu_s=cpu_s, memory_bytes=2 * _RUN.memory_bytes)
    finished = worker.run(job, task=marshal.dumps((kind, arguments)))
    return _collect(finished, job, finished.answers, count, timed=kind == "calls")


def run_python(
    worker: Worker,
    problem: Problem,
    code: str,
    inputs: list[str],
    timed: bool,
    is_wrong: IsWrong | None = None,
) -> Execution:
    job = _job(problem, len(inputs))
    if isinstance(problem.interface, Stdio):
        task = marshal.dumps(("program", (code,)))
        return _each_case(
            problem, inputs, job, lambda job, stdin: worker.run(job, stdin, task, True), is_wrong
        )
    kind = "function" if isinstance(problem.interface, Function) else "design"
    task = marshal.dumps((kind, (code, msgspec.to_builtins(problem.interface), inputs, timed)))
    finished = worker.run(job, task=task)
    return _collect(finished, job, finished.answers, len(inputs), timed)


def run_batches(
    worker: Worker,
    problem: Problem,
    language: Language,
    toolchain: Toolchain,
    code: str,
    batches: Sequence[tuple[list[str], IsWrong]],
) -> Iterator[Execution]:
    """Builds it once. Each batch of inputs runs when it is asked for, and has the whole time limit."""
    # Added cases are sized for a limit on all of them together, whatever the source's have.
    limits = [problem, replace(problem, case_time_limit_s=None)]
    if language.slug == "python3":
        for limited, (inputs, is_wrong) in zip(limits, batches, strict=False):
            yield run_python(worker, limited, code, inputs, False, is_wrong)
        return
    program = language.program(problem, code)
    jobs = [
        with_command(_job(limited, len(inputs), language), program.run, toolchain)
        for limited, (inputs, _) in zip(limits, batches, strict=False)
    ]
    if not isinstance(problem.interface, Stdio):
        yield from _with_driver(worker, program, language, toolchain, jobs, [inputs for inputs, _ in batches])
        return
    worker.write(program.files)
    if failure := build(worker, program, toolchain):
        yield Execution(failure=failure)
        return
    for job, (inputs, is_wrong) in zip(jobs, batches, strict=True):
        yield _each_case(
            problem, inputs, job, lambda job, stdin: worker.run(job, stdin, b"", True), is_wrong, language
        )


def _with_driver(
    worker: Worker,
    program: Program,
    language: Language,
    toolchain: Toolchain,
    jobs: Sequence[SandboxJob],
    batches: Sequence[list[str]],
) -> Iterator[Execution]:
    """Nothing is written into a folder as a submission left it."""
    built = None
    for job, inputs in zip(jobs, batches, strict=True):
        files, finished = _driver_files(inputs), None
        if built:
            built.restore(without=files)
            worker.write(files)
        else:
            if program.build_and_run:
                worker.write(program.files | files, afresh=True)
                finished = build_and_run(worker, program, toolchain, job)
            if not finished:
                worker.write(program.files | files, afresh=True)
                finished = build(worker, program, toolchain)
                built = Snapshot(worker) if len(batches) > 1 and not finished else None
        if isinstance(finished, Failure):
            yield Execution(failure=finished)
            return
        finished = finished or worker.run(job)
        yield _collect(finished, job, worker.read("answers"), len(inputs), language=language)


def whole_program(
    worker: Worker, language: Language, toolchain: Toolchain, code: str, cpu_s: float
) -> Callable[[str], Execution] | Failure:
    """Builds it, and returns what runs it on one input. No run finds a trace of another."""
    job, task = _RUN._replace(cpu_s=cpu_s), b""
    if language.slug == "python3":
        task = marshal.dumps(("program", (code,)))
    else:
        program = language.program(Problem(slug="program", interface=Stdio()), code)
        worker.write(program.files)
        if failure := build(worker, program, toolchain):
            return failure
        job = with_command(job, program.run, toolchain)
    built = Snapshot(worker)

    def run(text: str) -> Execution:
        finished = worker.run(job, text.encode(), task, whole_stdout=True)
        built.restore()
        return Execution(
            [finished.stdout.decode(errors="replace")],
            failure=failure_of(finished, job, language),
            cpu_s=finished.ending.cpu_s,
            memory_bytes=finished.ending.memory_bytes,
        )

    return run


def _driver_files(inputs: Sequence[str]) -> dict[str, str]:
    lines = (line.strip() for text in inputs for line in text.split("\n"))
    return {"cases": "\n".join([str(len(inputs)), *filter(None, lines), ""]), "answers": ""}


def time_limit(problem: Problem) -> tuple[float, bool]:
    """Python's CPU seconds, and whether each case gets them anew."""
    if problem.time_limit_s:
        return problem.time_limit_s, False
    if problem.case_time_limit_s or isinstance(problem.interface, Stdio):
        return problem.case_time_limit_s or STDIO_CASE_LIMIT_S, True
    return TIME_LIMIT_S, False


def _job(problem: Problem, cases: int, language: Language | None = None) -> SandboxJob:
    stdio = isinstance(problem.interface, Stdio)
    cpu_s, for_each = time_limit(problem)
    if language:  # a whole program starts once for each case, which `_each_case` allows for
        cpu_s = cpu_s * language.time_factor + (0 if stdio else language.startup_s)
    by_answer = for_each and not stdio
    return _RUN._replace(
        cpu_s=cpu_s * cases if by_answer else cpu_s,
        answer_cpu_s=cpu_s if by_answer else None,
        memory_bytes=(problem.memory_limit_mb or MEMORY_LIMIT_MB) * MB,
        output_bytes=_STDIO_OUTPUT_BYTES if stdio else _RUN.output_bytes,
    )


def _each_case(
    problem: Problem,
    inputs: Sequence[str],
    job: SandboxJob,
    run: Callable[[SandboxJob, bytes], Finished],
    is_wrong: IsWrong | None,
    language: Language | None = None,
) -> Execution:
    """A limit that the problem states is for all cases together; the default is for each."""
    execution, left_s, printed = Execution(), job.cpu_s, 0
    for index, text in enumerate(inputs):
        left_s = (left_s if problem.time_limit_s else job.cpu_s) + (language.startup_s if language else 0)
        this = job._replace(cpu_s=left_s, output_bytes=min(job.output_bytes, 4 * job.output_bytes - printed))
        finished = run(this, text.encode(errors="replace"))
        left_s -= finished.ending.cpu_s
        printed += len(finished.stdout)
        execution.cpu_s += finished.ending.cpu_s
        execution.memory_bytes = max(execution.memory_bytes, finished.ending.memory_bytes)
        execution.failure = failure_of(finished, job, language)
        if execution.failure:
            execution.stdout = finished.stdout[:10_000].decode(errors="replace")
            break
        execution.answers.append(finished.stdout.decode(errors="replace"))
        execution.case_cpu_s.append(finished.ending.cpu_s)
        if is_wrong and is_wrong(index, execution.answers[-1]):
            break
    return execution


def _collect(
    finished: Finished,
    job: SandboxJob,
    written: bytes,
    count: int,
    timed: bool = False,
    language: Language | None = None,
) -> Execution:
    *lines, rest = written.decode(errors="replace").split("\n", count)
    failure = failure_of(finished, job, language)
    if len(written) >= FILE_BYTES:
        failure = Failure(Verdict.OUTPUT_LIMIT, f"gave more than {FILE_BYTES // MB} MB of answers")
    elif not failure and (len(lines) < count or rest):
        reason = "exited before it had answered" if len(lines) < count else "gave more answers than cases"
        failure = Failure(Verdict.RUNTIME_ERROR, reason, finished.stderr.strip())
    stdout, ending = finished.stdout.decode(errors="replace"), finished.ending
    execution = Execution(lines, [], failure, stdout, ending.cpu_s, ending.memory_bytes)
    if timed:
        try:
            execution.case_cpu_s = [float(line.partition(" ")[0]) for line in lines]
        except ValueError:
            return Execution(failure=Failure(Verdict.RUNTIME_ERROR, "wrote into the driver's answers"))
        execution.answers = [line.partition(" ")[2] for line in lines]
    return execution
