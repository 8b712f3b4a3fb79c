"""The result for one candidate, and its line of JSON."""

import json
import re
from dataclasses import asdict, dataclass, field
from typing import Any

VERSION = 1

# In order: the first that applies is the verdict. Each text opens the feedback to the author.
VERDICTS = {
    "malformed": "The answer could not be used as it is.",
    "host-compile-error": "The host code does not compile.",
    "kernel-compile-error": "The kernel does not compile for the device.",
    "binding-error": "The call from PyTorch does not build, or fails on the host.",
    "device-fault": "The kernel would fault or hang on the device.",
    "limit": "A limit was reached.",
    "no-kernel": "The result does not come from a kernel of this answer.",
    "wrong-result": "The result differs from the reference.",
    "hazard": "The values are right here, but the kernel has an error that a device may expose.",
    "pass": "The result matches the reference, and no error was found.",
}
MOST_FINDINGS = 20
_FEEDBACK_LINES = 30
_FEEDBACK_WIDTH = 300


def comes_before(verdict: str, other: str) -> bool:
    return list(VERDICTS).index(verdict) < list(VERDICTS).index(other)


@dataclass
class Result:
    version: int = VERSION
    path: str = ""
    task: str | None = None
    verdict: str = "pass"
    stage: str = "read"  # where grading ended
    compiled: bool = False
    correctness: bool = False
    performance: dict[str, float] | None = None
    estimated_microseconds: float | None = None
    cases: int = 0
    cases_passed: int = 0
    reason: str = ""
    messages: str = ""  # the compilers'
    output: str = ""  # what the run printed
    findings: list[dict[str, Any]] = field(default_factory=list)
    mismatch: dict[str, Any] | None = None
    shrunk: str | None = None
    feedback: str = ""
    confined: bool = False
    cpu_seconds: float = 0
    digest: str = ""

    @property
    def passed(self) -> bool:
        return self.verdict == "pass"

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    def write_feedback(self) -> None:
        errors = [finding["text"] for finding in self.findings if finding["is_error"]]
        mismatch = self.mismatch["text"].splitlines() if self.mismatch else []
        rest = [line for line in mismatch[3:] if not line.startswith(("index", "worst"))]
        details = [self.reason, *mismatch[:3], *rest, *errors[:3]]
        if not self.compiled:
            # Each error, with its line of source and its caret.
            found = re.findall(r"^.*\berror\b.*(?:\n +\d* *\|.*)*", self.messages, re.MULTILINE)
            details += found or [self.messages]
        if self.verdict in ("malformed", "binding-error", "limit"):
            details += self.output.splitlines()[-8:]
        lines = "\n".join(each.strip("\n") for each in details if each).splitlines()
        lines = [VERDICTS[self.verdict], *lines[:_FEEDBACK_LINES]]
        if self.shrunk:
            lines.append(f"The task was shrunk: {self.shrunk}.")
        self.feedback = "\n".join(line[:_FEEDBACK_WIDTH] for line in lines)
