"""Collects what kernels do during a `with` block, whoever launches them."""

import os
from types import TracebackType

from .claims import COPIES, ESTIMATES, LAUNCHES, Claim, shared_claim
from .errors import AclError, FindingError
from .library import api, stop_kernels_on_ctrl_c
from .reports import Report

_FIRST_PROCESS = os.getpid()


class Recording:
    """Its `report` is complete when the block has ended."""

    def __init__(self, estimate: bool) -> None:
        self.report = Report()
        # In a forked worker, an error that is only copied would also fail the parent.
        self._only_copies = os.getpid() == _FIRST_PROCESS
        self._flags = COPIES * self._only_copies | (ESTIMATES if estimate else LAUNCHES)

    def __enter__(self) -> "Recording":
        stop_kernels_on_ctrl_c()
        self._errors = shared_claim()
        self._claim = Claim.open("all", self._flags)
        return self

    def __exit__(
        self, _kind: object, failure: BaseException | None, _trace: TracebackType | None
    ) -> None:
        try:
            api().foothillEndTasks()
            self.report = self._claim.take()
        finally:
            self._claim.close()
            errors = self._errors.take().findings
        findings = self.report.findings
        errors += () if self._only_copies else self.report.errors
        if not errors and not any(finding.stopped_kernel for finding in findings):
            return
        earlier = tuple(error for error in errors if error not in findings)
        error = FindingError(Report(self.report.launches, earlier + findings))
        # A fault's code says less than its finding. Any other exception goes on, and shows both.
        if failure is None or isinstance(failure, AclError):
            raise error from None
        failure.__cause__ = error


def record(*, estimate: bool = False) -> Recording:
    """For a `with` block. Its end waits for all kernels, and raises `FindingError` after an error.

    With `estimate`, each launch gets its time estimate.
    """
    return Recording(estimate)
