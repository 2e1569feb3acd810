"""Items that follow from results. The choice is replayed from the start each time, so it needs no state."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from hardeval.engine.loaded import LoadedSuite, member_rows
from hardeval.engine.shards import WHOLE, Shard
from hardeval.store.history import Entrant, History
from hardeval.store.ledger import Ledger
from hardeval.suites.base import Item, Result, Suite
from hardeval.suites.custom import blaming_its_code
from hardeval.verdicts import Grade


def choose_items(
    loaded: LoadedSuite, entrants: Sequence[Entrant], history: History | None, shard: Shard = WHOLE
) -> bool:
    """Sets `loaded.chosen` by the stored results. True if a model now has an item that it did not have."""
    if not loaded.has_rounds:
        return False
    entrants = [entrant for entrant in entrants if shard.has_model(loaded, entrant.key)]
    suite, settled = loaded.suite, history.settled(loaded.id) if history else {}
    chosen: dict[str, dict[str, Item]] = {entrant.key: {} for entrant in entrants}

    growing = True
    while growing:
        growing = False
        known = {
            e.key: _results(suite, {**loaded.items, **chosen[e.key]}, e, settled, history) for e in entrants
        }
        for entrant in entrants:
            if suite.joint_rounds:
                seen = [result for own in known.values() for result in own]
            elif not all(seen := known[entrant.key]):
                continue
            with blaming_its_code(type(suite)):
                offered = loaded.keyed(suite.next_items(entrant.label, list(filter(None, seen))))
            own = chosen[entrant.key]
            if new := {
                key: item for key, item in offered.items() if key not in loaded.items and key not in own
            }:
                own |= new
                growing = True
    grown = any(own.keys() - loaded.chosen.get(key, {}).keys() for key, own in chosen.items())
    loaded.chosen |= chosen
    return grown


def advance(
    ledger: Ledger, suites: Sequence[LoadedSuite], entrants: Sequence[Entrant], shard: Shard = WHOLE
) -> bool:
    """`choose_items` for each suite, entered into the ledger."""
    grown = False
    for loaded in (loaded for loaded in suites if loaded.has_rounds):
        ledger.commit()
        grown |= choose_items(loaded, entrants, ledger.history, shard)
        with ledger.catalogue.transaction():
            for entrant in (entrant for entrant in entrants if entrant.key in loaded.chosen):
                ledger.catalogue.enter_chosen(loaded.id, entrant.key, member_rows(loaded.chosen[entrant.key]))
    return grown


def last_results(ledger: Ledger, loaded: LoadedSuite, entrants: Sequence[Entrant]) -> list[Result]:
    """After a run: what came of the items that the suite gives these models, errors included."""
    advance(ledger, [loaded], entrants)
    jobs = ledger.history.settled(loaded.id, with_errors=True)
    found = []
    for entrant in entrants:
        items = {**loaded.items, **loaded.chosen.get(entrant.key, {})}
        found += _results(loaded.suite, items, entrant, jobs, ledger.history)
    return list(filter(None, found))


def _results(
    suite: Suite[Any],
    items: Mapping[str, Item],
    entrant: Entrant,
    settled: Mapping[tuple[str, str, int], tuple[str, int, Grade]],
    history: History | None,
) -> list[Result | None]:
    """None stands for a job that is not scored yet."""
    found: list[Result | None] = []
    for key, item in items.items():
        if entrant.baseline and not suite.has_baseline(entrant.baseline, item):
            continue
        for seed in entrant.seeds:
            if history is None or (job := settled.get((entrant.key, key, seed))) is None:
                found.append(None)
                continue
            job_id, attempt_id, grade = job
            read = partial(_reply_text, history, attempt_id)
            found.append(Result(item, entrant.label, seed, job_id, grade, read))
    return found


def _reply_text(history: History, attempt_id: int) -> str:
    return history.replies([attempt_id])[attempt_id].text
