"""Rows of SIMT kernels, against the same kernels in OpenCL. Each program checks its own result."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .processes import PROGRAMS, bisheng, environment
from .timing import Timing, run

TURNS = 3


@dataclass(frozen=True)
class Run:
    seconds: float
    touched_bytes: float
    peak_bytes: float


@contextmanager
def built(build: Path) -> Iterator[Path]:
    """Optimised, as an OpenCL kernel is."""
    with tempfile.TemporaryDirectory() as folder:
        bisheng(
            build,
            Path(folder, "ours"),
            "threads.asc",
            "--enable-simt",
            "--npu-arch=dav-3510",
            "-O2",
        )()
        run("gcc", "-O2", PROGRAMS / "threads_opencl.c", "-lOpenCL", "-o", Path(folder, "theirs"))
        yield Path(folder)


def ours(build: Path, folder: Path, kernel: str, check: str = "on") -> Run:
    settings = environment(build) | {"FOOTHILL_CHECK": check}
    return Run(*map(float, run(folder / "ours", kernel, environment=settings).split()))


def best_seconds(build: Path, folder: Path, kernel: str) -> float:
    return min(ours(build, folder, kernel).seconds for _ in range(TURNS))


def against_oclgrind(kernel: str, build: Path) -> Timing:
    with built(build) as folder:
        theirs = run("oclgrind", "--data-races", "--num-threads", "1", folder / "theirs", kernel)
        return Timing(best_seconds(build, folder, kernel), float(theirs))


def against_pocl(kernel: str, build: Path) -> Timing:
    settings = environment(build) | {"OCL_ICD_VENDORS": "pocl.icd", "POCL_MAX_PTHREAD_COUNT": "1"}
    with built(build) as folder:
        theirs = run(folder / "theirs", kernel, str(TURNS), environment=settings)
        return Timing(best_seconds(build, folder, kernel), float(theirs))


def checker_memory(kernel: str, build: Path) -> Timing:
    with built(build) as folder:
        checked, unchecked = (ours(build, folder, kernel, check) for check in ("on", "off"))
    added = checked.peak_bytes - unchecked.peak_bytes
    return Timing(added / 1e6, checked.touched_bytes / 1e6, are_megabytes=True)
