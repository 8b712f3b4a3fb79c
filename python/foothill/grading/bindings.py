"""Builds the extension through which PyTorch calls a candidate. Its objects are kept by content."""

import contextlib
import os
import shutil
import sysconfig
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..operators.paths import COMPILER, PREFIX
from .jobs import digest_of, write_tree
from .projects import Project
from .sandbox import Words

HEADERS = Path(__file__).resolve().parent / "include"
HELPER = HEADERS / "pytorch_npu_helper.hpp"
_MOST_KEPT = 500


def compiler_flags(torch: Path, torch_npu: Path) -> list[str]:
    """`torch_npu` is the stand-in's folder for builds. A binding's speed does not matter."""
    folders = [torch_npu / "include", torch / "include", torch / "include/torch/csrc/api/include"]
    folders += [Path(sysconfig.get_path("include")), HEADERS]
    flags = ["-std=gnu++17", "-O0", "-fPIC", "-w", "-Wno-narrowing", "-fvisibility=hidden"]
    return [*flags, "-DTORCH_API_INCLUDE_EXTENSION_H", *(f"-isystem{path}" for path in folders)]


@dataclass(frozen=True)
class BindingTools:
    torch: Path
    torch_npu: Path
    precompiled: Path  # the helper, and with it torch's headers
    compiler_options: list[str]  # those that choose the compiler which made that
    kept: Path

    def flags_for_kernel(self, source: bytes) -> list[str]:
        """A kernel's file may use torch too. One that does not is much quicker without these."""
        if b"torch" not in source and b"ATen" not in source:
            return []
        return [flag for flag in compiler_flags(self.torch, self.torch_npu) if "isystem" in flag]

    def _keep(self, product: Path) -> None:
        draft = self.kept / f"{os.getpid()}-{threading.get_ident()}.draft"
        shutil.copy(product, draft)
        draft.rename(self.kept / product.name)
        # Another job may be removing the same ones.
        with contextlib.suppress(FileNotFoundError):
            for old in sorted(self.kept.glob("*.o"), key=os.path.getmtime)[:-_MOST_KEPT]:
                old.unlink()

    def objects(self, project: Project, folder: Path, run: Callable[[Words], None]) -> list[Path]:
        """`run` compiles in `folder`, which holds only the files that the key is made of."""
        others = (*project.kernel_sources, project.model_file)
        files = {
            path: content
            for path, content in project.files.items()
            if path in project.binding_sources or (project.kernel_sources and path not in others)
        }
        flags = [
            *compiler_flags(self.torch, self.torch_npu),
            f"-DTORCH_EXTENSION_NAME={project.module}",
        ]
        flags += ["-include", str(self.precompiled.with_suffix(""))]
        flags += [f"-I{path}" for path in project.include_folders]
        # Empty lines that only keep a bundle's line numbers must not make another key.
        contents = {path: content.lstrip(b"\n") for path, content in files.items()}
        write_tree(folder, files)
        objects = []
        for source in project.binding_sources:
            name = f"{digest_of([source, *flags], contents)}.o"
            objects.append(folder / name)
            try:
                shutil.copy(self.kept / name, folder)
            except FileNotFoundError:
                run([COMPILER, *self.compiler_options, *flags, "-c", source, "-o", name])
                self._keep(folder / name)
        return objects

    def link_command(self, project: Project, objects: Words) -> Words:
        product = f"./{project.module_folder}/{project.module}.so"
        libraries = [f"-L{self.torch_npu}/lib", "-ltorch_npu", f"-L{PREFIX}/lib64", "-lopapi"]
        return [COMPILER, "-shared", *objects, *libraries, "-o", product]
