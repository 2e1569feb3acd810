import pytest

from hardeval.judges.problem import Case, Function, Stdio
from hardeval.problems.statements.answers import (
    allows_any_case,
    answer_order,
    likeness_checker,
    several_answers,
)


def returning(kind):
    return Function("f", (), kind)


@pytest.mark.parametrize(
    ("statement", "kind", "order"),
    [
        ("List the owners. You may return them in any order.", "string[]", "any"),
        ("Return all ways to cut the rope.", "integer[][]", "any"),
        ("Return all ways to cut the rope, sorted by length.", "integer[][]", "exact"),
        ("Return the subsets of coins that pay it, in any order.", "integer[][]", "any-nested"),
        ("answer[0] has the winners and answer[1] the rest, returned in any order.", "long[][]", "any-inner"),
        ("You may stack the crates in any order. Return the heights.", "integer[]", "exact"),
        ("Return the word made of them in any order.", "string", "exact"),
    ],
)
def test_order(statement, kind, order):
    assert answer_order(statement, returning(kind), []) == order


def test_inner_order_counts_where_the_tests_show_that_it_does():
    statement = "Return the combinations that open the safe, in any order."
    assert answer_order(statement, returning("integer[][]"), [Case("", "[[1,2],[2,1]]")]) == "any"


@pytest.mark.parametrize(
    ("statement", "interface", "several"),
    [
        ("If several routes tie, return any of them.", returning("integer[]"), True),
        ("Return the position of any summit.", returning("integer"), True),
        ('Name it.\nExample 1:\nOutput: "a"\n"b" is also a valid answer.', returning("string"), True),
        ("If there are multiple solutions, print any.", Stdio(), True),
        ("Any answer within 10^-6 is accepted.", Stdio(), False),
        ("In a move, choose any two piles. Return the moves.", returning("integer"), False),
        ("If there are multiple answers, return the smallest.", returning("string"), False),
        ("Return the largest sum of any window.", returning("long"), False),
    ],
)
def test_several_answers(statement, interface, several):
    assert bool(several_answers(statement, interface, "exact")) == several


def test_the_likeness_checker_rejects_what_cannot_be_right():
    scope = {}
    exec(likeness_checker("Rearrange the letters, or return an empty word.", returning("string")), scope)
    assert scope["check"](["aabb"], "abab", "baba")
    for wrong in ("abaa", "aba", "", 4):
        assert not scope["check"](["aabb"], "abab", wrong)
    assert not scope["check"](["aaa"], "", "aaa")


@pytest.mark.parametrize(
    ("sentence", "several", "any_case"),
    [
        ("Print one way to split it.", True, False),
        ("Construct one sequence that satisfies the conditions.", True, False),
        ("If several such paths exist, you may output whichever you like.", True, False),
        ("You may print the pairs in any order.", True, False),
        ("Sample Output 1\n\n3\n\nThe output 4 is also considered correct.", True, False),
        ("Print one integer that is the sum.", False, False),
        ("Print the number of ways to choose any one of the cards.", False, False),
        ("Any answer with an error of at most 10^{-6} is accepted.", False, False),
        ("You can output the answer in any case (upper or lower).", False, True),
        ("The judge is case-insensitive.", False, True),
        ("Print Yes if the password is accepted.", False, False),
        ("The strings yEs and yes are recognized as positive.", False, True),
        ("If there are multiple answers within the limit, print any of them.", True, False),
        ("In any case, print the sum. Names are case-insensitive.", False, False),
    ],
)
def test_what_a_contest_statement_allows(sentence, several, any_case):
    assert bool(several_answers(sentence, Stdio(), "exact")) == several
    assert allows_any_case(sentence, Stdio()) == any_case
