import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

from hardeval import InputError, LedgerError
from hardeval.store import database
from hardeval.store.ledger import Ledger
from hardeval.store.reader import Reader


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "it's [a]*=b" / "results.duckdb"
    with Ledger(path) as ledger:
        ledger.add_prompt("a", "first")
    return path


def prompts(path):
    with Reader(path) as reader:
        return [text for (text,) in reader.query("SELECT prompt FROM stored.prompts ORDER BY 1").rows]


def test_a_journal_is_taken_in_once_and_a_torn_line_is_dropped(path):
    with Reader(path) as reader:
        [(ledger_id, loaded)] = reader.query(
            "SELECT ledger_id, max(segment) FROM stored.state, stored.segments GROUP BY 1"
        ).rows
    folder = path.with_name("results.duckdb.run")
    folder.mkdir()
    (folder / f"{ledger_id}.{loaded}.prompts").write_text('{"item_key": "a", "prompt": "first"}\n')
    (folder / f"{ledger_id}.{loaded + 1}.prompts").write_text(
        '{"item_key": "b", "prompt": "second"}\n{"item_k'
    )
    (folder / f"another.{loaded + 1}.prompts").write_text('{"item_key": "c", "prompt": "not ours"}\n')
    assert prompts(path) == prompts(path) == ["first", "second"]


def test_a_reply_past_16_mb_is_stored_whole(path):
    with Ledger(path) as ledger:
        ledger.add_prompt("b", "\1" * (17 << 20))
    assert len(prompts(path)[0]) == 17 << 20


@pytest.mark.parametrize("live", [False, True])
def test_sql_cannot_change_anything(path, tmp_path, live):
    attacks = [
        "DELETE FROM stored.prompts",
        "COMMIT; DELETE FROM stored.prompts",
        "WITH gone AS (DELETE FROM stored.prompts RETURNING *) FROM gone",
        f"COPY results TO '{tmp_path}/out'",
        f"/* é */ EXPLAIN ANALYZE COPY results TO '{tmp_path}/out'",
        f"COPY (PIVOT results ON verdict) TO '{tmp_path}/out'",
        f"WITH c AS (COPY results TO '{tmp_path}/out') FROM c",
        f"FROM enable_logging(storage = 'file', storage_path = '{tmp_path}/out')",
        f"ATTACH '{tmp_path}/out'",
        "SET memory_limit = '1MB'",
        "DROP VIEW results",
        "",
    ]
    with Ledger(path) if live else Reader(path), Reader(path) as reader:
        for sql in attacks:
            with pytest.raises(InputError):
                reader.query(sql)
        assert reader.live == live
        assert reader.query("SELECT 1 AS a, 2 AS a;").records() == [{"a": 1, "a_1": 2}]
        assert reader.query("SELECT 1 a, 2 a, 3 a_1").records() == [{"a": 1, "a_2": 2, "a_1": 3}]
        assert reader.query("SELECT histogram(true) AS h").to_json() == '[{"h":{"true":1}}]'
        assert reader.query("PIVOT stored.prompts ON prompt GROUP BY item_key").rows == [("a", 1)]
    assert prompts(path) == ["first"]
    assert not (tmp_path / "out").exists()


def test_migrations_run_in_order_and_once_and_a_later_format_is_refused(path, tmp_path, monkeypatch):
    steps = [tmp_path / "a.sql", tmp_path / "b.sql"]
    for step in steps:
        step.write_text(f"UPDATE stored.prompts SET prompt = prompt || '{step.stem}'")
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, *steps])
    assert prompts(path) == ["firstab"]
    for _ in range(2):
        Ledger(path).close()
    assert prompts(path) == ["firstab"]
    monkeypatch.undo()
    with pytest.raises(LedgerError, match="later release"):
        prompts(path)


def test_another_file_is_refused_and_left_alone(tmp_path):
    duckdb.connect(tmp_path / "other.duckdb").close()
    shutil.copy(__file__, tmp_path / "text.duckdb")
    for file in tmp_path.iterdir():
        before = file.read_bytes()
        with pytest.raises(LedgerError, match="ledger"):
            Ledger(file)
        assert file.read_bytes() == before


def test_a_backlog_larger_than_the_writers_memory_is_committed(path, monkeypatch):
    monkeypatch.setattr("hardeval.store.ledger.BATCH_INTERVAL_S", 600)
    with Ledger(path) as ledger:
        for number in range(15):
            ledger.add_prompt(str(number), "x" * (15 << 20))
    assert ledger.failure is None
    with Reader(path) as reader:
        assert reader.query("SELECT count(*) FROM stored.prompts").rows == [(16,)]


def test_a_query_that_outlasts_the_run_is_answered_from_the_file(path):
    def ask():
        with Reader(path) as reader:
            return reader.query("SELECT count(sleep_ms(100)), count(*) FROM range(15)").rows[0][1]

    with ThreadPoolExecutor() as threads:
        with Ledger(path):
            answer = threads.submit(ask)
            time.sleep(0.5)
        assert answer.result() == 15


def test_a_run_waits_for_a_reader_that_is_taking_in_a_journal_but_not_for_another_run(path):
    with Ledger(path), pytest.raises(LedgerError, match="busy with another run"):
        Ledger(path)
    with ThreadPoolExecutor(1) as thread:
        with Ledger(path, migrate=False):
            opening = thread.submit(Ledger, path)
            time.sleep(1)
        opening.result().close()


@pytest.mark.parametrize(
    "rest_on_it",
    [lambda ledger: ledger.add_attempt({"item_key": "b"}), lambda ledger: ledger.put("batch", "b")],
)
def test_a_prompt_is_on_the_disk_before_what_rests_on_it(path, monkeypatch, rest_on_it):
    monkeypatch.setattr(Ledger, "_commit", lambda _: None)  # as between two commits
    with Ledger(path) as ledger:
        ledger.add_prompt("b", "second")
        rest_on_it(ledger)
        [file] = path.with_name("results.duckdb.run").glob("*.prompts")
        assert "second" in file.read_text()
