"""The devices. Nothing here asks for the chip unless it is told to, since that decides it."""

import ctypes
from dataclasses import dataclass
from typing import TypeAlias

import torch

from foothill.library import api, text_of

__all__ = [
    "current_device",
    "device",
    "device_count",
    "device_of",
    "get_device_name",
    "get_device_properties",
    "init",
    "is_available",
    "is_bf16_supported",
    "is_initialized",
    "set_device",
    "synchronize",
]

Device: TypeAlias = torch.device | str | int | None
backend = torch.ops.foothill_npu
# transfer_to_npu adds "cuda".
DEVICE_NAMES = {"npu"}

# Of aclrtDevAttr.
_CUBE_CORES, _VECTOR_CORES = 102, 201


def index_of(device: Device) -> int:
    if isinstance(device, str | torch.device):
        named = torch.device(device)
        if named.type not in DEVICE_NAMES:
            raise ValueError(f"Expected a npu device, but got: {device}")
        return index_of(named.index)
    return current_device() if device is None else int(device)


def is_available() -> bool:
    return True


def is_initialized() -> bool:
    return True


def is_bf16_supported() -> bool:
    """For torch's own operators, which run on the CPU."""
    return True


def _is_in_bad_fork() -> bool:
    return False


def _lazy_init() -> None:
    """A device starts when it is first used. torch synchronises only a device that has this."""


def init() -> None:
    set_device(current_device())


def device_count() -> int:
    return int(backend.device_count())


def current_device() -> int:
    return int(backend.current_device())


def set_device(device: Device) -> None:
    if (index := index_of(device)) >= 0:
        backend.set_device(index)


def synchronize(device: Device = None) -> None:
    """Raises a RuntimeError with the report if a kernel has had an error."""
    backend.synchronize(index_of(device))


class device:
    """Makes a device the current one for a `with` block. A negative one changes nothing."""

    def __init__(self, device: Device) -> None:
        self.idx = index_of(device)

    def __enter__(self) -> None:
        self.prev_idx = current_device()
        set_device(self.idx)

    def __exit__(self, *_failure: object) -> None:
        set_device(self.prev_idx)


class device_of(device):
    def __init__(self, tensor: torch.Tensor) -> None:
        super().__init__(tensor.device if tensor.is_npu else -1)


@dataclass(frozen=True)
class DeviceProperties:
    name: str
    total_memory: int
    cube_core_num: int
    vector_core_num: int


def free_and_total_memory(chosen: Device) -> tuple[int, int]:
    free, total = ctypes.c_size_t(), ctypes.c_size_t()
    with device(chosen):
        api().aclrtGetMemInfo(0, ctypes.byref(free), ctypes.byref(total))
    return free.value, total.value


def _attribute(index: int, attribute: int) -> int:
    value = ctypes.c_int64()
    api().aclrtGetDeviceInfo(index, attribute, ctypes.byref(value))
    return value.value


def get_device_name(device_name: Device = None) -> str:
    with device(device_name):
        return text_of(api().aclrtGetSocName())


def get_device_properties(device_name: Device = None) -> DeviceProperties:
    index = index_of(device_name)
    name, memory = get_device_name(index), free_and_total_memory(index)[1]
    return DeviceProperties(
        name, memory, _attribute(index, _CUBE_CORES), _attribute(index, _VECTOR_CORES)
    )
