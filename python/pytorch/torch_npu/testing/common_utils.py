"""Inputs and conditions for projects' tests."""

import functools
import unittest
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from ..formats import npu_format_cast


def get_npu_device() -> str:
    return f"npu:{torch.npu.current_device()}"


def SupportedDevices(names: Sequence[str]) -> Callable[[Any], Any]:
    """Skips a test unless the chip's name begins with one of these."""

    def decorate(test: Callable[..., object]) -> Callable[..., object]:
        @functools.wraps(test)
        def run(*arguments: object, **named: object) -> object:
            if not torch.npu.get_device_name().startswith(tuple(names)):
                raise unittest.SkipTest(f"only for {', '.join(names)}")
            return test(*arguments, **named)

        return run

    return decorate


def create_common_tensor(
    item: Sequence[Any], minValue: float, maxValue: float, device: str | None = None
) -> tuple[torch.Tensor, torch.Tensor]:
    """`item` is a numpy dtype, a format or -1, and a shape. Returns equal random tensors, on the
    host and on the device."""
    dtype, acl_format, shape = item[:3]
    values = np.random.uniform(minValue, maxValue, shape).astype(dtype)  # noqa: NPY002
    on_host = torch.from_numpy(values)
    on_device = on_host.to(device or get_npu_device())
    return on_host, on_device if acl_format == -1 else npu_format_cast(on_device, acl_format)
