"""Reads the aclnn functions of a header, and makes their arguments."""

import contextlib
import functools
import re
from collections.abc import Callable, Sequence
from ctypes import c_int32, c_int64, c_uint64, c_void_p
from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import DeviceCopies
from .calls import scalar_of
from .element_types import type_of
from .errors import Error
from .library import api, check

_FORMAT_ND = 2
_NUMBERS = {"bool": "bool", "float": "float32", "double": "float64", "int": "int32"}
_NUMBERS |= {"aclDataType": "int32", "aclFormat": "int32", "size_t": "uint64"}
_NUMBERS |= {f"{u}int{n}_t": f"{u}int{n}" for u in ("", "u") for n in (8, 16, 32, 64)}
_ARRAYS = {"IntArray": "int64", "FloatArray": "float32", "BoolArray": "bool"}


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str  # without `const` and `*`


def read_functions(header: str) -> dict[str, list[Parameter]]:
    """By the name of the second phase. The last two parameters of the first are left out."""
    code = re.sub(r"/\*.*?\*/|//[^\n]*", "", header, flags=re.DOTALL)
    functions = {}
    for name, listed in re.findall(r"\b(aclnn\w+)GetWorkspaceSize\s*\(([^)]*)\)", code):
        words = [re.findall(r"\b(?!const\b)\w+", each) for each in listed.split(",")[:-2]]
        functions[name] = [Parameter(each[-1], each[0]) for each in words]
    return functions


class Arguments(contextlib.ExitStack):
    """Makes the C arguments of one call, and destroys them at the end of its `with` block."""

    def __init__(self, copies: DeviceCopies) -> None:
        super().__init__()
        self._copies = copies

    def make(self, value: Any, kind: str, name: str) -> object:
        if kind in _NUMBERS:
            dtype = np.dtype(_NUMBERS[kind])
            return np.ctypeslib.as_ctypes_type(dtype)(scalar_of(value, dtype, name).item())
        if value is None:
            return c_void_p()
        if kind == "char":
            if not isinstance(value, str):
                raise TypeError(f"{name} must be a string, not {type(value).__name__}")
            return value.encode()
        kind = kind.removeprefix("acl")
        makers: dict[str, Callable[[Any, str], c_void_p]] = {
            "Tensor": self._tensor,
            "Scalar": self._scalar,
            "TensorList": functools.partial(self._list, "TensorList", self._tensor),
            "ScalarList": functools.partial(self._list, "ScalarList", self._scalar),
            **{each: functools.partial(self._array, each) for each in _ARRAYS},
        }
        if kind not in makers:
            raise Error(f"{name} has the type {kind}, which cannot be passed from Python")
        handle = makers[kind](value, name)
        self.callback(getattr(api(), f"aclDestroy{kind}"), handle)
        return handle

    @staticmethod
    def _create(kind: str, *arguments: object) -> c_void_p:
        create = api()[f"aclCreate{kind}"]
        create.restype = c_void_p
        handle = create(*arguments)
        check(0 if handle else -1)
        return c_void_p(handle)

    def _tensor(self, value: object, name: str) -> c_void_p:
        array = self._copies.add(value, name)
        if array.type is None:
            raise TypeError(f"{name} must hold numbers, not records")
        rank = len(array.shape)
        shape = (c_int64 * rank)(*array.shape), c_uint64(rank)
        strides = (c_int64 * rank)(*(int(np.prod(array.shape[at + 1 :])) for at in range(rank)))
        layout = array.type.number, strides, c_int64(0), _FORMAT_ND
        return self._create("Tensor", *shape, *layout, *shape, c_void_p(array.address))

    def _scalar(self, value: Any, name: str) -> c_void_p:
        scalar = np.asarray(value)
        element = type_of(scalar.dtype)
        if scalar.ndim != 0 or element is None:
            raise TypeError(f"{name} must be a number, not {type(value).__name__}")
        return self._create("Scalar", scalar.tobytes(), c_int32(element.number))

    def _array(self, kind: str, values: Any, name: str) -> c_void_p:
        dtype = np.dtype(_ARRAYS[kind])
        items = [scalar_of(each, dtype, f"each element of {name}") for each in _items(values, name)]
        return self._create(kind, np.array(items, dtype).tobytes(), c_uint64(len(items)))

    def _list(
        self, kind: str, make: Callable[[Any, str], c_void_p], values: Any, name: str
    ) -> c_void_p:
        """A list destroys its elements."""
        items = [
            make(each, f"element {at} of {name}") for at, each in enumerate(_items(values, name))
        ]
        return self._create(kind, (c_void_p * len(items))(*items), c_uint64(len(items)))


def _items(values: Any, name: str) -> Sequence[Any]:
    if not isinstance(values, list | tuple | np.ndarray):
        raise TypeError(f"{name} must be a list, not {type(values).__name__}")
    return list(values)
