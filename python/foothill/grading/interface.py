"""The Python functions, and what they share with the command."""

import contextlib
import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..operators.chips import chip_named
from ..operators.errors import ToolError
from . import confinement
from .candidates import find_candidates, job_for
from .jobs import Candidate, GradingError, Job, Options
from .pools import LocalPool, Pool, RayPool
from .results import Result
from .scheduler import grade_all
from .tasks import Tasks

Place = str | os.PathLike[str]


def checked_options(**given: Any) -> Options:
    options = Options(**given)
    for name in ("seconds", "memory_mib", "shrink_mib", "trials"):
        value = getattr(options, name)
        if value is not None and not 0 < value < 1e9:
            raise GradingError(f"{name} must be a positive number, not {value}")
    try:
        chip = chip_named(options.soc)
    except ToolError as error:
        raise GradingError(str(error)) from None
    # 600 and 600.0 must give one digest.
    shrink = options.shrink_mib and float(options.shrink_mib)
    return replace(options, soc=chip, seconds=float(options.seconds), shrink_mib=shrink)


def confinement_warning(options: Options, ray: str | None) -> str:
    """A cluster's nodes say it in their results."""
    if ray is None and options.confined and (reason := confinement.why_unconfined()):
        return f"candidates run unconfined, with all your rights, since {reason}"
    return ""


def open_pool(ray: str | None, jobs: int | None) -> contextlib.closing[Pool]:
    if jobs is not None and jobs < 1:
        raise GradingError(f"jobs must be at least 1, not {jobs}")
    return contextlib.closing(RayPool(ray, jobs) if ray else LocalPool(jobs))


def shown_path(path: Path, root: Path) -> str:
    return path.resolve().name if path == root else str(path.relative_to(root))


def _grade(
    named: Iterable[tuple[str, Job]], options: Options, ray: str | None, jobs: int | None
) -> Iterator[Result]:
    if warning := confinement_warning(options, ray):
        warnings.warn(warning, stacklevel=3)
    known: dict[str, Result] = {}
    with open_pool(ray, jobs) as pool:
        for result in grade_all(named, pool, known.get):
            known[result.digest] = result
            yield result


def grade(
    candidates: Place,
    tasks: Place,
    *,
    jobs: int | None = None,
    ray: str | None = None,
    **given: Any,
) -> list[Result]:
    """As `foothill grade`, for a file or all that is below a folder. The results are by path."""
    root, index, options = Path(candidates), Tasks(Path(tasks)), checked_options(**given)
    named = (
        (shown_path(path, root), job_for(path, index, options))
        for path in find_candidates(root, index)
    )
    return sorted(_grade(named, options, ray, jobs), key=lambda result: result.path)


def grade_texts(
    answers: Iterable[tuple[str, str]],
    tasks: Place,
    *,
    jobs: int | None = None,
    ray: str | None = None,
    **given: Any,
) -> list[Result]:
    """Each answer is a task's name and a model's text. The results are in the same order."""
    index, options = Tasks(Path(tasks)), checked_options(**given)

    def job_of(name: str, text: str) -> Job:
        candidate = Candidate("answer.txt", {"answer.txt": text.encode(errors="replace")}, False)
        try:
            return Job(candidate, index.task_for(Path(f"{name}.txt")), options)
        except LookupError as error:
            raise GradingError(str(error)) from None

    named = [(str(place), job_of(*answer)) for place, answer in enumerate(answers)]
    return sorted(_grade(named, options, ray, jobs), key=lambda result: int(result.path))
