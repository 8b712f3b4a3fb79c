"""Runs and checks Ascend C kernels on numpy arrays, with no NPU.

    kernels = foothill.load_kernels("add.asc")
    report = kernels.add(x, y, foothill.out(z), blocks=8)
    foothill.assert_close(z, x + y)

The manual's page is python.md.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .arrays import out as out
    from .comparison import Comparison as Comparison
    from .comparison import assert_close as assert_close
    from .comparison import compare as compare
    from .errors import AclError as AclError
    from .errors import CompileError as CompileError
    from .errors import Error as Error
    from .errors import FindingError as FindingError
    from .grading.interface import grade as grade
    from .grading.interface import grade_texts as grade_texts
    from .kernel_file import Kernel as Kernel
    from .kernel_file import KernelFile as KernelFile
    from .loading import load_kernels as load_kernels
    from .loading import load_operator as load_operator
    from .operator_folder import Operator as Operator
    from .operator_folder import OperatorFolder as OperatorFolder
    from .recordings import Recording as Recording
    from .recordings import record as record
    from .reports import Estimate as Estimate
    from .reports import Finding as Finding
    from .reports import Launch as Launch
    from .reports import Line as Line
    from .reports import Report as Report
    from .setting_changes import settings as settings
else:
    # Names load at first use, since gdb, pytest and the build tools import this package too.
    _NAMES = {
        "arrays": ["out"],
        "comparison": ["Comparison", "assert_close", "compare"],
        "errors": ["AclError", "CompileError", "Error", "FindingError"],
        "kernel_file": ["Kernel", "KernelFile"],
        "loading": ["load_kernels", "load_operator"],
        "operator_folder": ["Operator", "OperatorFolder"],
        "recordings": ["Recording", "record"],
        "reports": ["Estimate", "Finding", "Launch", "Line", "Report"],
        "setting_changes": ["settings"],
    }
    __all__ = [name for names in _NAMES.values() for name in names]
    # These need the extra `grade`, so `import *` leaves them out.
    _NAMES["grading.interface"] = ["grade", "grade_texts"]

    def __getattr__(name: str) -> object:
        for module, names in _NAMES.items():
            if name in names:
                globals()[name] = getattr(importlib.import_module(f".{module}", __name__), name)
                return globals()[name]
        raise AttributeError(f"module 'foothill' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
