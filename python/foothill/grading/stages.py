"""Takes one candidate through its stages, and stops at the first that fails."""

import errno
import json
import signal
import socket
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ..operators.paths import COMPILER, NATIVE_TOOL, PREFIX
from .bindings import BindingTools
from .jobs import MIB, Job, write_tree
from .projects import Malformed, Project, project_of
from .results import Result, comes_before
from .sandbox import Cache, LimitReached, Limits, OutOfMemory, Sandbox, Words

# The grader keeps the limits itself, and a 910B has 64 GiB.
_RUN_SETTINGS = {"FOOTHILL_TIMEOUT": "0", "FOOTHILL_HEAP_MIB": "0", "FOOTHILL_MEMORY_MIB": "65536"}
_NOTICE = "foothill: no NPU hardware is used; kernels run on an emulated device\n"
_LIBRARY = "build_out/objects/libcust_opapi.so"


@dataclass(frozen=True)
class Tools:
    """What this machine has prepared for all candidates."""

    cache: Cache
    bindings: BindingTools


@dataclass(frozen=True)
class NeedsMemory:
    """The job should be tried again with that many bytes."""

    size: int
    is_for_task: bool  # and so for its other candidates too


class _Ended(Exception):
    """The result has its verdict."""


class _Grading:
    def __init__(self, job: Job, project: Project, tools: Tools, box: Sandbox, result: Result):
        self.job, self.project, self.tools, self.box, self.result = job, project, tools, box, result
        self.folder = box.root / "candidate"
        self.settings = {"FOOTHILL_STRICT": "on", "FOOTHILL_SOC": job.options.soc}

    def end(self, verdict: str, reason: str = "") -> _Ended:
        self.result.verdict, self.result.reason = verdict, reason
        return _Ended()

    def build(self, verdict: str, command: Words, folder: Path, *readable: Path) -> None:
        program = self.box.start(command, folder, self.settings, readable)
        self.box.wait(program)
        # When host code builds, its tool only names the package.
        if program.status != 0 or self.result.stage != "host":
            self.result.messages += program.output()
        if program.status != 0:
            raise self.end(verdict)

    def build_operator(self) -> list[str]:
        self.result.stage = "host"
        tool = PREFIX / "libexec/foothill/foothill-op"
        command = ["op", "build", ".", "--check=none", "--vendor=customize"]
        self.build("host-compile-error", [sys.executable, tool, *command], self.folder)
        self.result.stage = "kernel"
        self.build("kernel-compile-error", [NATIVE_TOOL, "check", _LIBRARY, "all"], self.folder)
        return []

    def build_kernels(self) -> list[str]:
        """Returns their objects."""
        self.result.stage = "kernel"
        flags = [f"--npu-soc={self.job.options.soc}", "-std=c++17", "-O1", "-xasc", "-c"]
        flags += [f"-I{folder}" for folder in self.project.include_folders]
        objects = []
        for index, source in enumerate(self.project.kernel_sources):
            objects.append(f"kernel{index}.o")
            more = self.tools.bindings.flags_for_kernel(self.project.files[source])
            command: Words = [COMPILER, *flags, *more, source, "-o", objects[-1]]
            self.build("kernel-compile-error", command, self.folder)
        return objects

    def build_binding(self, kernels: list[str]) -> None:
        self.result.stage = "binding"
        # Other candidates may get these objects, so no code of this one has run in their folder.
        folder = self.box.root / "binding"
        bindings = self.tools.bindings
        objects = bindings.objects(
            self.project, folder, lambda command: self.build("binding-error", command, folder)
        )
        command = bindings.link_command(self.project, [*objects, *kernels])
        self.build("binding-error", command, self.folder, folder)

    def run(self, memory: int) -> NeedsMemory | None:
        self.result.stage = "run"
        job, project, judge_folder = self.job, self.project, self.box.root / "judge"
        if job.task is None:
            self.result.stage, self.result.compiled = "task", True
            raise self.end("malformed", job.no_task)
        write_tree(judge_folder / "task", job.task.files)
        order = asdict(job.options) | {"module": job.task.module, "memory": memory}
        model = {"file": project.model_file, "name": project.model_class}
        model["folder"] = project.module_folder
        packages = self.folder / "build_out/packages/vendors/customize"
        settings = self.settings | _RUN_SETTINGS | {"ASCEND_CUSTOM_OPP_PATH": str(packages)}

        judge_end, runner_end = socket.socketpair()
        with judge_end, runner_end:
            runner = self.box.start(
                _python("runner", runner_end, model),
                self.folder,
                settings,
                (),
                [runner_end.fileno()],
            )
            judge = self.box.start(
                _python("judge", judge_end, order),
                judge_folder,
                _RUN_SETTINGS | {"TORCH_DEVICE_BACKEND_AUTOLOAD": "0"},
                descriptors=[judge_end.fileno()],
            )
        try:
            self.box.wait(judge)
        finally:
            self.result.output = runner.output()
            report = _read_report(judge_folder / "report.json")
            needed = report.pop("needed_memory", 0)
            has_vanished = report.pop("runner_vanished", False)
            vars(self.result).update(report)
        if judge.status != 0:
            self.result.stage, self.result.compiled = "task", True
            self.result.output = judge.output()
            raise self.end(
                "malformed", "the task's own code fails, so this is not the answer's fault"
            )
        if needed:
            return NeedsMemory(needed, True)
        # It ends by itself once the judge has.
        self.box.wait(runner)
        if has_vanished:
            self.result.output = runner.output()
            raise self.end("binding-error", f"its process ended {_how(runner.status or 0)}")
        return None

    def grade(self, memory: int) -> NeedsMemory | None:
        project, task = self.project, self.job.task
        try:
            write_tree(self.folder, project.files)
            write_tree(self.folder / ".task", task.files if task and task.module else {})
            (self.folder / project.module_folder).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self.end("malformed", f"its files cannot be written: {error}") from None
        kernels = self.build_kernels() if project.kernel_sources else self.build_operator()
        if project.binding_sources:
            self.build_binding(kernels)
        return self.run(memory)


def _python(module: str, channel: socket.socket, order: object) -> Words:
    name = f"{__package__}.{module}"
    return [sys.executable, "-m", name, str(channel.fileno()), json.dumps(order)]


def _read_report(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes())) if path.exists() else {}


def _how(status: int) -> str:
    number = status - 128
    is_signal = number in signal.valid_signals()
    return f"with a signal: {signal.strsignal(number)}" if is_signal else f"with status {status}"


def _with_users_names(result: Result, job: Job, project: Project, root: Path) -> Result:
    """Messages name the candidate's own files, and nothing that differs between machines."""
    names = {f"{root}/candidate/": "", f"{root}/binding/": "", f"{root}/judge/": "", f"{root}/": ""}
    names |= {_NOTICE: "", f"{PREFIX}/": "", **dict.fromkeys(project.excerpts, job.candidate.name)}
    text = result.to_json()
    for old, new in names.items():
        text = text.replace(json.dumps(old)[1:-1], json.dumps(new)[1:-1])
    return Result(**json.loads(text))


def _grade(job: Job, tools: Tools, limits: Limits, result: Result) -> Result | NeedsMemory:
    try:
        project = project_of(job)
    except Malformed as problem:
        result.verdict, result.reason = "malformed", str(problem)
        return result
    most = job.options.memory_mib * MIB
    with Sandbox(tools.cache, limits, result.confined) as box:
        try:
            if need := _Grading(job, project, tools, box, result).grade(limits.memory):
                return need
        except _Ended:
            pass
        except LimitReached as limit:
            if isinstance(limit, OutOfMemory) and limits.memory < most:
                return NeedsMemory(most, False)
            if comes_before("limit", result.verdict):
                result.verdict, result.reason, result.correctness = "limit", str(limit), False
        except OSError as error:
            if error.errno != errno.E2BIG:
                raise
            result.verdict, result.reason = "malformed", "its names are too long for a command"
    result.cpu_seconds = round(box.cpu_seconds, 2)
    return _with_users_names(result, job, project, box.root)


def grade_with(job: Job, tools: Tools, limits: Limits, is_confined: bool) -> Result | NeedsMemory:
    """The result lacks only its path and its digest."""
    start = Result(task=job.task_name, confined=is_confined)
    result = _grade(job, tools, limits, start)
    if isinstance(result, Result):
        result.write_feedback()
    return result
