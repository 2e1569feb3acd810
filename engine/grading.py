"""During a run: from stored replies to stored verdicts, and to the requests that suites then want.

A quick suite grades a first turn on the spot. Otherwise only the replies' numbers are queued, and their text
waits in the ledger, so that a judge never holds up a paid request however far behind it is.
"""

import asyncio
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, suppress
from functools import partial
from queue import SimpleQueue

import anyio

from hardeval.engine.loaded import LoadedSuite
from hardeval.engine.plan import Job, Plan, TurnId
from hardeval.engine.tally import Tally
from hardeval.engine.trial import Trial
from hardeval.engine.turns import PAGE, Course, Policy, Transcript, follow, record, request_key, transcripts
from hardeval.parallel import as_finished
from hardeval.store.history import StoredJob, StoredReply
from hardeval.store.ledger import BATCH_INTERVAL_S, Ledger
from hardeval.verdicts import Verdict
from hardeval.workspace import Notify


class _Backlog:
    """One suite's jobs that wait for its judge. The event loop adds them, and the judge's threads take them."""

    def __init__(self, ledger: Ledger, loaded: LoadedSuite) -> None:
        self.waiting: Counter[str] = Counter()
        """By model key, until their grades are recorded."""
        self.closed = False
        self._ledger = ledger
        self._loaded = loaded
        self._queue: SimpleQueue[StoredJob | None] = SimpleQueue()
        self._reading = threading.Lock()

    def add(self, job: StoredJob) -> None:
        self.waiting[job.model_key] += 1
        self._queue.put(job)

    def __iter__(self) -> Iterator[Transcript]:
        while first := self._queue.get():
            if self._queue.qsize() < PAGE:
                time.sleep(BATCH_INTERVAL_S)  # or every reply would force a commit of its own
            with self._reading:
                if self.closed:
                    return
                more = (self._queue.get() for _ in range(min(PAGE - 1, self._queue.qsize())))
                page = [first, *filter(None, more)]
                self._ledger.commit()
                fetched = list(transcripts(self._ledger.history, self._loaded, page))
            yield from (transcript for transcript in fetched if not self.closed)

    def close(self) -> None:
        """After it, no thread touches the ledger."""
        with self._reading:
            self.closed = True
        self._queue.put(None)


class Grading:
    def __init__(
        self,
        ledger: Ledger,
        plan: Plan,
        tallies: Mapping[str, Tally],
        notify: Notify,
        send: Callable[[Job], None],
    ) -> None:
        """`send` takes each follow-up that a suite asks for."""
        self._ledger = ledger
        self._plan = plan
        self._models = {model.key: model for model in plan.models}
        self._tallies = tallies
        self._notify = notify
        self._send = send
        self._baselines = {key for (key,) in ledger.query("SELECT model_key FROM models WHERE baseline").rows}
        self._backlogs = {loaded: _Backlog(ledger, loaded) for loaded in plan.suites}
        self._asked: dict[TurnId, list[tuple[LoadedSuite, StoredJob]] | int] = {}
        """Each follow-up is requested once: here are the suites that wait for it, and then its attempt's id."""
        self._complained: set[LoadedSuite] = set()
        self.trials = {
            loaded: Trial(loaded, backlog.waiting.total)
            for loaded, backlog in self._backlogs.items()
            if loaded.suite.judge_unproven
        }

    def take(self, job: Job, reply: StoredReply) -> None:
        """A reply that has just been stored."""
        if job.position is None:
            waiting, self._asked[job.turn_id] = self._asked[job.turn_id], reply.attempt_id
            assert isinstance(waiting, list)
            for loaded, before in waiting:
                self._queue(loaded, before, reply.attempt_id)
            return
        for loaded in self._backlogs:
            if not loaded.asks(reply.model_key, reply.item_key):
                continue
            if loaded.suite.quick:
                self._settle(loaded, self._follow(loaded, Transcript([reply], {})))
            else:
                self._queue(loaded, StoredJob(reply.model_key, reply.item_key, ()), reply.attempt_id)

    def already_sent(self, turn_id: TurnId) -> None:
        """As in a batch that is still open."""
        self._asked[turn_id] = []

    async def catch_up(self) -> None:
        """Takes up the jobs that earlier runs left open, and counts the others."""
        empty = self._ledger.history.is_empty()
        for loaded in self._backlogs:
            policy = Policy(loaded)
            reopen = policy.reopens(self._ledger.notes)
            standings, jobs = (
                ([], [])
                if empty
                else await anyio.to_thread.run_sync(self._ledger.history.standings, loaded.id, reopen)
            )
            if reopen != "none":  # a kill half way must leave neither the old policy's note nor the new
                self._ledger.put(policy.note, "" if jobs else policy.digest)
            for standing in standings:
                if tally := self._tallies.get(standing.model_key):
                    tally.scored += standing.scored
                    tally.correct += standing.correct
                    tally.points += standing.points
            for job in jobs:
                if (job.model_key in self._tallies or reopen != "none") and loaded.asks(*job[:2]):
                    self._queue(loaded, job)

    def all_settled(self) -> None:
        """Called when nothing is waiting any more."""
        for loaded, backlog in self._backlogs.items():
            policy = Policy(loaded)
            if not backlog.closed and self._ledger.get(policy.note) != policy.digest:
                self._ledger.put(policy.note, policy.digest)

    @property
    def busy(self) -> bool:
        return any(backlog.waiting.total() for backlog in self._backlogs.values() if not backlog.closed)

    def may_go_on(self, model_key: str) -> int:
        """How many of a model's jobs wait for a judge, and may then need another turn."""
        return sum(
            backlog.waiting[model_key]
            for loaded, backlog in self._backlogs.items()
            if loaded.suite.max_tries > 1 and not backlog.closed
        )

    def _queue(self, loaded: LoadedSuite, job: StoredJob, *new_attempt: int) -> None:
        self._backlogs[loaded].add(job._replace(attempt_ids=(*job.attempt_ids, *new_attempt)))
        if tally := self._tallies.get(job.model_key):
            tally.ungraded += 1

    def _follow(self, loaded: LoadedSuite, transcript: Transcript) -> Course:
        # A baseline is a fixed program, which would only give the same reply again.
        return follow(loaded, transcript, one_turn=transcript.replies[0].model_key in self._baselines)

    def _settle(self, loaded: LoadedSuite, course: Course) -> None:
        record(self._ledger, loaded, course)
        reply, grade = course.steps[-1].reply, course.grade
        if (tally := self._tallies.get(reply.model_key)) is None:
            return
        if grade.score is not None and course.request is None:
            tally.scored += 1
            tally.correct += grade.passed
            tally.points += grade.score
        elif grade.verdict is Verdict.JUDGE_ERROR or (
            grade.score is None and reply.run_id == self._ledger.run_id
        ):
            tally.fail(reply.job_id)
            if loaded not in self._complained and not loaded.judge_failure:
                self._complained.add(loaded)
                self._notify(f"{loaded.config.name}: {grade.verdict} on job {reply.job_id}: {grade.reason}")
        else:
            self._follow_up(loaded, course)

    def _follow_up(self, loaded: LoadedSuite, course: Course) -> None:
        reply, request = course.steps[-1].reply, course.request
        model = self._models.get(reply.model_key)
        if not (request and model and self._plan.includes(model, reply.item_key, reply.seed)):
            return
        if reply.job_id in self._tallies[model.key].failed_jobs:  # in an earlier round of this run
            return
        key = request_key(course.item, request)
        job = Job(reply.job_id, model, reply.seed, None, reply.item_key, request, course.next_turn, key)
        job.asked_by = loaded.id if key else None
        stored = StoredJob(model.key, reply.item_key, [one.attempt_id for one in course.transcript.replies])
        match self._asked.get(job.turn_id):
            case int(attempt_id):
                self._queue(loaded, stored, attempt_id)
            case list(waiting):
                waiting.append((loaded, stored))
            case None:
                self._asked[job.turn_id] = [(loaded, stored)]
                self._send(job)

    async def serve(self) -> None:
        """Runs the judges until it is cancelled."""
        try:
            async with anyio.create_task_group() as tasks:
                for loaded in self._backlogs:
                    tasks.start_soon(self._serve_suite, loaded)
        finally:
            for backlog in self._backlogs.values():
                backlog.close()

    async def _serve_suite(self, loaded: LoadedSuite) -> None:
        backlog, loop = self._backlogs[loaded], asyncio.get_running_loop()
        judged: asyncio.Queue[Course | BaseException] = asyncio.Queue()

        def judge() -> None:
            courses = as_finished(partial(self._follow, loaded), backlog, max(1, loaded.suite.parallelism))
            with closing(courses), suppress(RuntimeError):  # the loop has ended
                try:
                    for course in courses:
                        loop.call_soon_threadsafe(judged.put_nowait, course)
                except BaseException as error:
                    loop.call_soon_threadsafe(judged.put_nowait, error)

        threading.Thread(target=judge, name=f"judge-{loaded.id}", daemon=True).start()
        while isinstance(course := await judged.get(), Course):
            model_key = course.steps[0].reply.model_key
            self._settle(loaded, course)
            backlog.waiting[model_key] -= 1
            if tally := self._tallies.get(model_key):
                tally.ungraded -= 1
            if loaded.judge_failure:
                backlog.close()
                kept = "the replies are kept" + (", and no more are requested" * loaded.suite.judge_unproven)
                self._notify(f"{loaded.config.name}: judging has stopped; {kept}. {loaded.judge_failure}")
                return
        if not self._ledger.failure:  # which ends the run by itself
            raise course
