"""Hardens many problems: on all cores, each result saved as it comes."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from hardeval import rng
from hardeval.cache import Cache
from hardeval.fingerprint import code_digest
from hardeval.judges.digest import GRADER_VERSION
from hardeval.judges.problem import Problem
from hardeval.parallel import in_order
from hardeval.problems.hardening.new_tests import Hardening, obstacle
from hardeval.problems.hardening.opinions import Dispute, reviewed_by_references
from hardeval.problems.hardening.sandbox import RefusalError, Sandbox
from hardeval.problems.source_code import source_digest
from hardeval.tabular import Table
from hardeval.text import digest, to_json
from hardeval.workspace import Progress, quiet

_CACHE = Cache("harden", Hardening)
_PROSPECTS = Cache("prospects", dict[str, bool])
_CODE = Cache("code", str)


def harden_problem(problem: Problem, sandbox: Sandbox, references: Sequence[str] = ()) -> Hardening:
    """Reads the problem's constraints, and adds the tests that follow from them.

    `references` are further solutions. They stand in where it has none, and give a second opinion on each test.
    """
    from hardeval.problems.hardening.from_constraints import with_new_tests

    if reason := obstacle_with(problem, references):
        return Hardening(problem=problem, status="unchanged", reason=reason)
    given = problem.reference
    others: list[str] = []
    disputed: list[Dispute] = []
    if references:
        try:
            problem, others, disputed = reviewed_by_references(problem, references, sandbox)
        except RefusalError as refusal:
            return Hardening(problem=problem, status=refusal.status, reason=str(refusal))
    outcome = with_new_tests(problem, sandbox, others)
    if outcome.status == "unchanged" and not others:  # a lone reference from outside may be why
        outcome = replace(outcome, problem=replace(outcome.problem, reference=given))
    if not (disputed := [*disputed, *outcome.disputed]):
        return outcome
    notes = outcome.problem.notes | {"disputed": msgspec.to_builtins(disputed)}
    return replace(outcome, problem=replace(outcome.problem, notes=notes), disputed=tuple(disputed))


def obstacle_with(problem: Problem, references: Sequence[str]) -> str | None:
    return obstacle(replace(problem, reference=problem.reference or next(iter(references), None)))


def prospects(problems: Sequence[Problem], references: Mapping[str, Sequence[str]]) -> dict[str, bool]:
    """By slug, for each problem that has no obstacle: whether inputs can be generated for it. Runs no code."""

    def read() -> dict[str, bool]:
        from hardeval.problems.hardening.from_constraints import is_readable

        return {p.slug: is_readable(p) for p in problems if not obstacle_with(p, references.get(p.slug, ()))}

    key = digest(source_digest(), hashlib.sha256(to_json((problems, references))).hexdigest())
    return _PROSPECTS.get_or_make(key, read)


def harden_problems(
    problems: Sequence[Problem],
    *,
    references: Mapping[str, Sequence[str]] | None = None,
    workers: int | None = None,
    unsandboxed: bool = False,
    progress: Progress = quiet,
) -> list[Hardening]:
    """An outcome for each problem, in order. `references` are by slug.

    Raises JudgeUnavailableError where there is no sandbox.
    """
    from hardeval.judges.local import LocalJudge

    def harden(problem: Problem) -> Hardening:
        others = (references or {}).get(problem.slug, ())
        return saved_hardening(problem, others) or hardened_and_saved(problem, judge, others)

    # The judge closes first, which ends the calls in progress when the user interrupts.
    with LocalJudge(workers, unsandboxed) as judge:
        judge.require(["python3"])
        return in_order(
            harden,
            problems,
            judge.parallelism,
            lambda done, total: progress("Hardening", done, total),
        )


def hardening_key(problem: Problem, references: Sequence[str]) -> str:
    """A digest of all that a problem's new tests follow from, but for the speed of the machine."""
    return digest(_code(), GRADER_VERSION, to_json(problem), *references)


def saved_hardening(problem: Problem, references: Sequence[str]) -> Hardening | None:
    return _CACHE.get(hardening_key(problem, references))


def hardened_and_saved(problem: Problem, sandbox: Sandbox, references: Sequence[str]) -> Hardening:
    """A refusal is saved too, so that all replies to a problem meet the same tests."""
    outcome = harden_problem(problem, sandbox, references)
    if outcome.status != "error":
        _CACHE.put(hardening_key(problem, references), outcome)
    return outcome


@cache
def _code() -> str:
    """Of all that reads a problem and makes its tests."""
    problems = Path(__file__).parents[1]
    folders = [problems / name for name in ("statements", "constraints", "hardening")]
    return _CODE.get_or_make(source_digest(), lambda: code_digest(rng, *folders))


def outcome_table(outcomes: Sequence[Hardening]) -> Table:
    return Table(
        ["problem", "outcome", "added", "full_size", "dropped", "disputed", "reference_cpu_s", "reason"],
        [
            (
                o.problem.slug,
                o.status,
                o.added,
                o.full_size,
                o.dropped,
                len(o.disputed),
                o.reference_cpu_s,
                o.reason,
            )
            for o in outcomes
        ],
    )
