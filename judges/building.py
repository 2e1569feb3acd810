"""Builds a submission. A runtime's start costs more than most builds, so there are two ways to save one.

Neither can change a verdict: whatever they leave in doubt is built again in the plain way.
"""

import re
import time
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from hardeval.judges.failures import Failure, failure_of, headline
from hardeval.judges.languages.base import Program, Toolchain
from hardeval.judges.sandbox.inside.messages import MB, SandboxJob
from hardeval.judges.sandbox.worker import EXCERPT_BYTES, Finished, SandboxError, Worker
from hardeval.verdicts import Verdict

_BUILD = SandboxJob(cpu_s=60, memory_bytes=2048 * MB, output_bytes=8 * MB, processes=256, files=2000)
_USUAL_BUILD_S = 2
_BUILT = re.compile(r"hardeval: built in (\d{1,9}) ms\n")


def with_command(job: SandboxJob, command: Sequence[str], toolchain: Toolchain) -> SandboxJob:
    env, readable = tuple(toolchain.env.items()), tuple(toolchain.readable)
    return job._replace(command=tuple(command), env=env, readable=readable)


def build(worker: Worker, program: Program, toolchain: Toolchain) -> Failure | None:
    """The program's files are in the worker's folder."""
    if resident := program.resident_build:
        job = with_command(_BUILD, resident.command, toolchain)
        with suppress(SandboxError):
            if made := worker.resident(job).make(program.files, resident.request):
                worker.write(made)
                return None
    for command in program.build:
        job = with_command(_BUILD, command, toolchain)
        if failure := _compile_error(worker.run(job), job):
            return failure
        worker.make_executable()
    return None


def build_and_run(
    worker: Worker, program: Program, toolchain: Toolchain, job: SandboxJob
) -> Finished | Failure | None:
    """In one start, under the run's limits. None if the build may be what broke one of them."""
    both = with_command(job._replace(cpu_s=job.cpu_s + _USUAL_BUILD_S), program.build_and_run, toolchain)
    began = time.monotonic()
    finished = worker.run(both)
    ending, built = finished.ending, _BUILT.search(finished.stderr)
    if built:
        # The clock's time too, since the allowance for the build also lets it sleep for longer.
        in_time = not ending.exceeded and max(ending.cpu_s, time.monotonic() - began) <= job.cpu_s
        too_slow = ending.exceeded == "cpu" and int(built[1]) <= 1000 * _USUAL_BUILD_S
        if in_time or too_slow:
            return replace(finished, stderr=finished.stderr[built.end() :])
    elif not ending.exceeded and len(finished.stderr.encode()) < EXCERPT_BYTES:
        return _compile_error(finished, both)
    return None


def _compile_error(built: Finished, job: SandboxJob) -> Failure | None:
    if not (failure := failure_of(built, job)):
        return None
    error = (built.stdout.decode(errors="replace") + built.stderr).strip()
    if "No space left on device" in error and not built.ending.exceeded:
        raise SandboxError("the disk of the temporary folder is full")
    reason = f"the compiler {failure.reason}" if built.ending.exceeded else headline(error)
    return Failure(Verdict.COMPILE_ERROR, reason or failure.reason, error)
