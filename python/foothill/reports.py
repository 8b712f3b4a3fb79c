"""What launches did, as objects."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Line:
    """A message about a line of source. `file` is empty if it is about none."""

    file: str
    number: int
    message: str


@dataclass(frozen=True)
class Finding:
    kind: str  # such as "pipe-hazard"
    is_error: bool  # or else a warning
    stopped_kernel: bool
    occurrences: int
    headline: Line
    notes: tuple[Line, ...]
    text: str  # all of it, as a program would print it

    def __str__(self) -> str:
        return self.text.rstrip()


@dataclass(frozen=True)
class Estimate:
    """How long a card would take, by the model of docs/profiling.md."""

    microseconds: float
    launch_microseconds: float  # the part of that which starts the kernel
    cycles: int
    bytes_read: int  # of global memory, as is the next
    bytes_written: int
    is_calibrated: bool  # whether the model was fitted to measurements of such a chip
    pipes: Mapping[str, float]  # the share of the time that each is busy, as in {"MTE2": 0.8}
    text: str

    def __str__(self) -> str:
        return self.text.rstrip()


@dataclass(frozen=True)
class Launch:
    kernel: str
    chip: str
    blocks: int
    stopped: bool  # before its end
    estimate: Estimate | None

    def __str__(self) -> str:
        ending = "was stopped" if self.stopped else "ran"
        return f"kernel '{self.kernel}' {ending} on {self.blocks} blocks of an {self.chip}"


@dataclass(frozen=True, repr=False)
class Report:
    launches: tuple[Launch, ...] = ()
    findings: tuple[Finding, ...] = ()

    @property
    def errors(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.is_error)

    @property
    def warnings(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if not finding.is_error)

    @property
    def estimate(self) -> Estimate:
        """That of the only launch."""
        if len(self.launches) != 1:
            raise ValueError(f"there were {len(self.launches)} launches; each has its own estimate")
        if self.launches[0].estimate is None:
            raise ValueError("an estimate needs estimate=True, and a kernel that ends")
        return self.launches[0].estimate

    def summary(self) -> str:
        counts = {"error": len(self.errors), "warning": len(self.warnings)}
        parts = [f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items()]
        return " and ".join(parts) if self.findings else "no findings"

    def __repr__(self) -> str:
        launches = [str(launch.estimate or launch) for launch in self.launches]
        return "\n".join([*launches, *map(str, self.findings), self.summary()])

    def _repr_html_(self) -> str:
        """For notebooks."""
        from .report_html import render

        return render(self)
