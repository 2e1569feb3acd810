import csv
import gzip
import json

import duckdb
import pytest

import hardeval
from hardeval.errors import InputError
from hardeval.reports.api import export
from hardeval.store.ledger import Ledger
from tests.reports.ledgers import make_ledger, result

REPLIES = ['=HYPERLINK("x")', " @sum(1)", 'two\nlines, "quoted" \u2028 é', "-5"]


@pytest.fixture
def ledger(tmp_path):
    return make_ledger(
        tmp_path, [result(f"it's {i}", "p", True, reply=reply) for i, reply in enumerate(REPLIES)]
    )


def test_parquet_and_jsonl_hold_the_view_results(tmp_path, ledger):
    expected = hardeval.sql("FROM results ORDER BY model", ledger=ledger)
    assert export(tmp_path / "new" / "r.parquet", ledger=ledger) == 4
    with duckdb.connect() as client:
        assert client.sql(f"FROM '{tmp_path}/new/r.parquet' ORDER BY model").fetchall() == expected.rows
    with Ledger(ledger):  # as during a run
        export(tmp_path / "new" / "r.jsonl.gz", ledger=ledger)
    lines = gzip.decompress((tmp_path / "new" / "r.jsonl.gz").read_bytes()).splitlines()
    assert sorted(map(json.loads, lines), key=lambda row: row["model"]) == expected.records()
    assert sorted(path.name for path in (tmp_path / "new").iterdir()) == ["r.jsonl.gz", "r.parquet"]


def test_csv_holds_no_formula(tmp_path, ledger, command):
    command("export", "r.CSV")
    with (tmp_path / "r.CSV").open(newline="", encoding="utf-8") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: row["model"])
    assert [row["reply"] for row in rows] == ["'" + REPLIES[0], "'" + REPLIES[1], *REPLIES[2:]]
    assert export(tmp_path / "one.csv.gz", ledger=ledger, models="it's 3") == 1
    assert gzip.decompress((tmp_path / "one.csv.gz").read_bytes()).startswith(b"job_id,model,")


def test_samples_hold_the_python_that_was_judged(tmp_path):
    code = "class Solution:\n    def add(self, a, b):\n        return a + b\n"
    bare = "def f():\n    return 1\n"
    prompt = "Add.\n```python\nclass Solution:\n    def add(self, a: int, b: int) -> int:\n```\n"
    reply = f"Like so:\n```python\n{code}```\nUse it:\n```python\nprint(Solution().add(1, 2))\n```"
    rows = [
        result("m", "add", True, language="python3", prompt=prompt, reply=reply),
        result("m", "add", "No Answer", language="python3", prompt=prompt, reply="I cannot.", seed=2),
        result("m", "add", "Provider Error", language="python3", prompt=prompt, seed=3),
        result(
            "m", "bare", True, language="python3", prompt="```\ndef f():\n```", reply=f"So:\n```\n{bare}```"
        ),
        result("m", "q", True, prompt="Six times seven?", reply="42"),
    ]
    export(tmp_path / "s.jsonl", ledger=make_ledger(tmp_path, rows), format="samples")
    samples = map(json.loads, (tmp_path / "s.jsonl").read_text().splitlines())
    assert {(one["task_id"], one["completion"]) for one in samples} == {
        ("add", code),
        ("add", ""),
        ("bare", bare),
        ("q", "42"),
    }


def test_it_writes_over_no_ledger_and_guesses_no_format(tmp_path, ledger):
    with pytest.raises(InputError, match="is a ledger"):
        export(ledger, ledger=ledger, format="csv")
    with pytest.raises(InputError, match="tells no format"):
        export(tmp_path / "r.xlsx", ledger=ledger)


def test_a_page_is_not_written_over_a_data_set(cli, tmp_path, ledger):
    (tmp_path / "q.jsonl").write_text("{}")
    done = cli("report", "--ledger", ledger, "--html", "q.jsonl", status=2)
    assert ("named like a data set" in done.stderr, (tmp_path / "q.jsonl").read_text()) == (True, "{}")
