"""A suite as the engine holds it: with its items by key, and its place in the ledger."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from hardeval.engine.suite_config import SuiteConfig
from hardeval.engine.sweeps import swept_json
from hardeval.errors import JudgeUnavailableError
from hardeval.messages import as_text
from hardeval.store.rows import MemberRow, SuiteRow
from hardeval.suites.base import Context, Item, Suite
from hardeval.suites.custom import blaming_its_code, checked_items
from hardeval.text import digest


def item_key(item: Item) -> str:
    return digest(item.name, item.language, as_text(item.messages) if item.preamble else item.prompt)


class KeyedItems(Mapping[str, Item]):
    """By key, without holding them: a large suite keeps its items on disk."""

    def __init__(self, items: Sequence[Item]) -> None:
        self._items = items
        self.positions = {item_key(item): position for position, item in enumerate(items)}
        """From 0, without gaps."""
        if len(self.positions) < len(items):  # an item stands twice
            self._items = list(self.values())
            self.positions = {key: position for position, key in enumerate(self.positions)}

    def __getitem__(self, key: str) -> Item:
        return self._items[self.positions[key]]

    def __contains__(self, key: object) -> bool:
        return key in self.positions

    def __iter__(self) -> Iterator[str]:
        return iter(self.positions)

    def __len__(self) -> int:
        return len(self.positions)


@dataclass(eq=False)
class LoadedSuite:
    config: SuiteConfig
    suite: Suite[Any]
    items: KeyedItems = field(default_factory=lambda: KeyedItems(()))
    """Those that every model gets, by key, in the suite's order."""
    chosen: dict[str, dict[str, Item]] = field(default_factory=dict)
    """By model key: those that the suite has chosen for that model, likewise."""
    id: int = 0
    """Its number in the ledger, once entered."""
    judge_failure: JudgeUnavailableError | None = None
    """Set once its judge cannot go on."""

    @classmethod
    def load(cls, config: SuiteConfig, context: Context) -> "LoadedSuite":
        with blaming_its_code(config.type):
            loaded = cls(config, config.open(context))
            loaded.items = loaded.keyed(loaded.suite.items())
        return loaded

    def keyed(self, items: Sequence[Item]) -> KeyedItems:
        return KeyedItems(checked_items(self.suite, items))

    def item(self, model_key: str, key: str) -> Item | None:
        """None if this suite does not ask it of that model."""
        return self.items[key] if key in self.items else self.chosen.get(model_key, {}).get(key)

    def asks(self, model_key: str, key: str) -> bool:
        return key in self.items or key in self.chosen.get(model_key, ())

    @cached_property
    def has_own_turns(self) -> bool:
        return type(self.suite).next_turn is not Suite.next_turn

    @cached_property
    def has_rounds(self) -> bool:
        return type(self.suite).next_items is not Suite.next_items

    def row(self) -> SuiteRow:
        return SuiteRow(
            name=self.config.name,
            kind=self.suite.kind,
            edition=self.suite.edition,
            variant=self.suite.variant,
            definition=self.config.definition,
            judge=self.suite.judge_name,
            note=self.suite.note,
            imported=False,
            scoring=self.suite.scoring,
            swept=swept_json(self.config.swept),
        )


def member_rows(items: Mapping[str, Item]) -> Iterator[MemberRow]:
    for key, item in items.items():
        yield {
            "item_key": key,
            "item": item.name,
            "task": item.task,
            "level": item.level,
            "difficulty": item.difficulty,
            "language": item.language,
            "meta": item.meta,
            "grader": item.grader,
            "weight": item.weight,
            "score_group": item.group,
            "task_class": item.task_class,
        }
