"""From the way in which a sandboxed job ended to a verdict and its reason."""

import re
import signal

import msgspec

from hardeval.judges.languages.base import Language
from hardeval.judges.sandbox.inside.messages import MB, OUT_OF_MEMORY, SandboxJob
from hardeval.judges.sandbox.worker import Finished
from hardeval.verdicts import Verdict

_ERROR_LINE = re.compile(r"^.*(error|exception|panic).*$", re.IGNORECASE | re.MULTILINE)


class Failure(msgspec.Struct, frozen=True):
    verdict: Verdict
    reason: str
    error: str = ""


def failure_of(finished: Finished, job: SandboxJob, language: Language | None = None) -> Failure | None:
    ending, error = finished.ending, finished.stderr.strip()
    match ending.exceeded:
        case "cpu":
            return Failure(Verdict.TIME_LIMIT, f"used more than {job.cpu_s:.3g} s of CPU time")
        case "answer":
            return Failure(
                Verdict.TIME_LIMIT, f"used more than {job.answer_cpu_s:.3g} s of CPU time on one case"
            )
        case "idle":
            return Failure(Verdict.TIME_LIMIT, "slept or waited for longer than the time limit")
        case "memory":
            return Failure(Verdict.MEMORY_LIMIT, f"used more than {job.memory_bytes // MB} MB of memory")
        case "output":
            return Failure(Verdict.OUTPUT_LIMIT, f"wrote more than {job.output_bytes // MB} MB")
        case "scratch":
            return Failure(Verdict.OUTPUT_LIMIT, "filled its scratch folder")
    if ending.status == 0:
        return None
    signs = language.out_of_memory if language else ()
    if any(sign in error for sign in signs) or (not job.command and ending.status == OUT_OF_MEMORY):
        return Failure(Verdict.MEMORY_LIMIT, "ran out of memory", error)
    if ending.status < 0:
        stopped = f"was ended by a signal: {signal.strsignal(-ending.status)}"
    else:
        stopped = f"exited with status {ending.status}"
    return Failure(Verdict.RUNTIME_ERROR, headline(error) or stopped, error)


def headline(error: str) -> str:
    """The line of an error text that most likely says what went wrong."""
    found = _ERROR_LINE.search(error)
    return (found[0] if found else error.partition("\n")[0]).strip()
