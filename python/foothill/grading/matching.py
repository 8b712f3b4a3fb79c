"""Whether outputs match the reference's, by each benchmark's rule, and how they differ."""

import contextlib
from collections.abc import Iterator
from typing import Any

import torch

from ..comparison import compare

# Outputs can take gigabytes, and a comparison needs several times its operands.
_PIECE = 1 << 24


def _pieces(expected: torch.Tensor, actual: torch.Tensor) -> Iterator[tuple[Any, Any]]:
    return zip(expected.reshape(-1).split(_PIECE), actual.reshape(-1).split(_PIECE), strict=True)


def _pairs(expected: Any, actual: Any, name: str = "the output") -> Iterator[tuple[str, Any, Any]]:
    are_lists = isinstance(expected, list | tuple) and isinstance(actual, list | tuple)
    if not are_lists or len(expected) != len(actual):
        yield name, expected, actual
        return
    for index, pair in enumerate(zip(expected, actual, strict=True)):
        yield from _pairs(*pair, f"{name.removeprefix('the ')} {index}")


def _form(value: Any) -> str:
    if isinstance(value, torch.Tensor):
        return f"a tensor of {str(value.dtype).removeprefix('torch.')} {list(value.shape)}"
    return f"{len(value)} values" if isinstance(value, list | tuple) else repr(value)[:80]


def _first_wrong_piece(expected: Any, actual: Any, tolerance: float) -> int | None:
    for index, (wanted, got) in enumerate(_pieces(expected, actual)):
        if not torch.allclose(wanted, got, tolerance, tolerance):
            return index
    return None


def all_close(expected: Any, actual: Any, tolerance: float) -> bool:
    """MultiKernelBench's rule."""
    for _, wanted, got in _pairs(expected, actual):
        if not isinstance(wanted, torch.Tensor):
            if isinstance(got, torch.Tensor) or wanted != got:
                return False
        elif _form(wanted) != _form(got) or _first_wrong_piece(wanted, got, tolerance) is not None:
            return False
    return True


def check_precision(
    expected: Any, actual: Any, max_abs_error: float, max_rel_error: float
) -> tuple[int, torch.Tensor, torch.Tensor]:
    """NPUKernelBench's rule: all is finite, and each element is within one of the two bounds.

    Its tasks call this too, and expect the absolute and the relative errors after the verdict.
    """
    is_right, absolute, relative = True, [], []
    listed = (each if isinstance(each, list | tuple) else [each] for each in (expected, actual))
    for wanted, got in zip(*listed, strict=False):
        if got.dtype == torch.bool:
            wanted, got = wanted.int(), got.int()
        error = (wanted - got).abs()
        share = error / (wanted.abs() + 1e-7)
        is_within = (error <= max_abs_error) | (share <= max_rel_error)
        is_right &= bool((is_within & share.isfinite()).all())
        absolute.append(error.reshape(-1))
        relative.append(share.reshape(-1))
    return int(is_right), torch.cat(absolute), torch.cat(relative)


def describe_mismatch(expected: Any, actual: Any, tolerance: float) -> tuple[list[str], str]:
    """The patterns of the first output that is wrong, and all that `foothill compare` says."""
    for name, wanted, got in _pairs(expected, actual):
        if _form(wanted) != _form(got):
            return [], f"{name} is {_form(got)}, but {_form(wanted)} is expected"
        if not isinstance(wanted, torch.Tensor):
            continue
        if (index := _first_wrong_piece(wanted, got, tolerance)) is None:
            continue
        if wanted.numel() > _PIECE:
            wanted, got = list(_pieces(wanted, got))[index]
            name += f", {wanted.numel()} elements from number {index * _PIECE}"
        # Some types, such as the complex ones, cannot be compared there.
        with contextlib.suppress(TypeError):
            found = compare(got.contiguous(), wanted.contiguous(), rtol=tolerance, atol=tolerance)
            return list(found.patterns), f"{name}: {found.text}"
        return [], f"{name} has wrong values"
    return [], "the outputs break the task's own rule for a match"
