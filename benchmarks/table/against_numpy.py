"""Rows whose baseline is numpy, which also gives the expected result. Both read the same memory."""

import ctypes
import functools
import math
import os
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .timing import Failure, Timing, Work, compare

Floats = NDArray[np.float32]

SIDE = 4096
TURNS = 10


@functools.cache
def subjects(build: Path) -> ctypes.CDLL:
    os.environ.update(FOOTHILL_KERNEL_FLAGS="-O0", FOOTHILL_THREADS="1", FOOTHILL_CHECK="on")
    # The installed copy knows its compiler, which an operator's first launch needs.
    ctypes.CDLL(str(build / "prefix/lib64/libfoothill.so"))
    library = ctypes.CDLL(str(build / "benchmarks/libbenchmark_subjects.so"))
    library.allocate.restype = ctypes.POINTER(ctypes.c_float)
    return library


@functools.cache
def on_device(library: ctypes.CDLL, seed: int, *shape: int) -> Floats:
    """Random values from 1 to 9. The same arguments give the same memory."""
    array: Floats = np.ctypeslib.as_array(library.allocate(ctypes.c_int64(math.prod(shape))), shape)
    array[...] = np.random.default_rng(seed).uniform(1, 9, shape)
    return array


def checked(
    subject: Work, result: Floats, baseline: Callable[[], Floats], rtol: float = 0, atol: float = 0
) -> Timing:
    result[...] = 0
    timing = compare(subject, baseline, TURNS)
    if not np.allclose(result, baseline(), rtol, atol):
        raise Failure("wrong result")
    return timing


def softmax(build: Path) -> Timing:
    library = subjects(build)
    x, y = (on_device(library, seed, SIDE, SIDE) for seed in range(2))

    def baseline() -> Floats:
        result: Floats = x - x.max(axis=1, keepdims=True)
        np.exp(result, out=result)
        result /= result.sum(axis=1, keepdims=True)
        return result

    return checked(lambda: library.softmax(x.ctypes, y.ctypes, SIDE), y, baseline, rtol=1e-5)


def layer_norm(build: Path) -> Timing:
    library = subjects(build)
    x, y = (on_device(library, seed, SIDE, SIDE) for seed in range(2))
    weights = on_device(library, 2, 2, SIDE)
    epsilon = 1e-5

    def subject() -> None:
        library.layerNorm(x.ctypes, weights.ctypes, y.ctypes, SIDE, ctypes.c_float(epsilon))

    def baseline() -> Floats:
        result: Floats = x - x.mean(axis=1, keepdims=True)
        variance = np.einsum("ij,ij->i", result, result) / SIDE
        result /= np.sqrt(variance + epsilon)[:, np.newaxis]
        result *= weights[0]
        result += weights[1]
        return result

    return checked(subject, y, baseline, atol=1e-4)


def addcdiv(build: Path) -> Timing:
    library = subjects(build)
    count, factor = 16 << 20, 1.25
    self, top, bottom, out = arrays = [on_device(library, seed, count) for seed in range(4)]

    def subject() -> None:
        pointers = (array.ctypes for array in arrays)
        library.addcdiv(*pointers, ctypes.c_int64(count), ctypes.c_float(factor))

    return checked(subject, out, lambda: self + top / bottom * factor)
