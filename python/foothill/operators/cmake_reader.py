"""Has CMake evaluate a project's scripts without building anything, and lists what they call."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from .errors import ToolError, warn
from .paths import PACKAGE

RECORD_VERSION = 1
SECONDS_ALLOWED = 30
# These only compute. Every other command of CMake's is replaced with one that does nothing.
KEPT_COMMANDS = {
    *("if", "elseif", "else", "endif", "foreach", "endforeach", "while", "endwhile", "break"),
    *("continue", "function", "endfunction", "macro", "endmacro", "block", "endblock", "return"),
    *("set", "unset", "option", "list", "string", "math", "separate_arguments", "cmake_path"),
    *("get_filename_component", "cmake_parse_arguments", "cmake_language", "cmake_policy"),
    *("add_subdirectory", "file", "include"),  # cmake_reader.cmake restricts these three
}


@dataclass(frozen=True)
class Call:
    """A call of a function that neither CMake nor the scripts define, with variables expanded."""

    function: str
    arguments: list[str]  # one that holds spaces is split, as scripts quote several options
    folder: Path = field(default_factory=Path, compare=False)  # of the script that calls

    def values(self, keyword: str, keywords: Sequence[str] = ()) -> list[str]:
        """The arguments that follow `keyword`, up to the next of `keywords`."""
        found, current = [], ""
        for argument in self.arguments:
            if argument == keyword or argument in keywords:
                current = argument
            elif current == keyword:
                found.append(argument)
        return found


@dataclass(frozen=True)
class Parent:
    """What the project around the scripts gives them. They may call other functions too."""

    variables: Mapping[str, str | Path]  # a path is relative to the root
    functions: list[str]
    expects_errors: bool = False  # then they draw no warning
    # To give one of these variables a value counts as a call of `set`.
    watched: Sequence[str] = ()


def cmake(*arguments: str | Path) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(
        ["cmake", *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=SECONDS_ALLOWED,
        check=False,
    )


@cache
def builtin_commands() -> set[str]:
    return set(cmake("--help-command-list").stdout.decode().split())


class Reader:
    def __init__(self, root: Path, scratch: Path, folders: list[str], parent: Parent) -> None:
        self.root = root
        # CMake's lists and patterns would take a `;` or a `[` in the real path apart.
        self.link = scratch / "project" / re.sub(r"[^\w.-]", "_", root.name, flags=re.ASCII)
        self.link.parent.mkdir()
        self.link.symlink_to(root)
        self.records = scratch / "records.jsonl"
        self.settings = {
            name: str(self.link / value if isinstance(value, Path) else value)
            for name, value in parent.variables.items()
        } | {
            "FOOTHILL_WATCHED": ";".join(parent.watched),
            "FOOTHILL_ROOT": str(self.link),
            "FOOTHILL_FOLDERS": ";".join(str(self.link / folder) for folder in folders),
            "FOOTHILL_IGNORED": ";".join(sorted(builtin_commands() - KEPT_COMMANDS)),
            "FOOTHILL_RECORDS": str(self.records),
        }
        self.recorded_functions = list(parent.functions)
        self.expects_errors = parent.expects_errors

    def real_paths(self, text: bytes) -> str:
        return os.fsdecode(text).replace(str(self.link), str(self.root))

    def read(self, folder: str, script: str) -> list[Call]:
        """Entering a folder counts as a call of add_subdirectory."""
        while (failure := self.evaluate(folder, script)) is not None:
            # CMake has no hook for an unknown command, so each gets its stub on the next try.
            unknown = re.search(r'Unknown CMake command\s+"(\w+)"', failure)
            if unknown is None or unknown[1].lower() in self.recorded_functions:
                path = self.root / folder / script
                if not self.expects_errors:
                    warn(f"what {path} says after this error is ignored:\n{failure.strip()}")
                break
            self.recorded_functions.append(unknown[1].lower())
        header, *calls = map(json.loads, self.records.read_text().splitlines())
        assert header == {"version": RECORD_VERSION}
        return [
            Call(
                call["function"],
                self.words_of(call["arguments"]),
                Path(self.real_paths(bytes.fromhex(call["folder"]))),
            )
            for call in calls
        ]

    def words_of(self, arguments: list[str]) -> list[str]:
        return [self.real_paths(word) for text in arguments for word in bytes.fromhex(text).split()]

    def evaluate(self, folder: str, script: str) -> str | None:
        """Returns CMake's messages if it fails."""
        settings = self.settings | {
            "FOOTHILL_START": str(self.link / folder),
            "FOOTHILL_SCRIPT": script,
            "FOOTHILL_RECORDED": ";".join(self.recorded_functions),
        }
        definitions = (f"-D{name}={value}" for name, value in settings.items())
        result = cmake(*definitions, "-Wno-dev", "-P", PACKAGE / "cmake_reader.cmake")
        return self.real_paths(result.stderr) if result.returncode != 0 else None


def read_calls(
    root: Path, folders: list[str], parent: Parent, script: str = "CMakeLists.txt"
) -> list[Call]:
    """Reads the script of each of these folders of `root` that has one, and no other. One
    that an earlier script adds sees that script's variables."""
    folders = [folder for folder in folders if (root / folder / script).is_file()]
    if not folders:
        return []
    calls: list[Call] = []
    try:
        with tempfile.TemporaryDirectory() as scratch:
            reader = Reader(root, Path(scratch), folders, parent)
            for folder in folders:
                if Call("add_subdirectory", [str(root / folder)]) not in calls:
                    calls += reader.read(folder, script)
    except subprocess.TimeoutExpired as error:
        raise ToolError(f"the CMake scripts of {root} ran for over {SECONDS_ALLOWED} s") from error
    for call in calls:
        if call.function == "foothill_skipped_notes":
            warn(f"{' '.join(call.arguments)} has lines that start with //, which CMake refuses")
    return calls
