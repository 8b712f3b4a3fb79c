"""Stands in for the model of a candidate that is only an operator's folder."""

import ctypes
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from ..aclnn_functions import read_functions
from ..arrays import DeviceCopies
from ..memory_pool import MemoryPool
from ..operator_folder import call_aclnn

_TENSOR_TYPES = ("aclTensor", "aclTensorList")


def _is_tensors(value: Any) -> bool:
    first = value[0] if isinstance(value, list | tuple) and value else value
    return isinstance(first, torch.Tensor)


class BareOperator:
    """Calls the aclnn function. Its tensors are the inputs, then the reference's parameters, and
    last the outputs. Its other parameters are the other inputs, then the model's own arguments."""

    def __init__(self, reference: Any, arguments: Any, expected: Callable[[], Any]) -> None:
        package = Path(os.environ["ASCEND_CUSTOM_OPP_PATH"], "op_api")
        headers = [path.read_text(errors="replace") for path in sorted(package.glob("include/*.h"))]
        functions = read_functions("".join(headers))
        if not functions:
            raise LookupError("the operator has no aclnn function")
        self._name = min(functions, key=len)
        self._parameters = functions[self._name]
        self._library = ctypes.CDLL(str(package / "lib/libcust_opapi.so"), os.RTLD_LAZY)
        self._extras = [*reference(*arguments).to("npu").parameters(), *arguments]
        self._expected = expected

    def __call__(self, *inputs: Any) -> Any:
        is_single, shapes = self._expected()
        outputs = [torch.empty(shape, dtype=dtype, device="npu") for shape, dtype in shapes]
        kinds = [each.type for each in self._parameters]
        written = [outputs] if kinds[-1] == "aclTensorList" else outputs
        offered = [*inputs, *self._extras]
        tensors = [each for each in offered if _is_tensors(each)]
        others = [each for each in offered if not _is_tensors(each)]
        values = []
        for parameter in self._parameters[: len(kinds) - len(written)]:
            source = tensors if parameter.type in _TENSOR_TYPES else others
            if not source:
                raise TypeError(f"the task has no value for '{parameter.name}' of {self._name}")
            values.append(source.pop(0))
        arguments = zip(self._parameters, [*values, *written], strict=True)
        call_aclnn(self._library, self._name, list(arguments), DeviceCopies(MemoryPool()))
        return outputs[0] if is_single else outputs
