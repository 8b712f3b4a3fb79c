"""What `foothill grade` costs, on variants of its own example. It runs under `foothill env`."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

import psutil
import torch
import torch_npu

from foothill.grading import bindings

EXAMPLE = Path(bindings.__file__).with_name("example")
BUNDLE = (EXAMPLE / "scale.txt").read_text()
TEXTS = {
    "pass": BUNDLE,
    "kernel-compile-error": BUNDLE.replace("Muls(", "Twice("),
    "host-compile-error": BUNDLE.replace("SetBlockDim(4)", "SetBlockDim(cores)"),
    "malformed": BUNDLE.replace("model_src", "other_src"),
}


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float  # for each candidate, with all processes counted
    seconds: float
    driver_bytes: int


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def grade(verdicts: list[str], jobs: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        for index, verdict in enumerate(verdicts):
            # No cache knows this kernel, its host code or its binding.
            text = TEXTS[verdict].replace("#include", f"// {uuid.uuid4()}\n#include")
            Path(folder, f"scale_{index}.txt").write_text(text)
        out = Path(folder, "out.jsonl")
        command = ["foothill", "grade", folder, f"--tasks={EXAMPLE}", f"--out={out}", f"-j{jobs}"]
        start, cpu, most = time.monotonic(), children_cpu_seconds(), 0
        driver = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while driver.poll() is None:
            most = max(most, driver.memory_info().rss)
            time.sleep(0.02)
        found = [json.loads(line)["verdict"] for line in out.read_text().splitlines()]
    if sorted(found) != sorted(verdicts):
        sys.exit(f"wrong verdicts: {set(found)}")
    return Cost((children_cpu_seconds() - cpu) / len(verdicts), time.monotonic() - start, most)


def binding_by_gcc() -> float:
    """The CPU seconds of the example's binding alone, compiled as the benchmarks' harnesses do."""
    strings: dict[str, str] = {}
    exec(BUNDLE, strings)
    flags = bindings.compiler_flags(Path(torch.__file__).parent, Path(torch_npu.__file__).parent)
    command = ["bisheng", *flags, "-O2", "-DTORCH_EXTENSION_NAME=m", "-c", "-o", os.devnull]
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as source:
        source.write(strings["python_bind_src"])
        source.flush()
        start = children_cpu_seconds()
        subprocess.run([*command, source.name], check=True)
    return children_cpu_seconds() - start


def main() -> int:
    grade(["pass"], 1)  # prepares the machine
    baseline = binding_by_gcc()
    alone, paired = (grade(["pass"] * 8, jobs) for jobs in (1, 2))
    failing = grade(["kernel-compile-error"] * 8, 1)
    mix = ["host-compile-error", *["malformed"] * 9]
    few, many = (grade(mix * count, 2).driver_bytes / 2**20 for count in (10, 100))
    speedup = alone.seconds / paired.seconds

    def cpu_row(work: str, cost: Cost, most: int) -> tuple[str, str, str, bool]:
        figure = f"{cost.cpu_seconds:.1f} s, or {cost.cpu_seconds / baseline:.2f} of the baseline"
        return work, figure, f"{most} s", cost.cpu_seconds <= most

    rows = [
        cpu_row("CPU time of a kernel that passes", alone, 12),
        cpu_row("CPU time of one that does not compile", failing, 4),
        ("Rate of two workers, over that of one", f"{speedup:.2f}", "1.7", speedup >= 1.7),
        (
            "The driver's memory at 1,000 candidates, over that at 100",
            f"{many / few:.2f}, with {many:.0f} MiB",
            "1.1",
            many <= 1.1 * few,
        ),
    ]
    print("| What | Measured | Limit | Holds |\n|---|--:|--:|---|")
    for work, figure, limit, holds in rows:
        print(f"| {work} | {figure} | {limit} | {'yes' if holds else '**no**'} |")
    print(f"\nThe baseline is g++ -O2 on the binding alone, which took {baseline:.0f} s.")
    return 0 if all(row[3] for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
