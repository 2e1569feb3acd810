"""What happens to every reply, whether it comes from a request, a batch or a baseline."""

from collections import defaultdict
from collections.abc import Mapping

import msgspec

from hardeval.engine.plan import Job, Plan
from hardeval.engine.tally import Tally
from hardeval.engine.waits import Waits
from hardeval.messages import as_text
from hardeval.providers.base import Finish, Reply
from hardeval.store.history import StoredReply
from hardeval.store.ledger import Ledger
from hardeval.store.rows import AttemptRow
from hardeval.text import to_json, well_formed
from hardeval.workspace import Notify

_TRUNCATED_TO_WARN = 5


class Recorder:
    def __init__(self, ledger: Ledger, plan: Plan, tallies: Mapping[str, Tally], notify: Notify) -> None:
        self.ledger = ledger
        self.tallies = tallies
        self.notify = notify
        self.waits = Waits(notify)
        self._said: set[tuple[str, str]] = set()
        self._positions = plan.positions
        self._has_prompt = bytearray(len(plan.keys))
        for key in ledger.history.prompt_keys():
            if key in plan.positions:
                self._has_prompt[plan.positions[key]] = True
        self._versions: dict[str, set[str]] = defaultdict(set)
        for model_id, version in ledger.history.model_versions():
            self._versions[model_id].add(version)

    def keep_prompt(self, job: Job) -> None:
        if job.turn == 1 and not self._has_prompt[position := self._positions[job.item_key]]:
            self._has_prompt[position] = True
            self.ledger.add_prompt(job.item_key, as_text(job.prompt))

    def reply(
        self, job: Job, reply: Reply, cost_usd: float | None, latency_s: float | None, hold_id: int | None
    ) -> StoredReply:
        text = well_formed(reply.text)  # graded as it is stored, so that regrading gives the same
        row: AttemptRow = {
            "job_id": job.id,
            "model_key": job.model.key,
            "item_key": job.item_key,
            "seed": job.seed,
            "sent_seed": job.seed_to_send,
            "reply": text,
            "reasoning": reply.reasoning,
            "finish": reply.finish,
            "finish_detail": reply.finish_detail,
            "model_version": reply.model_version,
            "input_tokens": reply.input_tokens,
            "cached_tokens": reply.cached_tokens,
            "cache_write_tokens": reply.cache_write_tokens,
            "output_tokens": reply.output_tokens,
            "reasoning_tokens": reply.reasoning_tokens,
            "cost_usd": cost_usd,
            "latency_s": latency_s,
            "hold_id": hold_id,
        }
        messages = None
        if job.request_key:
            row |= {
                "messages": msgspec.to_builtins(job.prompt),
                "request_key": job.request_key,
                "asked_by": job.asked_by,
            }
            messages = to_json(job.prompt).decode()
        attempt_id = self.ledger.add_attempt(row, job.turn)
        self._watch(job, reply)
        return StoredReply(
            *(attempt_id, job.id, job.model.key, job.item_key, job.seed, job.turn, self.ledger.run_id),
            *(text, reply.finish, reply.finish_detail, job.request_key, job.asked_by, messages),
        )

    def failure(self, job: Job, message: str) -> None:
        row = AttemptRow(
            job_id=job.id, model_key=job.model.key, item_key=job.item_key, seed=job.seed, error=message
        )
        self.ledger.add_attempt(row, job.turn)
        self.tallies[job.model.key].fail(job.id)

    def say_once(self, job: Job, topic: str, message: str) -> None:
        if (job.model.key, topic) not in self._said:
            self._said.add((job.model.key, topic))
            self.notify(f"{job.model.config.label}: {message}")

    def _watch(self, job: Job, reply: Reply) -> None:
        tally = self.tallies[job.model.key]
        tally.replies += 1
        if reply.finish is Finish.LENGTH:
            tally.truncated += 1
            if tally.truncated >= max(_TRUNCATED_TO_WARN, tally.replies / 5):
                advice = "If that is not meant, press Ctrl-C and raise max_tokens in its params."
                self.say_once(
                    job, "cap", f"{tally.truncated} of {tally.replies} replies were truncated. {advice}"
                )
        known = self._versions[job.model.config.id]
        if reply.model_version and reply.model_version not in known:
            if known:
                change = f"model version {reply.model_version} is answering; before, it was {min(known)}."
                self.say_once(job, "version", f"{change} The view `tries` tells them apart.")
            known.add(reply.model_version)
