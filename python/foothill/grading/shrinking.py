"""Makes a task's tensors smaller, by halving numbers in the text of its module."""

import ast
import contextlib
from collections.abc import Callable
from typing import Any

import torch

from .channel import size_of, tensors_in

# Each round's least number, and whether rows keep their length. Many faults need long rows, and
# many kernels need a row for each core.
_ROUNDS = ((64, True), (256, False), (64, False), (16, False), (2, False))


class _Trial:
    """The task with no data: each tensor has only a shape."""

    def __init__(self, module: Any) -> None:
        with torch.device("meta"), torch.no_grad():
            inputs = module.get_inputs()
            model = module.Model(*getattr(module, "get_init_inputs", list)())
            tensors = list(tensors_in([inputs, list(model.parameters())]))
            self.has_outputs = False
            with contextlib.suppress(Exception):
                tensors += tensors_in(model(*inputs))
                self.has_outputs = True
        self.size = size_of(tensors)
        self.row_shapes = [tensor.shape[1:] for tensor in tensors]
        self.input_shapes = [list(tensor.shape) for tensor in tensors_in(inputs)]


def _numbers(tree: ast.Module) -> list[Any]:
    """The whole numbers outside the model's class."""
    outside = (each for each in tree.body if not isinstance(each, ast.ClassDef))
    nodes = (node for each in outside for node in ast.walk(each) if isinstance(node, ast.Constant))
    return [node for node in nodes if type(node.value) is int]


def shrink_module(source: str, load: Callable[[str], Any], budget: float) -> tuple[str, str | None]:
    """Returns a text whose inputs, parameters and outputs come as near to `budget` bytes as they
    can, and what has changed."""
    tree = ast.parse(source)
    try:
        first = current = _Trial(load(source))
    except Exception:
        return source, None

    def halved(numbers: list[Any]) -> _Trial | None:
        before = [number.value for number in numbers]
        try:
            for number in numbers:
                number.value //= 2
            trial = _Trial(load(ast.unparse(tree)))
            is_better = trial.size < current.size and trial.has_outputs == first.has_outputs
            return trial if is_better else None
        except Exception:
            return None
        finally:
            for number, value in zip(numbers, before, strict=True):
                number.value = value

    for floor, keeps_rows in _ROUNDS:
        while current.size > budget:
            large = [each for each in _numbers(tree) if each.value >= 2 * floor]
            # Equal lengths stay equal, since a kernel may count on a square matrix.
            choices = [[each for each in large if each.value == one.value] for one in large]
            choices += [[each] for each in large if keeps_rows]
            trials = [(trial, numbers) for numbers in choices if (trial := halved(numbers))]
            if keeps_rows:
                trials = [pair for pair in trials if pair[0].row_shapes == current.row_shapes]
            if not trials:
                break
            current, numbers = max(trials, key=lambda pair: pair[1][0].value)
            for number in numbers:
                number.value //= 2
    if current is first:
        return source, None
    old, new = (", ".join(map(str, trial.input_shapes)) for trial in (first, current))
    return ast.unparse(tree), f"its inputs are {new} instead of {old}"
