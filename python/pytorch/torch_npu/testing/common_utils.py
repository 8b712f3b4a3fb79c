"""Inputs for projects' tests."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from ..formats import npu_format_cast


def get_npu_device() -> str:
    return f"npu:{torch.npu.current_device()}"


def create_common_tensor(
    item: Sequence[Any], minValue: float, maxValue: float, device: str | None = None
) -> tuple[torch.Tensor, torch.Tensor]:
    """`item` is a numpy dtype, a format or -1, and a shape. Returns equal random tensors on the host
    and on the device."""
    dtype, acl_format, shape = item[:3]
    values = np.random.uniform(minValue, maxValue, shape).astype(dtype)  # noqa: NPY002
    on_host = torch.from_numpy(values)
    on_device = on_host.to(device or get_npu_device())
    return on_host, on_device if acl_format == -1 else npu_format_cast(on_device, acl_format)
