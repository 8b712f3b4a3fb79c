"""The base class of projects' tests. It does not need expecttest, as torch's own does."""

import random
import unittest
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch

import foothill

SEED = 1234


def _on_host(value: Any) -> Any:
    if not isinstance(value, torch.Tensor):
        return np.asarray(value)
    plain = value.detach().cpu()
    return (plain.float() if plain.dtype == torch.bfloat16 else plain).numpy()


def _is_array(value: object) -> bool:
    return isinstance(value, torch.Tensor | np.ndarray)


class TestCase(unittest.TestCase):
    precision = 1e-5

    def setUp(self) -> None:
        random.seed(SEED)
        np.random.seed(SEED)  # noqa: NPY002
        torch.manual_seed(SEED)

    def tearDown(self) -> None:
        """An error that no wait has raised yet belongs to this test."""
        torch.npu.synchronize()

    def assertRtolEqual(
        self, x: Any, y: Any, prec: float = 1e-4, prec16: float = 1e-3, **_options: object
    ) -> None:
        """An element is wrong if its error is above the tolerance both absolutely and relatively.

        The tolerance, `prec16` for float16, is also the share of elements that may be wrong.
        """
        if isinstance(x, Sequence) and isinstance(y, Sequence) and not isinstance(x, str):
            self.assertEqual(len(x), len(y))
            for one, other in zip(x, y, strict=True):
                self.assertRtolEqual(one, other, prec, prec16)
            return
        first, second = _on_host(x), _on_host(y)
        super().assertEqual(first.shape, second.shape, "the shapes differ")
        super().assertEqual(first.dtype, second.dtype, "the dtypes differ")
        tolerance = prec16 if first.dtype == np.float16 else prec
        wrong = first != second
        if first.dtype.kind in "fc":
            wide = [each.astype(np.result_type(each, np.float64)) for each in (first, second)]
            with np.errstate(invalid="ignore"):
                scale = np.nan_to_num(np.maximum(*map(np.abs, wide)), posinf=0).clip(min=1)
                is_close = np.abs(wide[0] - wide[1]) <= tolerance * scale
            wrong &= ~is_close & ~(np.isnan(first) & np.isnan(second))
        share = 0 if first.dtype.kind == "b" else tolerance
        if np.count_nonzero(wrong) > share * wrong.size:
            parts = [
                each.view(each.real.dtype) for each in np.atleast_1d(first.copy(), second.copy())
            ]
            self.fail(f"result error\n{foothill.compare(*parts, rtol=tolerance, atol=tolerance)}")

    def assertEqual(  # type: ignore[override]
        self, x: Any, y: Any, prec: Any = None, message: Any = None, **named: Any
    ) -> None:
        """Tensors and reals may differ by `prec`."""
        if isinstance(prec, str):
            prec, message = None, prec
        message = message or named.get("msg")
        if _is_array(x) or _is_array(y) or isinstance(x, float) and isinstance(y, float):
            tolerance = self.precision if prec is None else prec
            first, second = _on_host(x), _on_host(y)
            if _is_array(x) and _is_array(y):
                super().assertEqual(first.shape, second.shape, message)
            np.testing.assert_allclose(first + 0, second + 0, 0, tolerance, err_msg=message or "")
        elif isinstance(x, Mapping) and isinstance(y, Mapping):
            super().assertEqual(x.keys(), y.keys(), message)
            self.assertEqual([x[key] for key in x], [y[key] for key in x], prec, message)
        elif isinstance(x, list | tuple) and isinstance(y, list | tuple):
            super().assertEqual(len(x), len(y), message)
            for one, other in zip(x, y, strict=True):
                self.assertEqual(one, other, prec, message)
        else:
            super().assertEqual(x, y, message)


def run_tests() -> None:
    unittest.main()
