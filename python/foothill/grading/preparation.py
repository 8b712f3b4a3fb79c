"""Builds once for each machine what all candidates need, and grades a job with it."""

import functools
import importlib.metadata
import importlib.util
import json
import os
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path
from typing import Any

from ..builds import Builder
from ..operators.paths import COMPILER, NATIVE_TOOL, PREFIX
from . import confinement
from .bindings import HEADERS, HELPER, BindingTools, compiler_flags
from .jobs import MIB, Candidate, GradingError, Job, Options, Task
from .results import Result
from .sandbox import Cache, Limits, Words
from .stages import NeedsMemory, Tools, grade_with

RECORD_VERSION = 1
_EXAMPLE = Path(__file__).resolve().parent / "example"
# What one candidate leaves in a cache is of no use to another, but for these.
_SHARED_AREAS = ("headers", "host", "torch")
_PREPARING = threading.Lock()


def _torch_folder() -> Path:
    spec = importlib.util.find_spec("torch")
    if spec is None or spec.origin is None:
        raise GradingError(f"grading needs PyTorch, which {sys.executable} does not have")
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        raise GradingError("bindings need Python.h; on Debian and Ubuntu, install python3-dev")
    return Path(spec.origin).resolve().parent


def _output(command: Words, cache: Path) -> str:
    environment = confinement.environment() | {"FOOTHILL_CACHE": str(cache)}
    done = subprocess.run(command, cwd=cache, env=environment, capture_output=True, check=False)
    if done.returncode != 0:
        raise GradingError(f"grading cannot be prepared:\n{os.fsdecode(done.stderr).rstrip()}")
    return os.fsdecode(done.stdout).strip()


def _newest_change() -> int:
    """Of what the prepared files are made from. A confined program could not make them again."""
    folders = [PREFIX / "include", PREFIX / "python/pytorch", HEADERS]
    paths = [Path(at, name) for top in folders for at, _, names in os.walk(top) for name in names]
    paths += [COMPILER, PREFIX / "lib64/libfoothill.so", _torch_folder() / "lib/libtorch_cpu.so"]
    return max(path.stat().st_ctime_ns for path in paths if "__pycache__" not in path.parts)


def _tools_of(record: dict[str, Any], folder: Path) -> Tools:
    cache = Cache(folder / "cache", [Path(entry) for entry in record["entries"]])
    torch_npu, precompiled = Path(record["torch_npu"]), Path(record["precompiled"])
    options, kept = record["compiler_options"], folder / "bindings"
    return Tools(cache, BindingTools(_torch_folder(), torch_npu, precompiled, options, kept))


def _precompile(torch_npu: Path, cache: Path, options: list[str]) -> dict[str, Any]:
    flags = [*options, *compiler_flags(_torch_folder(), torch_npu), "-c", "-x", "c++-header"]
    command: Words = [NATIVE_TOOL, "cached", f"{HELPER.name}.gch", HELPER]
    precompiled = Path(_output([*command, "--", COMPILER, *flags, HELPER], cache))
    # A compiler that cannot use the precompiled header reads this one.
    precompiled.with_suffix("").write_text(f'#include "{HELPER}"\n')
    return {"precompiled": str(precompiled), "compiler_options": options}


def _grade_example(tools: Tools, soc: str, is_confined: bool) -> None:
    """This fills the cache. It also keeps a faulty machine from failing every candidate."""
    bundle, module = (_EXAMPLE / name for name in ("scale.txt", "scale.py"))
    candidate = Candidate(bundle.name, {bundle.name: bundle.read_bytes()}, False)
    task = Task(module.stem, {module.name: module.read_bytes()}, module.name)
    options = Options(soc, trials=1)
    limits = Limits(options.seconds, options.memory_mib * MIB, threading.Event())
    result = grade_with(Job(candidate, task, options), tools, limits, is_confined)
    if isinstance(result, Result) and not result.passed:
        where = " under bubblewrap" if is_confined else ""
        raise GradingError(f"the grader's own example fails{where}:\n{result.feedback}")


def _prepare(folder: Path, soc: str, stamp: list[int]) -> dict[str, Any]:
    print("foothill: preparing the grader, once; this takes a minute", file=sys.stderr)
    cache = folder / "cache"
    for each in (cache, folder / "bindings"):
        each.mkdir(exist_ok=True)
    for stale in (folder / "bindings").iterdir():
        stale.unlink()
    script = "import torch_npu; print(torch_npu.__file__)"
    torch_npu = Path(_output([sys.executable, "-c", script], cache)).parent
    record = {"stamp": stamp, "torch_npu": str(torch_npu)}
    try:
        record |= _precompile(torch_npu, cache, ["--foothill-clang"])
    except GradingError:
        # GCC takes twice as long for each binding, but an old Clang may not know its library.
        record |= _precompile(torch_npu, cache, [])
    _grade_example(_tools_of(record | {"entries": []}, folder), soc, False)
    entries = [str(entry) for area in _SHARED_AREAS for entry in sorted((cache / area).iterdir())]
    return record | {"entries": entries}


@functools.cache
def _tools_after(change: int, soc: str, is_confined: bool) -> Tools:
    key: Words = [_torch_folder(), importlib.metadata.version("torch"), sys.prefix, soc]
    with Builder(is_strict=True).folder("grading", key) as folder:
        path, stamp = folder / "prepared.json", [RECORD_VERSION, change]
        record = json.loads(path.read_bytes()) if path.exists() else {}
        if record.get("stamp") != stamp or not all(map(os.path.isdir, record["entries"])):
            record = _prepare(folder, soc, stamp)
        tools = _tools_of(record, folder)
        if is_confined and not record.get("works_confined"):
            _grade_example(tools, soc, True)
            record["works_confined"] = True
        path.with_suffix(".draft").write_text(json.dumps(record))
        path.with_suffix(".draft").rename(path)
    return tools


def prepared_tools(soc: str, is_confined: bool) -> Tools:
    with _PREPARING:
        return _tools_after(_newest_change(), soc, is_confined)


def grade_job(job: Job, memory: int, cancel: threading.Event | None = None) -> Result | NeedsMemory:
    """On this machine, within `memory` bytes."""
    is_confined = job.options.confined and not confinement.why_unconfined()
    tools = prepared_tools(job.options.soc, is_confined)
    limits = Limits(job.options.seconds, memory, cancel or threading.Event())
    return grade_with(job, tools, limits, is_confined)
