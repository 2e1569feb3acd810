"""One pass over a plan, on the event loop: collect batches, then run every lane and the judges at once."""

from __future__ import annotations

import asyncio
import math
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from time import monotonic
from typing import TYPE_CHECKING

import anyio
import msgspec
from anyio.abc import TaskGroup
from msgspec.structs import replace

from hardeval.engine.batches import BatchLane, BatchRoom, batch_notes, open_notes, strike_batched
from hardeval.engine.budget import Budget
from hardeval.engine.config import Bench, ModelConfig
from hardeval.engine.costs import Costs
from hardeval.engine.grading import Grading
from hardeval.engine.lane import Caller, Lane
from hardeval.engine.plan import Job, ModelPlan, Plan
from hardeval.engine.process import allow_sockets
from hardeval.engine.recorder import Recorder
from hardeval.engine.tally import Tally
from hardeval.engine.waits import LONG_WAIT_S
from hardeval.errors import InputError
from hardeval.providers.base import Client, Reply
from hardeval.providers.connect import connect, connect_batches
from hardeval.providers.function import FunctionClient
from hardeval.store.ledger import Ledger
from hardeval.store.live import publish_progress
from hardeval.store.progress import ModelProgress, RunProgress
from hardeval.suites.custom import blaming_its_code
from hardeval.text import from_json
from hardeval.workspace import Notify

if TYPE_CHECKING:
    import httpx

_POLL_S = 0.02
_RATE_INTERVAL_S = 0.2
_MESSAGES_KEPT = 20
_BASELINE_JOBS_A_THREAD_CALL = 32


class Scheduler:
    def __init__(
        self,
        bench: Bench,
        plan: Plan,
        ledger: Ledger,
        env: Mapping[str, str],
        notify: Notify,
        give_up_batches: bool,
        tallies: dict[str, Tally],
    ) -> None:
        """`tallies` are by model key, and carry on from one pass of a run to the next."""
        self._awaited = _with_open_batches(bench, plan, ledger)
        models = list(dict.fromkeys([*plan.models, *self._awaited]))
        self.tallies = tallies
        for model in models:
            tally = tallies.setdefault(model.key, Tally(model.config.label))
            tally.total, tally.scored, tally.correct, tally.points = model.total, 0, 0, 0
        self.failure: Exception | None = None
        """What ended the run early. It is raised once the replies in flight are stored."""
        self.budget: Budget | None = None
        self.counted = False
        """Whether the tallies include what earlier runs did."""
        self.interrupts = 0
        """Raised from another thread. After one, nothing more is sent; after two, nothing is awaited."""
        self._bench = bench
        self._plan = plan
        self._ledger = ledger
        self._env = env
        self._tell = notify
        self._messages: deque[str] = deque(maxlen=_MESSAGES_KEPT)
        self._give_up_batches = give_up_batches
        self._costs = {model: Costs(bench, model.config) for model in models}
        if bench.budget_usd is not None:
            for model in plan.models:
                self._costs[model].require_bound()
        self._grading = Grading(ledger, plan, tallies, self._notify, self._follow_up)
        self._recorder = Recorder(ledger, plan, tallies, self._notify)
        self._batch_room = BatchRoom(ledger)
        self._lanes: dict[str, Lane] = {}
        self._unreachable: dict[ModelPlan, InputError] = {}
        self._for_batches: dict[ModelPlan, list[Job]] = defaultdict(list)
        self._tasks: TaskGroup

    def _notify(self, message: str) -> None:
        self._messages.append(message)
        with self._stopping_on_failure():
            self._tell(message)

    @contextmanager
    def _stopping_on_failure(self) -> Iterator[None]:
        """A closed pipe or a suite's fault ends the run like Ctrl-C, and not with the replies in flight lost."""
        try:
            yield
        except Exception as error:
            self.failure = self.failure or error
            self.interrupts = self.interrupts or 1

    def _stopping(self) -> bool:
        return bool(self.interrupts or self._ledger.failure)

    async def run(self) -> None:
        from hardeval.providers.transport import open_transport  # slow, and not for `plan` or `sql`

        async with open_transport() as transport, anyio.create_task_group() as self._tasks:
            judging = anyio.CancelScope()
            self._tasks.start_soon(self._obey_interrupts, judging, self._tasks.cancel_scope)
            await self._collect_batches(transport)
            await self._subtract_ledger()
            publish_progress(self._ledger.path, self._progress)
            self._tasks.start_soon(self._measure_rates)
            asked = [m for m in self._plan.models if not self._stopping() and not self.tallies[m.key].stopped]
            first_turns = [model for model in asked if model.remaining]
            batched = [self._batch_lane(m, transport) for m in first_turns if self._is_batched(m)]
            self._open_lanes(
                [m for m in asked if not (m.config.is_baseline or self._is_batched(m))], transport
            )
            self._tasks.start_soon(self._judge, judging)
            if self.budget:
                self._tasks.start_soon(self._tell_of_waits, self.budget)
            async with anyio.create_task_group() as lanes:
                for lane in self._lanes.values():
                    lanes.start_soon(self._send_first_turns, lane)
                for batch_lane in batched:
                    lanes.start_soon(self._submit, batch_lane)
                lanes.start_soon(self._answer_baselines, [m for m in first_turns if m.config.is_baseline])
            while self._grading.busy or any(tally.follow_ups for tally in self.tallies.values()):
                await asyncio.sleep(_POLL_S)
            self._grading.all_settled()
            await self._submit_follow_ups(transport)
            self._tasks.cancel_scope.cancel()

    def _progress(self) -> RunProgress:
        """Called from another thread, so it only reads."""
        return RunProgress(
            msgspec.convert(list(self.tallies.values()), list[ModelProgress], from_attributes=True),
            list(self._messages),
            self.budget.cap_usd if self.budget else None,
            self.budget.spent_usd if self.budget else None,
            self._stopping(),
        )

    async def _measure_rates(self) -> None:
        while True:
            for tally in self.tallies.values():
                tally.measure_rate(monotonic())
            await asyncio.sleep(_RATE_INTERVAL_S)

    async def _send_first_turns(self, lane: Lane) -> None:
        await lane.run()
        for model in lane.models:
            self.tallies[model.key].waiting = None

    async def _tell_of_waits(self, budget: Budget) -> None:
        while True:
            await asyncio.sleep(LONG_WAIT_S / 5)
            long_ago = monotonic() - LONG_WAIT_S
            waiting = [self.tallies[m.key] for m, since in budget.waiting_since.items() if since < long_ago]
            self._recorder.waits.begin(
                (tally for tally in waiting if not tally.waiting),
                "room in the budget",
                "the jobs that have begun are paid for",
                "Each counts at its worst case until then.",
            )

    def _follow_up(self, job: Job) -> None:
        if error := self._unreachable.get(job.model):
            self._cannot_follow_up(job, error)
        elif self._is_batched(job.model):
            if not self.tallies[job.model.key].stopped:
                self._for_batches[job.model].append(job)
        elif not (self._stopping() or self.tallies[job.model.key].stopped):
            self._lanes[job.model.config.provider].follow_up(job, self._tasks)

    def _cannot_follow_up(self, job: Job, error: InputError) -> None:
        self.tallies[job.model.key].fail(job.id)
        self._recorder.say_once(job, "unreachable", f"has jobs that need another turn. {error}")

    async def _submit_follow_ups(self, transport: httpx.AsyncBaseTransport) -> None:
        """Only now, so that they make one batch."""
        for model, jobs in self._for_batches.items():
            try:
                await self._batch_lane(model, transport).submit(jobs, self.budget, self._stopping)
            except InputError as error:
                self._cannot_follow_up(jobs[0], error)

    async def _obey_interrupts(self, judging: anyio.CancelScope, everything: anyio.CancelScope) -> None:
        while not self._stopping():
            await asyncio.sleep(_POLL_S)
        judging.cancel()
        for lane in self._lanes.values():
            lane.stop()
        if self.budget:
            self.budget.close()
        while self.interrupts < 2:
            await asyncio.sleep(_POLL_S)
        everything.cancel()

    async def _judge(self, scope: anyio.CancelScope) -> None:
        with scope, self._stopping_on_failure():
            await self._grading.serve()

    def _is_batched(self, model: ModelPlan) -> bool:
        return not model.config.is_baseline and self._bench.in_batches(model.config)

    def _batch_lane(
        self, model: ModelPlan, transport: httpx.AsyncBaseTransport, protocol: str | None = None
    ) -> BatchLane:
        config = model.config
        vendor = self._bench.vendor(replace(config, protocol=protocol or config.protocol))
        api = connect_batches(vendor, config.remote_name, config.params, self._env, transport)
        return BatchLane(
            model, api, str(vendor.protocol), self._costs[model], self._recorder, self._batch_room
        )

    async def _collect_batches(self, transport: httpx.AsyncBaseTransport) -> None:
        for model in self._plan.models:
            if self._give_up_batches and self._batch_room.limit(model.config.id) < math.inf:
                self._batch_room.set_limit(model.config.id, None)
        async with anyio.create_task_group() as tasks:
            for model in self._awaited:
                tasks.start_soon(self._collect, model, transport)

    async def _collect(self, model: ModelPlan, transport: httpx.AsyncBaseTransport) -> None:
        try:
            for note in open_notes(self._ledger.notes, model):
                await self._batch_lane(model, transport, note.protocol).collect(note, self._give_up_batches)
        except InputError as error:
            self.tallies[model.key].errors += 1
            self._notify(f"{model.config.label} has a batch that cannot be collected. {error}")

    async def _submit(self, lane: BatchLane) -> None:
        await lane.submit(self._plan.jobs([lane.model]), self.budget, self._stopping)
        if self.budget:
            self.budget.withdraw(lane.model)

    async def _subtract_ledger(self) -> None:
        await asyncio.wrap_future(self._ledger.committed())
        self._plan.subtract(self._ledger.history, self._ledger.run_id)
        for model in self._costs:
            tally, lines = self.tallies[model.key], strike_batched(self._plan, model, self._ledger.notes)
            for line in lines:
                self._grading.already_sent(line.turn_id)
            done = max(0, model.total - model.remaining - sum(line.turn == 1 for line in lines))
            tally.batched, tally.done, tally.done_before = (
                len(lines),
                done,
                tally.done_before + done - tally.done,
            )
        await self._grading.catch_up()
        self.counted = True
        if self._bench.budget_usd is not None:
            paid = {m: c for m, c in self._costs.items() if not (c.free or self.tallies[m.key].stopped)}
            self.budget = Budget(self._bench.budget_usd, self._spent(), self._plan, paid, self._open_turns)

    def _open_turns(self, model: ModelPlan) -> int:
        return self._grading.may_go_on(model.key) + self.tallies[model.key].follow_ups

    def _spent(self) -> float:
        [(spent,)] = self._ledger.query(
            "SELECT coalesce(sum(coalesce(cost_usd, 0) + unknown_usd + batched_usd), 0) FROM spend"
        ).rows
        # Replies from before their model had a price count at today's.
        by_id = {model.config.id: costs for model, costs in self._costs.items()}
        for model_id, replies, tokens_in, tokens_out in self._ledger.history.unpriced_usage():
            cost = by_id[model_id].of_tokens(tokens_in, tokens_out) if model_id in by_id else None
            if cost is None:
                self._notify(
                    f"The budget cannot count {replies} earlier replies of {model_id}: it has no price."
                )
            spent += cost or 0
        return float(spent)

    def _open_lanes(self, models: list[ModelPlan], transport: httpx.AsyncBaseTransport) -> None:
        callers: dict[str, list[Caller]] = defaultdict(list)
        wanted: dict[str, int] = {}
        for model in models:
            config, vendor = model.config, self._bench.vendor(model.config)
            if not (model.remaining or self.tallies[model.key].ungraded):
                continue
            try:
                client = self._connect(config, transport)
            except InputError as error:
                if model.remaining:
                    raise
                self._unreachable[model] = error  # which matters only if a suite wants another turn
                continue
            callers[config.provider].append(
                Caller(model, client, self._costs[model], self.tallies[model.key])
            )
            default = max(vendor.concurrency, config.concurrency or 0, wanted.get(config.provider, 0))
            wanted[config.provider] = self._bench.provider(config).concurrency or default
        total = sum(wanted.values())
        if (room := allow_sockets(total)) < total:
            self._notify(
                f"The open-file limit allows {room} requests in flight, not {total}, so the run uses fewer. "
                "Raise the hard limit (`ulimit -Hn`) to have them all."
            )
        for provider, group in callers.items():
            concurrency = max(1, wanted[provider] * room // total)
            settings = self._bench.provider(group[0].model.config)
            self._lanes[provider] = Lane(
                settings,
                concurrency,
                group,
                self._recorder,
                self.budget,
                self._plan,
                self._grading.take,
                self._grading.trials,
            )

    def _connect(self, model: ModelConfig, transport: httpx.AsyncBaseTransport) -> Client:
        if model.function:
            return FunctionClient(model.function)
        return connect(self._bench.vendor(model), model.remote_name, model.params, self._env, transport)

    async def _answer_baselines(self, models: list[ModelPlan]) -> None:
        jobs = self._plan.jobs(models)
        with self._stopping_on_failure():
            while not self._stopping() and (page := list(islice(jobs, _BASELINE_JOBS_A_THREAD_CALL))):
                texts = await anyio.to_thread.run_sync(
                    list, map(self._baseline, page), abandon_on_cancel=True
                )
                for job, text in zip(page, texts, strict=True):
                    self._recorder.keep_prompt(job)
                    self._grading.take(job, self._recorder.reply(job, Reply(text=text), 0.0, None, None))
                    self.tallies[job.model.key].done += 1

    def _baseline(self, job: Job) -> str:
        name = job.model.config.remote_name
        holders = self._plan.holders(job.model.key, job.item_key)
        suite, item = next((h.suite, item) for h, item in holders if h.suite.has_baseline(name, item))
        with blaming_its_code(type(suite)):
            return suite.baseline(name, item, job.seed_to_send) or ""


def _with_open_batches(bench: Bench, plan: Plan, ledger: Ledger) -> list[ModelPlan]:
    """A batch is paid for, so it is collected even if its model has changed or left the plan since."""
    planned = {model.key: model for model in plan.models}
    prices = {model.id: model.price for model in bench.models}
    models = []
    for key, note in {note.model_key: note for note in batch_notes(ledger.notes) if note.lines}.items():
        if key not in planned:
            [(label, id_, params)] = ledger.query(
                "SELECT model, id, params FROM models WHERE model_key = ?", [key]
            ).rows
            config = ModelConfig(
                id=id_,
                name=label,
                params=from_json(params),
                price=prices.get(id_) or note.price,
                protocol=note.protocol,
            )
            planned[key] = ModelPlan(config, key, {}, 0)
        models.append(planned[key])
    return models
