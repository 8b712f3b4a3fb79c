"""What all rows share: a pair of times, and how it is taken."""

import subprocess
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

Work = Callable[[], object]


class Failure(Exception):
    """A benchmark did not run, or gave a wrong result."""


@dataclass(frozen=True)
class Timing:
    """The best seconds of each side. `variant` names the baseline, where there was a choice."""

    subject: float
    baseline: float
    variant: str = ""
    are_megabytes: bool = False

    @property
    def ratio(self) -> float:
        return self.subject / self.baseline


def seconds_of(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(subject: Work, baseline: Work, turns: int, subject_runs: int = 1) -> Timing:
    """Times the two in turn. A subject that is far shorter can run several times in its turn."""
    subjects: list[float] = []
    baselines = []
    for _ in range(turns):
        baselines.append(seconds_of(baseline))
        subjects += [seconds_of(subject) for _ in range(subject_runs)]
    return Timing(min(subjects), min(baselines))


def run(*words: str | Path, environment: Mapping[str, str] | None = None) -> str:
    """Returns what a command prints. It must succeed."""
    command = [str(word) for word in words]
    try:
        result = subprocess.run(command, env=environment, capture_output=True, text=True)
    except OSError as error:
        raise Failure(f"cannot run {command[0]}: {error.strerror}") from error
    if result.returncode != 0:
        raise Failure(f"{' '.join(command)} ended with status {result.returncode}\n{result.stderr}")
    return result.stdout
