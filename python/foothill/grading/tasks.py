"""Finds the tasks below a folder, and picks one for a candidate's name."""

import os
import re
from collections import defaultdict
from pathlib import Path

from .jobs import GradingError, Task, read_tree

_MAKES_INPUTS = re.compile(rb"^def get_input(?:s|_groups)\b", re.MULTILINE)
# Such a name says which attempt this is, and a folder above it names the task.
_ATTEMPT = re.compile(r"answers?|.*\d")
_SUFFIX = re.compile(r"[._-](?:[a-z]+[._-]?)?\d+$", re.IGNORECASE)


def _spelling(name: str) -> str:
    """The same for `LeakyRelu` and `leaky_relu_custom`."""
    return re.sub(r"[\W_]", "", name.lower()).removesuffix("custom")


def is_task_folder(folder: Path) -> bool:
    return (folder / "validation/module.py").is_file()


def _read(place: Path) -> Task:
    if place.is_dir():
        return Task(place.name, read_tree(place, ["validation", "question"]), None)
    # A task may keep its cases beside it, under its own name.
    beside = [path for path in place.parent.iterdir() if path.stem == place.stem]
    files = {path.name: path.read_bytes() for path in beside if path.is_file()}
    return Task(place.stem, files, place.name)


class Tasks:
    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            raise GradingError(f"there is no folder of tasks at {root}")
        self.places: set[Path] = set()
        for at, folders, names in os.walk(root.resolve()):
            if is_task_folder(Path(at)):
                self.places.add(Path(at))
                folders.clear()
                continue
            folders[:] = [name for name in folders if not name.startswith(".")]
            modules = (Path(at, name) for name in names if name.endswith(".py"))
            self.places.update(path for path in modules if _is_task_module(path))
        if not self.places:
            raise GradingError(
                f"{root} holds no task: no module with `Model` and `get_inputs`, "
                "and no folder with validation/module.py"
            )
        self._by_spelling: dict[str, list[Path]] = defaultdict(list)
        for place in sorted(self.places):
            self._by_spelling[_spelling(place.stem)].append(place)

    def _named(self, name: str) -> list[Path]:
        found = self._by_spelling.get(_spelling(name), [])
        return [place for place in found if place.stem == name] or found

    def places_for(self, candidate: Path) -> list[Path]:
        """Those of the tasks that the candidate's name may mean."""
        if own := [folder for folder in candidate.parents if folder in self.places]:
            return own
        for name in (candidate.stem, *(folder.name for folder in candidate.parents)):
            if found := self._named(name) or self._named(_SUFFIX.sub("", name)):
                return found
            if not _ATTEMPT.fullmatch(name):
                break
        return []

    def task_for(self, candidate: Path) -> Task:
        """Raises `LookupError` with the reason if there is no single one."""
        places = self.places_for(candidate)
        if not places:
            raise LookupError(f"no task is named '{candidate.stem}'")
        if len(places) > 1:
            both = " and ".join(f"{place.parent.name}/{place.name}" for place in places)
            raise LookupError(f"the name '{candidate.stem}' fits several tasks: {both}")
        return _read(places[0])


def _is_task_module(path: Path) -> bool:
    text = path.read_bytes() if path.is_file() else b""
    return bool(_MAKES_INPUTS.search(text) and re.search(rb"\bModel\b", text)) and (
        b"kernel_src" not in text
    )
