"""Compiles and links host code, and asks a built library about its operators."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .common import PREFIX, TOOLS, ToolError, read_source, update_file

Words = Sequence[str | Path]

LIBRARIES = PREFIX / "lib64"
# Tiling takes microseconds, so its build time matters and its speed does not.
HOST_FLAGS = ["-O0", "-fPIC", "-w", "-fvisibility-inlines-hidden"]


def run(command: Words, failure: str, chip: str = "") -> None:
    environment = {**os.environ, "FOOTHILL_SOC": chip} if chip else None
    if subprocess.run(command, env=environment, check=False).returncode != 0:
        raise ToolError(failure)


def is_current(product: Path, record: str, inputs: Sequence[Path]) -> bool:
    stamp = product.with_name(product.name + ".command")
    if not product.exists() or not stamp.exists() or stamp.read_text() != record:
        return False
    built = product.stat().st_mtime_ns
    return all(path.exists() and path.stat().st_mtime_ns <= built for path in inputs)


class Toolchain:
    """Keeps its products in one folder, and makes again only those that are out of date."""

    def __init__(self, folder: Path, flags: Words = ()) -> None:
        self.folder = folder
        self.flags = [*HOST_FLAGS, *flags]
        folder.mkdir(parents=True, exist_ok=True)

    def make(self, product: Path, arguments: Words, inputs: Sequence[Path]) -> str | None:
        """Returns the compiler's messages if it fails."""
        command = [str(word) for word in (PREFIX / "bin/bisheng", *arguments, "-o", product)]
        record = shlex.join(command)
        if is_current(product, record, inputs):
            return None
        result = subprocess.run(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False
        )
        if result.returncode != 0:
            return result.stdout.decode(errors="replace")
        update_file(product.with_name(product.name + ".command"), record)
        return None

    def try_compile(self, source: Path, name: str) -> str | None:
        rule = self.folder / f"{name}.d"
        listed = read_source(rule).partition(": ")[2] if rule.exists() else ""
        words = re.findall(r"(?:\\ |[^\s\\])+", listed)
        headers = [Path(os.fsdecode(word.replace("\\ ", " ").encode("latin-1"))) for word in words]
        arguments = [*self.flags, "-MD", "-MF", rule, "-c", source]
        return self.make(self.folder / f"{name}.o", arguments, [source, *headers])

    def compile(self, source: Path, name: str) -> Path:
        require(self.try_compile(source, name), f"{source} does not compile")
        return self.folder / f"{name}.o"

    def compile_group(self, sources: Sequence[Path], name: str) -> list[Path]:
        """Parses the headers once for all the sources, unless their names clash."""
        text = [read_source(source) for source in sources]
        # Several operators may reuse an include guard, which would drop a header in silence.
        if len(sources) > 1 and sum(each.count("OP_ADD(") for each in text) <= 1:
            joined = self.folder / f"{name}.cpp"
            update_file(joined, "".join(f'#include "{source}"\n' for source in sources))
            clashed = (self.folder / f"{name}0.o").exists()
            if not clashed and self.try_compile(joined, name) is None:
                return [self.folder / f"{name}.o"]
        return [self.compile(source, f"{name}{index}") for index, source in enumerate(sources)]

    def link(self, name: str, objects: Sequence[Path], flags: Words) -> Path:
        product = self.folder / name
        require(self.make(product, [*objects, *flags], objects), f"{name} does not link")
        return product

    def link_library(self, name: str, objects: Sequence[Path]) -> Path:
        # The library keeps pointers to what operators register, so they are never unloaded.
        flags = ["-shared", "-Wl,-Bsymbolic,-z,nodelete,-z,lazy,--as-needed", "-lopapi"]
        return self.link(name, objects, flags)


def require(messages: str | None, failure: str) -> None:
    if messages is not None:
        sys.stderr.write(messages)
        raise ToolError(failure)


def generate_api(library: Path, folder: Path, chip: str, inner: bool = False) -> list[Path]:
    """Writes the aclnn headers and sources of the library's operators."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [TOOLS / "foothill-operators", library, "inner-api" if inner else "api", scratch]
        run(command, "the aclnn functions were not generated", chip)
        files = {folder / path.name: path.read_text() for path in sorted(Path(scratch).iterdir())}
    for path, text in files.items():
        update_file(path, text)
    return list(files)


def check_kernels(library: Path, which: str, chip: str) -> None:
    run([TOOLS / "foothill-operators", library, "check", which], "the build failed", chip)
