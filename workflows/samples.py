"""Grades answers that were produced elsewhere: `hardeval judge`, and the same from Python."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hardeval.arguments import as_list
from hardeval.errors import InputError, did_you_mean
from hardeval.files import read_records, replacing
from hardeval.judges.base import Judge, JudgeSettings, MemoryCheckpoints
from hardeval.judges.factory import python_of
from hardeval.judges.languages import get_language, language_slug
from hardeval.judges.problem import Problem
from hardeval.parallel import in_order
from hardeval.problems.sources.livecodebench_output import unfolded
from hardeval.problems.sources.loading import load_problems
from hardeval.problems.sources.review import UNASKABLE, UNFAIR_TO_JUDGE
from hardeval.providers.base import Finish
from hardeval.providers.endings import finish_of
from hardeval.suites.base import Context, Item, Suite
from hardeval.suites.coding import CodingSettings, CodingSuite
from hardeval.suites.grading import grade_reply
from hardeval.suites.leetcode.calibration import CalibratedJudge
from hardeval.tabular import column_name
from hardeval.text import shorten, to_json
from hardeval.verdicts import Grade, Verdict
from hardeval.workspace import Notify, Progress, quiet

Source = str | Path
_ADDED_KEYS = ("verdict", "passed", "source_passed", "reason", "detail", "caveat")
_UNCHECKED = (
    "The problem has several right answers and no checker: an answer passes if it is like the known one."
)


@dataclass(frozen=True)
class _Sample:
    place: str
    record: Mapping[str, Any]
    task_id: str
    completion: str
    language: str | None
    suite: str | None
    finish_reason: str | None


_Question = tuple[Suite[Any], Item]
_Suites = dict[str, tuple[Suite[Any], Sequence[Item]]]
"""By label, each with its items."""


def judge_samples(
    problems: Source | Sequence[Source],
    samples: Source | Iterable[Mapping[str, Any]],
    out: Source | None = None,
    *,
    language: str = "python3",
    workers: int | None = None,
    unsandboxed: bool = False,
    cluster: str | None = None,
    python: str | None = None,
    ledger: Source | None = None,
    progress: Progress = quiet,
    notify: Notify = quiet,
) -> list[dict[str, Any]]:
    """Returns each sample, in order, with `verdict` and `passed` added, and writes them to `out` as JSONL.

    `problems` is a bench.toml, what a leetcode suite takes as `path`, or a folder of NPHardEval's data.
    `samples` is a JSONL file, or the objects themselves. `language` is for the samples that name none. A
    sample that cannot be used raises InputError before anything is judged. `ledger` takes the place of the
    one that a bench.toml names, and says which editions and versions the samples answer.
    """
    sources = as_list(problems)
    if workers is not None and workers < 1:
        raise InputError("workers must be 1 or more.")
    if out is not None and Path(out).is_dir():
        raise InputError(f"{out}: is a folder. Name a file for the graded samples.")
    read = _read_samples(samples)
    if out is not None:
        _refuse_to_overwrite(Path(out), sources, samples, read)
    settings = JudgeSettings(workers=workers, unsandboxed=unsandboxed, cluster=cluster, python=python)
    settings = replace(settings, python=python_of(settings, Path()))
    context = Context(notify=notify, progress=progress, judge_settings=settings)
    with ExitStack() as stack:
        stack.callback(context.close)
        if suites := _open_suites(sources, ledger, context):
            questions = _items_of(suites, read, language)
        else:
            questions = _problems_of(sources, read, language, context)
        for suite in dict.fromkeys(suite for suite, _ in questions):
            stack.callback(suite.close)
            suite.prepare()
        file = stack.enter_context(replacing(Path(out))) if out is not None else None
        grades = _grade_all(read, questions, progress)
        lines = [
            _graded_line(sample, item, grade)
            for sample, (_, item), grade in zip(read, questions, grades, strict=True)
        ]
        if file:
            file.writelines(to_json(line) + b"\n" for line in lines)
    return lines


def _refuse_to_overwrite(out: Path, sources: Sequence[Source], samples: object, read: list[_Sample]) -> None:
    target, fix = out.resolve(), "Name another file for the graded samples."
    named = [Path(source).resolve() for source in sources]
    if target in named or (any(map(target.is_relative_to, named)) and _holds_problems(target)):
        raise InputError(f"{out}: holds the problems. {fix}")
    in_place = isinstance(samples, str | Path) and Path(samples).resolve() == target and target.is_file()
    # That is harmless only where each line comes back whole.
    if in_place and [record for _, record in read_records(target)] != [sample.record for sample in read]:
        raise InputError(f"{out}: holds replies that would be lost. {fix}")


def _holds_problems(path: Path) -> bool:
    try:
        return bool(load_problems([path], Context()))
    except InputError:
        return False


def _read_samples(samples: Source | Iterable[Mapping[str, Any]]) -> list[_Sample]:
    if not isinstance(samples, str | Path):
        return [_sample(f"Sample {number}", record) for number, record in enumerate(samples, 1)]
    read = [_sample(place, record) for place, record in unfolded(read_records(Path(samples)))]
    if not read:
        raise InputError(f"{samples}: holds no samples. Put a task_id and a completion on each line.")
    return read


def _sample(place: str, record: Mapping[str, Any]) -> _Sample:
    fields = {column_name(key): value for key, value in record.items()}
    fields.setdefault("task_id", fields.get("item"))  # a row of `hardeval items`, with a completion added
    if type(fields.get("task_id")) not in (str, int):
        raise InputError(f'{place}: has no task_id. Add one, as in "task_id": "two-sum".')
    # EvalPlus keeps whole programs under `solution`, and prefers those.
    keys = [key for key in ("solution", "completion") if key in fields]
    if not keys:
        raise InputError(f'{place}: has no completion. Put the answer under "completion".')
    for key in (*keys, "language", "suite", "finish_reason", "finish"):
        if not isinstance(fields.get(key), str | None):
            raise InputError(f"{place}: {key} is not text. Write it as one JSON string.")
    return _Sample(
        place,
        record,
        task_id=str(fields["task_id"]).strip(),
        completion=fields.get("solution") or fields.get("completion") or "",
        language=fields.get("language"),
        suite=fields.get("suite"),
        finish_reason=fields.get("finish_reason") or fields.get("finish"),
    )


def _unknown_task(sample: _Sample, names: Iterable[str]) -> InputError:
    name = shorten(sample.task_id, 200)
    return InputError(f"{sample.place}: no problem has the task_id {name!r}. {did_you_mean(name, names)}")


def _open_suites(sources: Sequence[Source], ledger: Source | None, context: Context) -> _Suites:
    """Those of a bench.toml or of NPHardEval's data. Empty for files of coding problems."""
    path = Path(sources[0]) if len(sources) == 1 else None
    if path and path.suffix.lower() == ".toml":
        return _suites_of_bench(path, ledger, context)
    if ledger:
        raise InputError(
            "--ledger only chooses the editions of a bench file's suites. Name one, or leave it out."
        )
    if path and path.is_dir():
        from hardeval.suites.nphard.published import is_data_folder
        from hardeval.suites.nphard.suite import NPHardSettings, NPHardSuite

        if is_data_folder(path):
            suite = NPHardSuite(NPHardSettings(path=str(path)), context)
            return {"nphard": (suite, suite.items())}
    return {}


def _suites_of_bench(path: Path, ledger: Source | None, context: Context) -> _Suites:
    from hardeval.engine.config import load_bench
    from hardeval.engine.loaded import LoadedSuite
    from hardeval.engine.pins import new_pins
    from hardeval.store.reader import Reader

    bench = load_bench(path, ledger)
    context.folder, context.env = path.parent, bench.environment()
    asked = {
        key: value
        for key in ("workers", "unsandboxed", "cluster", "python")
        if (value := getattr(context.judge_settings, key))
    }
    context.judge_settings = replace(bench.judge, **asked)
    notes = {}
    if ledger or bench.ledger.exists():  # it knows the editions and versions that the samples answer
        with Reader(bench.ledger) as reader:
            notes = reader.history.notes()
    context.checkpoints = MemoryCheckpoints(notes | new_pins(bench, notes))
    loaded = [LoadedSuite.load(config, context) for config in bench.require_suites()]
    return {one.config.name: (one.suite, list(one.items.values())) for one in loaded}


def _items_of(suites: _Suites, samples: list[_Sample], language: str) -> list[_Question]:
    named: dict[str, list[tuple[str, Item]]] = defaultdict(list)
    for label, (_, items) in suites.items():
        for item in items:
            named[item.name.lower()].append((label, item))
    questions = []
    for sample in samples:
        if not (found := named.get(sample.task_id.lower())):
            raise _unknown_task(sample, (item.name for group in named.values() for _, item in group))
        slug = language_slug(sample.language or language)
        if sample.language or any(item.language == slug for _, item in found):
            found = [(label, item) for label, item in found if item.language in (None, slug)]
        if not found:
            raise InputError(
                f"{sample.place}: {sample.task_id} is not asked in {slug}. Add it to `languages`."
            )
        found = [(label, item) for label, item in found if item.name == sample.task_id] or found
        found = [(label, item) for label, item in found if label == sample.suite] or found
        if len(found) > 1:
            among = ", ".join(f"{label} {item.language or ''}".strip() for label, item in found)
            raise InputError(
                f'{sample.place}: {sample.task_id} is in several suites or languages ({among}). Add "suite" or '
                '"language" to say which.'
            )
        [(label, item)] = found
        listed = "item" in sample.record and "task_id" not in sample.record
        if listed and sample.record.get("prompt", item.prompt) != item.prompt:
            raise InputError(
                f"{sample.place}: {sample.task_id} has another prompt now. Give the suite the edition and "
                "settings that `hardeval items` had, or remove `prompt` from the samples."
            )
        questions.append((suites[label][0], item))
    return questions


class _Unfiltered(CodingSuite[CodingSettings]):
    """Grades as the leetcode suite does, also the problems that it would not ask."""

    def problems(self) -> Sequence[Problem]:
        return ()

    @cached_property
    def judge(self) -> Judge:
        return CalibratedJudge(self.context.judge)

    def grade(self, item: Item, reply: str) -> Grade:
        return super().grade(item, reply) if item.data.cases else _unjudgeable(item.data)


def _problems_of(
    sources: Sequence[Source], samples: list[_Sample], default_language: str, context: Context
) -> list[_Question]:
    names = {sample.task_id.lower() for sample in samples}
    loaded = load_problems(sources, context, names)
    # A LiveCodeBench id names only its own record. Other files know that problem by its slug.
    if slugs := {problem.slug.lower() for problem in loaded} - names:
        loaded = load_problems(sources, context, names | slugs)
    problems = {str(p.notes.get("alias") or p.slug).lower(): p for p in loaded}
    problems |= {p.slug.lower(): p for p in loaded} | {p.slug: p for p in loaded}
    items = []
    for sample in samples:
        if not (problem := problems.get(sample.task_id) or problems.get(sample.task_id.lower())):
            raise _unknown_task(sample, (problem.slug for problem in load_problems(sources, Context())))
        try:
            language = get_language(sample.language or default_language).slug
        except InputError as error:
            raise InputError(f"{sample.place}: {error}") from None
        items.append(Item(name=problem.slug, prompt="", language=language, data=problem))
    if not items:
        return []
    if weak := {item.name for item in items if item.data.examples_only}:
        context.notify(
            f"{len(weak)} of the problems have only their examples as tests, which much wrong code passes. "
            "`hardeval harden` writes them with stronger ones."
        )
    suite = _Unfiltered(
        CodingSettings(languages=tuple(sorted({str(item.language) for item in items}))), context
    )
    return [(suite, item) for item in items]


def _grade_all(samples: list[_Sample], questions: list[_Question], progress: Progress) -> list[Grade]:
    """Equal samples are graded once."""
    keys = [
        (suite, item.name, item.language, sample.completion, sample.finish_reason)
        for sample, (suite, item) in zip(samples, questions, strict=True)
    ]
    items = {key: item for key, (_, item) in zip(keys, questions, strict=True)}

    def grade(key: tuple[Suite[Any], str, str | None, str, str | None]) -> Grade:
        suite, _, _, reply, reason = key
        return grade_reply(suite, items[key], reply, finish_of(reason) if reason else Finish.STOP, reason)

    grades: dict[object, Grade] = {}
    for suite in dict.fromkeys(key[0] for key in items):
        own = [key for key in items if key[0] is suite]
        threads = max(1, suite.parallelism)
        graded = in_order(
            grade, own, threads, lambda done, _: progress("Judging", len(grades) + done, len(items))
        )
        grades.update(zip(own, graded, strict=True))
    return [grades[key] for key in keys]


def _unjudgeable(problem: Problem) -> Grade:
    reasons = (
        problem.excluded[kind]
        for kind in (*UNASKABLE, *reversed(UNFAIR_TO_JUDGE))
        if kind in problem.excluded
    )
    return Grade(Verdict.JUDGE_ERROR, f"{problem.slug} cannot be judged: {next(reasons, 'it has no tests')}")


def _graded_line(sample: _Sample, item: Item, grade: Grade) -> dict[str, Any]:
    problem = item.data
    loose = isinstance(problem, Problem) and "several-answers" in problem.excluded and problem.checker
    caveat = _UNCHECKED if loose and grade.verdict in (Verdict.ACCEPTED, Verdict.WRONG_ANSWER) else None
    line = dict(sample.record)
    if "verdict" in line and "passed" in line:  # it was graded before
        line = {key: value for key, value in line.items() if key not in _ADDED_KEYS}
    line |= {"verdict": grade.verdict.value, "passed": grade.passed}
    partial_score = None if grade.score in (0, 1) else grade.score
    source_score = (grade.detail or {}).get("source_score")
    for key, value in (
        ("source_passed", None if source_score is None else source_score == 1),
        ("score", partial_score),
        ("reason", grade.reason),
        ("detail", grade.detail),
        ("caveat", caveat),
    ):
        if value is not None:
            line.setdefault(key, value)
    return line
