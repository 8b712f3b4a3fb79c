"""How much memory tensors hold. None is reserved beyond that."""

import torch

from .devices import Device, backend, free_and_total_memory, index_of

__all__ = [
    "empty_cache",
    "max_memory_allocated",
    "max_memory_reserved",
    "mem_get_info",
    "memory_allocated",
    "memory_reserved",
    "reset_max_memory_allocated",
    "reset_peak_memory_stats",
]


def empty_cache() -> None:
    backend.empty_cache()


def memory_allocated(device: Device = None) -> int:
    return int(backend.memory_use(index_of(device))[0])


def max_memory_allocated(device: Device = None) -> int:
    return int(backend.memory_use(index_of(device))[1])


def reset_peak_memory_stats(device: Device = None) -> None:
    backend.reset_peak(index_of(device))


def mem_get_info(device: Device = None) -> tuple[int, int]:
    """The free bytes, and all."""
    return free_and_total_memory(device)


memory_reserved = memory_allocated
max_memory_reserved = max_memory_allocated
reset_max_memory_allocated = reset_peak_memory_stats


def serve_accelerator_calls() -> None:
    """torch's own versions need a C++ interface that changes from release to release."""
    accelerator = getattr(torch, "accelerator", None)
    for name in __all__:
        if hasattr(accelerator, name):
            setattr(accelerator, name, globals()[name])
