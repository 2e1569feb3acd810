"""Puts published results into the ledger. Their keys are hashed apart, so they are never a job of the user's."""

import datetime
import hashlib
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import chain, count

from hardeval.reports.importing.published import Published
from hardeval.store.imports import Imports
from hardeval.store.ledger import Ledger
from hardeval.store.rows import AttemptRow, MemberRow, ModelRow, SuiteRow
from hardeval.tabular import Table
from hardeval.text import digest, from_json, to_json, well_formed
from hardeval.verdicts import Grade

_IMPORTED = "imported"
_SEED = 1


def models_of(suites: Sequence[Published]) -> list[str]:
    return list(dict.fromkeys(model for suite in suites for model, _, _ in suite.outcomes))


def enter_published(
    ledger: Ledger,
    suites: Sequence[Published],
    reasoning: Collection[str],
    cutoffs: Mapping[str, datetime.date],
) -> Table:
    for model in models_of(suites):
        _enter_model(ledger, model, model in reasoning, cutoffs.get(model))
    rows = []
    for suite in suites:
        definition = _definition(ledger, suite)
        suite_id, label = _enter_suite(ledger, suite, definition)
        added = _add_outcomes(ledger, suite, suite_id, definition)
        ledger.commit()
        rows.append((label, len(models_of([suite])), len(suite.questions), len(suite.outcomes), added))
    return Table(["suite", "models", "items", "results", "new"], rows)


def _model_key(model: str) -> str:
    return digest(_IMPORTED, model)


def _free_name(wanted: Sequence[str], taken: Collection[str]) -> str:
    """Entering a name that is in use would push its owner aside."""
    return next(name for name in chain(wanted, (f"{wanted[-1]}-{n}" for n in count(2))) if name not in taken)


def _enter_model(ledger: Ledger, model: str, reasoning: bool, cutoff: datetime.date | None) -> None:
    key, name = _model_key(model), well_formed(model)
    model_id, params = name, "{}"
    with suppress(ValueError):  # leetgptsolver writes a model with parameters as NAME@{JSON}
        model_id, params = name.partition("@")[0], to_json(from_json(name.partition("@")[2])).decode()
    was_reasoning, old_cutoff = Imports(ledger.query).model_facts(key)
    taken = Imports(ledger.query).other_models(key)
    row = ModelRow(
        model_key=key,
        id=model_id,
        params=params,
        name=_free_name([name, f"{_IMPORTED}/{name}"], taken),
        baseline=False,
        imported=True,
        cutoff=cutoff or old_cutoff,
        reasoning=reasoning or was_reasoning,
        base_url=None,
    )
    with ledger.catalogue.transaction():
        ledger.catalogue.enter_model(row)


def _definition(ledger: Ledger, suite: Published) -> str:
    """A suite is known by its name and edition or, when its file was renamed, by its results."""
    definition = digest(_IMPORTED, suite.kind, suite.name, suite.edition)
    results = sorted(f"{key} {outcome.verdict}" for key, outcome in suite.outcomes.items())
    content = f"{_IMPORTED}/{digest(*results)}"
    known = Imports(ledger.query).suite(definition)
    if (first := ledger.get(content)) is None:
        ledger.put(content, definition)
    return definition if known or suite.named else first or definition


def _enter_suite(ledger: Ledger, suite: Published, definition: str) -> tuple[int, str]:
    stored = Imports(ledger.query)
    name, edition, superseded = stored.suite(definition) or ("", None, True)
    if superseded:
        name, edition = f"{_IMPORTED}/{well_formed(suite.name)}", suite.edition
        name = _free_name([name, f"{name}-{edition}"] if edition else [name], stored.other_suites(definition))
    row = SuiteRow(
        name=name,
        kind=suite.kind,
        edition=edition,
        variant=definition,
        definition=definition,
        judge=suite.judge,
        note=suite.note,
        scoring=suite.scoring,
        imported=True,
    )
    # A suite only grows: problem files may come a few at a time.
    members = stored.members(ledger.history.find_suite(row))
    for question in suite.questions.values():
        key = digest(definition, question.item, question.language)
        members[key] = MemberRow(item_key=key, grader=_IMPORTED, **vars(question))  # type: ignore[typeddict-item]
    with ledger.catalogue.transaction():
        suite_id = ledger.catalogue.enter_suite(row, [members[key] for key in sorted(members)])
        for model in models_of([suite]):
            ledger.catalogue.enter_plan(suite_id, _model_key(model), [_SEED])
    return suite_id, name


def _add_outcomes(ledger: Ledger, suite: Published, suite_id: int, definition: str) -> int:
    """Returns how many were new or changed."""
    stored, prompts = Imports(ledger.query).results(suite_id), set(ledger.history.prompt_keys())
    added = 0
    for (model, item, language), outcome in suite.outcomes.items():
        item_key, model_key = digest(definition, item, language), _model_key(model)
        job_id = digest(item_key, model_key, _SEED)
        attempt_id, old_reply, old_verdict = stored.get(job_id, (None, None, None))
        if outcome.prompt and item_key not in prompts:
            prompts.add(item_key)
            ledger.add_prompt(item_key, outcome.prompt)
        if attempt_id is None or (outcome.reply and _md5(outcome.reply) != old_reply):
            attempt = AttemptRow(
                job_id=job_id,
                model_key=model_key,
                item_key=item_key,
                seed=_SEED,
                input_tokens=outcome.input_tokens,
                output_tokens=outcome.output_tokens,
                latency_s=outcome.latency_s,
            )
            if outcome.reply:
                attempt["reply"] = outcome.reply
            attempt_id, old_verdict = ledger.add_attempt(attempt), None
        if outcome.verdict != old_verdict:
            grade = Grade(outcome.verdict, outcome.reason, judge=suite.judge)
            ledger.add_grade(attempt_id, job_id, suite_id, _IMPORTED, grade)
            added += 1
    return added


def _md5(text: str) -> str:
    return hashlib.md5(well_formed(text).encode(), usedforsecurity=False).hexdigest()
