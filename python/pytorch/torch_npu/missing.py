"""Says what the stand-in leaves out."""

import importlib.abc
import re
from typing import NoReturn

import torch

_REASONS = {
    r"torchair|dynamo": "it compiles no graphs; run the model eagerly",
    r"NPUGraph|graph": "it captures no graphs; run the model eagerly",
    r"hccl|distributed": "it has no HCCL; use the back end gloo, on CPU tensors",
    r"\.npu_": "it has none of the vendor's fused operators; write this one with torch's own",
}


def explain(name: str) -> str:
    reasons = [reason for pattern, reason in _REASONS.items() if re.search(pattern, name)]
    reason = reasons[0] if reasons else "python.md in its manual lists what there is"
    return f"Foothill's stand-in for torch_npu lacks {name}: {reason}"


class MissingModules(importlib.abc.MetaPathFinder):
    """Comes last, and so is asked only for what is not there."""

    def find_spec(self, name: str, *_places: object) -> None:
        if name in ("torch_npu.dynamo", "torch_npu.distributed", "torch_npu.npu.graphs"):
            raise ModuleNotFoundError(explain(name), name=name)


def refuse_hccl() -> None:
    def refuse(*_arguments: object) -> NoReturn:
        raise NotImplementedError(explain("hccl"))

    if torch.distributed.is_available():
        torch.distributed.Backend.register_backend("hccl", refuse, devices=["npu"])
