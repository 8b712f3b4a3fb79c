"""The exceptions of the package."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .reports import Report


class Error(RuntimeError):
    """The base of the others."""


class CompileError(Error):
    """A build has failed. The text has the compiler's messages."""


class AclError(Error):
    """A call of the runtime has returned `code`."""

    def __init__(self, reason: str, code: int) -> None:
        super().__init__(reason, code)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[0])


class FindingError(Error):
    """A kernel has faulted, or may compute something else on a card."""

    def __init__(self, report: "Report") -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        return "\n" + "".join(finding.text for finding in self.report.findings).rstrip()
