"""Rows that time whole processes: the compilers, and a program from its start to its exit."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from .timing import Failure, Timing, Work, compare, run

BENCHMARKS = Path(__file__).resolve().parent.parent
PROGRAMS = BENCHMARKS / "programs"
GXX = ("g++", "-g", "-O0")
COMPILER_TURNS = 10
LOOP_TURNS = 5


def environment(build: Path) -> dict[str, str]:
    """Foothill's defaults on one thread, and no compiler cache."""
    kept = {key: text for key, text in os.environ.items() if not key.startswith("FOOTHILL_")}
    return kept | {
        "FOOTHILL_THREADS": "1",
        "CXX": GXX[0],
        "CCACHE_DISABLE": "1",
        "LD_LIBRARY_PATH": str(build / "prefix/lib64"),
    }


def command(build: Path, *words: str | Path) -> Callable[[], str]:
    settings = environment(build)
    return lambda: run(*words, environment=settings)


def bisheng(build: Path, program: Path, source: str = "add.asc", *flags: str) -> Work:
    words: tuple[str | Path, ...] = (
        "--run-mode=cpu",
        "-g",
        "-O0",
        *flags,
        PROGRAMS / source,
        "-o",
        program,
    )
    return command(build, build / "prefix/bin/bisheng", *words)


def against_includes(build: Path, subject: Work, folder: str) -> Timing:
    baseline = command(build, *GXX, "-c", PROGRAMS / "includes.cpp", "-o", f"{folder}/includes.o")
    return compare(subject, baseline, COMPILER_TURNS)


def compile_kernel(build: Path) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        source, product = BENCHMARKS / "kernels/add.cpp", f"{folder}/add.o"
        subject = command(build, *GXX, f"-I{build}/prefix/include", "-c", source, "-o", product)
        timing = against_includes(build, subject, folder)
        if " T addKernel(" not in run("nm", "--demangle", product):
            raise Failure("the object lacks the kernel")
        return timing


def compile_and_link(build: Path) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "add")
        timing = against_includes(build, bisheng(build, program), folder)
        command(build, program)()
        return timing


def edit_and_run(build: Path) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        source, foothill = Path(folder, "one.asc"), build / "prefix/bin/foothill"
        command(build, foothill, "new", source)()

        def subject() -> None:
            source.write_text(source.read_text() + "\n")
            if "test pass" not in command(build, foothill, "run", source)():
                raise Failure("the program did not pass")

        return against_includes(build, subject, folder)


def compare_loops(subject: Callable[[], str], baseline: Callable[[], str]) -> Timing:
    """Each run of these programs prints its own time."""
    turns = [(float(subject()), float(baseline())) for _ in range(LOOP_TURNS)]
    return Timing(min(turn[0] for turn in turns), min(turn[1] for turn in turns))


def raw_against_tensor(memory: str, build: Path) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "loops")
        bisheng(build, program, "loops.asc")()
        return compare_loops(
            command(build, program, f"raw-{memory}"), command(build, program, f"tensor-{memory}")
        )


def clang_against_gcc(build: Path) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "clang"), Path(folder, "gcc")
        bisheng(build, ours, "loops.asc")()
        bisheng(build, theirs, "loops.asc", f"--foothill-cxx={GXX[0]}")()
        return compare_loops(command(build, ours, "tiles"), command(build, theirs, "tiles"))


def registers_against_library(build: Path) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "softmax")
        bisheng(build, program, "softmax.asc", "--npu-arch=dav-3510")()
        return compare_loops(
            command(build, program, "registers"), command(build, program, "library")
        )


def against_oclgrind(build: Path) -> Timing:
    """Each program checks its own result."""
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "add"), Path(folder, "add_opencl")
        bisheng(build, ours)()
        run("gcc", "-g", "-O0", PROGRAMS / "add_opencl.c", "-lOpenCL", "-o", theirs)
        oclgrind = ("oclgrind", "--data-races", "--uninitialized", "--num-threads", "1", theirs)
        return compare(command(build, ours), command(build, *oclgrind), turns=2, subject_runs=10)
