"""Builds and loads what the user names."""

import errno
import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from .kernel_file import KernelFile
from .operator_folder import OperatorFolder
from .operators.chips import find_chip


def _existing(path: str | os.PathLike[str]) -> Path:
    found = Path(path).expanduser().resolve()
    if not found.exists():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
    return found


def _chip(soc: str | None) -> str | None:
    chip = find_chip(soc) if soc else None
    if soc and chip is None:
        raise ValueError(f"unknown chip '{soc}'; 'foothill socs' lists the valid ones")
    return chip


def load_kernels(
    path: str | os.PathLike[str], *, soc: str | None = None, flags: str | Sequence[str] = ()
) -> KernelFile:
    """Builds a file of kernels, with those options of bisheng, unless the cache has it.

    Without `soc`, the chip follows the setting FOOTHILL_SOC at each call. Raises `CompileError` if
    the build fails.
    """
    file = _existing(path)
    if file.is_dir():
        raise IsADirectoryError(f"{path} is a folder; an operator's takes load_operator")
    words = shlex.split(flags) if isinstance(flags, str) else flags
    return KernelFile(file, _chip(soc), words)


def load_operator(path: str | os.PathLike[str], *, soc: str | None = None) -> OperatorFolder:
    """As `load_kernels`, for a folder that `foothill op build` takes."""
    folder = _existing(path)
    if not folder.is_dir():
        raise NotADirectoryError(f"{path} is a file; one of kernels takes load_kernels")
    return OperatorFolder(folder, _chip(soc))
