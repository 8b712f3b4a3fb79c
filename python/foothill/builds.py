"""Builds in Foothill's cache, for the libraries that this process then loads."""

import contextlib
import ctypes
import fcntl
import hashlib
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .errors import CompileError, Error
from .operators.paths import COMPILER, NATIVE_TOOL
from .toolkit import search_path

Words = Sequence[str | Path]


@dataclass(frozen=True)
class Builder:
    is_strict: bool
    working_folder: Path | None = None

    def environment(self) -> Mapping[str, str]:
        strict = "on" if self.is_strict else "off"
        return os.environ | {"PATH": search_path(), "FOOTHILL_STRICT": strict}

    def run(self, command: Words, failure: str) -> bytes:
        """Returns its output, and passes its warnings on."""
        result = subprocess.run(
            command,
            cwd=self.working_folder,
            env=self.environment(),
            capture_output=True,
            check=False,
        )
        messages = result.stderr.decode(errors="replace")
        if result.returncode != 0:
            raise CompileError(f"{failure}:\n{messages.rstrip()}")
        sys.stderr.write(messages)
        return result.stdout

    @contextlib.contextmanager
    def folder(self, area: str, key: Words) -> Iterator[Path]:
        """The cache's folder for that key, which other builds wait for meanwhile."""
        found = self.run([NATIVE_TOOL, "entry", area, *key], "there is no place to build")
        folder = Path(os.fsdecode(found))
        with (folder / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield folder

    def compile(self, product: Path, arguments: Words, inputs: Words, failure: str) -> None:
        """Runs bisheng, unless the product is up to date with the inputs and their headers."""
        rule = ["-MMD", "-MF", f"{product}.d", "-MT", "product"]
        self.run(
            [NATIVE_TOOL, "build", product, *inputs, "--", COMPILER, *rule, *arguments], failure
        )


def load_library(product: Path, mode: int) -> ctypes.CDLL:
    """Loads it under a name of its own, since the loader would take a rebuilt file for the old."""
    content = product.read_bytes()
    copy = product.with_name(f"loaded-{hashlib.sha256(content).hexdigest()[:32]}.so")
    if not copy.exists() or copy.read_bytes() != content:
        for older in product.parent.glob("loaded-*.so"):
            older.unlink()
        copy.write_bytes(content)
    try:
        return ctypes.CDLL(str(copy), mode)
    except OSError as error:
        raise Error(f"the build cannot be loaded: {error}") from None
