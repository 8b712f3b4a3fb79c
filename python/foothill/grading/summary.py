"""The table that closes a run."""

import math
from collections import Counter

from .results import VERDICTS, Result

_KS = (1, 2, 5, 10, 20, 50, 100)


def pass_at(k: int, attempts: int, passes: int) -> float:
    """The chance that k of the attempts, drawn without repeats, include a pass."""
    return 1 - math.comb(attempts - passes, k) / math.comb(attempts, k)


class Summary:
    def __init__(self) -> None:
        self.verdicts: Counter[str] = Counter()
        self.unconfined = self.shrunk = self.without_reference = 0
        self._attempts: Counter[str] = Counter()
        self._passes: Counter[str] = Counter()

    def add(self, result: Result) -> None:
        self.verdicts[result.verdict] += 1
        self.unconfined += not result.confined
        self.shrunk += bool(result.shrunk)
        if result.task is None or result.stage == "task":
            self.without_reference += 1
        else:
            self._attempts[result.task] += 1
            self._passes[result.task] += result.passed

    def table(self) -> str:
        total = self.verdicts.total()
        lines = [f"{'verdict':<22}{'candidates':>10}{'share':>8}"]
        for verdict in VERDICTS:
            count = self.verdicts[verdict]
            lines.append(f"{verdict:<22}{count:>10}{count / total:>8.1%}")
        lines += [f"{'all':<22}{total:>10}", ""]
        for k in _KS:
            tasks = [(count, self._passes[task]) for task, count in self._attempts.items()]
            if chances := [pass_at(k, *task) for task in tasks if task[0] >= k]:
                which = f"{len(chances)} task{'s' * (len(chances) > 1)}"
                which += f" with {k} or more candidates" * (k > 1)
                lines.append(f"{f'pass@{k}':<10}{sum(chances) / len(chances):>6.1%}  over {which}")
        notes = {
            "Left out of pass@k, for lack of a working reference": self.without_reference,
            "Judged on a shrunk task": self.shrunk,
            "NOT CONFINED, and so free to read, write and connect as you": self.unconfined,
        }
        lines += [f"{note}: {count}" for note, count in notes.items() if count]
        return "\n".join(lines)
