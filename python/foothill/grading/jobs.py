"""All that grading one candidate needs. It holds no path, so any machine can do the job."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..errors import Error

MIB = 1 << 20
LARGEST_CANDIDATE = 16 * MIB
# Enough for the compilers, and for two processes with torch and small tensors.
LEAST_MEMORY = 2048 * MIB

# The content of each file, by its relative path.
Files = Mapping[str, bytes]


class GradingError(Error):
    """The run cannot go on, through no fault of a candidate's."""


@dataclass(frozen=True)
class Options:
    soc: str = "Ascend910B2"
    seconds: float = 600
    memory_mib: int = 16384
    shrink_mib: float | None = None
    trials: int = 5
    confined: bool = True

    def digest_for(self, verdict: str, job_digest: str) -> str:
        """With other limits, only a candidate that has reached one is graded again."""
        return job_digest + f"-{self.seconds:g}s-{self.memory_mib}MiB" * (verdict == "limit")


@dataclass(frozen=True)
class Task:
    name: str
    files: Files
    # MultiKernelBench's task is one module. NPUKernelBench's is a folder, and has none.
    module: str | None


@dataclass(frozen=True)
class Candidate:
    name: str  # of its file or folder
    files: Files
    is_folder: bool
    problem: str = ""  # why it could not be read


@dataclass(frozen=True)
class Job:
    candidate: Candidate
    task: Task | None
    options: Options
    no_task: str = ""  # why there is none

    @property
    def task_name(self) -> str | None:
        return self.task.name if self.task else None

    def digest(self) -> str:
        """Equal for jobs with equal results, as long as they reach no limit."""
        task, candidate = self.task or Task("", {}, None), self.candidate
        name = "" if candidate.is_folder else candidate.name
        words = [name, candidate.problem, task.name, self.no_task]
        words.append(repr((self.options.soc, self.options.shrink_mib, self.options.trials)))
        return digest_of(words, candidate.files, task.files)


def digest_of(words: list[str], *trees: Files) -> str:
    hashes = [{name: hashlib.sha256(tree[name]).hexdigest() for name in tree} for tree in trees]
    return hashlib.sha256(json.dumps([words, hashes], sort_keys=True).encode()).hexdigest()[:32]


def read_tree(folder: Path, parts: list[str]) -> dict[str, bytes]:
    """The files at or below those parts of the folder. A link that leaves it is refused, since
    messages could then show an author any file of this machine."""
    files, room, root = {}, LARGEST_CANDIDATE, folder.resolve()
    for part in parts:
        below = (Path(at, name) for at, _, names in os.walk(folder / part) for name in names)
        for path in (folder / part, *below):
            if not path.is_file() or path.suffix == ".pyc":
                continue
            if not path.resolve().is_relative_to(root):
                raise OSError(f"{path.relative_to(folder)} is a link that leaves its folder")
            if (room := room - path.stat().st_size) < 0:
                raise OSError(f"its files hold over {LARGEST_CANDIDATE // MIB} MiB")
            files[str(path.relative_to(folder))] = path.read_bytes()
    return files


def write_tree(folder: Path, files: Files) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
