"""Importing this makes `cuda` mean the NPU: in devices, in methods, and in `torch.cuda`."""

import functools
from collections.abc import Callable
from typing import Any

import torch

from .. import npu

# Each takes a device, by name or by position.
_FUNCTIONS = {
    torch: """arange as_tensor asarray bartlett_window blackman_window empty empty_like
    empty_strided eye full full_like hamming_window hann_window kaiser_window linspace logspace
    normal ones ones_like rand rand_like randint randint_like randn randn_like randperm range
    scalar_tensor set_default_device tensor tril_indices triu_indices zeros zeros_like""",
    torch.Tensor: "new_empty new_empty_strided new_full new_ones new_tensor new_zeros to",
    torch.nn.Module: "to to_empty",
    torch.amp.autocast: "__init__",
    torch.amp.GradScaler: "__init__",
}


def _renamed(value: Any) -> Any:
    if isinstance(value, str) and value.partition(":")[0] == "cuda":
        return value.replace("cuda", "npu")
    if isinstance(value, torch.device) and value.type == "cuda":
        return torch.device("npu", value.index)
    return value


def _renaming(function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        named = {name: _renamed(value) for name, value in named.items()}
        return function(*map(_renamed, arguments), **named)

    return call


def _transfer() -> None:
    for owner, names in _FUNCTIONS.items():
        for name in names.split():
            setattr(owner, name, _renaming(getattr(owner, name)))
    torch.load = _renaming(torch.load)
    torch.Tensor.cuda = _renaming(torch.Tensor.npu)
    torch.Tensor.is_cuda = torch.Tensor.is_npu
    torch.nn.Module.cuda = _renaming(torch.nn.Module.npu)
    for name, value in vars(npu).items():
        if callable(value) and not name.startswith("_") and hasattr(torch.cuda, name):
            setattr(torch.cuda, name, value)
    torch.cuda.amp.autocast, torch.cuda.amp.GradScaler = npu.amp.autocast, npu.amp.GradScaler
    npu.devices.DEVICE_NAMES.add("cuda")


_transfer()
