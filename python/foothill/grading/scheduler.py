"""Feeds jobs to a pool, a few at a time, so that memory does not grow with their number."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, wait
from dataclasses import dataclass, replace

from .jobs import LEAST_MEMORY, MIB, Job
from .pools import Outcome, Pool
from .results import Result
from .stages import NeedsMemory


@dataclass
class _Running:
    job: Job
    digest: str
    paths: list[str]  # of the identical candidates that wait for it


def grade_all(
    jobs: Iterable[tuple[str, Job]], pool: Pool, known: Callable[[str], Result | None]
) -> Iterator[Result]:
    """Yields a result for each path, as they come. `known` gives the result for a job's digest,
    and must know each one once it has been yielded."""
    running: dict[Outcome, _Running] = {}
    memory_of_task: dict[str | None, int] = {}

    def submit(work: _Running, memory: int) -> None:
        options = work.job.options
        most = min(options.memory_mib, pool.largest_memory // MIB)
        job = replace(work.job, options=replace(options, memory_mib=most))
        running[pool.submit(job, min(memory, most * MIB))] = work

    def finish_some() -> Iterator[Result]:
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            work, outcome = running.pop(future), pool.outcome_of(future)
            if isinstance(outcome, NeedsMemory):
                if outcome.is_for_task:
                    memory_of_task[work.job.task_name] = outcome.size
                submit(work, outcome.size)
                continue
            digest = work.job.options.digest_for(outcome.verdict, work.digest)
            for index, path in enumerate(work.paths):
                cost = 0 if index else outcome.cpu_seconds
                yield replace(outcome, path=path, digest=digest, cpu_seconds=cost)

    for path, job in jobs:
        digest = job.digest()
        if result := known(digest) or known(job.options.digest_for("limit", digest)):
            yield replace(result, path=path, cpu_seconds=0)
        elif twins := [work for work in running.values() if work.digest == digest]:
            twins[0].paths.append(path)
        else:
            memory = max(memory_of_task.get(job.task_name, LEAST_MEMORY), pool.usual_memory)
            submit(_Running(job, digest, [path]), memory)
        while len(running) >= pool.width():
            yield from finish_some()
    while running:
        yield from finish_some()
