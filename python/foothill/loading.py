"""foothill.load."""

import errno
import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from .kernel_file import KernelFile
from .operator_folder import OperatorFolder
from .operators.chips import find_chip


def load(
    path: str | os.PathLike[str], *, soc: str | None = None, flags: str | Sequence[str] = ()
) -> KernelFile | OperatorFolder:
    """Builds a file of kernels, or an operator's folder, unless the cache has it.

    Without `soc`, the chip follows the setting FOOTHILL_SOC at each call. `flags` are options of
    bisheng, for a file. Raises `CompileError` if the build fails.
    """
    found = Path(path).expanduser().resolve()
    if not found.exists():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
    chip = find_chip(soc) if soc else None
    if soc and chip is None:
        raise ValueError(f"unknown chip '{soc}'; 'foothill socs' lists the valid ones")
    if not found.is_dir():
        return KernelFile(found, chip, shlex.split(flags) if isinstance(flags, str) else flags)
    if flags:
        raise ValueError("an operator takes its flags from its CMake files")
    return OperatorFolder(found, chip)
