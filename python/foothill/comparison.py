"""Compares arrays as `foothill compare` does."""

import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import as_numpy
from .element_types import type_of
from .toolkit import prefix


@dataclass(frozen=True, repr=False)
class Comparison:
    """True if the arrays agree."""

    agrees: bool
    patterns: tuple[str, ...]  # where the wrong elements lie, and what they hold
    text: str

    def __bool__(self) -> bool:
        return self.agrees

    def __repr__(self) -> str:
        return self.text


def _array(value: Any) -> NDArray[Any]:
    if getattr(value, "is_npu", False):
        value = value.cpu()
    return as_numpy(value) if hasattr(value, "__dlpack__") else np.asarray(value)


def compare(actual: object, expected: object, *, rtol: float = 0, atol: float = 0) -> Comparison:
    """With no tolerance, values must be equal bit for bit. Expected reals are first rounded to the
    type of `actual`."""
    got, wanted = _array(actual), _array(expected)
    if got.shape != wanted.shape:
        return Comparison(False, (), f"the shape is {got.shape}, but {wanted.shape} is expected")
    element = type_of(got.dtype)
    if element is None or element.category == "opaque" or element.bits > 64:
        raise TypeError(f"arrays of {got.dtype} cannot be compared; view them as another type")
    golden = wanted.astype(got.dtype)
    if element.category in ("signed", "unsigned", "bool") and not np.array_equal(golden, wanted):
        return Comparison(False, (), f"some expected values do not fit {got.dtype}")
    if got.size == 0:
        return Comparison(True, (), "there are no values")

    options = [f"--dtype={element.name}", f"--rtol={float(rtol)}", f"--atol={float(atol)}"]
    options.append(f"--shape={','.join(map(str, got.shape or [1]))}")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "actual").write_bytes(got.tobytes())
        Path(folder, "expected").write_bytes(golden.tobytes())
        command = [str(prefix() / "bin/foothill"), "compare", "actual", "expected", *options]
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if not result.stdout:
        raise ValueError(result.stderr.strip())
    lines = result.stdout.splitlines()[:-1]
    patterns = [line.removeprefix("pattern: ") for line in lines if line.startswith("pattern: ")]
    return Comparison(result.returncode == 0, tuple(patterns), "\n".join(lines))


def assert_close(actual: object, expected: object, *, rtol: float = 0, atol: float = 0) -> None:
    """As `compare`, but raises an `AssertionError` that says how the arrays differ."""
    __tracebackhide__ = True
    comparison = compare(actual, expected, rtol=rtol, atol=atol)
    if not comparison:
        raise AssertionError(f"the arrays differ:\n{comparison.text}")
