"""The arrays of one call, and their copies in device memory."""

import ctypes
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from . import dlpack
from .catalog import ElementType
from .element_types import type_of
from .library import api
from .memory_pool import MemoryPool

_TO_DEVICE, _TO_HOST = 1, 2


@dataclass(frozen=True)
class Output:
    array: object


def out(array: object) -> Output:
    """Marks an argument that the kernel must write whole. Its old values are not copied in, and
    what stays unwritten is an `uninitialized-read`."""
    return Output(array)


def as_numpy(value: Any) -> NDArray[Any]:
    """A view, and never a copy. The text of its `TypeError` goes on from the argument's name."""
    if isinstance(value, np.ndarray):
        return value
    if hasattr(value, "__dlpack__"):
        return dlpack.view_of(value.detach() if hasattr(value, "detach") else value)
    if isinstance(value, ctypes.Structure | np.void):
        return np.frombuffer(cast(Any, value), np.uint8)
    if isinstance(value, bytes | bytearray | memoryview | ctypes.Array):
        return np.asarray(memoryview(value))
    raise TypeError(f"must be an array, not {type(value).__name__}")


@dataclass(slots=True)
class DeviceArray:
    name: str  # for messages
    address: int
    shape: tuple[int, ...]
    type: ElementType | None  # None for structs


def _checked_view(value: object, name: str, is_output: bool) -> NDArray[Any]:
    try:
        array = as_numpy(value)
    except TypeError as error:
        raise TypeError(f"{name} {error}") from None
    dtype = array.dtype
    if type_of(dtype) is None and (dtype.names is None or dtype.hasobject or not dtype.isnative):
        raise TypeError(f"{name} has the dtype {dtype}, which a device does not have")
    if not array.flags.c_contiguous:
        raise ValueError(f"{name} is strided; pass np.ascontiguousarray(...) of it")
    if is_output and not array.flags.writeable:
        raise ValueError(f"{name} is an output, but is read-only")
    return array


def _of_npu_tensor(tensor: Any, name: str) -> DeviceArray:
    if not tensor.is_contiguous():
        raise ValueError(f"{name} is strided; pass its .contiguous()")
    # The tensor's stream is not ours.
    api().aclrtSynchronizeDevice()
    dtype = as_numpy(tensor.new_empty(0, device="cpu")).dtype
    return DeviceArray(name, tensor.data_ptr(), tuple(tensor.shape), type_of(dtype))


class DeviceCopies:
    """Each array gets an allocation of its own size, so that the checks see its bounds."""

    def __init__(self, memory: MemoryPool) -> None:
        self.memory = memory
        self._copies: dict[tuple[int, int], tuple[NDArray[Any], str, int]] = {}

    def add(self, value: object, name: str) -> DeviceArray:
        is_output = isinstance(value, Output)
        given = value.array if isinstance(value, Output) else value
        if getattr(given, "is_npu", False):
            return _of_npu_tensor(given, name)
        array = _checked_view(given, name, is_output)
        begin, size = array.ctypes.data, array.nbytes
        place = (begin, begin + size)
        # One array that is passed twice is one allocation, as it would be on a card.
        if place not in self._copies:
            self._check_overlap(name, place)
            self._copies[place] = (array, name, self.memory.take(size))
        address = self._copies[place][2]
        if size and not is_output:
            api().aclrtMemcpy(address, size, begin, size, _TO_DEVICE)
        return DeviceArray(name, address, array.shape, type_of(array.dtype))

    def _check_overlap(self, name: str, place: tuple[int, int]) -> None:
        for (begin, end), (_, other, _) in self._copies.items():
            if max(begin, place[0]) < min(end, place[1]):
                raise ValueError(f"{name} partly overlaps {other}; pass a copy of one")

    def copy_back(self) -> None:
        for (begin, end), (array, name, address) in self._copies.items():
            if array.flags.writeable and end > begin:
                api().aclrtMemcpy(begin, end - begin, address, end - begin, _TO_HOST)
            elif ctypes.string_at(address, end - begin) != array.tobytes():
                raise ValueError(f"the kernel has written to {name}, which is read-only")
