"""What a candidate's process can see and change, as bubblewrap's command line."""

import functools
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ..toolkit import PACKAGE, prefix, search_path

_SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/sys/devices/system/cpu"]
_SYSTEM += ["/etc/alternatives", "/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d"]
_TOOLS = ["c++", "as", "ld", "objcopy", "cmake", "python3", "timeout", "prlimit"]
# Others may hold secrets, or settings that would change a verdict.
_INHERITED = ["CXX", "FOOTHILL_CXX", "CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"]
_INHERITED += ["OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONHOME"]
_ISOLATION = ["--unshare-all", "--die-with-parent", "--as-pid-1", "--cap-drop", "ALL"]
_ISOLATION += ["--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev", "--remount-ro", "/dev"]

# bubblewrap's option, a path of this machine, and where that appears.
Mount = tuple[str, Path, Path]


def _python_folders() -> list[Path]:
    """Those with installed packages, and not the user's own, such as the current folder."""
    installed = [Path(folder) for folder in sys.path if folder.endswith("-packages")]
    found = (importlib.util.find_spec(name) for name in ("torch", "numpy"))
    installed += [Path(spec.origin).parents[1] for spec in found if spec and spec.origin]
    ours = [prefix() / "python/site-packages", prefix() / "python/pytorch"]
    return [path for path in dict.fromkeys([*ours, *installed]) if path.is_dir()]


def _library_folders() -> list[Path]:
    inherited = os.environ.get("LD_LIBRARY_PATH", "").split(":")
    folders = [prefix() / "lib64", *(Path(each) for each in inherited if each.startswith("/"))]
    return list(dict.fromkeys(folders))


@functools.cache
def environment() -> dict[str, str]:
    """One thread for each library, since candidates run side by side."""
    programs = [prefix() / "bin", Path(sys.executable).parent, search_path()]
    return {name: os.environ[name] for name in _INHERITED if name in os.environ} | {
        "PATH": ":".join(map(str, programs)),
        "PYTHONPATH": ":".join(map(str, _python_folders())),
        "LD_LIBRARY_PATH": ":".join(map(str, _library_folders())),
        "ASCEND_HOME_PATH": str(prefix()),
        # torch asks for a name, and /etc/passwd is hidden.
        "USER": "foothill",
        "LC_ALL": "C.UTF-8",
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONHASHSEED": "0",
        "PYTHONUNBUFFERED": "1",
        # torch then asks for huge pages, which make large tensors much quicker to fill.
        "THP_MEM_ALLOC_ENABLE": "1",
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
        "MKL_NUM_THREADS": "1",
        "FOOTHILL_THREADS": "1",
    }


def _install_of(program: str) -> list[Path]:
    """A compiler needs the folders beside its bin/, but a home folder must stay hidden."""
    found = shutil.which(program, path=environment()["PATH"])
    files = [Path(found), Path(found).resolve()] if found else []
    return [
        path if Path.home().is_relative_to(path.parents[1]) else path.parents[1] for path in files
    ]


@functools.cache
def _installed() -> list[Path]:
    """Only these are visible: even a read-only /run or /tmp would offer other programs' sockets."""
    compilers = [os.environ[name] for name in ("CXX", "FOOTHILL_CXX") if os.environ.get(name)]
    paths = [*map(Path, [*_SYSTEM, sys.prefix, sys.base_prefix]), prefix(), PACKAGE]
    paths += _python_folders() + _library_folders()
    paths += [path for tool in _TOOLS + compilers for path in _install_of(tool)]
    found = {each for path in paths if path.exists() for each in (path, path.resolve())}
    return sorted(path for path in found if found.isdisjoint(path.parents))


def confine(mounts: Sequence[Mount], folder: Path, temporary: Path) -> list[str]:
    """`temporary` serves as /tmp. That comes first, since Python may be installed below it."""
    every = [("--bind", temporary, Path(place)) for place in ("/tmp", "/dev/shm")]
    # A link stays one, since Clang finds GCC's headers by way of /lib/gcc/.../../include.
    every += [
        ("--symlink", path.resolve(), path) if path.is_symlink() else ("--ro-bind", path, path)
        for path in _installed()
    ]
    every += mounts
    words = [str(word) for mount in every for word in mount]
    return ["bwrap", *_ISOLATION, *words, "--remount-ro", "/", "--chdir", str(folder), "--"]


@functools.cache
def why_unconfined() -> str:
    """Empty where bubblewrap works."""
    if shutil.which("bwrap") is None:
        return "bubblewrap is not installed"
    with tempfile.TemporaryDirectory() as folder:
        command = [*confine([], Path("/"), Path(folder)), "true"]
        trial = subprocess.run(command, capture_output=True, errors="replace", check=False)
    return "" if trial.returncode == 0 else f"bubblewrap fails here ({trial.stderr.strip()})"
