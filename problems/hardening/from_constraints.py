"""From a problem's constraints to its new tests. Its grammar is slow to load, and a cached plan needs none."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from hardeval.judges.problem import Problem
from hardeval.problems.constraints.facts import AnswerAtMost
from hardeval.problems.constraints.parser import read_model
from hardeval.problems.constraints.terms import UnreadError
from hardeval.problems.hardening.generator import Generator
from hardeval.problems.hardening.graphs import graph_makers
from hardeval.problems.hardening.new_tests import Hardening, Maker, harden_with_inputs
from hardeval.problems.hardening.sandbox import Sandbox


def is_readable(problem: Problem) -> bool:
    try:
        Generator(read_model(problem), seed=problem.slug)
    except UnreadError:
        return False
    return True


def with_new_tests(problem: Problem, sandbox: Sandbox, other_references: Sequence[str]) -> Hardening:
    try:
        model = read_model(problem)
        generator = Generator(model, seed=problem.slug)
    except UnreadError as error:
        return Hardening(problem=problem, status="unread", reason=str(error))

    def is_valid(text: str) -> bool:
        try:
            return not model.broken(model.decode(text), assumptions=False)
        except ValueError:
            return False

    return harden_with_inputs(
        problem,
        generator.small_inputs(),
        sandbox,
        makers=_in_turns(generator.full_size_makers(), graph_makers(generator, problem.statement)),
        is_valid=is_valid,
        max_answer=min((fact.bound for fact in model.facts(AnswerAtMost)), default=None),
        other_references=other_references,
    )


def _in_turns(*kinds: Iterable[Maker]) -> list[Maker]:
    return [make for turn in zip_longest(*kinds) for make in turn if make]
