"""A run from start to end: open the ledger, enter the plan, and drive the scheduler until it is done."""

import dataclasses
import threading
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, Self

import anyio
from msgspec.structs import replace

from hardeval.caveats import model_warnings, table_caveats
from hardeval.engine.config import Bench, ModelConfig
from hardeval.engine.loaded import LoadedSuite, member_rows
from hardeval.engine.pins import new_pins, pins_in
from hardeval.engine.plan import Plan
from hardeval.engine.process import rare_collections
from hardeval.engine.rounds import advance
from hardeval.engine.scheduler import Scheduler
from hardeval.engine.shards import WHOLE, Shard
from hardeval.engine.suite_config import SuiteConfig
from hardeval.engine.tally import Tally
from hardeval.errors import JudgeUnavailableError
from hardeval.providers.credentials import find_key
from hardeval.store.ledger import Ledger
from hardeval.store.rows import Asked, ModelRow
from hardeval.suites.base import Context
from hardeval.suites.custom import blaming_its_code
from hardeval.tabular import Table
from hardeval.text import from_json, to_json
from hardeval.workspace import Notify, Progress, quiet

Outcome = Literal["done", "errors", "budget", "interrupted"]
EXIT_STATUS: dict[Outcome, int] = {"done": 0, "errors": 1, "budget": 3, "interrupted": 130}
_WATCH_INTERVAL_S = 0.1
_LARGE_PLAN = 100_000
"""From so many questions on, their keys take enough memory for the ledger to make do with less."""
_ASKING_MB, _SCORING_MB = 128, 200


@dataclass
class Observer:
    """How a caller follows a run, and stops it."""

    notify: Notify = quiet
    progress: Progress = quiet
    watch: Callable[[Sequence[Tally]], None] = quiet
    """Called ten times a second while jobs run, on the caller's thread."""
    interrupts: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(0))
    """Each release is a Ctrl-C."""


@dataclass(frozen=True)
class RunResult:
    outcome: Outcome
    tallies: list[Tally]
    scores: Table
    """The rows of the view `scores` for the run's suites."""
    notes: dict[str, str]
    """By suite: what a reader of its scores should know."""

    @property
    def exit_status(self) -> int:
        return EXIT_STATUS[self.outcome]


class Session:
    """The ledger, held for one command, which may run several plans."""

    def __init__(
        self, bench: Bench, command: str, observer: Observer, unsandboxed: bool = False, offline: bool = False
    ) -> None:
        self.bench = bench
        self.observer = observer
        self.outcome: str = "done"
        with ExitStack() as stack:
            stack.enter_context(rare_collections())
            self.ledger = stack.enter_context(Ledger(bench.ledger))
            # They are stored only once the suites have taken them, since a ledger keeps a pin for ever.
            self._new_pins = new_pins(bench, self.ledger.notes)
            self.ledger.notes |= self._new_pins
            record = bench.record()
            self.ledger.begin_run(command, record)
            self._suite_tables = {
                table["name"]: to_json(table).decode() for table in from_json(record)["suites"]
            }
            self.context = Context(
                folder=bench.path.parent,
                notify=observer.notify,
                progress=observer.progress,
                checkpoints=self.ledger,
                judge_settings=replace(bench.judge, unsandboxed=unsandboxed or bench.judge.unsandboxed),
                env=bench.environment(),
                offline=offline,
            )
            stack.callback(self.context.close)
            self._resources = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        with self._resources:
            failed = "interrupted" if error is KeyboardInterrupt else "failed"
            self.ledger.end_run(failed if error else self.outcome)

    def load(self, configs: Sequence[SuiteConfig]) -> list[LoadedSuite]:
        """The suites, with their items, and with their judges shown to work."""
        suites = []
        for loaded in [LoadedSuite.load(config, self.context) for config in configs]:
            self._resources.callback(loaded.suite.close)
            try:
                with blaming_its_code(loaded.config.type):
                    loaded.suite.prepare()
                suites.append(loaded)
            except JudgeUnavailableError as error:
                if not loaded.suite.optional:
                    raise
                self.observer.notify(f"The suite {loaded.config.name} is skipped. {error}")
        while self._new_pins:
            self.ledger.put(*self._new_pins.popitem())
        return suites

    def enter(
        self,
        suites: Sequence[LoadedSuite],
        models: Sequence[ModelConfig],
        seeds: Sequence[int],
        shard: Shard = WHOLE,
    ) -> None:
        catalogue = self.ledger.catalogue
        addresses = dict(self.ledger.query("SELECT id, base_url FROM models WHERE NOT imported").rows)
        names = [config.name for config in self.bench.suites] + [loaded.config.name for loaded in suites]
        with catalogue.transaction():
            for model in models:
                row = self._model_row(model)
                if (before := addresses.get(model.id)) not in (None, row["base_url"]):
                    self.observer.notify(
                        f"{model.id} is now at {row['base_url']}; before, it was at {before}. Its stored "
                        "replies still count. If this is another model, give it another id."
                    )
                catalogue.enter_model(row)
            for loaded in suites:
                suite_row = loaded.row()
                suite_row["config"] = self._suite_tables.get(loaded.config.name)
                loaded.id = catalogue.enter_suite(suite_row, member_rows(loaded.items), names)
                part = None if shard.is_whole or loaded.has_rounds else shard
                for model in models:
                    if shard.has_model(loaded, model.key):
                        catalogue.enter_plan(loaded.id, model.key, seeds, part)

    def _model_row(self, model: ModelConfig) -> ModelRow:
        return ModelRow(
            model_key=model.key,
            id=model.id,
            params=model.params_json,
            swept=model.swept_json,
            name=model.label,
            baseline=model.is_baseline,
            imported=False,
            cutoff=model.cutoff,
            reasoning=model.reasoning,
            base_url=None if model.is_baseline or model.function else self.bench.vendor(model).base_url,
        )

    def run(
        self,
        configs: Sequence[SuiteConfig],
        models: Sequence[ModelConfig],
        seeds: Sequence[int],
        limit: int | None = None,
        give_up_batches: bool = False,
        shard: Shard = WHOLE,
    ) -> RunResult:
        """Requests and grades what the ledger lacks. When it returns, queries see all of it."""
        for warning in self.bench.warnings(models):
            self.observer.notify(warning)
        self._require_keys_of_new(models)
        suites = self.load(configs)
        self.enter(suites, models, seeds, shard)
        names = [loaded.config.name for loaded in suites]
        self.ledger.catalogue.enter_asked(
            Asked(
                models=[model.key for model in models],
                suites=names,
                limit=limit,
                shard=None if shard.is_whole else str(shard),
                pins=pins_in(self.ledger.notes),
            )
        )
        bench = self.bench if shard.is_whole else self._for_shard(shard, suites)
        entrants = [model.entrant(seeds) for model in models]
        tallies: dict[str, Tally] = {}
        advance(self.ledger, suites, entrants, shard)
        while True:  # once for each round of the suites whose items follow from results
            plan = Plan(suites, models, seeds, limit, shard)
            notify = self.observer.notify
            scheduler = Scheduler(
                bench, plan, self.ledger, self.context.env, notify, give_up_batches, tallies
            )
            large = len(plan.keys) >= _LARGE_PLAN
            with self.ledger.less_memory(_ASKING_MB) if large else nullcontext():
                self._drive(scheduler)
                if scheduler.interrupts > 1:
                    raise KeyboardInterrupt
                self.ledger.commit()
            out_of_money = scheduler.budget and scheduler.budget.short_by_usd is not None
            if not advance(self.ledger, suites, entrants, shard) or scheduler.interrupts or out_of_money:
                break
        plan.release()
        with self.ledger.less_memory(_SCORING_MB) if large else nullcontext():
            scores = self.ledger.query(
                "FROM scores WHERE list_contains($1, suite) "
                "ORDER BY list_position($1, suite), rank NULLS LAST, score DESC, model",
                [names],
            )
        self._warn_of(scores, {model.label for model in models})
        self.outcome = outcome = self._conclude(scheduler)
        notes = {loaded.config.name: loaded.suite.note for loaded in suites if loaded.suite.note}
        return RunResult(outcome, list(scheduler.tallies.values()), scores, notes)

    def _for_shard(self, shard: Shard, suites: Sequence[LoadedSuite]) -> Bench:
        """With the shard's part of the budget. Says what the machines cannot settle among themselves."""
        pins = pins_in(self.ledger.notes)
        for loaded in suites:
            key, edition = f"{loaded.suite.kind}/edition", loaded.suite.edition
            named = key in self.bench.pins or getattr(loaded.config.settings, "edition", None)
            if edition and pins.get(key) == edition and not named:
                self.observer.notify(
                    f"{loaded.config.name}: this ledger's edition is {edition}, the month in which it began. "
                    f'Write edition = "{edition}" in its table, so that every shard has the same.'
                )
        if self.bench.budget_usd is None:
            return self.bench
        cap_usd = shard.budget(self.bench.budget_usd, self.ledger.history.spend_by_shard())
        self.observer.notify(
            f"The shards share the budget of ${self.bench.budget_usd:g}, so shard {shard} stops at ${cap_usd:g}."
        )
        return dataclasses.replace(self.bench, budget_usd=cap_usd)

    def _require_keys_of_new(self, models: Sequence[ModelConfig]) -> None:
        """Or one that was never asked would stay in every report. A known model may have nothing left to ask."""
        known = {key for (key,) in self.ledger.query("SELECT model_key FROM models").rows}
        for model in models:
            if not (model.is_baseline or model.function or model.key in known):
                find_key(self.bench.vendor(model), self.context.env)

    def _drive(self, scheduler: Scheduler) -> None:
        """The event loop has a thread of its own. So it is uvloop even in a notebook, and neither drawing
        the progress nor a KeyboardInterrupt can come between a reply and its place in the ledger."""
        tallies = list(scheduler.tallies.values())
        watch_failure: BaseException | None = None
        presses = told = 0
        with ThreadPoolExecutor(1, "scheduler") as thread:
            try:
                running = thread.submit(
                    lambda: anyio.run(scheduler.run, backend_options={"use_uvloop": True})
                )
            except KeyboardInterrupt:  # the thread may have started, and must not run the whole plan
                scheduler.interrupts = 1
                raise
            while True:  # Leaving it any earlier would close the ledger on the replies in flight.
                try:
                    if self.observer.interrupts.acquire(blocking=False):
                        raise KeyboardInterrupt
                    if presses == 1 and not told and (told := sum(tally.in_flight for tally in tallies)):
                        self.observer.notify(
                            f"Stopping: waiting for {told} replies in flight. Ctrl-C again gives them up."
                        )
                    done, _ = wait([running], _WATCH_INTERVAL_S)
                    if scheduler.counted and not watch_failure:
                        self.observer.watch(tallies)
                    if done:
                        break
                except KeyboardInterrupt:
                    scheduler.interrupts = presses = presses + 1
                except BaseException as failure:  # such as a closed terminal, which is no second Ctrl-C
                    watch_failure = failure
                    scheduler.interrupts = scheduler.interrupts or 1
        error = running.exception() or watch_failure or scheduler.failure
        while isinstance(error, ExceptionGroup):
            error = error.exceptions[0]
        if error:
            raise error

    def _warn_of(self, scores: Table, models: Collection[str]) -> None:
        for suite, group in groupby(scores.records(), lambda row: row["suite"]):
            rows = list(group)
            for caveat in table_caveats(rows):
                self.observer.notify(f"{suite}: {caveat}")
            for row in rows:
                for warning in model_warnings(row) if row["model"] in models else ():
                    self.observer.notify(f"{row['model']} on {suite}: {warning}")

    def _conclude(self, scheduler: Scheduler) -> Outcome:
        notify, tallies, budget = self.observer.notify, scheduler.tallies.values(), scheduler.budget
        if batched := sum(tally.batched for tally in tallies):
            notify(f"{batched} jobs are with the vendor in batches. Run again later to collect them.")
        if errors := sum(tally.errors for tally in tallies):
            notify(f"{errors} jobs ended in Provider Error or Judge Error. The next run tries them again.")
        if scheduler.interrupts:
            notify("Interrupted. Run again to resume.")
            return "interrupted"
        if budget and budget.short_by_usd is not None:
            notify(
                f"Stopped by the budget: ${budget.spent_usd:.4f} of ${budget.cap_usd:g} is spent or held, and "
                f"the worst case of the next item needs ${budget.short_by_usd:.4f} more than is left. "
                "Raise budget_usd to resume."
            )
            [(held,)] = self.ledger.query("SELECT sum(unknown_usd) FROM spend").rows
            if held:
                notify(
                    f"${held:.4f} of that is for requests of unknown outcome. If the vendor's bill shows less, "
                    "`hardeval release` gives the rest back."
                )
            return "budget"
        return "errors" if errors else "done"
