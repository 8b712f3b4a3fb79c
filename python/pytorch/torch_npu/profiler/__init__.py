"""Collects the time estimates of kernels. torch's own operators are left out."""

import enum
import os
import socket
import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace

import torch
from torch.profiler import ProfilerAction as ProfilerAction
from torch.profiler import schedule as schedule

from foothill.claims import ESTIMATES, Claim

from . import tables

ProfilerActivity = enum.Enum("ProfilerActivity", "CPU NPU")
# These choose what a card's counters gather. An estimate is the same for all.
ProfilerLevel = enum.Enum("ProfilerLevel", "Level_none Level0 Level1 Level2")
ExportType = enum.Enum("ExportType", "Text Db")
AiCMetrics = enum.Enum(
    "AiCMetrics",
    "AiCoreNone PipeUtilization ArithmeticUtilization Memory MemoryL0 MemoryUB "
    "ResourceConflictRatio L2Cache MemoryAccess",
)
_ExperimentalConfig = SimpleNamespace

_RECORDING = (ProfilerAction.RECORD, ProfilerAction.RECORD_AND_SAVE)


class profile:
    """As torch's class of that name. Options for the host's side of a trace have no effect."""

    def __init__(
        self,
        *,
        schedule: Callable[[int], ProfilerAction] | None = None,
        on_trace_ready: "Callable[[profile], None] | None" = None,
        **_options: object,
    ) -> None:
        self.step_num = 0
        self.kernels: list[tables.Row] = []
        self._schedule = schedule or (lambda _step: ProfilerAction.RECORD)
        self._on_trace_ready = on_trace_ready
        self._claim: Claim | None = None
        self._is_saved = True

    def __enter__(self) -> "profile":
        self.start()
        return self

    def __exit__(self, *_failure: object) -> None:
        self.stop()

    def start(self) -> None:
        if self._schedule(self.step_num) not in _RECORDING:
            return
        torch.npu.synchronize()
        if self._is_saved:
            self.kernels, self._is_saved = [], False
        self._claim = Claim.open("", ESTIMATES)

    def step(self) -> None:
        self._collect()
        if self._schedule(self.step_num) == ProfilerAction.RECORD_AND_SAVE:
            self._save()
        self.step_num += 1
        self.start()

    def stop(self) -> None:
        self._collect()
        self._save()

    def export_chrome_trace(self, path: str) -> None:
        tables.write_trace(Path(path), self.kernels)

    def _collect(self) -> None:
        claim, self._claim = self._claim, None
        if claim is None:
            return
        try:
            torch.npu.synchronize()
            self.kernels += tables.rows_of(claim.take(), self.step_num)
        finally:
            claim.close()

    def _save(self) -> None:
        if not self._is_saved and self._on_trace_ready is not None:
            self._on_trace_ready(self)
        self._is_saved = True


def tensorboard_trace_handler(
    dir_name: str | None = None, worker_name: str | None = None, **_options: object
) -> Callable[[profile], None]:
    def write(profiler: profile) -> None:
        worker = worker_name or f"{socket.gethostname()}_{os.getpid()}"
        folder = Path(dir_name or ".", f"{worker}_{time.time_ns()}_ascend_pt")
        tables.write_all(folder / "ASCEND_PROFILER_OUTPUT", profiler.kernels)

    return write
