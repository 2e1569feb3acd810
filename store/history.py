"""What the engine asks of a ledger about earlier work, through its writer or through a reader."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from hardeval.store.queries import Parameters
from hardeval.store.rows import SuiteRow
from hardeval.tabular import Table
from hardeval.text import from_json
from hardeval.verdicts import Grade, Verdict

Query = Callable[[str, Parameters], Table]
Reopen = Literal["none", "unanswered", "stale", "all"]
"""Which settled jobs are looked at again."""
_REOPENED = {
    "none": "false",
    "unanswered": "verdict = 'No Answer' OR tries > 1",
    "stale": "stale",
    "all": "true",
}
# Keys are fetched as a few long texts, since a million rows of one key each would take 150 MB.
_KEYS, _PORTION = "string_agg(item_key, ' ')", "item_key[1]"


def turns_note(suite_id: int) -> str:
    """The note with the rule by which a suite's jobs were settled. Emptied, it has them followed again."""
    return f"turns/{suite_id}"


class StoredReply(NamedTuple):
    attempt_id: int
    job_id: str
    model_key: str
    item_key: str
    seed: int
    turn: int
    run_id: int | None
    text: str
    finish: str | None
    finish_detail: str | None
    request_key: str | None = None
    asked_by: int | None = None
    messages: str | None = None
    """As JSON. Like the two before it, None where the request was the item's own."""


class StoredGrade(NamedTuple):
    grading_id: int
    grade: Grade
    grader: str
    unfinished: bool


class StoredJob(NamedTuple):
    """Enough to fetch a job's turns, and small enough to queue by the million."""

    model_key: str
    item_key: str
    attempt_ids: Sequence[int]


class Entrant(NamedTuple):
    """A model as a suite's plan has it."""

    key: str
    label: str
    baseline: str | None
    """Its name after `baseline/`."""
    seeds: Sequence[int]


class Standing(NamedTuple):
    model_key: str
    scored: int
    correct: int
    points: float


class History:
    def __init__(self, query: Query) -> None:
        self._query = query

    def notes(self) -> dict[str, str]:
        return dict(
            self._query("SELECT key, arg_max(value, note_id) FROM stored.notes GROUP BY key", ()).rows
        )

    def find_suite(self, suite: SuiteRow, names_in_use: Collection[str] = ()) -> int | None:
        """The same suite under this name or, if it was renamed, under a name that is no longer in use."""
        found = self._query(
            """
            SELECT suite_id FROM stored.suites
            WHERE kind = $1 AND edition IS NOT DISTINCT FROM $2 AND variant = $3 AND imported = $4
                AND (name = $5 OR definition = $6 AND NOT list_contains($7::VARCHAR[], name))
            ORDER BY name = $5 DESC LIMIT 1
            """,
            [
                *(suite["kind"], suite["edition"], suite["variant"], suite["imported"], suite["name"]),
                *(suite["definition"], list(names_in_use)),
            ],
        ).rows
        return found[0][0] if found else None

    def configurations(self) -> dict[int, tuple[str, str | None]]:
        """By run, oldest first: its configuration and its rows.Asked, as JSON."""
        sql = "SELECT run_id, config, asked FROM stored.runs WHERE command = 'run' ORDER BY run_id"
        return {run_id: (config, asked) for run_id, config, asked in self._query(sql, ()).rows}

    def live_plans(self, run_id: int | None) -> list[dict[str, Any]]:
        """Each suite, model and seed with results that count, or that this run planned or gave results to."""
        return self._query(
            """
            SELECT suite, own.name AS suite_name, suites.edition, own.config, model, model_key, id, params, base_url,
                seed, own.superseded
            FROM stored.plans p JOIN models USING (model_key) JOIN suites USING (suite_id)
            JOIN stored.suites own USING (suite_id)
            WHERE benchmark AND NOT suites.imported AND if($1::INTEGER IS NULL,
                forgotten_at IS NULL,
                p.run_id = $1 OR (suite_id, model_key, seed) IN (
                    SELECT (suite_id, model_key, seed) FROM stored.gradings g JOIN stored.attempts USING (attempt_id)
                    WHERE g.run_id = $1
                )
            ) ORDER BY suite_id, model, seed
            """,
            [run_id],
        ).records()

    def is_empty(self) -> bool:
        return not self._query("SELECT attempt_id FROM stored.attempts LIMIT 1", ()).rows

    def prompt_keys(self) -> Iterator[str]:
        for (keys,) in self._query(f"SELECT {_KEYS} FROM stored.prompts GROUP BY {_PORTION}", ()).rows:
            yield from keys.split()

    def model_versions(self) -> list[tuple[str, str]]:
        """Each model's id, with each version that has answered for it."""
        return self._query(
            "SELECT DISTINCT id, model_version FROM stored.counted_attempts JOIN stored.models USING (model_key) "
            "WHERE model_version IS NOT NULL",
            (),
        ).rows

    def typical_replies(self) -> dict[str, tuple[float, float]]:
        """By model key: the mean output tokens and seconds, where ten or more replies show them."""
        rows = self._query(
            "SELECT model_key, avg(output_tokens), avg(latency_s) FROM stored.counted_attempts "
            "WHERE output_tokens IS NOT NULL AND latency_s IS NOT NULL GROUP BY ALL HAVING count(*) >= 10",
            (),
        ).rows
        return {key: (tokens, seconds) for key, tokens, seconds in rows}

    def unpriced_usage(self) -> list[tuple[str, int, int, int]]:
        """For each model's id: the replies that no cost or hold covers, and their tokens in and out."""
        return self._query(
            """
            SELECT id, count(*), coalesce(sum(input_tokens), 0), coalesce(sum(output_tokens), 0)
            FROM stored.attempts JOIN stored.models USING (model_key)
            WHERE error IS NULL AND cost_usd IS NULL AND hold_id IS NULL AND NOT imported GROUP BY id
            """,
            (),
        ).rows

    def spend_by_shard(self) -> dict[str | None, float]:
        """The known cost of the replies, by the shard of the run that bought them."""
        sql = """
            SELECT asked ->> 'shard', sum(cost_usd) FROM stored.attempts JOIN stored.runs USING (run_id)
            WHERE cost_usd IS NOT NULL GROUP BY ALL
        """
        return dict(self._query(sql, ()).rows)

    def begun(self, model_key: str, run_id: int | None) -> Iterator[tuple[str, int]]:
        """The item key and seed of each job that has a reply, or that this run has given up."""
        for seed, keys in self._query(
            f"SELECT seed, {_KEYS} FROM stored.counted_attempts "
            f"WHERE model_key = ? AND (error IS NULL OR run_id = ?) GROUP BY seed, {_PORTION}",
            [model_key, run_id],
        ).rows:
            yield from ((key, seed) for key in keys.split())

    def turns_since(self, model_key: str, run_id: int) -> set[tuple[str, int, str | None]]:
        """The job, number and request key of each turn that this run or a later one has stored."""
        return set(
            self._query(
                "SELECT job_id, try, request_key FROM stored.attempts "
                "WHERE model_key = ? AND error IS NULL AND run_id >= ?",
                [model_key, run_id],
            ).rows
        )

    def entrants(self, suite_id: int) -> list[Entrant]:
        rows = self._query(
            """
            SELECT model_key, model, if(baseline, split_part(id, '/', 2), NULL),
                coalesce(list(seed ORDER BY seed) FILTER (planned), [])
            FROM stored.plans JOIN models USING (model_key) WHERE suite_id = ? AND forgotten_at IS NULL
            GROUP BY ALL ORDER BY ALL
            """,
            [suite_id],
        ).rows
        return list(map(Entrant._make, rows))

    def standings(self, suite_id: int, reopen: Reopen = "none") -> tuple[list[Standing], list[StoredJob]]:
        """Each model's count of settled jobs, and the jobs that have a reply and are not settled."""
        rows = self._query(
            f"""
            SELECT model_key, count(*) FILTER (NOT open), count(*) FILTER (correct AND NOT open),
                coalesce(sum(score) FILTER (NOT open), 0),
                list(attempt_id) FILTER (open)
            FROM (
                SELECT *, correct IS NULL OR unfinished OR ({_REOPENED[reopen]}) AS open
                FROM outcomes WHERE suite_id = ? AND planned
            ) GROUP BY ALL
            """,
            [suite_id],
        ).rows
        open_ids = " ".join(str(attempt) for *_, attempts in rows for attempt in attempts or ())
        jobs = open_ids and self._query(
            """
            SELECT model_key, item_key, list(attempt_id ORDER BY attempt_id) FROM stored.counted_attempts
            WHERE error IS NULL AND job_id IN (
                SELECT job_id FROM stored.attempts WHERE attempt_id IN (SELECT unnest(string_split(?, ' '))::BIGINT)
            ) GROUP BY model_key, item_key, seed ORDER BY min(attempt_id)
            """,
            [open_ids],
        )
        return [Standing(*row[:-1]) for row in rows], list(map(StoredJob._make, jobs.rows)) if jobs else []

    def settled(
        self, suite_id: int, with_errors: bool = False
    ) -> dict[tuple[str, str, int], tuple[str, int, Grade]]:
        """By model key, item key and seed: the id of each scored job, and the attempt and grade that count."""
        rows = self._query(
            "SELECT model_key, item_key, seed, job_id, attempt_id, verdict, reason, detail, judge, score "
            "FROM outcomes WHERE suite_id = ? AND if(correct IS NULL, verdict IS NOT NULL AND ?, NOT unfinished)",
            [suite_id, with_errors],
        ).rows
        return {row[:3]: (row[3], row[4], _grade(*row[5:])) for row in rows}

    def replies(self, attempt_ids: Sequence[int]) -> dict[int, StoredReply]:
        rows = self._query(
            "SELECT attempt_id, job_id, model_key, item_key, seed, try, run_id, reply, finish, finish_detail, "
            f"request_key, asked_by, messages FROM stored.attempts WHERE {_among(attempt_ids)}",
            (),
        ).rows
        return {row[0]: StoredReply._make(row) for row in rows}

    def of_replies(self, expression: str, attempt_ids: Sequence[int]) -> dict[int, Any]:
        """By attempt: the value of an expression of `reply`."""
        sql = f"SELECT attempt_id, {expression} FROM stored.attempts WHERE {_among(attempt_ids)}"
        return dict(self._query(sql, ()).rows) if attempt_ids else {}

    def grades(self, suite_id: int, judge: str, attempt_ids: Sequence[int]) -> dict[int, StoredGrade]:
        """By attempt: its latest grading by the suite's judge."""
        rows = self._query(
            "SELECT attempt_id, grading_id, grader, unfinished, verdict, reason, detail, judge, score "
            f"FROM stored.counted_gradings WHERE suite_id = ? AND judge = ? AND {_among(attempt_ids)} "
            "ORDER BY grading_id",
            [suite_id, judge],
        ).rows
        return {row[0]: StoredGrade(row[1], _grade(*row[4:]), row[2], bool(row[3])) for row in rows}


def _among(attempt_ids: Sequence[int]) -> str:
    """Literals, by which DuckDB skips the row groups that hold none of them."""
    return f"attempt_id IN ({', '.join(map(str, attempt_ids))})"


def _grade(verdict: str, reason: str | None, detail: str | None, judge: str, score: float | None) -> Grade:
    return Grade(Verdict(verdict), reason, from_json(detail) if detail else None, judge, score=score)
