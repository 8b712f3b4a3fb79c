"""Loads a candidate's model and calls it, with all findings claimed."""

import contextlib
import functools
import re
import sys
import traceback
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
import torch_npu

from ..claims import ESTIMATES, LAUNCHES, Claim
from ..library import api
from ..reports import Finding, Report
from ..setting_changes import settings
from .bare_operator import BareOperator
from .channel import Channel, map_tensors, tensors_in
from .references import SEED, seed_all
from .results import MOST_FINDINGS
from .torch_work import OperatorWatcher, outputs_made_by_torch


def _described(error: BaseException) -> str:
    """With the last line of the candidate's own that led to it."""
    here = f"{Path.cwd()}/"
    own = [at for at in traceback.extract_tb(error.__traceback__) if at.filename.startswith(here)]
    place = f"{own[-1].filename}:{own[-1].lineno}: " if own else ""
    return place + "".join(traceback.format_exception_only(error)).strip()


def _as_data(finding: Finding) -> dict[str, Any]:
    line = finding.headline
    return {
        "kind": finding.kind,
        "is_error": finding.is_error,
        "stopped_kernel": finding.stopped_kernel,
        "file": line.file,
        "line": line.number,
        "message": line.message,
        "text": finding.text,
    }


@contextlib.contextmanager
def _claimed(flags: int) -> Iterator[list[Report]]:
    """A claimed error fails no wait, so the values are still there to compare."""
    claim, reports = Claim.open("all", flags), list[Report]()
    try:
        yield reports
    finally:
        api().foothillEndTasks()
        reports.append(claim.take())
        claim.close()


@functools.cache
def _own_words(folder: Path) -> set[str]:
    """Those of the candidate's sources. A built-in operator's kernel has none as its name."""
    sources = [path for path in folder.rglob("*") if path.suffix in (".cpp", ".cc", ".cxx", ".h")]
    texts = (path.read_text(errors="replace") for path in sources if "build_out" not in path.parts)
    return {word for text in texts for word in re.findall(r"\w+", text)}


class Runner:
    def __init__(self, order: dict[str, str]) -> None:
        self._order = order
        self._names = vars(sys.modules.setdefault("candidate", types.ModuleType("candidate")))
        self._model: Callable[..., Any] | None = None
        self._inputs: Any = None
        self._outputs: Any = None
        self._expected: Any = None
        self._used_torch = False

    def _execute(self, source: str | bytes, path: Path) -> None:
        self._names["__file__"] = str(path.resolve())
        exec(compile(source, path.resolve(), "exec"), self._names)

    def load(self, module: str | None, source: str) -> dict[str, Any]:
        """A model may use the names of its task's module, as in the benchmark's own harness."""
        self._names |= {"torch": torch, "torch_npu": torch_npu}
        sys.path[:0] = [str(Path(self._order["folder"]).resolve())]
        if module is not None:
            self._execute(source, Path(".task", module))
        if path := self._order["file"]:
            self._execute(Path(path).read_bytes(), Path(path))
            if self._order["name"] not in self._names:
                raise NameError(f"{path} does not define {self._order['name']}")
        return {}

    def construct(self, arguments: Any, are_placed: bool) -> dict[str, Any]:
        arguments = arguments if are_placed else map_tensors(arguments, torch.Tensor.npu)
        seed_all(SEED)
        if self._order["file"]:
            self._model = self._names[self._order["name"]](*arguments).to("npu")
        else:
            self._model = BareOperator(self._names["Model"], arguments, lambda: self._expected)
        return {}

    def take(self, inputs: Any, are_placed: bool) -> dict[str, Any]:
        self._inputs, self._are_placed, self._outputs = inputs, are_placed, None
        return {}

    def _device_inputs(self) -> Any:
        """Copies, since a model may change them."""
        return map_tensors(self._inputs, torch.clone if self._are_placed else torch.Tensor.npu)

    def call(self, expected: Any, estimate: bool) -> dict[str, Any]:
        """`expected` has the shape and the type of each output."""
        assert self._model is not None
        self._expected, reply = expected, dict[str, Any]()
        with _claimed(ESTIMATES if estimate else LAUNCHES) as reports:
            try:
                inputs = self._device_inputs()
                with OperatorWatcher() as watcher:
                    outputs = self._model(*inputs)
                torch.npu.synchronize()
                del inputs
                self._used_torch = watcher.has_seen_work
                reply["outputs"] = self._outputs = map_tensors(outputs, torch.Tensor.cpu)
            except Exception as error:
                reply["error"] = _described(error)
        launches, findings = reports[0].launches, reports[0].findings
        names = (re.findall(r"\w+", launch.kernel) for launch in launches)
        reply["launches"] = sum(_own_words(Path.cwd()).issuperset(words[:1]) for words in names)
        reply["microseconds"] = sum(
            each.estimate.microseconds for each in launches if each.estimate
        )
        worst_first = sorted(
            findings, key=lambda each: (not each.stopped_kernel, not each.is_error)
        )
        return reply | {"findings": list(map(_as_data, worst_first[:MOST_FINDINGS]))}

    def replay(self) -> dict[str, Any]:
        """Repeats the last call with no kernel, and says whether its outputs still come about."""
        model = self._model
        if not self._used_torch or model is None:
            return {"needs_kernel": True}
        inputs = [each.cpu() for each in tensors_in(self._inputs)]
        with _claimed(0), settings(skip_kernels=True):
            is_torch = outputs_made_by_torch(
                lambda: model(*self._device_inputs()), inputs, list(tensors_in(self._outputs))
            )
            api().foothillEndTasks()
        return {"needs_kernel": not is_torch}


def serve(descriptor: int, order: dict[str, str]) -> None:
    """Each request names a method of `Runner`, and has its arguments."""
    channel, runner = Channel(descriptor, trusts_peer=True), Runner(order)
    _own_words(Path.cwd())
    # These outrank any variables that a model sets.
    checks = settings(check=True, strict=True, suppress="")
    with contextlib.suppress(ConnectionError), torch.no_grad(), checks:
        while True:
            name, arguments = channel.receive()
            try:
                reply = getattr(runner, name)(*arguments)
            except Exception as error:
                reply = {"error": _described(error)}
            channel.send(reply)
            del arguments, reply
