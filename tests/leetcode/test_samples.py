import json

import pytest

from hardeval.errors import InputError
from hardeval.workflows.samples import judge_samples
from tests.leetcode.records import REFERENCE, TEXT, dataset, jsonl, livecodebench

RIGHT = {"task_id": "total-weight", "completion": REFERENCE}


@pytest.fixture
def problems(tmp_path):
    return jsonl(
        tmp_path / "p.jsonl",
        dataset(),
        livecodebench(),
        dataset(task_id="loose", problem_description="If there are several, return any of them.\n" + TEXT),
        dataset(task_id="odd", starter_code="class Solution:\n    def f(self, root: 'Node') -> int:\n"),
    )


def test_the_command_writes_each_line_back_in_order(cli, problems, tmp_path):
    samples = [
        RIGHT | {"mine": [1]},
        RIGHT | {"completion": REFERENCE.replace("<=", "<"), "language": "Python"},
        {"task_id": 1007, "solution": f"Here:\n```python\n{REFERENCE}```"},
        RIGHT | {"completion": None},
        RIGHT,
    ]
    done = cli(
        "judge", problems, jsonl(tmp_path / "s.jsonl", *samples), "--out", "o.jsonl", "--format", "json"
    )
    lines = [json.loads(line) for line in (tmp_path / "o.jsonl").read_text().splitlines()]
    assert [line["verdict"] for line in lines] == [
        "Accepted",
        "Wrong Answer",
        "Accepted",
        "No Answer",
        "Accepted",
    ]
    assert [line["passed"] for line in lines] == [True, False, True, False, True]
    assert all(line == line | sample for line, sample in zip(lines, samples, strict=True))
    assert json.loads(done.stdout)[0] == {"verdict": "Accepted", "samples": 3, "share": 0.6}


def test_a_problem_that_cannot_be_judged_is_a_judge_error(cli, problems, tmp_path):
    done = cli("judge", problems, jsonl(tmp_path / "s.jsonl", RIGHT | {"task_id": "odd"}), status=1)
    assert json.loads(done.stdout)["verdict"] == "Judge Error"
    assert "the type Node" in done.stderr


def test_no_filter_applies_and_a_loose_verdict_says_so(problems):
    strict, loose = judge_samples(problems, [RIGHT, RIGHT | {"task_id": "loose"}])
    assert "caveat" not in strict
    assert loose["passed"]
    assert "several right answers" in loose["caveat"]


def test_grading_again_leaves_no_stale_reason(problems):
    (first,) = judge_samples(problems, [RIGHT | {"completion": ""}])
    (second,) = judge_samples(problems, [first | RIGHT])
    assert "reason" in first
    assert "reason" not in second


@pytest.mark.parametrize(
    ("sample", "message"),
    [
        (RIGHT | {"task_id": "total-weigth"}, "Did you mean 'total-weight'"),
        (RIGHT | {"language": "cobol"}, "no language 'cobol'"),
        (RIGHT | {"completion": [REFERENCE]}, "completion is not text"),
        ({"task_id": "total-weight"}, "has no completion"),
        ({"completion": ""}, "has no task_id"),
    ],
)
def test_a_bad_sample_is_reported_before_any_judging(problems, tmp_path, sample, message):
    shown = []
    samples = jsonl(tmp_path / "s.jsonl", RIGHT, sample)
    with pytest.raises(InputError, match=f"s.jsonl, line 2: .*{message}"):
        judge_samples(problems, samples, tmp_path / "o.jsonl", progress=lambda *step: shown.append(step))
    assert not shown
    assert not (tmp_path / "o.jsonl").exists()


def test_the_problems_are_not_overwritten(problems):
    with pytest.raises(InputError, match="holds the problems"):
        judge_samples(problems, [RIGHT], problems)
    with pytest.raises(InputError, match="holds the problems"):
        judge_samples(problems.parent, [RIGHT], problems)
    for _ in range(2):
        assert judge_samples(problems.parent, [RIGHT], problems.with_name("graded.jsonl"))[0]["passed"]


def test_samples_are_overwritten_only_if_they_come_back_whole(problems, tmp_path):
    plain = jsonl(tmp_path / "s.jsonl", RIGHT)
    assert judge_samples(problems, plain, plain)[0]["passed"]
    folded = jsonl(plain, {"question_id": "1007", "output_list": ["A long reply"], "code_list": [REFERENCE]})
    with pytest.raises(InputError, match="would be lost"):
        judge_samples(problems, folded, folded)
    assert "A long reply" in folded.read_text()


def test_a_livecodebench_id_gets_the_tests_of_every_source(problems):
    [by_id], [by_slug] = (
        judge_samples(problems, [RIGHT | {"task_id": name}]) for name in (1007, "total-weight")
    )
    assert by_id["detail"]["cases_total"] == by_slug["detail"]["cases_total"] > 2
