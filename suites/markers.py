"""The ways in which a reply marks its answer: a box, a tag, a label, or "the answer is"."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

MAX_ANSWER_CHARACTERS = 8000
"""Of one answer. The longest real one, a colouring of 60 vertices, takes about 1,000."""
MAX_CANDIDATES = 100
"""How many markers without an answer are passed over before giving up."""

HEDGE = re.compile(
    r"\?|\b(?:maybe|perhaps|probably|possibly|(?:un)?likely|might|may|could|either|or(?! (?:less|fewer|equal))|if"
    r"|whether|unless|assum\w+|suppos\w+|guess\w*|seems?|appears?(?! at)|unsure|unclear|uncertain"
    r"|otherwise|not (?:sure|certain)"
    r"|(?:cannot|can't|unable to|to) (?:be )?(?:say|tell|determined?|decided?|check|know))\b",
    re.I,
)
SECOND_THOUGHTS = re.compile(
    r"\b(?:wait|hmm+|actually|however|mistake|(?:that|this)(?: is|'s) (?:wrong|incorrect|not)"
    r"|let(?: me|'s| us) (?:re|double|check|verify|try))",
    re.I,
)
WITHDRAWAL = re.compile(r"\b(?:wait|actually|mistake|wrong|incorrect)\b", re.I)
_CUES = ("\\boxed", "\\fbox", "<|begin_of_box|>", "answer", "Answer", "ANSWER", "#### ", "答案")
_CUE = re.compile(r"(?!#### (?![-$\d,./]++ *+(?:\n|$)))(?:" + "|".join(map(re.escape, _CUES)) + ")")
_BRACE = re.compile(r"(?<!\\)[{}]")
_TAG_START = re.compile(r"<(?:final_)?$", re.I)
_TAG_END = re.compile(r"</(?:final_)?answer>|<\|end_of_box\|>", re.I)
_LABEL_END = re.compile(
    r"(?:[*_ ]{0,4}+[:\uff1a]|[*_ ]{0,4}+(?=\n)|(?P<sentence>(?: to th\w+ \w+)? is\b:?|[是为]:?))[*_]{0,3}+\s*+"
)
_LABEL_START = re.compile(r"(?:^|\n|[.!:] )[\W_]{0,8}(?:(?:the|my|final|correct) )*$", re.I)
_FINAL = re.compile(r"final $", re.I)
_SENTENCE_START = re.compile(r"(?:[^\n.!?]|\.(?=\d))*+")
# "I hope this answer is useful" and "To get the answer: add 3" only speak of the answer.
_SPOKEN_OF = re.compile(r"\b(?:hope (?:th\w+|my)|this|that|your|to (?:get|find|reach|check) the) $", re.I)
_VALUE_END = re.compile(r"(?<!\\)[.!\u3002](?=[*_\"')]{0,3}\s)|\n|(?:, | \()not (?!sure|certain|only)")
_NO_VALUE = re.compile(
    r"(?:not|simple|clear|obvious|correct|right|wrong|as follows|below|let(?:'s| me| us)|first,|step|to \w+)\b",
    re.I,
)


class Marked(NamedTuple):
    rule: str
    """`boxed`, `answer_tag` or `label`."""
    text: str
    start: int
    end: int
    complete: bool
    """Whether it would stand even if the reply had been cut off."""


def last_marked(reply: str) -> Marked | None:
    """The last marked answer. "The answer is" in passing counts only where nothing else is marked."""
    in_passing = None
    for cue in islice(_cues_backwards(reply), MAX_CANDIDATES):
        before = reply[max(0, cue.start() - 40) : cue.start()]
        if cue[0].startswith("\\"):
            found = _boxed(reply, cue.end())
        elif cue[0].startswith("<"):
            found = _tagged(reply, cue.end())
        elif reply.startswith(">", cue.end()) and _TAG_START.search(before):
            found = _tagged(reply, cue.end() + 1)
        elif cue[0].startswith("#"):
            found = _labelled(reply, cue.end(), final=True)
        elif label := _LABEL_END.match(reply, cue.end(), cue.end() + 100):
            final = bool(_FINAL.search(before))
            if is_hedged(reply, cue.start()) or _SPOKEN_OF.search(before):
                continue
            if not (label["sentence"] or _LABEL_START.search(before) or re.search("[:\uff1a]", label[0])):
                continue
            found = _labelled(reply, label.end(), final)
            if label["sentence"] and not final:
                in_passing, found = in_passing or found, None
        else:
            continue
        if found and found.text.strip(" .\n\u2026"):
            # Of "\boxed{2} or \boxed{3}", neither is the answer.
            if rival := re.search(r"\}[\s$\\(),]*+or(?: \w+)?[\s$\\(]*+$", before):
                return found._replace(text=f"{before[: rival.start()]} or {found.text}")
            return found
    return in_passing


def _cues_backwards(reply: str) -> Iterator[re.Match[str]]:
    """In a long reply, looking for each cue apart is five times as fast as one pattern for all."""
    places = {cue: reply.rfind(cue) for cue in _CUES if cue[0] in reply}
    while (at := max(places.values(), default=-1)) >= 0:
        if found := _CUE.match(reply, at):
            yield found
        cue = max(places, key=places.__getitem__)
        places[cue] = reply.rfind(cue, 0, at)


def is_hedged(text: str, at: int) -> bool:
    """Whether what starts at `at` comes close after a doubt or a condition, in the same sentence."""
    backwards = _SENTENCE_START.match(text[max(0, at - 40) : at][::-1])
    return bool(backwards and HEDGE.search(backwards[0][::-1]))


def _boxed(reply: str, at: int) -> Marked | None:
    depth = 0
    if reply[at : at + 2].lstrip().startswith("{"):
        start = reply.index("{", at) + 1
        for brace in _BRACE.finditer(reply, at, at + MAX_ANSWER_CHARACTERS):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                return Marked("boxed", reply[start : brace.start()], start, brace.end(), True)
    return None


def _tagged(reply: str, start: int) -> Marked | None:
    closing = _TAG_END.search(reply, start, start + MAX_ANSWER_CHARACTERS)
    if closing:
        return Marked("answer_tag", reply[start : closing.start()], start, closing.end(), True)
    one_line = len(reply) - start < 200 and "\n" not in reply[start:].strip() and " tag" not in reply[start:]
    return Marked("answer_tag", reply[start:], start, len(reply), False) if one_line else None


def _labelled(reply: str, start: int, final: bool) -> Marked | None:
    """The value runs to the end of its sentence or line."""
    ending = _VALUE_END.search(reply, start, start + MAX_ANSWER_CHARACTERS)
    end = ending.start() if ending else min(len(reply), start + MAX_ANSWER_CHARACTERS)
    text, rest = reply[start:end], reply[end : end + MAX_ANSWER_CHARACTERS]
    if not re.search(r"\w", text) or _NO_VALUE.match(text) or text.endswith(":"):
        return None
    # "Answer:" also heads a whole solution, whose first sentence or numbered step is not the answer.
    first_step = re.fullmatch(r"[\d.]++", text) and re.match(r"\. ++\S", rest) and reply[start - 1] == "\n"
    working = len(text.split()) > 3 and ("=" in text or not re.match(r"[\W_]*+(?:\d|[A-J][).,:])", text))
    if first_step or (working and not final and re.search(r"\w", rest)):
        return None
    doubted = SECOND_THOUGHTS.search(rest)
    if doubted and WITHDRAWAL.search(rest, 0, doubted.end()):
        return None
    return Marked("label", text, start, end, ending is not None and not doubted)
