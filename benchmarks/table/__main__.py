"""Measures each row, and prints the table as Markdown."""

import argparse
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import against_numpy, from_python, native, processes, simt
from .timing import Failure, Timing


@dataclass(frozen=True)
class Row:
    work: str
    baseline: str
    limit: float | None
    measure: Callable[[Path], Timing]
    threads: int = 1
    # For a row that misses its limit, or lies close to it: the ratio above which it fails the run.
    known_miss_up_to: float | None = None
    # It is measured this often, and the run with the median ratio counts.
    runs: int = 1


def in_program(name: str) -> Callable[[Path], Timing]:
    return partial(native.measure, name)


RUNS = 7
INCLUDES = "`g++ -g -O0 -c` on five standard headers"
ROWS = [
    *(
        Row(
            f"Add of 16M halves, tiles of {tile:,}",
            "A plain SIMD loop",
            limit,
            in_program(f"addAgainstLoop/tile:{tile}/threads:{threads}"),
            threads,
            known_miss_up_to=worst,
            runs=RUNS,
        )
        for tile, limit, worst in ((8192, 2, 2.6), (128, 8, 14))
        for threads in (1, 2)
    ),
    *(
        Row(work, "The checker off", 5, in_program(f"irregularOnAgainstOff/{name}"), runs=RUNS)
        for work, name in (
            ("`Adds` on half-undefined lanes", "halfUndefined"),
            ("`Add` with a changing mask", "changingMask"),
            ("Padded rows", "paddedRows"),
            ("Scatter by `SetValue`", "scatter"),
            ("Histogram by `GetValue` and `SetValue`", "histogram"),
        )
    ),
    Row("Memory for a histogram of 10M elements", "Its budget", 1, native.histogram_memory),
    *(
        Row(work, "`Add` by count", limit, in_program(f"irregularAgainstPlain/{name}"), runs=RUNS)
        for work, name, limit in (
            ("`Add` with an alternating mask", "alternateMask", 4),
            ("Table look-up by `Gather`", "tableLookup", 10),
            ("`Mul` by broadcast blocks", "broadcastBlocks", None),
            ("`WholeReduceMax`", "rowMaxima", None),
            ("`GatherMask` by random bits", "compaction", None),
            ("`Sort32`", "sortedGroups", None),
        )
    ),
    Row("`SoftMax` of 4096 x 4096 floats", "numpy", 1, against_numpy.softmax),
    Row(
        "A softmax in the 950's registers, built at `-O0`",
        "Our `SoftMax`",
        5,
        processes.registers_against_library,
        known_miss_up_to=6.5,
    ),
    Row("`LayerNorm` of 4096 x 4096 floats", "numpy", 1, against_numpy.layer_norm),
    Row(
        "`aclnnAddcdiv` of 16M floats",
        "numpy",
        0.8,
        against_numpy.addcdiv,
        known_miss_up_to=1.2,
        runs=RUNS,
    ),
    Row(
        "`Matmul` of 1024 cubed, half into float",
        "OpenBLAS `sgemm`",
        1.7,
        partial(native.against_openblas, "matmulAgainstOpenBlas"),
        runs=RUNS,
    ),
    Row(
        "That product through `LoadData`, `Mmad` and `Fixpipe`",
        "OpenBLAS `sgemm`",
        1.3,
        partial(native.against_openblas, "cubeAgainstOpenBlas"),
        known_miss_up_to=1.4,
        runs=RUNS,
    ),
    Row(
        "`Matmul` of 1024 cubed, int8 into int32",
        "OpenBLAS `sgemm`",
        0.7,
        partial(native.against_openblas, "byteMatmulAgainstOpenBlas"),
        runs=RUNS,
    ),
    Row(
        "Causal attention, 8 heads of 2,048 x 128",
        "PyTorch's own, in float",
        2,
        from_python.measure_attention,
        runs=RUNS,
    ),
    Row("`Matmul` on two threads", "One thread", 0.6, in_program("matmulTwoThreadsAgainstOne"), 2),
    Row("Add of 1M floats, whole process", "Oclgrind", 0.01, processes.against_oclgrind),
    *(
        Row(work, baseline, limit, partial(measure, kernel))
        for kernel, name in (
            ("add", "add of 16M floats"),
            ("sum", "sum of 1M floats in shared memory"),
        )
        for work, baseline, limit, measure in (
            (f"SIMT {name}", "Oclgrind", 0.033, simt.against_oclgrind),
            (f"SIMT {name}", "PoCL, which checks nothing", None, simt.against_pocl),
            (
                f"The checker's memory for the SIMT {kernel}",
                "What it touches",
                4,
                simt.checker_memory,
            ),
        )
    ),
    *(
        Row(
            "Empty launch on 48 blocks, and its synchronise",
            "A thread pool's round trip",
            2,
            in_program(f"emptyLaunch/threads:{threads}"),
            threads,
        )
        for threads in (1, 2)
    ),
    *(
        Row(
            "A small add from Python, on numpy arrays",
            baseline,
            3,
            partial(from_python.measure, ["small_launch", with_copies]),
        )
        for baseline, with_copies in (
            ("From C++, with the same copies", "yes"),
            ("From C++, with no copies", "no"),
        )
    ),
    Row(
        "torch's add of 16M floats, on the device `npu`",
        "On the CPU",
        1.3,
        partial(from_python.measure, ["fallback_add"]),
    ),
    Row("Compiling a kernel file with `g++ -g -O0`", INCLUDES, 2, processes.compile_kernel),
    Row(
        "Compiling and linking an `.asc` file with `bisheng`",
        INCLUDES,
        1.5,
        processes.compile_and_link,
    ),
    Row("From an edit of `one.asc` to its result", INCLUDES, 1.5, processes.edit_and_run),
    Row(
        "One tile of 128, in a kernel that `bisheng` built",
        "Built by `g++`, with no hooks",
        1.1,
        processes.clang_against_gcc,
    ),
    *(
        Row(
            f"A raw load and store of one element, in {memory}",
            "`GetValue` and `SetValue`",
            1,
            partial(processes.raw_against_tensor, name),
            known_miss_up_to=1.05,
        )
        for name, memory in (("ub", "UB"), ("global", "global memory"))
    ),
    *(
        Row(
            f"`GetValue` and `SetValue` of one element, in {memory}",
            "The checker off",
            None,
            in_program(f"scalarLoop/{name}"),
        )
        for name, memory in (("local", "UB"), ("global", "global memory"))
    ),
]


def duration(seconds: float) -> str:
    for unit in ("s", "ms", "us"):
        if seconds >= 0.9995:
            return f"{seconds:.3g} {unit}"
        seconds *= 1000
    return f"{seconds:.3g} ns"


def megabytes(count: float) -> str:
    return f"{count:.3g} MB"


def print_cells(*cells: object) -> None:
    print("|", " | ".join(str(cell) for cell in cells), "|", flush=True)


def report(row: Row, build: Path) -> bool:
    """Measures and prints a row. Returns whether it holds, or stays within its wider bound."""
    limit = "" if row.limit is None else f"{row.limit:g}"
    try:
        timings = [row.measure(build) for _ in range(row.runs)]
    except Failure as failure:
        print(f"error: {row.work}: {failure}", file=sys.stderr)
        print_cells(row.work, row.threads, "", row.baseline, "", "", limit, "**failed**")
        return False
    timing = sorted(timings, key=lambda each: each.ratio)[row.runs // 2]
    amount = megabytes if timing.are_megabytes else duration
    holds = row.limit is None or timing.ratio <= row.limit
    is_known = timing.ratio <= (row.known_miss_up_to or 0)
    print_cells(
        row.work,
        row.threads,
        amount(timing.subject),
        f"{row.baseline}, {timing.variant} kernel" if timing.variant else row.baseline,
        amount(timing.baseline),
        f"{timing.ratio:.2f}" if timing.ratio >= 0.1 else f"{timing.ratio:.2g}",
        limit,
        limit and ("yes" if holds else "**no**, within its bound" if is_known else "**no**"),
    )
    return holds or is_known


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m benchmarks.table", description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder, with its prefix and benchmarks")
    parser.add_argument("filter", nargs="?", default="", help="a regular expression for the work")
    arguments = parser.parse_args()
    try:
        rows = [row for row in ROWS if re.search(arguments.filter, row.work, re.IGNORECASE)]
    except re.error as error:
        sys.exit(f"error: '{arguments.filter}' is no regular expression: {error}")
    if not rows:
        works = "\n  ".join(dict.fromkeys(row.work for row in ROWS))
        sys.exit(f"error: '{arguments.filter}' matches none of these rows:\n  {works}")

    print_cells("Work", "Threads", "Time", "Baseline", "Its time", "Ratio", "Limit", "Holds")
    print("|---|--:|--:|---|--:|--:|--:|---|")
    verdicts = [report(row, arguments.build.resolve()) for row in rows]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
