"""The claims of foothill/foothill.h, whose results become reports."""

import functools
from ctypes import (
    POINTER,
    Structure,
    byref,
    c_char_p,
    c_double,
    c_int32,
    c_size_t,
    c_uint32,
    c_uint64,
    c_void_p,
)
from typing import Any

from .library import api, text_of
from .reports import Estimate, Finding, Launch, Line, Report

LAUNCHES, ESTIMATES, COPIES = 1, 2, 4


def _pointer_to_struct(**fields: Any) -> Any:
    return POINTER(type("Struct", (Structure,), {"_fields_": list(fields.items())}))


_LINE = _pointer_to_struct(file=c_char_p, number=c_uint32, message=c_char_p)
_FINDING = _pointer_to_struct(
    kind=c_char_p,
    is_error=c_int32,
    stopped_kernel=c_int32,
    occurrences=c_uint64,
    headline=_LINE,
    notes=POINTER(_LINE),
    note_count=c_size_t,
    text=c_char_p,
)
_ESTIMATE = _pointer_to_struct(
    microseconds=c_double,
    launch_microseconds=c_double,
    cycles=c_uint64,
    bytes_read=c_uint64,
    bytes_written=c_uint64,
    is_calibrated=c_int32,
    pipes=POINTER(_pointer_to_struct(cores=c_char_p, pipe=c_char_p, share=c_double)),
    pipe_count=c_size_t,
    text=c_char_p,
)
_RESULT = _pointer_to_struct(
    kernel=c_char_p,
    chip=c_char_p,
    blocks=c_uint32,
    device=c_int32,
    stream=c_void_p,
    task=c_uint64,
    stopped=c_int32,
    findings=POINTER(_FINDING),
    finding_count=c_size_t,
    estimate=_ESTIMATE,
)


def _listed(pointers: Any, count: int) -> list[Any]:
    return [pointers[index][0] for index in range(count)]


def _line(line: Any) -> Line:
    return Line(text_of(line.file), line.number, text_of(line.message))


def _finding(finding: Any) -> Finding:
    return Finding(
        text_of(finding.kind),
        bool(finding.is_error),
        bool(finding.stopped_kernel),
        finding.occurrences,
        _line(finding.headline[0]),
        tuple(map(_line, _listed(finding.notes, finding.note_count))),
        text_of(finding.text),
    )


def _estimate(estimate: Any) -> Estimate:
    loads = _listed(estimate.pipes, estimate.pipe_count)
    return Estimate(
        estimate.microseconds,
        estimate.launch_microseconds,
        estimate.cycles,
        estimate.bytes_read,
        estimate.bytes_written,
        bool(estimate.is_calibrated),
        {text_of(load.cores + b" " + load.pipe).strip(): load.share for load in loads},
        text_of(estimate.text),
    )


def _launch(result: Any) -> Launch:
    estimate = _estimate(result.estimate[0]) if result.estimate else None
    kernel, chip = text_of(result.kernel), text_of(result.chip)
    return Launch(kernel, chip, result.blocks, bool(result.stopped), estimate)


class Claim:
    def __init__(self, handle: c_void_p) -> None:
        self._handle = handle

    @classmethod
    def open(cls, findings: str, flags: int = 0) -> "Claim":
        handle = c_void_p()
        api().foothillOpenClaim(findings.encode(), flags, byref(handle))
        return cls(handle)

    def close(self) -> None:
        api().foothillCloseClaim(self._handle)

    def take(self) -> Report:
        """All that has come since the last time."""
        library = api()
        launches: list[Launch] = []
        findings: list[Finding] = []
        pointer = _RESULT()
        while library.foothillTakeResult(self._handle, byref(pointer)) == 0 and pointer:
            result = pointer[0]
            if result.kernel is not None:
                launches.append(_launch(result))
            if result.finding_count:
                findings += map(_finding, _listed(result.findings, result.finding_count))
            library.foothillFreeResult(pointer)
        return Report(tuple(launches), tuple(findings))


@functools.cache
def shared_claim() -> Claim:
    """Holds the errors that nobody has raised or claimed. Whoever waits next raises them."""
    handle = c_void_p()
    api().foothillGetSharedClaim(byref(handle))
    return Claim(handle)
