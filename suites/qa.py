"""The user's own questions, from JSONL, CSV or Parquet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal

from hardeval.errors import InputError
from hardeval.messages import Message, as_text
from hardeval.reasoning import split_reasoning
from hardeval.spool import Spool
from hardeval.suites.base import Item, Suite, SuiteSettings
from hardeval.suites.numbers import plain_value, read_number
from hardeval.suites.qa_choices import USUAL_COLUMNS, Options, answer_letters, read_options
from hardeval.suites.qa_rows import Fields, Row, may_have_decimal_commas, read_rows
from hardeval.suites.templates import filled, read_template
from hardeval.suites.words import has_word, read_choice
from hardeval.text import digest, shorten, well_formed
from hardeval.verdicts import Grade, Verdict

GRADER_VERSION = 2
REGEX_TIMEOUT_S = 1
CHOICE_TEMPLATES = {1: '{question}\n\nEnd your reply with "Answer:" and the letter of your choice.'}
"""By version. See docs/versions.md."""
_AFTER_WORKED_SOLUTION = re.compile(r"(?:^|\s)####[ \t]*+([^\n#]++)\Z")
_ACCEPTED = Grade(Verdict.ACCEPTED)


class QASettings(SuiteSettings, kw_only=True, frozen=True):
    path: str
    match: Literal["word", "contains", "exact", "number", "choice", "regex"] = "word"
    fields: Fields = Fields()
    template: str | None = None
    """A prompt with {question} and {choices}, or the file that holds one."""

    def __post_init__(self) -> None:
        if self.fields.choices and self.match not in ("word", "choice"):
            raise ValueError(f'fields.choices needs match = "choice", and not "{self.match}". Change one')


class QASuite(Suite[QASettings]):
    kind = "qa"
    settings_type = QASettings

    def items(self) -> Sequence[Item]:
        fields, self._match = self.settings.fields, self.settings.match
        self.quick = self._match != "regex"
        self._path = self.context.path(self.settings.path)
        rows = read_rows(self._path, fields)
        options = self._options(rows)
        answers = self._answers(rows, options)
        if template := read_template(self.settings.template, self.context):
            self.variant = f"template {digest(template)}"
        elif options:
            template = CHOICE_TEMPLATES[self.context.version(self.kind, max(CHOICE_TEMPLATES))]
        return Spool(self._items(rows, options, answers, template))

    def _items(
        self, rows: Sequence[Row], options: Sequence[Options], answers: Sequence[str], template: str | None
    ) -> Iterator[Item]:
        fields = self.settings.fields
        names: set[str] = set()
        unnamed: Counter[str] = Counter()
        for at, (row, answer) in enumerate(zip(rows, answers, strict=True)):
            *preamble, question = messages = row.messages(fields.prompt)
            choices = options[at].listed() if options else ""
            name = row.required_text(fields.id) if fields.id else row.text("id")
            name = name or _name_by_content(messages, choices, unnamed)
            if name in names:
                raise InputError(f"{row.place}: the id {name!r} is used twice. Give each question its own.")
            level, difficulty = _level(row.label(fields.level or "level") or "")
            names.add(name)
            yield Item(
                name=name,
                prompt=_prompt(template, question.content, choices) if template else question.content,
                preamble=tuple(preamble),
                grader=digest(GRADER_VERSION, self._match, answer),
                task=row.label(fields.task or "task"),
                level=level,
                difficulty=difficulty,
                data=self._expected(row.place, answer),
            )

    def _options(self, rows: Sequence[Row]) -> Sequence[Options]:
        """Empty unless it is multiple choice, with the options apart from the question."""
        columns = self.settings.fields.choices
        if not columns and self._match == "choice":
            columns = next((column for column in USUAL_COLUMNS if rows[0].get(column)), None)
        return Spool(read_options(row, columns) for row in rows) if columns else []

    def _answers(self, rows: Sequence[Row], options: Sequence[Options]) -> list[str]:
        """Also settles what the default `match` means for these rows."""
        answers = [row.required_text(self.settings.fields.answer) for row in rows]
        if options:
            self._match = "choice"
            return answer_letters(rows, options, answers)
        if self._match not in ("word", "number", "choice"):
            return answers
        marks = [_AFTER_WORKED_SOLUTION.search(answer) for answer in answers]
        if self._match == "word" and all(mark and plain_value(mark[1]) is not None for mark in marks):
            self._match = "number"
        if self._match == "number":
            self._refuse_ambiguous_commas(rows, answers)
        return [mark[1] if mark else answer for mark, answer in zip(marks, answers, strict=True)]

    def _refuse_ambiguous_commas(self, rows: Sequence[Row], answers: Sequence[str]) -> None:
        """1,234 is a thousand and more in English, and a little over one in German."""
        at = next((at for at, text in enumerate(answers) if re.fullmatch(r"[-+]?\d{1,3},\d{3}", text)), None)
        if at is not None and may_have_decimal_commas(self._path, self.settings.fields):
            raise _no_plain_number(rows[at].place, answers[at])

    def _expected(self, place: str, answer: str) -> Any:
        if self._match == "regex":
            import regex  # unlike `re`, it can give up on a pattern that backtracks without end

            try:
                return regex.compile(answer)
            except (regex.error, RecursionError) as error:
                raise InputError(f"{place}: the answer is no regular expression ({error}). Fix it.") from None
        if self._match == "number" and (plain_value(answer) is None or re.match(r"[-+]?0,", answer)):
            raise _no_plain_number(place, answer)
        if self._match == "choice" and not re.fullmatch("[A-Ja-j]", answer):
            raise InputError(
                f"{place}: the answer {shorten(answer, 40)!r} is no choice. Write a letter, A to J, or name "
                'the column of the options, as in fields = { choices = "endings" }.'
            )
        return answer

    def grade(self, item: Item, reply: str) -> Grade:
        given = split_reasoning(reply)[1].strip()
        if "\r" in given:  # far quicker than looking for both characters
            given = given.replace("\r\n", "\n")
        if not given:
            return Grade(Verdict.NO_ANSWER, "the reply is empty")
        answer = given
        match self._match:
            case "word":
                right, answer = has_word(given, item.data)
            case "contains":
                right = item.data in given
            case "exact":
                right = item.data == given
            case "regex":
                right = item.data.search(given, timeout=REGEX_TIMEOUT_S) is not None
            case "choice":
                if (letter := read_choice(given)) is None:
                    return Grade(Verdict.NO_ANSWER, "the reply does not choose one letter")
                right, answer = letter == item.data.upper(), letter
            case "number":
                if (number := read_number(given)) is None:
                    return Grade(Verdict.NO_ANSWER, "the reply does not give one number")
                right, answer = plain_value(item.data) in number.values, number.text
        if right:
            return _ACCEPTED
        return Grade(
            Verdict.WRONG_ANSWER,
            f"expected {shorten(getattr(item.data, 'pattern', item.data), 200)}",
            {"answer": well_formed(shorten(" ".join(answer[:1000].split()).removesuffix("."), 200))},
        )

    def has_baseline(self, name: str, item: Item) -> bool:
        return name == "exact" and self._match != "regex"

    def baseline(self, name: str, item: Item, seed: int) -> str | None:
        return item.data if self.has_baseline(name, item) else None


def _level(text: str) -> tuple[int | None, str | None]:
    """A whole number, as in `3` or `Level 3`, or else a word such as `hard`, which is a difficulty."""
    if not text:
        return None, None
    with suppress(ValueError):
        if (number := float(text.lower().removeprefix("level"))).is_integer() and abs(number) < 2**31:
            return int(number), None
    return None, text.lower()


def _name_by_content(messages: Sequence[Message], choices: str, seen: Counter[str]) -> str:
    """It outlasts a change to the other rows, to the answer and to the template. A repeat gets a number."""
    name = digest(as_text(messages), choices)[:12]
    seen[name] += 1
    return name if seen[name] == 1 else f"{name}-{seen[name]}"


def _prompt(template: str, question: str, choices: str) -> str:
    if choices and "{choices}" not in template:
        question = f"{question.rstrip()}\n\n{choices}"
    return filled(template, {"question": question, "choices": choices})


def _no_plain_number(place: str, answer: str) -> InputError:
    return InputError(
        f"{place}: the answer {shorten(answer, 40)!r} is not plainly a number. "
        "Write it with a decimal point and no separators, like 1234.5."
    )
