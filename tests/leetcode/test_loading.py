import datetime
import gzip
import json
import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hardeval.errors import InputError
from hardeval.judges.problem import Case, Stdio
from hardeval.problems.sources.loading import load_problems, write_problems
from hardeval.problems.sources.problem_file import problem_line
from hardeval.problems.sources.sets import read_set
from hardeval.suites.base import Context
from tests.leetcode import records
from tests.leetcode.records import dataset, jsonl, livecodebench, question

EXAMPLE = Case("[1,105,3]\n3", "4")


def test_a_dataset_record(load):
    problem = load(dataset())
    assert problem.cases == (EXAMPLE, Case("[5,6]\n5", "5"))
    assert "10^9 + 7" in problem.statement
    assert "crates.length <= 10^5" in problem.statement
    assert (problem.difficulty, problem.date) == ("easy", datetime.date(2025, 2, 3))
    assert (problem.reference, problem.exact_types, problem.excluded) == (records.REFERENCE, False, {})
    assert problem.question_id is None


def test_a_whole_number_saved_with_a_point(load):
    assert load(dataset(question_id=7.0)) == load(dataset(question_id=7))


def test_an_early_dataset_record(load):
    meta = {"question_title": records.TEXT, "lang_code": records.STARTER.rstrip(), "difficulty": "Hard"}
    test = "def check(candidate):\n    assert candidate(limit = 2, crates = [1,\n2]) == 3\n"
    problem = load({"task_id": "old", "meta": meta, "test": test})
    assert problem.cases == (EXAMPLE, Case("[1,2]\n2", "3"))
    assert (problem.difficulty, problem.examples_only) == ("hard", True)


def test_dirty_tests_are_dropped(load):
    dirty = [
        (f"crates = [{n}], limit = 5", shown)
        for n, shown in enumerate(["Error: no", "inf", "None", "1.5"], 1)
    ]
    dirty += [("crates = [1]", "1"), ("crates = [0], limit = 5", "0"), ("crates = [1], limit = 10001", "1")]
    problem = load(dataset(dirty))
    assert problem.cases == (EXAMPLE,)
    assert problem.examples_only
    assert problem.notes["invalid_tests"] == {"1 <= crates[i], limit <= 10^4": 2}


def test_a_constraint_that_an_example_breaks_is_not_trusted(load):
    text = records.TEXT.replace("limit <= 104", "limit <= 50")
    assert len(load(dataset([("crates = [99], limit = 1", "0")], problem_description=text)).cases) == 2


def test_unquoted_strings(load):
    starter = "class Solution:\n    def f(self, s: str) -> str:\n"
    tests = [('s = "a"', "007"), ('s = "b"', ""), ('s = "c"', "Error: index"), ('s = "d"', "[1]")]
    problem = load(dataset(tests, starter_code=starter, problem_description="Do it."))
    assert [case.expected for case in problem.cases] == ['"007"', '""', '"[1]"']


def test_in_place_answers_come_from_the_examples(load):
    starter = "class Solution:\n    def f(self, row: List[int]) -> None:\n"
    text = "Turn it.\nExample 1:\nInput: row = [1,2]\nOutput: [2,1]"
    problem = load(
        dataset(
            [("row = [3,4]", "None"), ("row = [5]", "[]")], starter_code=starter, problem_description=text
        )
    )
    assert problem.cases == (Case("[1,2]", "[2,1]"),)


@pytest.mark.parametrize("given", ["head = [1,2], loop = 0", "head = 5"])
def test_hidden_arguments_are_unsupported(load, given):
    starter = "class Solution:\n    def f(self, head: Optional[ListNode]) -> bool:\n"
    text = f"Look.\nExample 1:\nInput: {given}\nOutput: true"
    assert list(
        load(dataset([(given, "True")], starter_code=starter, problem_description=text)).excluded
    ) == ["unsupported"]


def test_livecodebench(load):
    assert load(livecodebench()).cases == (Case("[1,2]\n1", "1"), Case("[7,8]\n9", "15"))
    tests = json.dumps([{"input": "1 2\n", "output": "3\n"}])
    whole = load(
        livecodebench(platform="atcoder", question_id="abc1_a", starter_code="", private_test_cases=tests)
    )
    assert (whole.slug, whole.interface, whole.cases[-1]) == ("abc1_a", Stdio(), Case("1 2\n", "3\n"))


def test_a_pickle_runs_nothing(load, tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "canary"),)

    with pytest.raises(InputError, match="line 1: private_test_cases cannot be unpacked"):
        load(livecodebench(private_test_cases=records.packed(MakesFolder())))
    assert not (tmp_path / "canary").exists()


def test_a_question(load):
    problem = load(question())
    assert problem.statement.endswith("- 1 <= crates.length <= 10^5")
    assert problem.cases == (Case("[2,2]\n2", "4"),)
    assert (problem.question_id, problem.users_acceptance) == ("1007", 0.25)
    assert problem.examples_only
    assert problem.exact_types


@pytest.mark.parametrize(
    ("record", "kind"),
    [
        (question(content=records.HTML + '<img src="x">'), "image"),
        (question(content=records.HTML + '<a href="x">x</a>'), "link"),
        (question(content=None, isPaidOnly=True), "no-statement"),
        (question(categoryTitle="Database"), "not-algorithmic"),
        (question(records.META | {"manual": True, "params": []}), "unsupported"),
        (question({"classname": "Tally", "constructor": {"params": []}, "methods": []}), "several-functions"),
        (question(content="<p>No examples.</p>"), "no-tests"),
    ],
)
def test_reasons_to_leave_out(load, record, kind):
    assert kind in load(record).excluded


def test_leetgptsolver_files_and_their_set(tmp_path):
    body = {key[0].upper() + key[1:]: value for key, value in question(None)["data"]["question"].items()}
    record = {"Question": {"Data": {"Question": body}}, "CreatedAtApprox": "2024-09-01T10:00:00Z"}
    jsonl(tmp_path / "problems/total-weight.json", record)
    jsonl(tmp_path / "problems/other.json", {"unrelated": 1})
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets/set.txt").write_text("# one\nproblems/total-weight.json\n")
    for source in ("problems", "sets/set.txt"):
        (problem,) = load_problems([source], Context(tmp_path))
        assert (problem.date, problem.cases) == (datetime.date(2024, 9, 1), (Case("[2,2]\n2", "4"),))


def test_without_metadata_the_types_come_from_java(load):
    java = "class Solution {\n    public long totalWeight(List<Integer> crates, int limit) {\n    }\n}"
    snippets = [{"langSlug": "python3", "code": records.STARTER}, {"langSlug": "java", "code": java}]
    problem = load(question(None, codeSnippets=snippets))
    assert problem.interface == load(question()).interface
    assert problem.exact_types
    assert not load(question(None)).exact_types


def test_a_set_file_as_people_write_it(tmp_path):
    text = (
        "\ufeff# a\r\na-b\r\n\r\nproblems\\c.json # d\r\n https://leetcode.com/problems/e/description/\r\na-b"
    )
    (tmp_path / "set.txt").write_bytes(text.encode())
    assert read_set(tmp_path / "set.txt") == ["a-b", "c", "e"]


def test_merging_takes_the_best_of_each_in_any_order(load):
    problem = load(dataset(), livecodebench(), question())
    assert problem == load(question(), livecodebench(), dataset())
    assert "on the site" in problem.statement
    assert (problem.interface.params[0].type, problem.exact_types) == ("list<integer>", True)
    assert (len(problem.cases), problem.examples_only) == (5, False)
    assert (problem.reference, problem.date) == (records.REFERENCE, datetime.date(2025, 2, 1))


def test_a_paid_problem_gets_its_statement_from_a_data_set(load):
    problem = load(question(content=None, isPaidOnly=True, codeSnippets=None), dataset())
    assert (problem.excluded, problem.question_id, len(problem.cases)) == ({}, "1007", 2)


@pytest.mark.parametrize("name", ["own.jsonl", "own.jsonl.gz"])
def test_our_format_keeps_everything(load, tmp_path, name):
    problem = load(dataset(), question())
    write_problems(tmp_path / name, [problem])
    assert load_problems([name], Context(tmp_path)) == [problem]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hardeval_problem": 2}, "Upgrade hardeval"),
        ({"hardeval_problem": "1"}, "must be the number 1, not '1'"),
        ({"checkr": ""}, "Did you mean 'checker'"),
        (
            {"interface": {"shape": "function", "name": "f", "params": [], "returns": "void", "inplace": 0}},
            "Did you mean 'in_place'",
        ),
        ({"order": "some"}, "order"),
        ({"cases": [{"input": "[1]", "expected": "1"}]}, "case 1 must have 2 lines"),
        (
            {"interface": {"shape": "function", "name": "f", "params": [], "returns": "int"}},
            "'int' is not a type",
        ),
        ({"time_limit_s": 0}, "above 0"),
    ],
)
def test_a_fault_in_our_format_is_named(load, change, message):
    with pytest.raises(InputError, match=f"problems.jsonl, line 1: .*{message}"):
        load(json.loads(problem_line(load(dataset()))) | change)


def test_a_file_of_something_else(load):
    with pytest.raises(InputError, match="line 1: is not a problem"):
        load({"task_id": "a", "completion": "b"})


ODD = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["input", "name"]), inner),
    max_leaves=4,
)


@pytest.mark.parametrize("record", [dataset(), livecodebench(), question()["data"]["question"]])
@given(data=st.data())
def test_a_damaged_record_loads_or_is_named(load, record, data):
    damage = data.draw(st.dictionaries(st.sampled_from(list(record)), ODD, max_size=2))
    try:
        assert load(record | damage).slug
    except InputError as error:
        assert "line 1" in str(error)


@pytest.fixture
def served(tmp_path, monkeypatch):
    monkeypatch.setenv("HARDEVAL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_url_is_downloaded_once(served, tmp_path):
    file, url = tmp_path / "p.jsonl.gz", f"{served}/p.jsonl.gz"
    with pytest.raises(InputError, match="has not been downloaded"):
        load_problems([url], Context(offline=True))
    with pytest.raises(InputError, match="answered 404") as failure:
        load_problems([f"{url}?token=secret"], Context())
    assert "secret" not in str(failure.value)
    file.write_text("{broken")
    with pytest.raises(InputError, match=r"p\.jsonl\.gz, line 1"):
        load_problems([url], Context())
    file.write_bytes(gzip.compress(json.dumps(dataset()).encode()))
    first = load_problems([url], Context())
    file.unlink()
    assert load_problems([url], Context(offline=True)) == first


def test_a_bad_file_that_a_remote_set_lists_is_downloaded_again(served, tmp_path):
    (tmp_path / "listing.txt").write_text("total-weight.json\n")
    (tmp_path / "total-weight.json").write_text("{broken")
    with pytest.raises(InputError, match=r"total-weight\.json"):
        load_problems([f"{served}/listing.txt"], Context())
    jsonl(tmp_path / "total-weight.json", question())
    assert [problem.slug for problem in load_problems([f"{served}/listing.txt"], Context())] == [
        "total-weight"
    ]


def test_added_tests_stay_so_when_another_source_has_other_types(load, tmp_path):
    hardened = replace(load(dataset()), cases=(EXAMPLE, Case("[9]\n9", "9", added=True)))
    write_problems(tmp_path / "hard.jsonl", [hardened])
    [merged] = load_problems([tmp_path / "hard.jsonl", jsonl(tmp_path / "site.jsonl", question())], Context())
    assert merged.interface != hardened.interface
    assert [case.input for case in merged.cases if case.added] == ["[9]\n9"]


def test_a_date_may_be_a_number_of_eight_digits(load):
    assert load(dataset(estimated_date=20250131)).date == datetime.date(2025, 1, 31)


@pytest.mark.parametrize(
    ("promise", "kept"), [("the cart never tips over", False), ("the answer fits in a 32-bit integer", True)]
)
def test_model_written_inputs_go_where_a_promise_cannot_be_checked(load, promise, kept):
    pairs = [{"input": f"crates = [{n}], limit = 9", "output": str(n)} for n in range(1, 9)]
    text = f"{records.TEXT.rstrip()}\nThe input is generated such that {promise}."
    problem = load(dataset(problem_description=text, input_output=pairs))
    assert (len(problem.cases) > len(pairs), problem.examples_only) == (kept, not kept)


def test_a_large_file_reads_the_same_from_the_cache_until_it_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("HARDEVAL_CACHE", str(tmp_path / "cache"))
    path = tmp_path / "large.jsonl"
    path.write_text(json.dumps(dataset() | {"task_id": "first", "response": "x" * 200_000}))
    parsed = load_problems([path], Context())
    assert len(list(tmp_path.glob("cache/problems/*"))) == 1
    assert load_problems([path], Context()) == parsed
    assert load_problems([path], Context(), only=["other"]) == []
    path.write_text(path.read_text().replace('"first"', '"other"'))
    assert [problem.slug for problem in load_problems([path], Context())] == ["other"]
