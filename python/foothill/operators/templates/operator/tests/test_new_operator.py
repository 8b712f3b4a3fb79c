"""Holds the operator against numpy. Run it with: foothill env python3 -m pytest"""

from pathlib import Path

import numpy as np
import pytest

import foothill

operator = foothill.load_operator(Path(__file__).parent.parent)


@pytest.mark.parametrize(("dtype", "tolerance"), [("float32", 1e-6), ("float16", 2e-3)])
@pytest.mark.parametrize("shape", [(1,), (8, 2048), (3, 4099)], ids=str)
def test_against_numpy(shape: tuple[int, ...], dtype: str, tolerance: float) -> None:
    x, y = np.random.default_rng(0).uniform(1, 2, (2, *shape)).astype(dtype)
    z = np.empty_like(x)
    operator.aclnnNewOperator(x, y, 1.5, foothill.out(z))
    foothill.assert_close(z, 1.5 * x.astype(np.float64) + y, rtol=tolerance)
