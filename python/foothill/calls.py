"""What a call of a kernel and one of an operator have in common."""

import collections
import numbers
import operator
import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from .arrays import DeviceCopies
from .library import api, use_device
from .memory_pool import MemoryPool
from .recordings import Recording
from .reports import Report
from .setting_changes import settings

# Findings and settings belong to the whole process, so calls take turns. Each uses all cores.
_TURN = threading.RLock()
# By device and chip, since chips pad an allocation differently.
_POOLS: dict[tuple[int, str], MemoryPool] = collections.defaultdict(MemoryPool)


def run_on_copies(run: Callable[[DeviceCopies], None], chip: str, estimate: bool) -> Report:
    """`run` copies its arrays in, launches, and waits."""
    with _TURN:
        copies = DeviceCopies(_POOLS[use_device(), chip])
        if api().aclrtGetSocName() == chip.encode():
            return _record(run, copies, estimate)
        with settings(soc=chip):
            return _record(run, copies, estimate)


def _record(run: Callable[[DeviceCopies], None], copies: DeviceCopies, estimate: bool) -> Report:
    has_ended = False
    with Recording(estimate) as recording:
        try:
            run(copies)
            has_ended = True
            copies.copy_back()
        finally:
            copies.memory.end_call(has_ended)
    return recording.report


def scalar_of(value: Any, dtype: np.dtype[Any], name: str) -> Any:
    """The value as a numpy scalar of that type. Only a real is rounded."""
    if dtype.kind not in "iub":
        if not isinstance(value, numbers.Real) and getattr(value, "dtype", None) != dtype:
            raise TypeError(f"{name} must be a number, not {type(value).__name__}")
        return dtype.type(value)
    try:
        whole = int(value) if isinstance(value, np.bool_) else operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    bits = 1 if dtype.kind == "b" else 8 * dtype.itemsize
    least = -(1 << bits - 1) if dtype.kind == "i" else 0
    if not least <= whole < least + (1 << bits):
        raise ValueError(f"{name} is {whole}, which does not fit {dtype}")
    return dtype.type(whole)
