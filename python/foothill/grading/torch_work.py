"""Tells whether torch, and not a kernel, has done a model's work."""

import contextlib
from collections.abc import Callable
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode

from .channel import tensors_in


class OperatorWatcher(TorchDispatchMode):
    """Sees torch's operators, those that a binding calls too."""

    def __init__(self, on_result: Callable[[Any], None] = lambda _result: None) -> None:
        super().__init__()
        self.has_seen_work = False
        self._on_result = on_result

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        """Or torch imports its compiler, which takes seconds."""
        return False

    def __torch_dispatch__(
        self, operator: Any, _types: Any, arguments: Any = (), named: Any = None
    ) -> Any:
        result = operator(*arguments, **named or {})
        if "empty" not in operator.name() and not operator.is_view:
            self.has_seen_work = True
            self._on_result(result)
        return result


def _is_like(tensor: torch.Tensor, output: torch.Tensor) -> bool:
    if tensor.numel() != output.numel() or tensor.is_complex() != output.is_complex():
        return False
    return bool(torch.equal(tensor.cpu().to(output.dtype).reshape(output.shape), output))


def outputs_made_by_torch(
    call: Callable[[], Any], inputs: list[torch.Tensor], outputs: list[torch.Tensor]
) -> bool:
    """`call` runs the model while kernels do nothing. If each output is then still computed, even
    on the way, a kernel has at most copied it."""
    # Zeros and unchanged inputs need no work, so they say nothing either way.
    left = [each for each in outputs if each.any() and not any(_is_like(x, each) for x in inputs)]
    if not left:
        return False

    def strike_out(result: Any) -> None:
        for tensor in tensors_in(result):
            left[:] = [output for output in left if not _is_like(tensor, output)]

    # What kernels leave unwritten may well make a later operator fail.
    with contextlib.suppress(Exception):
        with OperatorWatcher(strike_out):
            result = call()
        strike_out(result)
    return not left
