"""Rows about the Python package, and those whose baseline is PyTorch.

Each runs in a process of its own, and prints its two times.
"""

import ctypes
import os
import sys
import tempfile
from pathlib import Path

import numpy as np

from . import against_numpy, native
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


def attention(build: str) -> Timing:
    import torch

    torch.set_num_threads(1)
    library = against_numpy.subjects(Path(build))
    shape = (1, 8, 2048, 128)
    out = against_numpy.on_device(library, 0, *shape)
    mask = against_numpy.on_device(library, 1, 128, 128)
    mask[...] = np.triu(np.full(mask.shape, -1e30), 1)
    inputs = against_numpy.on_device(library, 0, 3, *shape[:-1], 64).view(np.float16)
    inputs[...] = np.random.default_rng(0).standard_normal(inputs.shape)
    queries, keys, values = torch.from_numpy(inputs.astype(np.float32))

    def subject() -> None:
        library.attention(*(array.ctypes for array in (*inputs, mask, out)))

    def baseline() -> "torch.Tensor":
        attend = torch.nn.functional.scaled_dot_product_attention
        return attend(queries, keys, values, is_causal=True)

    timing = compare(subject, baseline, 4)
    if not np.allclose(out, baseline().numpy(), atol=5e-3):
        raise Failure("wrong result")
    return timing


def measure(words: list[str], build: Path) -> Timing:
    """`words` are one of the functions above, and its arguments."""
    launcher = ["bash", str(ROOT / "scripts/torch.sh")] if words[0] == "fallback_add" else []
    python = ["FOOTHILL_THREADS=1", "python3", "-B", "-m", __name__]
    output = run(*launcher, build / "prefix/bin/foothill", "env", *python, *words)
    subject, baseline = map(float, output.split())
    return Timing(subject, baseline)


def measure_attention(build: Path) -> Timing:
    """This PyTorch multiplies with OpenBLAS, which gets its widest kernel."""
    settings = {**os.environ, "OPENBLAS_NUM_THREADS": "1", **native.openblas_choices()[-1]}
    python = ("bash", str(ROOT / "scripts/torch.sh"), "python3", "-B", "-m", __name__)
    subject, baseline = map(float, run(*python, "attention", build, environment=settings).split())
    return Timing(subject, baseline)


if __name__ == "__main__":
    measured = globals()[sys.argv[1]](*sys.argv[2:])
    print(measured.subject, measured.baseline)
