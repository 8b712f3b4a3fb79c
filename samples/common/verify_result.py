"""Compares a kernel's output with the expected one: bit for bit, unless a tolerance is given."""

import argparse
import sys
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

INTEGERS = [f"{kind}{bits}" for kind in ("int", "uint") for bits in (8, 16, 32, 64)]
DTYPES = ["float16", "bfloat16", "float32", "float64", *INTEGERS]
SHOWN_MISMATCHES = 10


def load(path: Path, dtype: str) -> npt.NDArray[Any]:
    stored = np.dtype("uint16" if dtype == "bfloat16" else dtype)
    try:
        data = path.read_bytes()
    except OSError as error:
        sys.exit(f"error: cannot read {path}: {error.strerror}")
    if not data or len(data) % stored.itemsize:
        sys.exit(f"error: {path} has {len(data)} bytes, which is not one or more {dtype} values")
    values = np.frombuffer(data, stored)
    if dtype == "bfloat16":
        return (values.astype(np.uint32) << 16).view(np.float32)
    return values


def mismatches(
    output: npt.NDArray[Any], golden: npt.NDArray[Any], rtol: float, atol: float
) -> npt.NDArray[np.intp]:
    if rtol or atol:
        wide = [values.astype(np.float64) for values in (output, golden)]
        return np.flatnonzero(~np.isclose(wide[0], wide[1], rtol, atol, equal_nan=True))
    bits = f"u{output.itemsize}"
    return np.flatnonzero(output.view(bits) != golden.view(bits))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("golden", type=Path)
    parser.add_argument("--dtype", choices=DTYPES, default="float16")
    parser.add_argument("--rtol", type=float, default=0, help="allowed error, relative to golden")
    parser.add_argument("--atol", type=float, default=0, help="allowed absolute error")
    options = parser.parse_args()

    output, golden = load(options.output, options.dtype), load(options.golden, options.dtype)
    if output.size != golden.size:
        sys.exit(
            f"error: {options.output} has {output.size} values, "
            f"but {options.golden} has {golden.size}"
        )
    wrong = mismatches(output, golden, options.rtol, options.atol)
    for index in wrong[:SHOWN_MISMATCHES]:
        print(f"index {index}: expected {golden[index]}, got {output[index]}")
    print(f"error ratio: {wrong.size / golden.size:.4f} ({wrong.size} of {golden.size} differ)")
    print("test failed" if wrong.size else "test pass")
    sys.exit(1 if wrong.size else 0)


if __name__ == "__main__":
    main()
