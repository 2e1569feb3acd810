"""The one rule that tells a model's reasoning from its answer, where both come in one text."""

import re
from functools import lru_cache

_THINK = r"(?i:(?:[a-z]{1,12}[:_])?think(?:ing)?|thoughts?)"
_ASKED_FOR = r"(?i:reasoning|scratchpad|reflection)"
_HEADER = r"[^\n]{0,80}?<\|message\|>"
# Each pattern starts with a literal, which lets a search skip ordinary text.
_MARKERS = {
    "opening": (
        rf"<{_THINK}>",
        r"\[THINK\]",
        "◁think▷",
        r"<\|(?:begin_of_thought|START_THINKING|inner_prefix)\|>",
        r"<\|channel>thought",
        rf"<\|channel\|>(?:analysis|commentary)(?:{_HEADER})?",
    ),
    "closing": (
        rf"</{_THINK}>",
        r"\[/THINK\]",
        "◁/think▷",
        r"<\|(?:end_of_thought|END_THINKING|inner_suffix)\|>",
        r"<channel\|>",
        # These open the answer, and so close all that came before.
        rf"<\|channel\|>final(?:{_HEADER})?",
        r"<\|(?:begin_of_solution|START_RESPONSE)\|>",
        r"\[BEGIN FINAL RESPONSE\]",
    ),
    # Tags that prompts ask for. They count only before the answer begins: within it, as in
    # <root><reasoning>, they are its explanation. Models leave them open, so an answer's tag closes them too.
    "loose_opening": (rf"<{_ASKED_FOR}>",),
    "loose_closing": (rf"</{_ASKED_FOR}>",),
    "next_message": (r"<\|end\|>\s*+<\|start\|>assistant", r"<\|start\|>assistant"),
    "end_of_turn": (
        r"<\|(?i:end|return|call|im_end|eo[tm](?:_id)?|endoftext|end_of_(?:text|turn|turn_token|solution))\|>",
        r"<\|END_RESPONSE\|>",
        "<\uff5cend▁of▁sentence\uff5c>",
        r"<(?:end_of_turn|turn\||eos|seed:eos|/s)>",
        r"\[(?:\|endofturn\||END FINAL RESPONSE)\]",
    ),
}
_ANY_MARKER = re.compile("|".join(pattern for patterns in _MARKERS.values() for pattern in patterns))
# What is left of the harmony format when a server drops its special tokens.
_BARE_HARMONY = {
    "opening": (r"\Aanalysis(?=[A-Z][a-z']*+,? \w)", "assistant(?:analysis|commentary)"),
    "closing": ("assistantfinal",),
}
_MARKER = "|".join(
    f"(?P<{kind}>{'|'.join(patterns + _BARE_HARMONY.get(kind, ()))})" for kind, patterns in _MARKERS.items()
)
# A quotation that fails to close scans no further than the next mark of its kind, which keeps this linear.
_QUOTED_IN_A_LINE = (
    r"""(?<![\w\\])[rbf]{0,2}(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')(?!\w)"""
    r"|(?<!`)`[^`\n]++`(?![`\w])"
)
_QUOTED_IN_AN_ANSWER = (
    r"```++(?:[^`]|`(?!``))*+```++(?!\w)|`{3,}+|(?m:^~~~++(?:[^~]|~(?!~~))*+~~~++$)"
    r"""|"{3}(?:[^"]|"(?!""))*+"{3}|'{3}(?:[^']|'(?!''))*+'{3}"""
    r"|(?:(?<=[ \t])#|//) [^\n]*+|<s>[^<\n]*+</s>"
    # A sentence about tags: "the <think> tag", "between <think> and </think>".
    rf"|(?<=[a-z] )<{_THINK}>[^<]{{0,40}}+</{_THINK}>(?=\s++[a-z]|[.,])"
    r"|(?<=[a-z] )</?[\w|]{1,20}+>(?=[.,]| (?:tags?|tokens?|blocks?|markers?|and|or|is|to|from|in)\b)"
)
_ANSWER_TAG = r"<(?i:(?:final\\?[_ ]?)?answer)>"
_AHEAD = re.compile(f"{_ANY_MARKER.pattern}|{_ANSWER_TAG}|assistant|analysis")
# Compiled on first use, which would otherwise slow the start of every command.
_IN_REASONING = f"{_QUOTED_IN_A_LINE}|{_MARKER}|(?P<answer_tag>{_ANSWER_TAG})"
_IN_ANSWER = f"{_QUOTED_IN_AN_ANSWER}|{_IN_REASONING}"
_BLANK_LINES = re.compile(r"\A(?:[ \t\r]*+\n)++|\A (?! )")
_MAX_PASSES = 5


@lru_cache(maxsize=1)  # the client, the engine and the suite each ask it of the same reply, in a row
def split_reasoning(text: str) -> tuple[str, str]:
    """The reasoning, and the answer. Takes time in proportion to the text, and leaves an answer as it is.

    A block that is never closed is reasoning to its end, and a closing tag alone makes reasoning of all before
    it. What follows the end of the turn is no answer either, and goes with the reasoning. A marker in code or
    in quotation marks is only text.
    """
    if not ("<" in text or "[" in text or "◁" in text or "assistant" in text or text.startswith("analysis")):
        return "", text
    thoughts: list[str] = []
    # Taking a block out can bring a marker to light. A text that goes on doing so has no answer.
    for _ in range(_MAX_PASSES):
        if not (_ANY_MARKER.search(text) or "assistant" in text or text.startswith("analysis")):
            break
        if (answer := _take_out(text, thoughts)) == text:
            break
        text = _BLANK_LINES.sub("", answer)
    else:
        thoughts.append(text)
        text = ""
    return "\n\n".join(filter(None, map(str.strip, thoughts))), text


def _take_out(text: str, thoughts: list[str]) -> str:
    """Returns the answer, and adds the rest to `thoughts`."""
    kept: list[str] = []
    block: str | None = None  # the kind of marker that opened the block we are in
    start = position = unclosed = 0
    begun = closed_once = False
    last = len(text.rstrip())
    while found := _next_marker(text, position, in_reasoning=block is not None):
        kind, position = found.lastgroup, found.end()
        if kind == "answer_tag":
            begun = begun or block != "opening"
            if block == "loose_opening":
                thoughts.append(text[start : found.start()])
                block, start = None, found.start()
            continue
        if not block and kind in ("loose_opening", "loose_closing"):
            begun = begun or (kind == "loose_opening" and bool(kept or text[start : found.start()].strip()))
            if begun:
                continue
        unclosed += kind == "opening"
        closes = kind == "closing" or (
            found[0] == "<|end|>" if block == "opening" else kind == "loose_closing"
        )
        if block and not closes:
            continue
        if (piece := text[start : found.start()]).strip() or kept:
            (thoughts if block else kept).append(piece)
        start = position
        if block:
            block = None
        elif kind in ("opening", "loose_opening"):
            block = kind
        elif kind == "end_of_turn" and kept:
            thoughts.append(text[start:])
            return "".join(kept)
        # A spare closing tag at the very end closes nothing.
        elif closes and not (position >= last and closed_once and unclosed <= 0):
            thoughts += kept
            kept.clear()
        if closes:
            closed_once, unclosed = True, unclosed - 1
    (thoughts if block else kept).append(text[start:])
    return "".join(kept)


def _next_marker(text: str, position: int, in_reasoning: bool) -> re.Match[str] | None:
    """Passes over those that are quoted. Following quotations is slow, so it does so only where it must."""
    while ahead := _AHEAD.search(text, position):
        if in_reasoning:  # drafts leave their fences open, so no quotation outlasts its line
            position = max(position, text.rfind("\n", position, ahead.start()))
        while position <= ahead.start():
            found = re.compile(_IN_REASONING if in_reasoning else _IN_ANSWER).search(text, position)
            if found is None or found.lastgroup:
                return found
            position = found.end()
    return None
