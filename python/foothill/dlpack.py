"""Views another library's array through DLPack. numpy's own reader knows no bfloat16."""

import ctypes
from ctypes import POINTER, c_char_p, c_int32, c_int64, c_uint8, c_uint16, c_uint64, c_void_p
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .element_types import dtype_named

_CPU = 1
_KINDS = {0: "int", 1: "uint", 2: "float", 4: "bfloat", 5: "complex"}
_NAMED_TYPES = {6: "bool", 10: "float8_e4m3fn", 12: "float8_e5m2"}

_pointer_of_capsule = ctypes.PYFUNCTYPE(c_void_p, ctypes.py_object, c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class _Tensor(ctypes.Structure):
    _fields_ = (
        ("data", c_void_p),
        ("device_type", c_int32),
        ("device_id", c_int32),
        ("dimensions", c_int32),
        ("code", c_uint8),
        ("bits", c_uint8),
        ("lanes", c_uint16),
        ("shape", POINTER(c_int64)),
        ("strides", POINTER(c_int64)),
        ("offset", c_uint64),
    )


class _Bytes:
    """Describes the elements to numpy, and keeps them alive for as long as the view lives."""

    def __init__(self, capsule: object, tensor: _Tensor, size: int) -> None:
        self.capsule = capsule
        strides = tensor.strides[: tensor.dimensions] if tensor.strides else []
        self.__array_interface__ = {
            "version": 3,
            "data": ((tensor.data or 1) + tensor.offset, False),
            "typestr": f"|V{size}",
            "shape": tuple(tensor.shape[: tensor.dimensions]),
            "strides": tuple(stride * size for stride in strides) or None,
        }


def view_of(array: Any) -> NDArray[Any]:
    capsule = array.__dlpack__()
    tensor = _Tensor.from_address(_pointer_of_capsule(capsule, b"dltensor"))
    if tensor.device_type != _CPU:
        raise TypeError("is not in the host's memory")
    if tensor.lanes != 1 or tensor.code not in _KINDS | _NAMED_TYPES:
        raise TypeError(f"has DLPack's type {tensor.code}, which no kernel takes")
    dtype = dtype_named(_NAMED_TYPES.get(tensor.code) or f"{_KINDS[tensor.code]}{tensor.bits}")
    return np.asarray(_Bytes(capsule, tensor, dtype.itemsize)).view(dtype)
