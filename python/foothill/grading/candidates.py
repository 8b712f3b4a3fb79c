"""Finds the candidates below a folder, and reads them."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from .jobs import LARGEST_CANDIDATE, Candidate, GradingError, Job, Options, read_tree
from .tasks import Tasks, is_task_folder

_SUFFIXES = (".txt", ".py", ".md", ".json")
_MARKS = re.compile(r'^(?:project_json|kernel)_src\s*=|"sources"\s*:\s*\[\s*\{|<kernel_impl>', re.M)
_OPERATOR_PARTS = ["op_host", "op_kernel", "op_api", "CMakeLists.txt", "CMakePresets.json"]


def _is_operator(folder: Path) -> bool:
    return (folder / "op_host").is_dir() or (folder / "op_kernel").is_dir()


def _is_candidate_file(path: Path, tasks: Tasks) -> bool:
    """An empty answer has no mark, and must still count against its task."""
    if path.suffix.lower() not in _SUFFIXES or not path.is_file():
        return False
    # A task's own files have its name too.
    if tasks.places_for(path.resolve()) and path.resolve().with_suffix(".py") not in tasks.places:
        return True
    try:
        with path.open(errors="replace", encoding="utf-8-sig") as file:
            return bool(_MARKS.search(file.read(LARGEST_CANDIDATE)))
    except OSError:
        return True


def find_candidates(root: Path, tasks: Tasks) -> Iterator[Path]:
    if not root.exists():
        raise GradingError(f"there are no candidates at {root}")
    if not root.is_dir():
        yield root
    for at, folders, names in os.walk(root):
        folder = Path(at)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        if _is_operator(folder):
            folders.clear()
            yield folder
        elif is_task_folder(folder):
            folders[:] = [name for name in folders if name == "answer"]
        else:
            files = (folder / name for name in sorted(names) if not name.startswith("."))
            yield from (path for path in files if _is_candidate_file(path, tasks))


def _read(path: Path) -> Candidate:
    is_folder = path.is_dir()
    try:
        folder, parts = (path, _OPERATOR_PARTS) if is_folder else (path.parent, [path.name])
        return Candidate(path.name, read_tree(folder, parts), is_folder)
    except OSError as error:
        return Candidate(path.name, {}, is_folder, f"it cannot be read: {error.strerror or error}")


def job_for(path: Path, tasks: Tasks, options: Options) -> Job:
    # Not resolved whole: a link's own name picks the task.
    path = path.resolve() if path.is_dir() else path.parent.resolve() / path.name
    try:
        return Job(_read(path), tasks.task_for(path), options)
    except (LookupError, OSError) as error:
        return Job(_read(path), None, options, str(error))
