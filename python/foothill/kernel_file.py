"""The kernels of one source file."""

import ctypes
import json
import os
import struct
from collections.abc import Sequence
from ctypes import POINTER, c_char_p, c_int32, c_size_t, c_uint32
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .arrays import DeviceArray, DeviceCopies, as_numpy
from .builds import Builder, load_library
from .calls import run_on_copies, scalar_of
from .catalog import SERIES, ElementType
from .element_types import BY_NUMBER, are_stored_alike, dtype_named
from .library import api, check, used_types
from .reports import Report
from .setting_changes import chosen_chip, setting

_DEFAULT_CHIP = next(iter(SERIES.values())).operator_chip
_EXPORTS = Path(__file__).with_name("kernel_exports.asc")
# The file's own `main` may call what only its project defines.
_WITHOUT_HOST_CODE = ["-ffunction-sections", "-fvisibility=hidden", "-Wl,--gc-sections,-z,defs"]
_UINT32 = np.dtype(np.uint32)


class _Export(ctypes.Structure):
    _fields_ = (
        ("launch", ctypes.CFUNCTYPE(c_uint32, c_char_p, c_uint32, c_char_p)),
        ("count", c_size_t),
        ("parameters", POINTER(c_int32 * 2)),
        ("slots", POINTER(c_size_t * 2)),
    )


@dataclass(frozen=True)
class _Parameter:
    name: str  # for messages
    is_pointer: bool
    type: ElementType | None
    offset: int
    size: int


def _check_type(array: DeviceArray, wanted: Sequence[ElementType]) -> None:
    if array.type is not None and not any(are_stored_alike(array.type, each) for each in wanted):
        raise TypeError(
            f"{array.name} has the dtype {array.type.name}, but the kernel takes it for "
            f"{wanted[0].name}; convert it, or pass its bytes with .view(np.uint8)"
        )


def _bytes_of_value(value: object, parameter: _Parameter) -> bytes:
    if parameter.type is not None:
        return bytes(scalar_of(value, dtype_named(parameter.type.name), parameter.name).tobytes())
    try:
        packed = as_numpy(value).tobytes()
    except TypeError:
        raise TypeError(
            f"{parameter.name} is a struct; pass a ctypes.Structure, a numpy record or bytes"
        ) from None
    if len(packed) != parameter.size:
        raise ValueError(f"{parameter.name} has {parameter.size} bytes, not {len(packed)}")
    return packed


def _bytes_of_dim3(size: int | tuple[int, ...], name: str) -> bytes:
    axes = size if isinstance(size, tuple) else (size,)
    if not 1 <= len(axes) <= 3:
        raise ValueError(f"{name} has {len(axes)} dimensions, not 1 to 3")
    return b"".join(scalar_of(axis, _UINT32, name).tobytes() for axis in (*axes, 1, 1)[:3])


class _BuiltKernel:
    """A kernel as it was compiled for one chip."""

    def __init__(self, name: str, export: _Export, parameter_names: Sequence[str]) -> None:
        self.launch = export.launch
        self.parameters = []
        for index in range(export.count):
            (is_pointer, number), (offset, size) = export.parameters[index], export.slots[index]
            known = f"'{parameter_names[index]}'" if index < len(parameter_names) else index + 1
            element = BY_NUMBER.get(number)
            self.parameters.append(
                _Parameter(f"argument {known} of {name}", bool(is_pointer), element, offset, size)
            )

    def run(self, copies: DeviceCopies, values: Sequence[object], sizes: bytes, ub: int) -> None:
        packed, arrays = b"", []
        for parameter, value in zip(self.parameters, values, strict=True):
            if not parameter.is_pointer:
                argument = _bytes_of_value(value, parameter)
            elif value is None:
                argument = bytes(8)
            else:
                arrays.append(copies.add(value, parameter.name))
                if parameter.type is not None and parameter.type.name != "uint8":
                    _check_type(arrays[-1], [parameter.type])
                argument = struct.pack("P", arrays[-1].address)
            packed = packed.ljust(parameter.offset, b"\0") + argument
        check(self.launch(sizes, ub, packed))
        try:
            api().aclrtSynchronizeDevice()
        finally:
            # GM_ADDR has no type, so only the run tells. A wrong one explains any fault.
            for array in arrays:
                used = used_types(array.address) if array.address else 0
                if array.type is not None and used & ~(1 << array.type.number):
                    _check_type(array, [BY_NUMBER[n] for n in BY_NUMBER if used >> n & 1])


class Kernel:
    """A `__global__` function of a `KernelFile`."""

    def __init__(self, file: "KernelFile", name: str) -> None:
        self.file, self.name = file, name

    def __repr__(self) -> str:
        return f"<kernel {self.name} of {self.file.path}>"

    def __call__(
        self,
        *arguments: object,
        blocks: int | tuple[int, ...],
        threads: int | tuple[int, ...] | None = None,
        dynamic_ub: int = 0,
        estimate: bool = False,
    ) -> Report:
        """Runs it on that many blocks, and waits. What it writes appears in the arrays.

        A pure SIMT kernel needs `threads` in each block, and takes tuples for both sizes.
        Raises `FindingError` after an error. With `estimate`, the report has the time estimate.
        """
        chip, built = self.file._built(self.name)
        if len(arguments) != len(built.parameters):
            count = len(built.parameters)
            raise TypeError(f"{self.name} takes {count} arguments, not {len(arguments)}")
        if self.file._is_simt and threads is None:
            raise TypeError(f"{self.name} is a SIMT kernel, and needs the number of threads")
        if not self.file._is_simt and (threads is not None or isinstance(blocks, tuple)):
            raise TypeError('threads and a grid need a file that has the flag "--enable-simt"')
        sizes = _bytes_of_dim3(blocks, "blocks") + _bytes_of_dim3(threads or 0, "threads")
        ub = int(scalar_of(dynamic_ub, _UINT32, "dynamic_ub")) if dynamic_ub else 0
        return run_on_copies(lambda on: built.run(on, arguments, sizes, ub), chip, estimate)


class KernelFile:
    """Its kernels are its attributes. Index it for another name, as in `file["add<half>"]`."""

    def __init__(self, path: Path, soc: str | None, flags: Sequence[str]) -> None:
        self.path, self._soc, self._flags = path, soc, list(flags)
        self._is_simt = "--enable-simt" in self._flags
        self._folder = Path.cwd()
        self._kernels: dict[tuple[str, bool, str], _BuiltKernel] = {}
        self._parameter_names: dict[str, list[str]] = {}
        self._templates: list[str] = []
        self.names: list[str] = []
        self._build(*self._target(), None)

    def __repr__(self) -> str:
        return f"<kernels of {self.path}: {', '.join(self.names + self._templates) or 'none'}>"

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.names]

    def __getitem__(self, name: str) -> Kernel:
        self._built(name)
        return Kernel(self, name)

    def __getattr__(self, name: str) -> Kernel:
        if name.startswith("_"):
            raise AttributeError(name)
        if name in self._templates:
            raise AttributeError(f'{name} is a template; name an instance, as in ["{name}<half>"]')
        if name not in self.names:
            raise AttributeError(f"there is no '{name}' among the {repr(self)[1:-1]}")
        kernel = self.__dict__[name] = Kernel(self, name)
        return kernel

    def _target(self) -> tuple[str, bool]:
        chip = self._soc or chosen_chip() or _DEFAULT_CHIP
        return chip, setting("FOOTHILL_STRICT") == "on"

    def _built(self, name: str) -> tuple[str, _BuiltKernel]:
        """For the settings that are in force now."""
        chip, is_strict = self._target()
        if (chip, is_strict, name) not in self._kernels:
            self._build(chip, is_strict, None if name in self.names else name)
        return chip, self._kernels[chip, is_strict, name]

    def _list_kernels(self, builder: Builder, folder: Path, flags: list[str]) -> None:
        arguments = [*flags, "--foothill-rewrite", "-x", "asc", str(self.path)]
        builder.compile(folder / "listed", arguments, [self.path], f"{self.path} does not compile")
        self.names, self._templates = [], []
        for kernel in json.loads((folder / "listed.json").read_text())["kernels"]:
            (self._templates if kernel["templateHead"] else self.names).append(kernel["name"])
            self._parameter_names[kernel["name"]] = [each["name"] for each in kernel["parameters"]]

    def _build(self, chip: str, is_strict: bool, expression: str | None) -> None:
        """Builds the kernel that `expression` names, or else all that have a plain name."""
        builder = Builder(is_strict, self._folder)
        flags = ["-g", "-O1", f"--npu-soc={chip}", *self._flags]
        key = [self.path, self._folder if self._flags else "", expression or "", *flags]
        with builder.folder("kernels", key) as folder:
            if expression is None:
                self._list_kernels(builder, folder, flags)
            names = self.names if expression is None else [expression]
            exports = "".join(f"FOOTHILL_EXPORT({name})" for name in names)
            arguments = [*flags, f"-DFOOTHILL_EXPORTS={exports}", "-include", str(self.path)]
            # Only a library with stubs splits the workspace for HAVE_WORKSPACE.
            has_workspace = any("HAVE_WORKSPACE" in flag for flag in flags)
            arguments += ["--aicore-only" if has_workspace else "-shared", *_WITHOUT_HOST_CODE]
            arguments.append(str(_EXPORTS))
            failure = f"{self.path} does not compile" + f" with {expression}" * bool(expression)
            builder.compile(folder / "kernels.so", arguments, [self.path], failure)
            library = load_library(folder / "kernels.so", os.RTLD_LOCAL)
        library.foothill_python_exports.restype = POINTER(_Export)
        for name, export in zip(
            names, library.foothill_python_exports()[: len(names)], strict=True
        ):
            parameters = self._parameter_names.get(name.partition("<")[0], [])
            self._kernels[chip, is_strict, name] = _BuiltKernel(name, export, parameters)
