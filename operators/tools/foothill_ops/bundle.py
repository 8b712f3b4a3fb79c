"""The source file that puts a kernel's text into its host library: see kernel_bundle.h."""

import hashlib
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from .common import ToolError, read_source

INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)
# Options of the vendor's operator compiler, as opposed to those of a C++ compiler.
DEVICE_ONLY = ("--save-temp-files", "--tiling_key", "--op_", "--oom", "-sanitizer", "--kernel-")


@dataclass
class Bundle:
    """In `options` and `sources`, an owner is [TYPE][@FAMILY]."""

    chip: str
    entries: list[Path]
    include_folders: list[Path]
    options: list[tuple[str, str]] = field(default_factory=list)
    sources: list[tuple[str, str]] = field(default_factory=list)


def normal(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


def reachable_files(entries: Iterable[Path], folders: list[Path]) -> list[Path]:
    """The entries and all that they may include, whatever macros are defined."""
    found = [normal(entry) for entry in entries]
    for path in found:
        for name in INCLUDE.findall(read_source(path)):
            candidates = (normal(folder / name) for folder in [path.parent, *folders])
            header = next((each for each in candidates if each.is_file()), None)
            if header is not None and header not in found:
                found.append(header)
    return found


def quoted(text: str) -> str:
    """For the assembler, inside a C string."""
    return '"' + text.replace("\\", "\\" * 4).replace('"', '\\\\\\"') + '"'


def bundle_source(bundle: Bundle) -> str:
    options = [pair for pair in bundle.options if not pair[1].startswith(DEVICE_ONLY)]
    given = [Path(option[2:]) for _, option in options if option.startswith("-I")]
    files = reachable_files(bundle.entries, bundle.include_folders + given)
    if not files:
        raise ToolError("there is no kernel source file")
    options += [("", f"-I{normal(folder)}") for folder in bundle.include_folders]

    digest = hashlib.sha256()
    records = []
    for path in files:
        text = path.read_bytes()
        if b"\0" in text:
            raise ToolError(f"{path} is not text in an 8-bit encoding")
        digest.update(text)
        records.append(f"FOOTHILL_KERNEL_FILE({quoted(str(path))})")
    for macro, pairs in (("OPTION", options), ("SOURCE", bundle.sources)):
        records += [f"FOOTHILL_KERNEL_{macro}({quoted(a)}, {quoted(b)})" for a, b in pairs]
    lines = [
        "// Generated. The kernel files' digest is code, since a compiler cache skips comments.",
        f'static_assert(true, "{digest.hexdigest()}");',
        f'#define FOOTHILL_BUILD_SOC "{bundle.chip}"',
        '#include "foothill/isa/target.h"',
        '#include "foothill/kernel_bundle.h"',
        "FOOTHILL_KERNEL_BUNDLE(",
        *records,
        ")",
    ]
    return "\n".join(lines) + "\n"
