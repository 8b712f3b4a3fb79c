"""The casts of `torch.autocast("npu")`, after torch's own lists for accelerators."""

import functools
from collections.abc import Callable
from typing import Any

import torch

_IN_LOW_PRECISION = """addbmm addmm addmv baddbmm bmm conv1d conv2d conv3d conv_transpose1d
conv_transpose2d.input conv_transpose3d.input convolution einsum linear matmul mm mv prelu
scaled_dot_product_attention"""
_IN_FLOAT = """acos asin binary_cross_entropy_with_logits cosh cosine_similarity cross_entropy_loss
cumprod cumsum erfinv exp expm1 group_norm kl_div l1_loss layer_norm log log10 log1p log2
log_softmax.int logsumexp mse_loss nll_loss pow.Tensor_Scalar pow.Tensor_Tensor prod reciprocal
rsqrt sinh smooth_l1_loss softmax.int softplus sum sum.dim_IntList tan"""


def _cast(value: Any, dtype: torch.dtype) -> Any:
    if isinstance(value, list):
        return [_cast(each, dtype) for each in value]
    is_real = isinstance(value, torch.Tensor) and value.is_npu and value.is_floating_point()
    return value.to(dtype) if is_real and value.dtype != torch.float64 else value


def _run(name: str, choose: Callable[[], torch.dtype], *arguments: Any, **named: Any) -> Any:
    packet, _, overload = name.partition(".")
    operator = getattr(getattr(torch.ops.aten, packet), overload or "default")
    dtype = choose()
    with torch.autocast("npu", enabled=False):
        named = {key: _cast(value, dtype) for key, value in named.items()}
        return operator(*_cast(list(arguments), dtype), **named)


def register() -> torch.library.Library:
    library = torch.library.Library("aten", "IMPL")
    policies = {
        _IN_LOW_PRECISION: lambda: torch.get_autocast_dtype("npu"),
        _IN_FLOAT: lambda: torch.float32,
    }
    for names, choose in policies.items():
        for name in names.split():
            library.impl(name, functools.partial(_run, name, choose), "AutocastPrivateUse1")
    return library
