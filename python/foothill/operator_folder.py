"""The aclnn functions of an operator's folder."""

import ctypes
import functools
import inspect
import keyword
import os
from ctypes import byref, c_uint64, c_void_p
from dataclasses import dataclass
from pathlib import Path

from .aclnn_functions import Arguments, Parameter, read_functions
from .arrays import DeviceCopies
from .builds import Builder, load_library
from .calls import run_on_copies
from .errors import Error
from .library import api, check
from .operators.chips import preferred_chip
from .operators.errors import ToolError
from .operators.layouts import layout_of
from .reports import Report
from .setting_changes import chosen_chip, setting
from .toolkit import prefix


@dataclass(frozen=True)
class _Build:
    library: ctypes.CDLL
    functions: dict[str, list[Parameter]]


def _signature(parameters: list[Parameter]) -> inspect.Signature:
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    # A C name may be one of Python's keywords, such as `from`.
    names = [each.name + "_" * keyword.iskeyword(each.name) for each in parameters]
    return inspect.Signature([inspect.Parameter(name, kind) for name in names])


def call_aclnn(
    library: ctypes.CDLL, name: str, given: list[tuple[Parameter, object]], copies: DeviceCopies
) -> None:
    """Runs both phases, and waits."""
    size, executor = c_uint64(), c_void_p()
    with Arguments(copies) as maker:
        made = [
            maker.make(value, each.type, f"argument '{each.name}' of {name}")
            for each, value in given
        ]
        check(library[f"{name}GetWorkspaceSize"](*made, byref(size), byref(executor)))
        workspace = c_void_p(copies.memory.take(size.value) if size.value else None)
        # A function that takes its arrays as tensors shares the second phase of another.
        second = name if hasattr(library, name) else name.removesuffix("Tensor")
        check(library[second](workspace, size, executor, None))
        api().aclrtSynchronizeDevice()


class Operator:
    """Both phases of one aclnn function."""

    def __init__(self, folder: "OperatorFolder", name: str) -> None:
        self.folder, self.name = folder, name

    def __repr__(self) -> str:
        return f"<{self.name}{_signature(self.folder._built()[1].functions[self.name])}>"

    def __call__(self, *arguments: object, estimate: bool = False, **named: object) -> Report:
        """Takes the arguments of the first phase, outputs included, but for its last two.

        Raises `FindingError` after an error. With `estimate`, the report has time estimates.
        """
        chip, build = self.folder._built()
        parameters = build.functions[self.name]
        try:
            values = _signature(parameters).bind(*arguments, **named).args
        except TypeError as error:
            raise TypeError(f"{repr(self)[1:-1]}: {error}") from None

        given = list(zip(parameters, values, strict=True))
        run = functools.partial(call_aclnn, build.library, self.name, given)
        return run_on_copies(run, chip, estimate)


class OperatorFolder:
    """Its aclnn functions are its attributes, as in `folder.aclnnAddCustom`."""

    def __init__(self, path: Path, soc: str | None) -> None:
        self.path, self._soc = path, soc
        try:
            self._own_chip = soc or preferred_chip(layout_of(path).compute_units())
        except ToolError as error:
            raise Error(str(error)) from None
        self._builds: dict[tuple[str, bool], _Build] = {}
        self.names = list(self._built()[1].functions)

    def __repr__(self) -> str:
        return f"<functions of {self.path}: {', '.join(self.names)}>"

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.names]

    def __getitem__(self, name: str) -> Operator:
        return self.__getattr__(name)

    def __getattr__(self, name: str) -> Operator:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self.names:
            raise AttributeError(f"there is no '{name}' among the {repr(self)[1:-1]}")
        return Operator(self, name)

    def _built(self) -> tuple[str, _Build]:
        """For the settings that are in force now."""
        chip = self._soc or chosen_chip() or self._own_chip
        target = chip, setting("FOOTHILL_STRICT") == "on"
        if target not in self._builds:
            self._builds[target] = self._build(*target)
        return chip, self._builds[target]

    def _build(self, chip: str, is_strict: bool) -> _Build:
        builder = Builder(is_strict)
        with builder.folder("operator-folders", [self.path, chip]) as out:
            command = [
                str(prefix() / "libexec/foothill/foothill-op"),
                "op",
                "build",
                str(self.path),
            ]
            builder.run(
                [*command, "--soc", chip, "--out", out, "--vendor", "python"],
                f"{self.path} does not build",
            )
            functions: dict[str, list[Parameter]] = {}
            for header in sorted(out.glob("packages/vendors/python/op_api/include/*.h")):
                functions |= read_functions(header.read_text(errors="replace"))
            library = load_library(out / "objects/libcust_opapi.so", os.RTLD_LOCAL)
        return _Build(library, functions)
