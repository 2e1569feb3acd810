"""A suite of a million questions keeps them on disk. Here the bounds are lowered, so that ten are enough."""

import json
import tempfile

import pytest

import hardeval
from hardeval import spool
from hardeval.engine import session
from hardeval.store.ledger import Ledger
from tests.engine.conftest import QA

LIMIT = "SELECT current_setting('memory_limit')"


@pytest.fixture(autouse=True)
def low_bounds(monkeypatch):
    monkeypatch.setattr(spool, "IN_MEMORY", 3)
    monkeypatch.setattr(session, "_LARGE_PLAN", 3)


@pytest.mark.parametrize("size", [0, 3, 4, 10])
def test_a_spool_reads_like_a_list(size):
    entries = [{"n": str(n) * n} for n in range(size)]
    kept = spool.Spool(iter(entries))
    assert list(kept) == [kept[at] for at in range(-size, 0)] == entries
    assert (len(kept), kept[2:8:2]) == (size, entries[2:8:2])
    with pytest.raises(IndexError):
        kept[size]


def test_a_run_resumes_and_stores_each_prompt_once(lab):
    lab.run(limit=5)
    lab.bench("seeds = [0, 1]")
    [score] = lab.run().scores.records()
    assert (score["scored"], score["accuracy"], len(lab.server.log)) == (20, 0.5, 20)
    assert sorted(lab.rows("SELECT prompt FROM prompts")) == [(f"question {n}",) for n in range(10)]


@pytest.mark.parametrize(
    ("match", "row"),
    [("regex", {"answer": "^4[12]$"}), ("choice", {"answer": 1, "choices": ["red", "green"]})],
)
def test_items_from_the_disk_are_those_of_a_small_file(lab, monkeypatch, match, row):
    lines = (json.dumps({"prompt": f"question {n}"} | row) for n in range(10))
    (lab.folder / "q.jsonl").write_text("\n".join(lines))
    lab.server.reply = {"regex": "42", "choice": "Answer: B"}[match]
    lab.bench(suites=f'{QA}match = "{match}"')
    assert lab.run().scores.records()[0]["accuracy"] == 1
    monkeypatch.setattr(spool, "IN_MEMORY", 100)
    assert (lab.run().scores.records()[0]["stale"], len(lab.server.log)) == (0, 10)


def test_a_temporary_folder_that_cannot_be_written_is_explained(lab, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(lab.folder / "q.jsonl"))
    with pytest.raises(hardeval.InputError, match="TMPDIR"):
        hardeval.plan()


@pytest.mark.parametrize("need", ["a long row", "a user's query", "a large query"])
def test_the_ledger_takes_its_usual_memory_when_it_needs_it(tmp_path, need):
    with Ledger(tmp_path / "ledger.duckdb") as ledger:
        usual = ledger.query(LIMIT)
        with ledger.less_memory(32):
            assert ledger.query(LIMIT) != usual
            if need == "a long row":
                ledger.add_prompt("key", "x" * 100_000)
                ledger.commit()
            elif need == "a user's query":
                hardeval.sql("SELECT 1", ledger=ledger.path)
            else:
                assert ledger.query("SELECT len(list(range)) FROM range(5000000)").rows == [(5_000_000,)]
            assert ledger.query(LIMIT) == usual
