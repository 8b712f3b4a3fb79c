"""Rows about the Python package and the stand-in for torch_npu.

Each runs in a process of its own, under `foothill env`, and prints its two times.
"""

import ctypes
import sys
import tempfile
from pathlib import Path

import numpy as np

from .timing import Failure, Timing, compare, run

ROOT = Path(__file__).resolve().parents[2]
TRIPS = 200


def small_launch(with_copies: str) -> Timing:
    import foothill

    source = ROOT / "benchmarks/programs/small_launch.asc"
    add = foothill.load_kernels(source)["add"]
    with tempfile.TemporaryDirectory() as folder:
        run("bisheng", "-O1", "-shared", source, "-o", f"{folder}/small.so")
        library = ctypes.CDLL(f"{folder}/small.so")
    x, y, z, other = np.random.default_rng(0).uniform(1, 9, (4, 8, 2048)).astype(np.float16)

    def subject() -> None:
        for _ in range(TRIPS):
            add(x, y, foothill.out(z), blocks=8)

    def baseline() -> None:
        if library.launch(x.ctypes, y.ctypes, other.ctypes, TRIPS, with_copies == "yes") != 0:
            raise Failure("a call has failed")

    timing = compare(subject, baseline, 30)
    if not np.array_equal(z, x + y) or not np.array_equal(other, x + y):
        raise Failure("wrong result")
    return Timing(timing.subject / TRIPS, timing.baseline / TRIPS)


def fallback_add() -> Timing:
    import torch

    torch.set_num_threads(1)
    x, y = torch.rand(2, 16 << 20)
    x_npu, y_npu = x.to("npu"), y.to("npu")
    timing = compare(lambda: x_npu + y_npu, lambda: x + y, 20)
    if not torch.equal((x_npu + y_npu).cpu(), x + y):
        raise Failure("wrong result")
    return timing


def measure(words: list[str], build: Path) -> Timing:
    """`words` are one of the functions above, and its arguments."""
    launcher = ["bash", str(ROOT / "scripts/torch.sh")] if words[0] == "fallback_add" else []
    python = ["FOOTHILL_THREADS=1", "python3", "-B", "-m", __name__]
    output = run(*launcher, build / "prefix/bin/foothill", "env", *python, *words)
    subject, baseline = map(float, output.split())
    return Timing(subject, baseline)


if __name__ == "__main__":
    measured = globals()[sys.argv[1]](*sys.argv[2:])
    print(measured.subject, measured.baseline)
