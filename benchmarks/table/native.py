"""Rows whose baseline is C++ too, so that the `benchmarks` program times both sides."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .timing import Failure, Timing, run

# OpenBLAS falls back to a slow kernel on a CPU that is newer than itself. These are its best
# kernels, by the CPU flag that each needs.
OPENBLAS_KERNELS = {"avx512vl": "SkylakeX", "avx2": "Haswell"}


def counters(name: str, build: Path, settings: Mapping[str, str] | None = None) -> dict[str, Any]:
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
    return dict(result)


def measure(name: str, build: Path, settings: Mapping[str, str] | None = None) -> Timing:
    result = counters(name, build, settings)
    scale = 1e-3 / result.get("items", 1)
    return Timing(
        scale * result["subject_ms"], scale * result["baseline_ms"], result.get("label", "")
    )


def histogram_memory(build: Path) -> Timing:
    return Timing(counters("histogramMemory", build)["peak_MB"], 32, are_megabytes=True)


def openblas_choices() -> list[dict[str, str]]:
    """Settings for OpenBLAS's own choice, and for the widest kernel that the CPU can run."""
    flags = Path("/proc/cpuinfo").read_text().split()
    widest = [kernel for flag, kernel in OPENBLAS_KERNELS.items() if flag in flags][:1]
    return [{}, *({"OPENBLAS_CORETYPE": kernel} for kernel in widest)]


def against_openblas(name: str, build: Path) -> Timing:
    """The faster of the baselines counts."""
    timings = [measure(name, build, choice) for choice in openblas_choices()]
    return min(timings, key=lambda timing: timing.baseline)
