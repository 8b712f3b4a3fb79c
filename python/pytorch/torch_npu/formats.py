"""How a tensor's elements are laid out."""

import enum
import warnings
from collections.abc import Sequence

import torch

from .npu import config


class Format(enum.IntEnum):
    """By their aclFormat. The stand-in lacks those that `empty_with_format` refuses."""

    NCHW = 0
    NHWC = 1
    ND = 2
    NC1HWC0 = 3
    FRACTAL_Z = 4
    NDHWC = 27
    FRACTAL_NZ = 29
    NCDHW = 30
    NDC1HWC0 = 32
    FRACTAL_Z_3D = 33
    NCL = 47


def get_npu_format(tensor: torch.Tensor) -> Format:
    return Format(torch.ops.foothill_npu.format_of(tensor.detach()))


def empty_with_format(
    size: Sequence[int],
    *,
    dtype: torch.dtype | None = None,
    device: torch.device | str | int = "npu",
    acl_format: int = Format.ND,
) -> torch.Tensor:
    if acl_format == Format.FRACTAL_NZ and not config.allow_internal_format:
        warnings.warn(
            "allow_internal_format is False, so the tensor gets a plain format", stacklevel=2
        )
        return torch.empty(size, dtype=dtype, device=device)
    like = torch.empty(0, dtype=dtype, device=device)
    return torch.ops.foothill_npu.empty_with_format(like, size, acl_format)


def npu_format_cast(tensor: torch.Tensor, acl_format: int) -> torch.Tensor:
    if get_npu_format(tensor) == acl_format:
        return tensor
    options = {"dtype": tensor.dtype, "device": tensor.device, "acl_format": acl_format}
    return empty_with_format(tensor.shape, **options).copy_(tensor)


def npu_format_cast_(tensor: torch.Tensor, acl_format: int) -> torch.Tensor:
    tensor.data = npu_format_cast(tensor.detach(), acl_format)
    return tensor


def npu_dtype_cast(tensor: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
    return tensor.to(dtype)
