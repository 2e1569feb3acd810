"""The two ways in which a build saves the start of a runtime change no verdict."""

import psutil
import pytest
from msgspec.structs import replace

from hardeval.judges.languages import get_language
from hardeval.judges.local import LocalJudge
from hardeval.verdicts import Verdict
from tests.judges.problems import eventually, running
from tests.languages.battery import ADD, case, require_toolchain

JAVA = get_language("java").self_test
# Each uses that many milliseconds of CPU time while it is compiled, and then adds, unless `a` is 0.
SLOW_TO_BUILD = {
    "racket": """(begin-for-syntax (let spin () (when (< (current-process-milliseconds) %d) (spin))))
(define (add a b) (if (zero? a) (error "boom") (+ a b)))""",
    "elixir": """defmodule Solution do
  Enum.find(Stream.repeatedly(fn -> elem(:erlang.statistics(:runtime), 0) end), &(&1 > %d))
  def add(0, unused_error), do: raise("boom")
  def add(a, b), do: a + b
end""",
}
in_one_start = pytest.mark.parametrize("language", SLOW_TO_BUILD)


@pytest.fixture
def compilers():
    require_toolchain("java")
    before = set(psutil.Process().children(recursive=True))
    return lambda: [
        child
        for child in psutil.Process().children(recursive=True)
        if child not in before and child.name() == "java"
    ]


def test_one_javac_builds_many_submissions_and_ends_with_the_judge(compilers):
    with_helper = "class Helper { static int sum(int a, int b) { return a + b; } }\n"
    uses_helper = JAVA.replace("a + b", "Helper.sum(a, b)")
    with LocalJudge(1) as judge:
        assert judge.judge(ADD, "java", with_helper + uses_helper).passed
        [javac] = compilers()
        assert "Helper" in judge.judge(ADD, "java", uses_helper).detail["error"]
        assert judge.judge(ADD, "java", JAVA.replace("a + b", "a - b")).verdict is Verdict.WRONG_ANSWER
        assert compilers() == [javac]
    assert running([javac]) == []


def test_a_javac_that_has_ended_costs_no_verdict_and_is_replaced(compilers):
    with LocalJudge(1) as judge:
        assert judge.judge(ADD, "java", JAVA).passed
        [first] = compilers()
        first.kill()
        eventually(lambda: not running([first]))
        assert [judge.judge(ADD, "java", JAVA).passed for _ in range(2)] == [True, True]
        assert len(compilers()) == 1


def test_javac_runs_none_of_a_submission(compilers):
    halts = JAVA.replace("{", "{ static { Runtime.getRuntime().halt(3); }", 1)
    with LocalJudge(1) as judge:
        assert judge.judge(ADD, "java", halts).verdict is Verdict.RUNTIME_ERROR
        assert len(compilers()) == 1


@in_one_start
@pytest.mark.parametrize("build_ms", [1500, 3500])
def test_a_slow_build_does_not_count_against_the_time_limit(local_judge, language, build_ms):
    require_toolchain(language)
    grade = local_judge.judge(replace(ADD, time_limit_s=0.4), language, SLOW_TO_BUILD[language] % build_ms)
    assert grade.passed, grade


@in_one_start
def test_an_error_in_the_added_tests_is_told_without_the_compilers_words(local_judge, language):
    require_toolchain(language)
    hardened = replace(ADD, cases=(case(1, 2, gives=3), replace(case(0, 1, gives=1), added=True)))
    grade = local_judge.judge(hardened, language, SLOW_TO_BUILD[language] % 0)
    assert (grade.verdict, grade.detail["source_score"]) == (Verdict.RUNTIME_ERROR, 1)
    assert "boom" in grade.reason
    assert not any(word in grade.detail["error"] for word in ("built in", "unused_error"))


@pytest.mark.parametrize("body", ["Agent.start(fn -> 0 end, name: :zero)", ":persistent_term.put(:zero, 0)"])
def test_what_elixir_leaves_while_it_compiles_does_not_reach_the_run(local_judge, body):
    require_toolchain("elixir")
    zero = "Agent.get(:zero, & &1)" if "Agent" in body else ":persistent_term.get(:zero)"
    code = f"defmodule Solution do\n  {body}\n  def add(a, b), do: a + b + {zero}\nend"
    assert local_judge.judge(ADD, "elixir", code).verdict is Verdict.RUNTIME_ERROR


def test_the_allowance_for_the_build_is_none_for_sleeping(local_judge):
    require_toolchain("elixir")
    code = "defmodule Solution do\n  def add(a, b), do: Process.sleep(3000) && a + b\nend"
    brief = replace(ADD, cases=ADD.cases[:1], time_limit_s=0.2)
    assert local_judge.judge(brief, "elixir", code).verdict is Verdict.TIME_LIMIT


def test_a_java_class_may_have_any_name(local_judge):
    require_toolchain("java")
    code = "class Größe { static int zero; }\n" + JAVA.replace("a + b", "a + b + Größe.zero")
    assert local_judge.judge(ADD, "java", code).passed
