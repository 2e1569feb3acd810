"""Which jobs there are, and which of them the ledger still lacks. Jobs are made only as they are sent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from msgspec import Struct

from hardeval.engine.config import ModelConfig
from hardeval.engine.loaded import KeyedItems, LoadedSuite
from hardeval.engine.shards import WHOLE, Shard
from hardeval.messages import Prompt
from hardeval.store.history import History
from hardeval.suites.base import Item
from hardeval.text import digest

TurnId = tuple[str, int, str | None]
"""A job's id, the turn's number, and the key of its request."""


@dataclass(eq=False)
class ModelPlan:
    config: ModelConfig
    key: str
    to_ask: dict[int, bytearray]
    """For each seed, a flag for each of the plan's questions: whether turn 1 is still to be sent."""
    total: int

    @property
    def remaining(self) -> int:
        return sum(flags.count(1) for flags in self.to_ask.values())


class Job(Struct, gc=False):
    """One item, model and seed, at the turn that is to be sent."""

    id: str
    model: ModelPlan
    seed: int
    position: int | None
    """In the plan. None for a follow-up: a request that is made because of a stored reply."""
    item_key: str
    prompt: Prompt
    turn: int = 1
    request_key: str | None = None
    """A digest of the messages, unless they are the item's own."""
    asked_by: int | None = None
    """With `request_key`: the suite that wrote them."""

    @property
    def turn_id(self) -> TurnId:
        return self.id, self.turn, self.request_key

    @property
    def seed_to_send(self) -> int:
        if isinstance(named := self.model.config.params.get("seed"), int):
            return named
        return self.seed if self.turn == 1 else int(digest(self.id, self.turn), 16) % 2**31


class Plan:
    """A question that several suites hold is requested once, and graded by each."""

    def __init__(
        self,
        suites: Sequence[LoadedSuite],
        models: Sequence[ModelConfig],
        seeds: Sequence[int],
        limit: int | None,
        shard: Shard = WHOLE,
    ) -> None:
        self.suites = suites
        asked = {
            suite: [key for key in islice(suite.items, limit) if shard.has_item(suite, key)]
            for suite in suites
        }
        self.keys = _interleave(list(asked.values()))
        common = len(self.keys)
        if len(suites) == 1 and common == len(suites[0].items) and not suites[0].chosen:
            self.positions = suites[0].items.positions  # a copy would take 60 bytes a question
        else:
            self.positions = {key: position for position, key in enumerate(self.keys)}
        chosen = {model.key: self._add_chosen(model.key, limit) for model in models}
        self.models = []
        for model in models:
            own = [keys for suite, keys in asked.items() if shard.has_model(suite, model.key)]
            if len(own) == len(asked):
                flags = bytearray(b"\1" * common).ljust(len(self.keys), b"\0")
            else:
                flags = bytearray(map(set(chain(*own)).__contains__, self.keys))
            for position in chosen[model.key]:
                flags[position] = 1
            if model.is_baseline:
                flags = bytearray(self._with_baseline(model, flags))
            to_ask = {seed: bytearray(flags) for seed in seeds}
            self.models.append(ModelPlan(model, model.key, to_ask, flags.count(1) * len(seeds)))

    def _add_chosen(self, model_key: str, limit: int | None) -> list[int]:
        positions = []
        for suite in self.suites:
            room = None if limit is None else max(0, limit - len(suite.items))
            for key in islice(suite.chosen.get(model_key, ()), room):
                if key not in self.positions:
                    self.positions[key] = len(self.keys)
                    self.keys.append(key)
                positions.append(self.positions[key])
        return positions

    def _with_baseline(self, model: ModelConfig, flags: bytearray) -> Iterator[bool]:
        model_key = model.key
        for key, asked in zip(self.keys, flags, strict=True):
            holders = self.holders(model_key, key) if asked else []
            yield any(holder.suite.has_baseline(model.remote_name, item) for holder, item in holders)

    def holders(self, model_key: str, key: str) -> list[tuple[LoadedSuite, Item]]:
        return [(suite, item) for suite in self.suites if (item := suite.item(model_key, key))]

    def prompt(self, position: int) -> Prompt:
        key = self.keys[position]
        for suite in self.suites:
            for items in chain([suite.items], suite.chosen.values()):
                if key in items:
                    item = items[key]
                    return item.messages if item.preamble else item.prompt
        raise KeyError(key)

    def includes(self, model: ModelPlan, key: str, seed: int) -> bool:
        return seed in model.to_ask and key in self.positions

    def strike(self, model: ModelPlan, key: str, seed: int) -> None:
        if seed in model.to_ask and (position := self.positions.get(key)) is not None:
            model.to_ask[seed][position] = 0

    def subtract(self, history: History, run_id: int | None = None) -> None:
        """Strikes the jobs that have a reply. What follows that reply is for their suites to say."""
        for model in self.models:
            for key, seed in history.begun(model.key, run_id):
                self.strike(model, key, seed)

    def release(self) -> None:
        """Frees its keys and the suites' items, once all is asked and graded."""
        self.keys.clear()
        self.positions.clear()
        for suite in self.suites:
            suite.items = KeyedItems(())

    def jobs(self, models: Sequence[ModelPlan]) -> Iterator[Job]:
        """Item by item across models and seeds, so that a run stopped half way is still a fair comparison."""
        series = [(model, seed, flags) for model in models for seed, flags in model.to_ask.items()]
        series.sort(key=lambda entry: entry[1])
        for position, key in enumerate(self.keys):
            prompt = None
            for model, seed, flags in series:
                if flags[position]:
                    prompt = prompt or self.prompt(position)
                    yield Job(digest(key, model.key, seed), model, seed, position, key, prompt)


def _interleave(lists: list[list[str]]) -> list[str]:
    """Merges the suites so that each is equally far along at every point."""
    if len(lists) == 1:
        return lists[0]
    spread = sorted((index / len(keys), key) for keys in lists for index, key in enumerate(keys))
    return list(dict.fromkeys(key for _, key in spread))
