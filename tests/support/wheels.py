"""A virtual environment for the wheel, on what looks like a machine with only a C++ compiler."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

# What the wheel must bring, or do without.
HIDDEN = re.compile(r"cmake|ctest|cpack|g?make|ninja|python|pip|clang|llvm|lld|apt|dpkg|sudo")
NOBODY = 65534
AS_USER = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.getuid() == 0 else {}


class Venv:
    """Everything lies in `home`, which has a space in its name. The venv is never activated."""

    def __init__(self, parent):
        Path(parent).chmod(0o755)
        self.home = Path(parent).resolve() / "a user"
        self.bin = self.home / "venv/bin"
        tools = self.home / "tools"
        tools.mkdir(parents=True)
        for program in Path("/usr/bin").iterdir():
            if not HIDDEN.match(program.name):
                (tools / program.name).symlink_to(program)
        self.env = {"HOME": str(self.home), "PATH": str(tools)}
        # The tests' own Python may lie in root's home.
        python = shutil.which("python3", path=os.defpath) or sys.executable
        subprocess.run([python, "-m", "venv", "--without-pip", self.bin.parent], check=True)
        [self.site_packages] = self.bin.parent.glob("lib/*/site-packages")
        self.toolkit = self.site_packages / "foothill_toolkit"

    def pip(self, *arguments):
        pip = [sys.executable, "-m", "pip", "--python", self.bin / "python3", "--quiet"]
        subprocess.run([*pip, *arguments], check=True)
        if AS_USER:
            subprocess.run(["chown", "-hR", f"{NOBODY}:{NOBODY}", self.home], check=True)

    def run(self, script, *, check=True):
        """Runs a line of bash in `home`, without root. It finds the venv's programs in $BIN."""
        result = subprocess.run(
            ["/bin/bash", "-euo", "pipefail", "-c", script],
            cwd=self.home,
            env=self.env | {"BIN": str(self.bin), "TOOLKIT": str(self.toolkit)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            timeout=300,
            check=False,
            **AS_USER,
        )
        assert not check or result.returncode == 0, f"{script}:\n{result.stdout}"
        return result
