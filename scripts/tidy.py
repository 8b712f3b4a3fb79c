"""Runs clang-tidy on every source file of a build folder, or on those that show what has changed.

Most of clang-tidy's time goes into the system headers of each file. So files with the same flags
are checked as one translation unit, except where their private names clash.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from changed_sources import changed_since, files_read_by_sources, sources_that_show

ROOT = Path(__file__).resolve().parent.parent
MOST_FILES_IN_A_BATCH = 12
NO_TORCH = 77  # a status of torch.sh


@dataclass(frozen=True)
class Batch:
    files: list[str]
    flags: tuple[str, ...]

    def run(self, *tool: str) -> subprocess.CompletedProcess[str]:
        """Runs a tool on the files. The flags follow its own arguments and the source's name."""
        with tempfile.NamedTemporaryFile("w", suffix=Path(self.files[0]).suffix) as unit:
            unit.writelines(f'#include "{file}"\n' for file in self.files)
            unit.flush()
            source = unit.name if len(self.files) > 1 else self.files[0]
            command = [tool[0], source, *tool[1:], *self.flags]
            return subprocess.run(command, capture_output=True, text=True, check=False)


def wanted_sources(build: Path, changed: set[str], sources: list[str]) -> set[str]:
    """Those that have not been compiled count too, since nobody knows what they include."""
    read = files_read_by_sources(build)
    known = {source: read[source] for source in sources if source in read}
    return sources_that_show(changed, known) | (set(sources) - set(known))


def read_batches(build: Path, changed: set[str] | None = None) -> list[Batch]:
    entries = json.loads((build / "compile_commands.json").read_text())
    sources = [each["file"] for each in entries if not Path(each["file"]).is_relative_to(build)]
    wanted = set(sources) if changed is None else wanted_sources(build, changed, sources)
    files_by_flags = defaultdict(list)
    for entry in entries:
        if entry["file"] in wanted:
            words = shlex.split(entry["command"])
            if "-Winvalid-pch" in words:  # CMake's flags for a precompiled header start here
                words[words.index("-Winvalid-pch") : words.index("-o")] = []
            files_by_flags[tuple(words[1 : words.index("-o")])].append(entry["file"])
    return [
        Batch(files[start : start + MOST_FILES_IN_A_BATCH], flags)
        for flags, files in files_by_flags.items()
        for start in range(0, len(files), MOST_FILES_IN_A_BATCH)
    ]


def torch_batches(build: Path) -> list[Batch]:
    """The stand-in for torch_npu is built where it is used, and so has no compile command."""
    script = "import sysconfig; from foothill.torch_build import compiler_flags as flags; "
    script += "print(*flags(), '-isystem' + sysconfig.get_path('include'), sep='\\n')"
    command = ["bash", str(ROOT / "scripts/torch.sh"), str(build / "prefix/bin/foothill"), "env"]
    command += ["TORCH_DEVICE_BACKEND_AUTOLOAD=0", "python3", "-B", "-c", script]
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if result.returncode == NO_TORCH:
        print("skipped: the sources that need torch")
        return []
    result.check_returncode()
    sources = [*ROOT.glob("python/pytorch/**/*.cpp"), *ROOT.glob("tests/pytorch/*.cpp")]
    sources += ROOT.glob("tests/grading/*.cpp")
    flags = (*result.stdout.splitlines(), f"-isystem{build}/prefix/include")
    flags += (f"-I{ROOT}/python/foothill/grading/include",)
    return [Batch(sorted(map(str, sources)), flags)]


def split_at_clashes(batch: Batch) -> list[Batch]:
    if len(batch.files) == 1:
        return [batch]
    trial = batch.run("clang++-19", "-fsyntax-only", "-ferror-limit=0")
    if trial.returncode == 0:
        return [batch]
    blamed = set(re.findall(r"^(.+):\d+:\d+: error:", trial.stderr, re.MULTILINE))
    moved = [file for file in batch.files[1:] if file in blamed] or batch.files[1::2]
    kept = [file for file in batch.files if file not in moved]
    return [
        part for files in (kept, moved) for part in split_at_clashes(replace(batch, files=files))
    ]


def check(batch: Batch) -> bool:
    options = ["--quiet", f"--config-file={ROOT / '.clang-tidy'}", "--"]
    results = [part.run("clang-tidy-19", *options) for part in split_at_clashes(batch)]
    failures = [result.stdout + result.stderr for result in results if result.returncode != 0]
    print("".join(failures), end="", flush=True)
    return not failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that holds compile_commands.json")
    parser.add_argument("--since", help="a revision on which clang-tidy has found nothing")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    changed = changed_since(ROOT, arguments.since) if arguments.since else None
    if changed is not None and str(ROOT / ".clang-tidy") in changed:
        changed = None
    # The slowest come first.
    batches = torch_batches(build) + sorted(
        read_batches(build, changed), key=lambda each: -len(each.files)
    )
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(check, batches))
    print(f"clang-tidy checked {sum(len(batch.files) for batch in batches)} files")
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
