"""Makes an error finding fail the test that caused it, however the kernel was launched.

Until something loads Foothill's library, this only looks whether that has happened.
"""

# Nothing here may fail with an older pytest, since every run imports it.
from __future__ import annotations

import contextlib
import ctypes
import os
from collections.abc import Generator
from typing import Any

import pytest

from . import library
from .errors import Error

_MARKERS = {
    "foothill_expect(*kinds)": "the test must draw each of these findings, which then fail nothing",
    "foothill_chips(*chips)": "run the test once on each chip",
    "foothill_settings(**values)": "change Foothill's settings for the test, as in strict=False",
}
_VARIABLE = "FOOTHILL_TEST_PROCESS"

Hook = Generator[None, Any, None]


def _is_strict_by_default() -> bool:
    return not os.environ.get("FOOTHILL_STRICT")


def _has_library() -> bool:
    """An older Foothill's findings still set the exit status."""
    if library.is_loaded():
        with contextlib.suppress(Error):
            return bool(library.api())
    return False


def _take_errors() -> str:
    """Waits for the kernels, and returns the text of the errors that nobody has raised."""
    from .claims import shared_claim

    library.api().foothillEndTasks()
    library.api().foothillEndDirectCalls()
    forked = ctypes.c_uint64()
    library.api().foothillTakeForkedErrors(ctypes.byref(forked))
    text = "".join(finding.text for finding in shared_claim().take().findings)
    return text + "a forked process had errors, which it printed\n" * (forked.value != 0)


class _Expectation:
    """The findings that a test's markers name."""

    def __init__(self, kinds: list[str], undo: contextlib.ExitStack) -> None:
        from .claims import Claim

        self._claims = {
            kind: undo.enter_context(contextlib.closing(Claim.open(kind)))
            for kind in dict.fromkeys(kinds)
        }

    def judge(self, call: pytest.CallInfo[None]) -> str:
        """Forgives the exception of an expected fault. Returns a text if a finding is missing."""
        found = {kind: claim.take().findings for kind, claim in self._claims.items()}
        faults = [each.kind for group in found.values() for each in group if each.stopped_kernel]
        failure = call.excinfo.value if call.excinfo else None
        if isinstance(failure, RuntimeError) and any(f"[{k}]" in str(failure) for k in faults):
            errors = failure.report.errors if hasattr(failure, "report") else ()
            if all(any(error in group for group in found.values()) for error in errors):
                call.excinfo = None
        missing = [kind for kind, group in found.items() if not group]
        return f"the test drew no {' and no '.join(missing)}\n" * bool(missing and not call.excinfo)


# For the running test, if it has our markers.
_expectations: dict[pytest.Item, _Expectation] = {}
_undoing: dict[pytest.Item, contextlib.ExitStack] = {}
_texts: dict[str, str] = {}  # of the errors of the phase that has just ended, by the test's id


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("foothill").addoption(
        "--foothill-chip",
        action="append",
        metavar="CHIP",
        help="a chip for the tests that have foothill_chips or foothill_chip; may be repeated",
    )
    # The library reads this as it loads, which a conftest.py may already bring about. It names the
    # process, so that other programs that a test starts are left alone.
    os.putenv(_VARIABLE, str(os.getpid()) + ",strict" * _is_strict_by_default())
    if _has_library():
        from .claims import shared_claim

        shared_claim()
        if _is_strict_by_default():
            library.api().foothillSetSetting(b"FOOTHILL_STRICT", b"on")


def pytest_configure(config: pytest.Config) -> None:
    for marker, meaning in _MARKERS.items():
        config.addinivalue_line("markers", f"{marker}: {meaning}")


def pytest_unconfigure() -> None:
    os.unsetenv(_VARIABLE)


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    marker = metafunc.definition.get_closest_marker("foothill_chips")
    if marker is not None and "foothill_chip" not in metafunc.fixturenames:
        metafunc.fixturenames.insert(0, "foothill_chip")
    if "foothill_chip" in metafunc.fixturenames:
        chips = metafunc.config.getoption("foothill_chip") or (marker.args if marker else None)
        if chips is not None:
            metafunc.parametrize("foothill_chip", chips, indirect=True)


@pytest.fixture
def foothill_chip() -> str:
    """The chip that the test runs on."""
    return library.text_of(library.api().aclrtGetSocName())


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    markers = [marker for marker in item.iter_markers() if marker.name.startswith("foothill_")]
    chip = item.callspec.params.get("foothill_chip") if hasattr(item, "callspec") else None
    if not markers and chip is None:
        return
    from .setting_changes import settings

    undo = _undoing[item] = contextlib.ExitStack()
    # The closest marker comes first, and is applied last.
    for marker in reversed(markers):
        if marker.name == "foothill_settings":
            undo.enter_context(settings(**marker.kwargs))
    if chip is not None:
        undo.enter_context(settings(soc=chip))
    expected = [marker.args for marker in markers if marker.name == "foothill_expect"]
    if not all(expected):
        pytest.fail("foothill_expect needs the kind of a finding, such as 'pipe-hazard'", False)
    if expected:
        _expectations[item] = _Expectation([kind for kinds in expected for kind in kinds], undo)
        undo.callback(_expectations.pop, item)


# These two are not one wrapper, which would cost every test more.
@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> None:
    if not _has_library():
        return
    text = _take_errors()
    if call.when == "call" and item in _expectations:
        text += _expectations[item].judge(call)
    if call.when == "teardown" and item in _undoing:
        _undoing.pop(item).close()
    if not text:
        return
    _texts[item.nodeid] = text
    if call.excinfo is None or call.excinfo.errisinstance(pytest.skip.Exception):
        call.excinfo = call.from_call(lambda: pytest.fail(text.rstrip(), False), call.when).excinfo


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_logreport(report: Any) -> None:
    """Adds the errors of a test that has failed in its own way too."""
    text = _texts.pop(report.nodeid, "")
    if not text or text.rstrip() in str(report.longrepr):
        return
    if hasattr(report.longrepr, "addsection"):
        report.longrepr.addsection("Foothill", text)
    else:
        report.outcome, report.longrepr = "failed", f"{report.longrepr}\n{text}"


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Hook:
    """A test file may launch kernels as it is imported."""
    report = (yield).get_result()
    if isinstance(collector, pytest.Module) and _has_library() and (text := _take_errors()):
        report.outcome, report.longrepr = "failed", f"{report.longrepr or ''}\n{text}".strip()
