"""The files of a profile, with the names and columns that scripts read. Kernels follow each other
with no gap."""

import csv
import itertools
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from foothill import Report

_SOURCE = "estimated by Foothill"


@dataclass(frozen=True)
class Row:
    step: int
    name: str
    blocks: int
    microseconds: float

    @property
    def type(self) -> str:
        """An operator names its kernel after its type."""
        return "".join(word[:1].upper() + word[1:] for word in self.name.split("_"))


def rows_of(report: Report, step: int) -> list[Row]:
    return [
        Row(step, launch.kernel, launch.blocks, launch.estimate.microseconds)
        for launch in report.launches
        if launch.estimate is not None
    ]


def _with_starts(rows: Sequence[Row]) -> Iterable[tuple[Row, float]]:
    starts = itertools.accumulate((row.microseconds for row in rows), initial=0.0)
    return zip(rows, starts, strict=False)


def _write_table(path: Path, heading: str, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*heading.split(","), "Source"])
        for row in rows:
            writer.writerow([*(f"{x:.3f}" if isinstance(x, float) else x for x in row), _SOURCE])


def write_trace(path: Path, rows: Sequence[Row]) -> None:
    common = {"ph": "X", "pid": "Ascend Hardware", "tid": _SOURCE}
    events = [
        {"name": row.name, "ts": start, "dur": row.microseconds, **common}
        for row, start in _with_starts(rows)
    ]
    path.write_text(json.dumps(events))


def write_all(folder: Path, rows: Sequence[Row]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write_trace(folder / "trace_view.json", rows)
    _write_table(
        folder / "kernel_details.csv",
        "Step Id,Name,Type,Start Time(us),Duration(us),Wait Time(us),Block Dim",
        ([r.step, r.name, r.type, at, r.microseconds, 0, r.blocks] for r, at in _with_starts(rows)),
    )
    times: dict[str, list[float]] = {}
    for row in rows:
        times.setdefault(row.type, []).append(row.microseconds)
    whole = sum(row.microseconds for row in rows)
    _write_table(
        folder / "op_statistic.csv",
        "OP Type,Count,Total Time(us),Min Time(us),Avg Time(us),Max Time(us),Ratio(%)",
        (
            [kind, len(t), sum(t), min(t), sum(t) / len(t), max(t), 100 * sum(t) / whole]
            for kind, t in times.items()
        ),
    )
