"""The catalogue's element types, as numpy's."""

import functools
import importlib
from typing import Any

import numpy as np

from .catalog import TYPES, ElementType

BY_NUMBER = {each.number: each for each in TYPES}
_BY_NAME = {each.name: each for each in TYPES}
# The packages' own name for the type.
_BY_NAME["float8_e8m0fnu"] = _BY_NAME["float8_e8m0"]


@functools.cache
def dtype_named(name: str) -> np.dtype[Any]:
    package = "en_dtypes" if name in ("hifloat8", "float8_e8m0") else "ml_dtypes"
    scalar: type = getattr(np, name, None) or getattr(importlib.import_module(package), name)
    return np.dtype(scalar)


@functools.cache
def type_of(dtype: np.dtype[Any]) -> ElementType | None:
    """None for a struct, and for what a device cannot hold."""
    found = _BY_NAME.get(dtype.name)
    # numpy keeps a type of under 8 bits in a whole byte, and a device packs it.
    return found if found and dtype.isnative and found.bits == 8 * dtype.itemsize else None


def are_stored_alike(given: ElementType, wanted: ElementType) -> bool:
    """Whether an array of `given` is a usual way to hold a kernel's `wanted`."""
    integers = ("signed", "unsigned", "bool")
    if given == wanted or given.name == "uint8" or wanted.name in ("uint8", "int8"):
        return True
    if given.category == "complex":
        return wanted.category == "real" and given.bits == 2 * wanted.bits
    # numpy lacks these, so scripts keep their bits in integers.
    if wanted.bits == 4:
        return given.category in integers
    is_integer = wanted.category in (*integers, "narrow") or wanted.name == "bfloat16"
    return is_integer and given.category in integers and given.bits == wanted.bits
