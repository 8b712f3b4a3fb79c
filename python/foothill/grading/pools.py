"""Where jobs run: on this machine's cores, or on a Ray cluster. Both schedule by memory."""

import logging
import os
import threading
from abc import ABC, abstractmethod
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import psutil

from .jobs import GradingError, Job
from .preparation import grade_job
from .results import Result
from .stages import NeedsMemory

Outcome = Future[Result | NeedsMemory]
_RETRIES = 5


class Pool(ABC):
    largest_memory: int  # that one job can get
    usual_memory: int  # that each can get while all cores are busy

    @abstractmethod
    def width(self) -> int:
        """How many jobs can run at once."""

    @abstractmethod
    def submit(self, job: Job, memory: int) -> Outcome: ...

    def outcome_of(self, finished: Outcome) -> Result | NeedsMemory:
        return finished.result()

    @abstractmethod
    def close(self) -> None:
        """Stops what still runs."""


class LocalPool(Pool):
    """Threads are enough, since each job's work is in processes of its own."""

    def __init__(self, jobs: int | None) -> None:
        self._width = jobs or len(os.sched_getaffinity(0))
        self._free = self.largest_memory = psutil.virtual_memory().total * 4 // 5
        self.usual_memory = self.largest_memory // self._width
        self._threads = ThreadPoolExecutor(self._width)
        self._memory_freed = threading.Condition()
        # Only the job that has waited longest may take memory, or small ones would starve it.
        self._turn = threading.Lock()
        self._cancel = threading.Event()

    def width(self) -> int:
        return self._width

    def _run(self, job: Job, memory: int) -> Result | NeedsMemory:
        with self._turn, self._memory_freed:
            self._memory_freed.wait_for(lambda: self._free >= memory)
            self._free -= memory
        try:
            return grade_job(job, memory, self._cancel)
        finally:
            with self._memory_freed:
                self._free += memory
                self._memory_freed.notify()

    def submit(self, job: Job, memory: int) -> Outcome:
        return self._threads.submit(self._run, job, memory)

    def close(self) -> None:
        self._cancel.set()
        self._threads.shutdown(cancel_futures=True)


class RayPool(Pool):
    """Each node needs Foothill and torch, and no file of this machine."""

    def __init__(self, address: str, jobs: int | None) -> None:
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        import ray

        self._ray: Any = ray
        self._jobs = jobs
        self._has_connected = not ray.is_initialized()
        if address == "local":
            raise GradingError("--ray needs the address of a running cluster, or 'auto'")
        try:
            if self._has_connected:
                ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
        except (ConnectionError, ValueError, RuntimeError) as error:
            raise GradingError(f"cannot reach Ray at {address}: {error}") from None
        nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
        sizes = [(each.get("memory", 0), each["CPU"]) for each in nodes if each.get("CPU", 0) >= 1]
        # A cluster that scales up from nothing has no such node yet.
        self.largest_memory = int(max((memory for memory, _ in sizes), default=1 << 50))
        self.usual_memory = int(min((memory / cores for memory, cores in sizes), default=0))
        self._remote: Any = ray.remote(num_cpus=1, max_retries=_RETRIES)(grade_job)

    def width(self) -> int:
        return self._jobs or max(int(self._ray.cluster_resources().get("CPU", 0)), 1)

    def submit(self, job: Job, memory: int) -> Outcome:
        outcome: Outcome = self._remote.options(memory=memory).remote(job, memory).future()
        return outcome

    def outcome_of(self, finished: Outcome) -> Result | NeedsMemory:
        try:
            return finished.result()
        except self._ray.exceptions.RayError as error:
            cause = getattr(error, "cause", None) or error
            raise GradingError(f"a node of the cluster cannot grade: {cause}") from None

    def close(self) -> None:
        if self._has_connected:
            self._ray.shutdown()
