"""The process that computes the reference and compares. No code of the candidate's runs in it.

It keeps report.json up to date with the fields of the result. If it fails, the task is at fault.
"""

import contextlib
import json
import math
import os
import sys
from pathlib import Path
from typing import Any

import torch

from .channel import Channel, map_tensors, size_of, tensors_in
from .jobs import LEAST_MEMORY, MIB
from .matching import describe_mismatch
from .references import (
    SEED,
    Case,
    FolderReference,
    ModuleReference,
    Reference,
    seed_all,
    size_on_meta,
)
from .results import MOST_FINDINGS, comes_before

_FINDING_FIELDS = {"kind": str, "is_error": bool, "stopped_kernel": bool, "file": str, "line": int}
_FINDING_FIELDS |= {"message": str, "text": str}
_LONGEST_TEXT = 4000
# How many copies of a case's tensors the two processes may hold at once.
_COPIES = 4


class _Stop(Exception):
    """No later case can change the verdict."""


def _checked(reply: Any) -> dict[str, Any]:
    """The candidate can send anything."""
    findings = [
        {
            name: str(each[name])[:_LONGEST_TEXT] if kind is str else kind(each[name])
            for name, kind in _FINDING_FIELDS.items()
        }
        for each in reply.get("findings", [])[:MOST_FINDINGS]
    ]
    microseconds = float(reply.get("microseconds", 0))
    return {
        "findings": findings,
        "error": str(reply.get("error", ""))[:_LONGEST_TEXT],
        "microseconds": microseconds if math.isfinite(microseconds) else 0,
        "outputs": reply.get("outputs"),
        "has_launched": bool(reply.get("launches")),
        "needs_kernel": bool(reply.get("needs_kernel", True)),
    }


class Judge:
    def __init__(self, channel: Channel, order: dict[str, Any]) -> None:
        self._channel, self._order = channel, order
        self._model: Any = None
        self._has_launched = False
        self.report: dict[str, Any] = {"verdict": "pass", "findings": [], "cases_passed": 0}
        budget = order["shrink_mib"] and order["shrink_mib"] * MIB
        task = Path("task").resolve()
        self._reference: Reference = (
            ModuleReference(task / order["module"], order["trials"], budget)
            if order["module"]
            else FolderReference(task / "validation", budget)
        )

    def save(self) -> None:
        Path("report.draft").write_text(json.dumps(self.report))
        Path("report.draft").rename("report.json")

    def _note(self, verdict: str, reason: str = "") -> None:
        if comes_before(verdict, self.report["verdict"]):
            self.report |= {"verdict": verdict, "reason": reason}

    def _ask(self, request: str, *arguments: Any, label: str = "") -> dict[str, Any]:
        self.save()
        # If this fails, so does the wait for the reply.
        with contextlib.suppress(ConnectionError):
            self._channel.send((request, arguments))
        try:
            reply = _checked(self._channel.receive())
        except ConnectionError:
            self.report["runner_vanished"] = True
            raise _Stop from None
        except Exception as error:
            reply = _checked({"error": f"its result cannot be used: {error}"})
        known = {(each["kind"], each["file"], each["line"]) for each in self.report["findings"]}
        new = [f for f in reply["findings"] if (f["kind"], f["file"], f["line"]) not in known]
        merged = sorted(self.report["findings"] + new, key=_worst_first)
        self.report["findings"] = merged[:MOST_FINDINGS]
        if any(each["stopped_kernel"] for each in reply["findings"]):
            self._note("device-fault", label)
            raise _Stop
        if reply["error"]:
            self._note("binding-error", f"{label}: {reply['error']}" if label else reply["error"])
            raise _Stop
        return reply

    def _reserve(self, tensor_bytes: int) -> None:
        """Asks for more memory before it runs out, which is cheaper than after."""
        has, most = self._order["memory"], self._order["memory_mib"] * MIB
        if has < most and LEAST_MEMORY // 2 + _COPIES * tensor_bytes > has:
            wanted = max(LEAST_MEMORY + _COPIES * tensor_bytes, 2 * has)
            self.report["needed_memory"] = min(wanted, most)
            raise _Stop
        if 2 * tensor_bytes > most:
            size = f"the task's tensors take {tensor_bytes // MIB} MiB"
            self._note("limit", f"{size}, too much for {most // MIB} MiB of memory; see --shrink")
            raise _Stop

    def _run(self, case: Case, is_first: bool) -> bool:
        """Returns whether the values are right."""
        reference = self._reference
        if case.make_arguments is not None:
            seed_all(SEED)
            arguments = case.make_arguments()
            placed = reference.places_inputs
            self._ask("construct", arguments, placed, label=case.label)
            seed_all(SEED)
            self._model = reference.model_class(*map_tensors(arguments, torch.Tensor.cpu))
        inputs = case.make_inputs()
        self._reserve(size_of(inputs))
        # The reference may change its inputs.
        self._ask("take", inputs, reference.places_inputs, label=case.label)
        inputs = map_tensors(inputs, torch.Tensor.cpu)
        with torch.set_grad_enabled(reference.uses_autograd):
            expected = map_tensors(self._model(*inputs), lambda tensor: tensor.detach().cpu())
        self._reserve(size_of(inputs) + size_of(expected))
        del inputs

        shapes = [(tensor.shape, tensor.dtype) for tensor in tensors_in(expected)]
        reply = self._ask("call", (torch.is_tensor(expected), shapes), is_first, label=case.label)
        self._has_launched |= reply["has_launched"]
        if is_first and reply["has_launched"]:
            self.report["estimated_microseconds"] = round(reply["microseconds"], 3)
        return self._matches(case, expected, reply["outputs"])

    def _matches(self, case: Case, expected: Any, outputs: Any) -> bool:
        """An output of another form may break a comparison, and that is the candidate's fault."""
        patterns, text = list[str](), ""
        try:
            if case.matches(expected, outputs):
                return True
        except Exception as error:
            text = f"the task's comparison fails: {error!r}"
        if "mismatch" not in self.report:
            with contextlib.suppress(Exception):
                patterns, text = describe_mismatch(expected, outputs, self._reference.tolerance)
            self.report["mismatch"] = {"case": case.label, "patterns": patterns, "text": text}
        return False

    def judge(self) -> None:
        reference, report = self._reference, self.report
        seed_all(SEED)
        cases = reference.cases()
        report |= {"cases": len(cases), "shrunk": reference.shrunk}
        self._ask("load", self._order["module"], reference.source)
        report["compiled"] = True
        if reference.repeats_case:
            self._reserve(size_on_meta(cases[0].make_inputs))
        for case in cases:
            if self._run(case, case is cases[0]):
                report["cases_passed"] += 1
                continue
            self._note("wrong-result", case.label)
            if reference.repeats_case:
                break
        if not self._has_launched:
            self._note("no-kernel", "it launched no kernel of its own")
        elif not self._ask("replay")["needs_kernel"]:
            self._note("no-kernel", "with its kernels left out, the same values are still computed")
        if any(finding["is_error"] for finding in report["findings"]):
            self._note("hazard")
        report["correctness"] = report["verdict"] in ("hazard", "pass")
        if report["correctness"]:
            report["performance"] = {
                "mean": round(report.get("estimated_microseconds", 0) / 1000, 6)
            }


def _worst_first(finding: dict[str, Any]) -> tuple[bool, bool]:
    return not finding["stopped_kernel"], not finding["is_error"]


def main() -> None:
    judge = Judge(Channel(int(sys.argv[1]), trusts_peer=False), json.loads(sys.argv[2]))
    with contextlib.suppress(_Stop):
        judge.judge()
    judge.save()
    os._exit(0)


if __name__ == "__main__":
    main()
