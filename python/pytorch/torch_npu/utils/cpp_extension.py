"""Builds a C++ extension with setuptools."""

from pathlib import Path
from typing import Any

from torch.utils.cpp_extension import CppExtension

import torch_npu

PYTORCH_NPU_INSTALL_PATH = str(Path(torch_npu.__file__).parent)


def NpuExtension(name: str, sources: list[str], *arguments: Any, **options: Any) -> Any:
    """As torch's CppExtension, with the headers and the library of torch_npu and of ACL."""
    include = Path(PYTORCH_NPU_INSTALL_PATH, "include")
    additions = {
        "include_dirs": [str(include), str(include / "third_party/acl/inc")],
        "library_dirs": [str(include.with_name("lib"))],
        "libraries": ["torch_npu"],
    }
    for option, values in additions.items():
        options[option] = [*options.get(option, ()), *values]
    return CppExtension(name, sources, *arguments, **options)
