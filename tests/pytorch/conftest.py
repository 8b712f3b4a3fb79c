"""This suite runs under `scripts/torch.sh` and `foothill env`, and so with Foothill's plugin."""

import ctypes
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def kernels_library(tmp_path_factory):
    path = tmp_path_factory.mktemp("kernels") / "libkernels.so"
    subprocess.run(["bisheng", "-shared", "-g", HERE / "kernels.asc", "-o", path], check=True)
    return path


@pytest.fixture(scope="session")
def kernels(kernels_library):
    return ctypes.CDLL(str(kernels_library))


@pytest.fixture(scope="session")
def extension(tmp_path_factory, kernels_library):
    """Built as a project does, with the string ABI of an old torch."""
    folder = tmp_path_factory.mktemp("extension")
    shutil.copy(HERE / "extension.cpp", folder)
    flags = ["-O0", "-g0", "-D_GLIBCXX_USE_CXX11_ABI=0", "-Wall", "-Wextra"]
    script = f"""
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension
from torch_npu.utils.cpp_extension import NpuExtension
module = NpuExtension("extension", ["extension.cpp"], extra_compile_args={flags},
                      extra_objects=[{str(kernels_library)!r}])
setup(name="extension", ext_modules=[module],
      cmdclass={{"build_ext": BuildExtension.with_options(use_ninja=False)}})
"""
    (folder / "setup.py").write_text(script)
    command = [sys.executable, "setup.py", "build_ext", "--inplace"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    ours = f"{os.sep}torch_npu{os.sep}csrc{os.sep}"
    assert not [line for line in result.stderr.splitlines() if ours in line and "warning:" in line]
    sys.path.insert(0, str(folder))
    return __import__("extension")
