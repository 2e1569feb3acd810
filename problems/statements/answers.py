"""Reads from a statement which answers count as right: in what order, and whether there are several."""

import re
from collections.abc import Sequence

from hardeval.judges.problem import Case, Design, Function, Interface, Order, Stdio
from hardeval.problems.statements.text import sections
from hardeval.problems.statements.values import answer_type, element_type
from hardeval.text import from_json


def _pattern(*alternatives: str) -> re.Pattern[str]:
    return re.compile("|".join(alternatives), re.IGNORECASE)


_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_ANY_ORDER = _pattern(
    r"\b(?:return|returned|answer|output|result)\b.{0,200}\bin any (?:arbitrary )?order",
    r"\border\b.{0,80}\b(?:output|answer|returned|result)\b.{0,80}(?:not|n't) (?:matter|important)",
    r"\b(?:output|answer|returned|result)\b.{0,80}\border\b.{0,40}(?:not|n't) (?:matter|important)",
    r"order of the elements may be changed",
    r"任意顺序",
)
_ALL_OF_THEM = _pattern(
    r"\b(?:return|generate|find|compute|print)\b(?: \w+){0,6} all\b",
    r"\breturn (?:(?:a|the) list of (?:the )?|the )\w+s (?:that|who)\b",
)
_ORDER_IS_SET = _pattern(
    r"\border\b|\bsort|ascending|descending|lexicograph|left to right|top to bottom|traversal",
    r"\bquer(?:y|ies)\b|\b\w+\[i\] (?:is|should|=)|\bi-?th\b|\b(?:size|length) (?:2|n|two)\b",
    r"\bafter\b|replac",
)
_INNER_SETS = _pattern(
    r"\b(?:combinations?|subsets|triplets|quadruplets|anagrams|critical connections|groups of duplicate)\b"
)
_INNER_ONLY = _pattern(r"\b(?:in|of) (?:the|each) (?:lists|list|sublists?|rows?|edges)\b.{0,40}any order")
_POSITIONAL = _pattern(r"answer\[[01]\]", r"find all the \w+ and [\w-]+ edges")
_SEVERAL = _pattern(
    r"\b(?:return|print|output|choose)(?: the \w+ (?:of|to))? any\b"
    r"(?! order| of the following| element| number| of the [a-z]+s (?:in|from))",
    r"\bany (?:\w+ ){0,3}(?:answer|solution|of them)s?\b.{0,120}\b(?:accepted|acceptable|correct)",
    r"(?:multiple|several|more than one|many) (?:\w+ ){0,2}(?:answer|solution|result)s?\b.{0,80}\bany\b",
    r"返回任意|任意一个答案",
)
_ALSO_RIGHT = _pattern(
    r"\b(?:also|another) (?:(?:be|been|have|an?|considered) )*(?:accepted|acceptable)",
    r"\b(?:also an?|another|other) (?:valid|correct|accepted|possible) (?:answer|solution|output)s?\b",
    r"\bis also correct\b",
)
# Contests word it in their own ways, which in a function's statement would mean something else.
_SEVERAL_OUTPUTS = _pattern(
    r"\b(?:print|output|find|construct|show|give|report)(?: out)? (?:any|one|an arbitrary) "
    r"(?:such|of (?:them|these|those|the (?:possible|valid|optimal))|possible|valid|way|example|solution)\b",
    r"\b(?:print|output|find|construct|show) one (?!line|integer|number|of\b|string\b)(?:\w+ ){1,4}"
    r"(?:that|which|satisfying|such)\b",
    r"\bif (?:so|it is|it does|possible|(?:it|one|they) exists?)\b.{0,30}\b(?:find|print|construct|show) one\b",
    r"\bany (?:\w+ ){0,3}(?:output|answer|solution|one|of them|of these)s?\b.{0,120}"
    r"\b(?:accepted|acceptable|(?:considered|judged|is|as) correct|will do|is fine)",
    r"\b(?:multiple|several|more than one|many) .{0,80}\b(?:print|output|accept)\w* (?:any|either|whichever)\b",
    r"\b(?:print|output) (?:either one|either of|whichever (?:one )?you)\b",
    r"\b(?:any|either) (?:valid|correct|optimal|such|one|of them|of these) (?:\w+ ){0,6}"
    r"(?:will|may|can) be (?:accepted|printed|output)\b",
    r"\b(?:print|output|printed|listed)\b.{0,80}\bin (?:any|arbitrary) order",
    r"\b(?:answer|output|solution) (?:is not|may not be|need not be) unique",
    r"\b(?:do(?:es)? not (?:need|have) to|need not|not (?:necessary|required) to) (?:be )?(?:minimi[sz]|maximi[sz])",
    r"\b(?:also|other outputs?)\b.{0,80}\b(?:is|are|be|considered|judged(?: as)?) (?:also )?(?:correct|accepted)\b",
    r"\b(?:output|answer|print)\w*\b.{0,80}\balso (?:be )?(?:considered |judged )?(?:correct|accepted|valid)\b",
)
_FORBIDDEN = _pattern(r"(?:\bnot|n't|\bnever) (?:print|output) any\b")
_ANY_CASE = _pattern(
    r"\b(?:print|output|write|answer|letter|word)\w*\b.{0,80}\bin (?:any|either|arbitrary) (?:letter )?"
    r"(?:case|register|capitali[sz]ation)",
    r"\b(?:judge|checker|output|answer)s?\b.{0,40}"
    r"(?:case[- ]insensitive|not case[- ]sensitive|ignores? (?:letter )?case)",
    r"\b(?:can|may) (?:print|output|write)\b.{0,60}\b(?:upper|lower)[- ]?(?:case)? or (?:upper|lower)",
    r"\bcase of (?:the |each )?(?:letters?|output|answer)\b.{0,30}(?:not|n't) matter",
    r"\b(?-i:yEs)\b.{0,80}\b(?:recognized|accepted)",
)
_TIE_BROKEN = _pattern(r"lexicographically|answer is (?:guaranteed to be )?unique|guaranteed to be unique")
_TOLERANCE = _pattern(r"10\^?\{?-\d|1e-\d|\berror\b|\bwithin\b.{0,20}\d")
_RANDOM = _pattern(r"\b(?:randomly|a random|random (?:point|element|node|integer|index)|equally likely)\b")
_INTERACTIVE = _pattern(r"\binteractive (?:problem|task)\b")

LIKENESS_CHECKER = '''\
def check(args, expected, actual):
    """Necessary conditions only: the answer is like the known one, in kind, size and material."""
    if actual == expected:
        return True
    if type(actual) is not type(expected) or is_none_found(expected) or is_none_found(actual):
        return False
    if not isinstance(expected, (list, str)):
        return True
    if any(isinstance(arg, type(expected)) and items(arg) == items(expected) for arg in args) and REARRANGES:
        return items(actual) == items(expected)
    return len(items(actual)) == len(items(expected)) or size(actual) == size(expected) or not SAME_SIZE


def size(value):
    return sum(len(item) if isinstance(item, list) else item is not None for item in value)


def items(value):
    return sorted(repr(item) for item in value if item is not None)


def is_none_found(value):
    return value in ("", [], -1, None) or (isinstance(value, list) and all(item == -1 for item in value))
'''

PRINTED_LIKENESS_CHECKER = '''\
def check(args, expected, actual):
    """Necessary conditions only: both find a solution or both find none, and numbers answer numbers."""
    wanted, given = expected.lower().split(), actual.lower().split()
    if not wanted or not given or wanted in NONE_FOUND or given in NONE_FOUND:
        return wanted == given
    if decisions(wanted) != decisions(given):
        return False
    return all(map(is_number, given)) or not all(map(is_number, wanted))


NONE_FOUND = (["-1"], ["no"], ["impossible"])


def decisions(words):
    return [word for word in words if word in ("yes", "no", "possible", "impossible")]


def is_number(word):
    return word.lstrip("-").replace(".", "", 1).isdigit()
'''


def _sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if len(sentence) < 1000]


def answer_order(statement: str, interface: Interface, cases: Sequence[Case]) -> Order:
    if not isinstance(interface, Function) or (inner := element_type(answer_type(interface))) is None:
        return "exact"
    description, _, constraints = sections(statement)
    nested = element_type(inner) is not None
    said = [sentence for sentence in _sentences(statement) if _ANY_ORDER.search(sentence)]
    if not said:
        lists_all = _ALL_OF_THEM.search(description) and not _ORDER_IS_SET.search(description + constraints)
        if not (lists_all and interface.in_place is None):
            return "exact"
    if nested and _POSITIONAL.search(description):
        return "any-inner"
    if not nested:
        return "any"
    inner_sets = _INNER_SETS.search(description) or any(map(_INNER_ONLY.search, said))
    return "any-nested" if inner_sets and not any(map(_differ_by_inner_order, cases)) else "any"


def _differ_by_inner_order(case: Case) -> bool:
    """Whether two of an answer's arrays would be one if their own order did not count."""
    rows = [tuple(map(repr, row)) for row in from_json(case.expected)]
    return len({tuple(sorted(row)) for row in rows}) < len(set(rows))


def several_answers(statement: str, interface: Interface, order: Order) -> str | None:
    """The statement's own sentence, if it allows answers that differ in more than order or rounding."""
    if isinstance(interface, Function) and answer_type(interface) in ("boolean", "double"):
        return None
    if isinstance(interface, Stdio):
        return _several_outputs(statement)
    description, examples, constraints = sections(statement)
    for sentence in _sentences(description + constraints):
        found = _SEVERAL.search(sentence)
        if found and not _TOLERANCE.search(sentence):
            # "Choose any" is mostly a move in a game.
            if found[0].lower().startswith("choose") and "answer" not in sentence:
                continue
            return sentence.strip()
    if order != "exact" or _TIE_BROKEN.search(description):
        return None
    if isinstance(interface, Function) and answer_type(interface) in ("integer", "long"):
        return None
    return next((s.strip() for s in _sentences(examples) if _ALSO_RIGHT.search(s)), None)


def _several_outputs(statement: str) -> str | None:
    rounds = _TOLERANCE.search(statement)
    for sentence in _sentences(statement):
        found = _SEVERAL.search(sentence)
        allows = found and not found[0].lower().startswith("choose")
        if allows or _SEVERAL_OUTPUTS.search(sentence) or _ALSO_RIGHT.search(sentence):
            # Another spelling or rounding of the one answer is not another answer.
            rounded = _TOLERANCE.search(sentence) or (rounds and re.search(r"\d\.\d", sentence))
            if not (rounded or _ANY_CASE.search(sentence) or _FORBIDDEN.search(sentence)):
                return sentence.strip()
    return None


def allows_any_case(statement: str, interface: Interface) -> bool:
    return isinstance(interface, Stdio) and any(map(_ANY_CASE.search, _sentences(statement)))


def likeness_checker(statement: str, interface: Interface) -> str | None:
    """For several right answers where nobody wrote a checker. It rejects only what cannot be right."""
    if not isinstance(interface, Function):
        return PRINTED_LIKENESS_CHECKER if isinstance(interface, Stdio) else None
    description = sections(statement)[0]
    rearranges = bool(re.search(r"rearrang|permut|\bsort|reorder|\bmove all", description, re.IGNORECASE))
    sized = r"longest|shortest|minimum|maximum|\blength\b|\bsize\b|\bi-?th\b|\[i\]|\bn\b|tree"
    same_size = rearranges or bool(re.search(sized, description, re.IGNORECASE))
    return f"REARRANGES = {rearranges}\nSAME_SIZE = {same_size}\n\n\n{LIKENESS_CHECKER}"


def is_random(statement: str, interface: Interface) -> bool:
    """Whether a right solution gives other answers each time."""
    if isinstance(interface, Design):
        return bool(_RANDOM.search(sections(statement)[0]))
    return isinstance(interface, Function) and bool(re.match(r"rand\d", interface.name))


def is_interactive(statement: str, interface: Interface) -> bool:
    return isinstance(interface, Stdio) and bool(_INTERACTIVE.search(statement))
