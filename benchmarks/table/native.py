"""Rows whose baseline is C++ too, so that the `benchmarks` program times both sides."""

import json
import os
from collections.abc import Mapping
from pathlib import Path

from .timing import Failure, Timing, run

# OpenBLAS falls back to a slow kernel on a CPU that is newer than itself. These are its best
# kernels, by the CPU flag that each needs.
OPENBLAS_KERNELS = {"avx512vl": "SkylakeX", "avx2": "Haswell"}


def measure(name: str, build: Path, settings: Mapping[str, str] | None = None) -> Timing:
    environment = {key: text for key, text in os.environ.items() if not key.startswith("OPENBLAS_")}
    output = run(
        build / "benchmarks/benchmarks",
        f"--benchmark_filter=^{name}/iterations",
        "--benchmark_format=json",
        environment={**environment, "OPENBLAS_NUM_THREADS": "1", **(settings or {})},
    )
    (result,) = json.loads(output)["benchmarks"]
    if result.get("error_occurred"):
        raise Failure(result["error_message"])
    scale = 1e-3 / result.get("items", 1)
    return Timing(
        scale * result["subject_ms"], scale * result["baseline_ms"], result.get("label", "")
    )


def against_openblas(name: str, build: Path) -> Timing:
    """Tries OpenBLAS's own choice and the widest kernel that the CPU can run. The faster counts."""
    flags = Path("/proc/cpuinfo").read_text().split()
    widest = [kernel for flag, kernel in OPENBLAS_KERNELS.items() if flag in flags][:1]
    choices = [None, *({"OPENBLAS_CORETYPE": kernel} for kernel in widest)]
    timings = [measure(name, build, choice) for choice in choices]
    return min(timings, key=lambda timing: timing.baseline)
