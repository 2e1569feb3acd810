import json

import pytest
from msgspec.structs import replace

from hardeval.errors import InputError
from hardeval.judges.local import LocalJudge
from hardeval.judges.problem import Case
from hardeval.problems.hardening import harden_problem
from hardeval.problems.sources.loading import load_problems, write_problems
from hardeval.suites.base import Context
from hardeval.suites.leetcode.references import read_references
from tests.harden.problems import equal_neighbours, solution

SMALL = equal_neighbours(size="20")
RIGHT = solution("return sum(nums[i] == nums[i - 1] for i in range(1, len(nums)))")
BLIND_TO_ZEROS = solution("return sum(a == b != 0 for a, b in pairwise(nums))")


@pytest.fixture(scope="module")
def judge():
    with LocalJudge(1) as local:
        yield local


def test_a_problem_without_a_reference_takes_the_first_that_passes_the_examples(judge):
    outcome = harden_problem(replace(SMALL, reference=None), judge, [solution("return 7"), "print 1", RIGHT])
    assert (outcome.status, outcome.problem.reference, outcome.disputed) == ("hardened", RIGHT, ())


def test_no_usable_reference(judge):
    outcome = harden_problem(replace(SMALL, reference=None), judge, [solution("return 7")])
    assert (outcome.status, outcome.problem.reference) == ("unchanged", None)


@pytest.mark.parametrize(("statement", "status"), [(SMALL.statement, "hardened"), ("Count.", "unread")])
def test_disputed_tests_are_dropped_and_listed(judge, statement, status):
    cases = (*SMALL.cases, Case("[0,0]", "0"), Case("[1,2]", "0"))
    flawed = replace(SMALL, reference=BLIND_TO_ZEROS, cases=cases, statement=statement)
    outcome = harden_problem(flawed, judge, [RIGHT])
    assert outcome.status == status
    assert outcome.problem.source_cases == (cases[0], cases[2])
    assert outcome.problem.notes["disputed"][0] == {
        "input": "[0,0]",
        "expected": "0",
        "other": "1",
        "added": False,
    }
    assert any(dispute.added for dispute in outcome.disputed) == (status == "hardened")
    assert all(judge.judge(outcome.problem, "python3", code).passed for code in (RIGHT, BLIND_TO_ZEROS))


def test_a_lone_reference_cannot_overrule_the_source(judge):
    given = replace(SMALL, reference=None, cases=(*SMALL.cases, Case("[0,0]", "1"), Case("[1,2]", "0")))
    outcome = harden_problem(given, judge, [BLIND_TO_ZEROS])
    assert (outcome.status, outcome.problem) == ("unchanged", given)


def test_folders_and_samples_take_turns(tmp_path):
    files = {
        "titled/0000-0099/0050.Pow(x, n)/Solution.py": "a = 1",
        "titled/0000-0099/0050.Pow(x, n)/Solution2.py": "a = 2",
        "titled/0400-0499/0456.132 Pattern/Solution.py": "b = 1",
        "flat/Python/powx-n.py": "\ufefffor i in xrange(3): d.iteritems()",
        "flat/Python/132-pattern.py": "b = 2",
        "flat/C++/powx-n.cpp": "int a;",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    samples = [
        {"task_id": "Powx-N", "completion": f"Here:\n```python\n{RIGHT}```"},
        {"task_id": "powx-n", "completion": BLIND_TO_ZEROS, "passed": False},
        {"task_id": "powx-n", "completion": BLIND_TO_ZEROS, "language": "java"},
        {"task_id": "another", "completion": RIGHT},
    ]
    (tmp_path / "s.jsonl").write_text("\r\n".join(map(json.dumps, samples)))
    problems = [replace(SMALL, slug=slug) for slug in ("powx-n", "132-pattern")]
    found = read_references([tmp_path / name for name in ("titled", "flat", "s.jsonl")], problems)
    assert {slug: [code.strip() for code in codes] for slug, codes in found.items()} == {
        "powx-n": ["a = 1", "for i in range(3): d.items()", RIGHT.strip(), "a = 2"],
        "132-pattern": ["b = 1", "b = 2"],
    }


@pytest.mark.parametrize(
    ("line", "message"),
    [('{"slug": "a"}', "is not a sample"), ('{"task_id": "a", "completion": 3}', "not text")],
)
def test_a_bad_samples_file(tmp_path, line, message):
    (tmp_path / "s.jsonl").write_text(line)
    with pytest.raises(InputError, match=f"s.jsonl.*{message}"):
        read_references([tmp_path / "s.jsonl"], [SMALL])


def test_the_command(cli, tmp_path):
    write_problems(tmp_path / "in.jsonl", [SMALL])
    (tmp_path / "more").mkdir()
    (tmp_path / "more/made-up.py").write_text(BLIND_TO_ZEROS)
    done = cli("harden", "in.jsonl", "--references", "more", "--out", "out.jsonl", "--format", "json")
    (problem,) = load_problems([tmp_path / "out.jsonl"], Context())
    assert json.loads(done.stdout)[0]["disputed"] == len(problem.notes["disputed"]) > 0
    assert "made-up: dropped a new test, since references answer both" in done.stderr
    assert problem.source_cases == SMALL.cases != problem.cases
    assert "nowhere" in cli("harden", "in.jsonl", "--references", "nowhere", "--out", "o", status=2).stderr


def test_python_2_code_that_divides_is_passed_over(tmp_path):
    for name, body in (("a", "return 3 / 2"), ("b", "return 3 // 2  # n/2")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "made-up.py").write_text(solution(body).replace("Solution", "Solution(object)"))
    [code] = read_references([tmp_path], [SMALL])["made-up"]
    assert "//" in code


def test_much_disagreement_means_that_a_promise_was_missed(judge):
    outcome = harden_problem(SMALL, judge, [solution("return 1")])
    assert (outcome.status, outcome.problem.cases) == ("unread", SMALL.cases)
    assert "references disagree on" in outcome.reason
