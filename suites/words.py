"""Reads the word or the letter that a reply gives."""

import re
from functools import lru_cache

from hardeval.suites.markers import last_marked

_ENDING = 1000
"""The characters of a reply that are searched first, since its answer is usually there."""
# Scripts that put no spaces between words have no edges of words to look for.
_LETTER = r"[^\W_\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]"
# "A tour" and "I think" choose nothing, while "A is right" and "A or B" do. Nor do "not B" and
# "B is wrong".
_CHOICE = re.compile(
    rf"(?<!{_LETTER})(?!(?:A (?!(?:is|or|and|because|since)\b)|I (?!is\b))[a-z]|I['\u2019])[A-J](?!{_LETTER})"
    r"(?<!not .)(?<!not \(.)(?!\W{0,3} is (?:wrong|incorrect|not correct)\b)"
)
_LEADING_CHOICE = re.compile(
    r"[\s*_(\[$]*+(?:\\text\w*+\{\(?)?(?:[Oo]ption )?([A-Ja-j])[*_$]*+(?:[).:\]](?!\w)|\s*+$)"
)
_ALTERNATIVES = re.compile(
    r"\b[A-J]\W{0,3}(?: or | and |/)\W{0,3}[A-J]\b(?! (?:is|are)\b)|\b[A-J], ?[A-J]\W*+$"
)
# The full stop in "Mt. Everest" or "John F. Kennedy" ends no answer.
_REST_OF_NAME = re.compile(
    r"(?:(?:(?<=\b[A-Z])|(?<=\b(?:Mr|Ms|Dr|St|Mt))|(?<=\bMrs)|(?<=\bProf))\. [A-Z]\w*+)*+"
)
_SAID_RIGHT = re.compile(
    r"\b([A-J])\W{0,3} is (?:the )?(?:correct|right|best)|(?:correct|right|best) (?:option|choice) is\W{1,4}([A-J])\b"
)


def has_word(reply: str, word: str) -> tuple[bool, str]:
    """Whether the marked answer, or else the reply, holds `word` whole; and the text that was read."""
    if reply == word:
        return True, reply
    if re.fullmatch("[A-J]", word):
        letter = read_choice(reply)
        return letter == word, letter or reply
    # An answer key may bring its own mark, as "#### 18" does.
    if not (marked := last_marked(reply)) or last_marked(word):
        pattern = _pattern(word)
        return bool(pattern.search(reply, len(reply) - _ENDING) or pattern.search(reply)), reply
    rest = name[0] if (name := _REST_OF_NAME.match(reply, marked.end)) else ""
    # The word need only start within the answer, since a full stop in it may have seemed to end that.
    found = _pattern(word).search(reply[marked.start : marked.end + len(rest) + len(word) + 2])
    return found is not None and found.start() < len(marked.text + rest), marked.text + rest


@lru_cache(4096)
def _pattern(word: str) -> re.Pattern[str]:
    # What must not come before the word is tested after its first character, so that a search skips other text.
    head, *others = word.split()
    pattern = re.escape(head[0])
    if re.match(_LETTER, word[0]):
        pattern += f"(?<!{_LETTER}.)"
    # Nor is 8 in 0.8, -8, 3/8 or 8,000.
    if word[0].isdigit():
        pattern += r"(?<!\d[.,/:].)(?<!(?<![\w)])[-\u2212].)(?<!(?<!\S)\..)"
    pattern += r"\s+".join(map(re.escape, [head[1:], *others]))
    if re.match(_LETTER, word[-1]):
        pattern += rf"(?!{_LETTER}|['\u2019]t\b|\+\+|#)"
    if word[-1].isdigit():
        pattern += r"(?![,/:]\d|\.0*+[1-9])"
    is_symbol = len(word) <= 2 and not word.islower() and word.lower() != "no"  # US is not "us"
    return re.compile(pattern, 0 if is_symbol else re.IGNORECASE)


def read_choice(reply: str) -> str | None:
    """The marked letter, or else the only one that the reply names, calls right or starts with."""
    if marked := last_marked(reply):
        leading, several = _LEADING_CHOICE.match(marked.text), _ALTERNATIVES.search(marked.text)
        # The option's own text may name letters, as in "D) Both A and B".
        if leading and not (several and several.start() <= leading.start(1)):
            return leading[1].upper()
        if several:
            return None
        if named := _CHOICE.search(marked.text):
            return named[0]
    if len(right := {first or second for first, second in _SAID_RIGHT.findall(reply)}) == 1:
        return str(right.pop())
    leads = [found[1].upper() for line in reply.split("\n") if (found := _LEADING_CHOICE.match(line))]
    letters = set(leads or _CHOICE.findall(reply))
    return str(letters.pop()) if len(letters) == 1 else None
