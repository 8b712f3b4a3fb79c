"""Runs the programs of one candidate, within its limits."""

import contextlib
import os
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

from . import confinement
from .jobs import MIB

LARGEST_OUTPUT = 16 * MIB
LARGEST_FOLDER = 2048 * MIB
MOST_FILES = 20000
MOST_PROCESSES = 64
DEEPEST_FOLDER = 128
_KEPT_OUTPUT = 8192  # of its start, and again of its end
_POLL_SECONDS = 0.02
_CHECK_SECONDS = 0.2

Words = Sequence[str | Path]


class LimitReached(Exception):
    pass


class OutOfMemory(LimitReached):
    pass


class Cancelled(Exception):
    pass


@dataclass(frozen=True)
class Limits:
    seconds: float
    memory: int
    cancel: threading.Event


@dataclass(frozen=True)
class Cache:
    """A FOOTHILL_CACHE. A confined program can read these entries, and makes any other anew."""

    folder: Path
    entries: Sequence[Path] = ()


@dataclass
class Program:
    process: psutil.Popen
    log: Path
    status: int | None = None  # as a shell gives it

    def output(self) -> str:
        with self.log.open("rb") as file:
            text = file.read(2 * _KEPT_OUTPUT)
            if file.read(1):
                file.seek(-_KEPT_OUTPUT, os.SEEK_END)
                text = text[:_KEPT_OUTPUT] + b"\n[...]\n" + file.read()
        return text.decode(errors="replace")


class Sandbox(contextlib.AbstractContextManager["Sandbox"]):
    """No program outlives its `with` block, and nor does `root`, which has all that they write."""

    def __init__(self, cache: Cache, limits: Limits, is_confined: bool) -> None:
        self.root = Path(tempfile.mkdtemp(prefix="foothill-")).resolve()
        self.is_confined = is_confined
        self.cpu_seconds = 0.0
        self.programs: list[Program] = []
        self._cache, self._limits = cache, limits
        self._deadline = time.monotonic() + limits.seconds
        self._descendants: set[psutil.Process] = set()

    def __exit__(self, *_failure: object) -> None:
        self.stop()
        # Python's own removal recurses, and a candidate chooses the depth and the permissions.
        for command in (["chmod", "-R", "u+rwX"], ["rm", "-rf"]):
            subprocess.run([*command, self.root], stderr=subprocess.DEVNULL, check=False)

    def _confine(self, scratch: Path, folder: Path, readable: Sequence[Path]) -> list[str]:
        # An earlier program may have left links in a cache, so no two programs share one.
        (scratch / "cache").mkdir()
        mounts = [("--bind", path, path) for path in (folder, scratch / "tmp")]
        mounts += [("--ro-bind", path, path) for path in readable]
        mounts.append(("--bind", scratch / "cache", self._cache.folder))
        for index, entry in enumerate(self._cache.entries):
            lock = scratch / f"lock{index}"
            lock.touch()
            mounts += [("--ro-bind", entry, entry), ("--bind", lock, entry / "lock")]
        return confinement.confine(mounts, folder, scratch / "tmp")

    def start(
        self,
        command: Words,
        folder: Path,
        settings: Mapping[str, str],
        readable: Sequence[Path] = (),
        descriptors: Sequence[int] = (),
    ) -> Program:
        """The program can write in `folder`."""
        scratch = self.root / f"program{len(self.programs)}"
        (scratch / "tmp").mkdir(parents=True)
        words = self._confine(scratch, folder, readable) if self.is_confined else []
        # These two hold even if this process is killed.
        seconds = max(self._deadline - time.monotonic(), 0) + 5
        words += ["timeout", "--signal=KILL", f"{seconds:.0f}"]
        words += ["prlimit", "--core=0", f"--fsize={LARGEST_FOLDER}", *map(str, command)]
        places = {"HOME": scratch / "tmp", "TMPDIR": scratch / "tmp"}
        places["FOOTHILL_CACHE"] = self._cache.folder
        with (scratch / "log").open("wb") as log:
            process = psutil.Popen(
                words,
                cwd=folder,
                env={**confinement.environment(), **places, **settings},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=descriptors,
                start_new_session=True,
            )
        self.programs.append(Program(process, scratch / "log"))
        return self.programs[-1]

    def wait(self, program: Program) -> None:
        """Raises `LimitReached` for what any running program does meanwhile."""
        next_check = time.monotonic() + _CHECK_SECONDS
        while not self._has_ended(program, os.WNOHANG):
            if self._limits.cancel.wait(_POLL_SECONDS):
                raise Cancelled
            if time.monotonic() >= next_check:
                self._check_limits()
                next_check = time.monotonic() + _CHECK_SECONDS
        self._check_files()

    def stop(self) -> None:
        for process in self._running():
            with contextlib.suppress(psutil.Error):
                times = process.cpu_times()
                self.cpu_seconds += times.user + times.system
                process.kill()
        for program in self.programs:
            if program.status is None:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(program.process.pid, signal.SIGKILL)
                self._has_ended(program, 0)

    def _has_ended(self, program: Program, flags: int) -> bool:
        if program.status is None:
            pid, status, usage = os.wait4(program.process.pid, flags)
            if pid != 0:
                code = program.process.returncode = os.waitstatus_to_exitcode(status)
                program.status = code if code >= 0 else 128 - code
                self.cpu_seconds += usage.ru_utime + usage.ru_stime
        return program.status is not None

    def _running(self) -> set[psutil.Process]:
        """Also remembers those that have left their parents, as an unconfined one can."""
        for program in self.programs:
            if program.status is None:
                with contextlib.suppress(psutil.Error):
                    self._descendants.update(program.process.children(recursive=True))
        self._descendants = {each for each in self._descendants if each.is_running()}
        return self._descendants

    def _check_limits(self) -> None:
        if time.monotonic() > self._deadline:
            raise LimitReached(f"it had not ended after {self._limits.seconds:g} s")
        processes, memory = self._running(), 0
        if len(processes) > MOST_PROCESSES:
            raise LimitReached(f"it started over {MOST_PROCESSES} processes")
        for process in processes:
            with contextlib.suppress(psutil.Error):
                memory += process.memory_info().rss
        if memory > self._limits.memory:
            most = self._limits.memory // MIB
            raise OutOfMemory(f"it and the reference used over {most} MiB of memory")
        self._check_files()

    def _check_files(self) -> None:
        if any(program.log.stat().st_size > LARGEST_OUTPUT for program in self.programs):
            raise LimitReached(f"it printed over {LARGEST_OUTPUT // MIB} MiB")
        size = count = 0
        for at, folders, names in os.walk(self.root):
            if at.count("/") > DEEPEST_FOLDER:
                raise LimitReached(f"it nested over {DEEPEST_FOLDER} folders")
            for name in folders + names:
                with contextlib.suppress(OSError):
                    size += Path(at, name).lstat().st_blocks * 512
                count += 1
                if size >= LARGEST_FOLDER or count > MOST_FILES:
                    raise LimitReached(
                        f"it wrote over {LARGEST_FOLDER // MIB} MiB or {MOST_FILES} files"
                    )
