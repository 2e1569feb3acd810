"""One problem from several sources: the best of each."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from hardeval.judges.problem import Case, Problem, Stdio
from hardeval.problems.sources import leetcode_dataset, livecodebench, site_question
from hardeval.problems.sources.review import UNFAIR_TO_ASK, distinct
from hardeval.problems.statements.values import make_case, read_arguments, read_value

_BY_FIDELITY = (site_question.SOURCE, livecodebench.SOURCE, leetcode_dataset.SOURCE)
"""Whose statement is nearest to the original. A problem keeps its source when it is saved in our format."""


def merged(versions: Sequence[Problem]) -> Problem:
    """Among equally good sources, the first one named wins."""
    if len(versions) == 1:
        return versions[0]
    ranked = sorted(versions, key=_rank)
    best = ranked[0]

    def first(field: str) -> Any:
        return next((value for p in ranked if (value := getattr(p, field)) not in (None, "")), None)

    typed = min(ranked, key=lambda problem: not problem.exact_types) if best.cases else best
    typed = typed if typed.cases else next((problem for problem in ranked if problem.cases), typed)
    # Someone who wrote a checker of their own has settled how answers are compared.
    settled = next((p for p in ranked if p.checker and "several-answers" not in p.excluded), best)
    dated = next((problem for problem in ranked if problem.date), best)
    cases = distinct(case for problem in ranked for case in _cases_for(typed, problem))

    excluded = dict(best.excluded)
    for problem in ranked:
        excluded |= {kind: why for kind, why in problem.excluded.items() if kind in UNFAIR_TO_ASK}
    if "unsupported" in excluded or "random" in excluded:
        typed, cases = best, ()
    if cases:
        excluded.pop("no-tests", None)
    if settled is not best:
        excluded.pop("several-answers", None)
    return replace(
        best,
        interface=typed.interface,
        exact_types=typed.exact_types,
        cases=cases,
        examples_only=bool(cases) and all(problem.examples_only for problem in ranked if problem.cases),
        order=settled.order,
        checker=settled.checker,
        title=first("title") or "",
        snippets={language: code for p in reversed(ranked) for language, code in p.snippets.items()},
        date=dated.date,
        date_source=dated.date_source,
        excluded=excluded,
        reference=next((p.reference for p in sorted(ranked, key=_is_from_site) if p.reference), None),
        notes={key: note for problem in reversed(ranked) for key, note in problem.notes.items()},
        **{field: first(field) for field in _TAKEN_FROM_ANY},
    )


_TAKEN_FROM_ANY = (
    "difficulty",
    "time_limit_s",
    "case_time_limit_s",
    "memory_limit_mb",
    "question_id",
    "users_acceptance",
    "author_model",
)


def _rank(problem: Problem) -> tuple[bool, int]:
    source = problem.notes.get("source")
    return not problem.statement, _BY_FIDELITY.index(source) if source in _BY_FIDELITY else -1


def _is_from_site(problem: Problem) -> bool:
    """Its reference, if it has one, is a model's. One that came with a data set's tests is preferred."""
    return problem.notes.get("source") == site_question.SOURCE


def _cases_for(typed: Problem, source: Problem) -> Iterator[Case]:
    """Those of a source's cases that fit the chosen interface."""
    interface = typed.interface
    if source.interface == interface:
        yield from source.cases
    elif not isinstance(interface, Stdio) and type(source.interface) is type(interface):
        for case in source.cases:
            with suppress(ValueError):
                made = make_case(interface, read_arguments(case.input), read_value(case.expected))
                yield replace(made, added=case.added)
