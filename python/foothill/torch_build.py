"""Builds the stand-in for torch_npu against the torch that is installed."""

import ctypes
import os
import sys
from pathlib import Path

import torch

from .builds import Builder
from .library import NAME, api, stop_kernels_on_ctrl_c
from .operators.files import update_file
from .toolkit import prefix

OLDEST_TORCH = "2.5"
_LIBRARIES = ("torch_python", "torch", "torch_cpu", "c10")
_TORCH = Path(torch.__file__).resolve().parent
_ABI = int(torch.compiled_with_cxx11_abi())

# The compiler finds this ahead of the C++ library's header of the same name.
_ABI_HEADER = f"""// Many projects name the string ABI of an older torch. This one needs its own.
#pragma GCC system_header
#ifndef _GLIBCXX_CXX_CONFIG_H
#undef _GLIBCXX_USE_CXX11_ABI
#define _GLIBCXX_USE_CXX11_ABI {_ABI}
#endif
#include_next <bits/c++config.h>
"""


def stand_in() -> Path:
    return prefix() / "python/pytorch/torch_npu"


def _torch_headers() -> Path:
    """conda keeps them beside the folder that holds the libraries themselves."""
    own = _TORCH / "include"
    return (
        own
        if (own / "ATen").exists()
        else (_TORCH / "lib/libc10.so").resolve().parents[1] / "include"
    )


def _include_links() -> dict[str, Path]:
    links = {entry.name: entry for entry in (stand_in() / "include").iterdir()}
    headers = _torch_headers()
    if headers != _TORCH / "include":
        # Build scripts look for these beside torch.__file__, where this torch has none.
        links |= {name: headers / name for name in ("ATen", "c10", "caffe2", "pybind11")}
        for folder in ("torch", "torch/csrc/api/include/torch"):
            links |= {f"torch/{entry.name}": entry for entry in (headers / folder).iterdir()}
    return links


def write_build_files(package: Path) -> list[Path]:
    """Makes the include/ and lib/ that builds expect of a torch_npu. Returns their files."""
    needed = [prefix() / "lib64" / NAME, *(_TORCH / f"lib/lib{name}.so" for name in _LIBRARIES)]
    quoted = " ".join(f'"{path}"' for path in needed)
    texts = {
        package / "include/bits/c++config.h": _ABI_HEADER,
        # A script for the linker. The headers are all inline, and reach the back end through torch.
        package / "lib/libtorch_npu.so": f"INPUT(AS_NEEDED({quoted}))\n",
    }
    for path, text in texts.items():
        update_file(path, text)
    links = {package / "include" / name: target for name, target in _include_links().items()}
    for link, target in links.items():
        if not link.is_symlink():
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(target)
    return [*texts, *links]


def compiler_flags() -> list[str]:
    """For the sources of the back end."""
    headers = _torch_headers()
    flags = ["-std=gnu++20", f"-D_GLIBCXX_USE_CXX11_ABI={_ABI}", f"-I{stand_in()}/include"]
    return [*flags, f"-isystem{headers}", f"-isystem{headers}/torch/csrc/api/include"]


def _compile(builder: Builder, product: Path) -> None:
    if not product.exists():
        print(f"foothill: building torch_npu for torch {torch.__version__}, once", file=sys.stderr)
    # As one file, since nearly all the time goes into torch's headers.
    *others, last = sorted((stand_in() / "backend").glob("*.cpp"))
    arguments = [*compiler_flags(), "-O1", "-fPIC", "-shared", "-fvisibility=hidden", "-w"]
    arguments += [word for source in others for word in ("-include", str(source))]
    arguments += [str(last), f"-L{_TORCH}/lib", "-ltorch_cpu", "-lc10", "-Wl,-z,nodelete"]
    failure = f"the stand-in for torch_npu does not build against torch {torch.__version__}"
    builder.compile(product, arguments, [_TORCH / "lib/libtorch_cpu.so"], failure)


def load_backend() -> Path:
    """Returns the folder that stands for torch_npu in builds."""
    if torch.__version__ < OLDEST_TORCH:
        raise ImportError(
            f"Foothill's torch_npu needs torch {OLDEST_TORCH}, not {torch.__version__}"
        )
    api()
    stop_kernels_on_ctrl_c()
    builder = Builder(is_strict=False)
    with builder.folder("torch", [_TORCH, torch.__version__]) as folder:
        package = folder / "torch_npu"
        write_build_files(package)
        update_file(package / "__init__.py", (stand_in() / "__init__.py").read_text())
        _compile(builder, folder / "backend.so")
        ctypes.CDLL(str(folder / "backend.so"), os.RTLD_LOCAL)
    return package
