"""The two kinds of task: their cases, their reference models, and their rules for a match."""

import contextlib
import random
import sys
import types
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

from .channel import size_of
from .matching import all_close, check_precision
from .shrinking import shrink_module

SEED = 1024


def seed_all(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002 (tasks use the global generator)
    torch.manual_seed(seed)


def _module_from(source: str, path: Path) -> types.ModuleType:
    module = sys.modules[f"task_{path.stem}"] = types.ModuleType(f"task_{path.stem}")
    module.__file__ = str(path)
    exec(compile(source, path, "exec"), vars(module))
    return module


def size_on_meta(make: Callable[[], Any]) -> int:
    """The bytes of the tensors that it would make, or 0 if it needs their values."""
    with contextlib.suppress(Exception), torch.device("meta"):
        return size_of(make())
    return 0


@dataclass
class Case:
    label: str
    make_inputs: Callable[[], Any]
    # With none, the models of the case before it serve.
    make_arguments: Callable[[], Any] | None
    matches: Callable[[Any, Any], bool]


class Reference(ABC):
    model_class: Any
    tolerance: float
    # Whether the task itself puts inputs on the device. If not, all of them go there.
    places_inputs = False
    # Whether all cases have one shape, so that one wrong result says enough.
    repeats_case = False
    uses_autograd = False  # as the reference of a backward operator may
    source = ""  # of a module that the candidate's model may use
    shrunk: str | None = None

    @abstractmethod
    def cases(self) -> list[Case]: ...

    def _within(self, cases: list[Case], sizes: list[int], budget: float) -> list[Case]:
        kept = [
            case for case, size in zip(cases, sizes, strict=True) if size <= max(budget, min(sizes))
        ]
        if len(kept) < len(cases):
            self.shrunk = f"{len(cases) - len(kept)} of its {len(cases)} cases were left out"
        return kept


class ModuleReference(Reference):
    """MultiKernelBench's, and KernelBench's."""

    tolerance = 1e-4

    def __init__(self, path: Path, trials: int, budget: float | None) -> None:
        self.source = path.read_text("utf-8-sig", errors="replace")
        self._module = _module_from(self.source, path)
        self._trials, self._budget = trials, budget
        self.repeats_case = not hasattr(self._module, "get_input_groups")
        if budget is not None and self.repeats_case:
            self.source, self.shrunk = shrink_module(
                self.source, lambda source: _module_from(source, path), budget
            )
            self._module = _module_from(self.source, path)
        self.model_class = self._module.Model

    def cases(self) -> list[Case]:
        def matches(expected: Any, actual: Any) -> bool:
            return all_close(expected, actual, self.tolerance)

        if self.repeats_case:
            labels = (f"trial {index + 1}" for index in range(self._trials))
            cases = [Case(label, self._module.get_inputs, None, matches) for label in labels]
        else:
            groups = list(self._module.get_input_groups())
            cases = [
                Case(f"case {index}", [group].pop, None, matches)
                for index, group in enumerate(groups)
            ]
            if self._budget is not None:
                cases = self._within(cases, list(map(size_of, groups)), self._budget)
        cases[0].make_arguments = getattr(self._module, "get_init_inputs", list)
        return cases


class FolderReference(Reference):
    """NPUKernelBench's: a table of cases, and a function that makes the inputs of a row."""

    tolerance = 1e-3
    places_inputs = uses_autograd = True

    def __init__(self, folder: Path, budget: float | None) -> None:
        import torch_npu.contrib.transfer_to_npu  # noqa: F401

        # Tasks import the candidate's extension, which is not here, and their harness's comparison.
        for name in ("kernel_gen_ops", "framework", "framework.utils"):
            sys.modules[name] = types.ModuleType(name)
        vars(sys.modules["framework.utils"])["check_precision"] = check_precision
        modules = [
            _module_from(path.read_text("utf-8-sig", errors="replace"), path)
            for path in (folder / "module.py", folder / "prepare_inputs.py")
            if path.exists()
        ]
        self.model_class = modules[0].Model
        self._inputs = next(each for each in modules if hasattr(each, "get_init_inputs"))
        self._table, self._budget = folder / "test_cases.csv", budget

    def _rows(self) -> Iterator[Any]:
        import pandas

        table = pandas.read_csv(self._table, sep=";")
        for name, column in table.select_dtypes(["float", "bool"]).items():
            if (column % 1 == 0).all():
                table[name] = column.astype(int)
        return (row for _, row in table.iterrows())

    def _case(self, row: Any) -> Case:
        def matches(expected: Any, actual: Any) -> bool:
            if hasattr(self._inputs, "custom_check_precision"):
                return bool(self._inputs.custom_check_precision(row, expected, actual)[0])
            return bool(check_precision(expected, actual, self.tolerance, self.tolerance)[0])

        device = torch.device("npu:0")
        return Case(
            f"case {row.get('case_id', row.name)}",
            lambda: self._inputs.get_inputs(row, device=device),
            lambda: self._inputs.get_init_inputs(row, device=device),
            matches,
        )

    def cases(self) -> list[Case]:
        rows = list(self._rows())
        cases = list(map(self._case, rows))
        if self._budget is None:
            return cases
        meta = torch.device("meta")
        sizes = [size_on_meta(lambda: self._inputs.get_inputs(row, device=meta)) for row in rows]  # noqa: B023
        return self._within(cases, sizes, self._budget)
