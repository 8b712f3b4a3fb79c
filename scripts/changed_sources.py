"""Picks the source files through which a linter sees everything that has changed."""

import os
import subprocess
from pathlib import Path


def changed_since(root: Path, revision: str) -> set[str] | None:
    """Absolute paths, or None if git does not know the revision, as in a shallow clone."""
    names: list[str] = []
    for listing in (
        ["diff", "--name-only", revision],
        ["ls-files", "--others", "--exclude-standard"],
    ):
        result = subprocess.run(
            ["git", *listing, "-z"], cwd=root, capture_output=True, text=True, check=False
        )
        if result.returncode != 0:
            return None
        names += result.stdout.split("\0")
    return {str(root / name) for name in names if name}


def files_read_by_sources(build: Path) -> dict[str, set[str]]:
    """What each source that has been compiled there includes, with the source itself."""
    listing = subprocess.check_output(["ninja", "-C", build, "-t", "deps"], text=True)
    read: dict[str, set[str]] = {}
    for record in listing.split("\n\n"):
        files = [os.path.normpath(build / line.strip()) for line in record.splitlines()[1:]]
        if files:
            read.setdefault(files[0], set()).update(files)
    return read


def sources_that_show(changed: set[str], read: dict[str, set[str]]) -> set[str]:
    """Each changed source, and for each changed header a source that includes it."""
    chosen: set[str] = set()
    unseen = set(changed)
    for source in sorted(read, key=lambda each: (each not in changed, each)):
        if source in changed or unseen & read[source]:
            chosen.add(source)
            unseen -= read[source]
    return chosen
