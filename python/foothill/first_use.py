"""Completes the install of a wheel, which cannot hold symbolic links.

Several processes may do this at once. They take no lock: each step replaces one name atomically,
with the same result whoever takes it.
"""

import csv
import hashlib
import io
import json
import os
import shutil
import sys
import tempfile
import uuid
from pathlib import Path

from .toolkit import MANIFEST, PACKAGE, PROGRAMS, RECEIPT, WHEEL_TOOLKIT, ToolkitError, is_complete

MANIFEST_VERSION = 1
PACKAGE_IN_TOOLKIT = "python/site-packages/foothill"
SITE_PACKAGES = PACKAGE.parent


def draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.{uuid.uuid4().hex}")


def replace_file(path: Path, content: bytes) -> None:
    # Never in place: uv's files are hard links into its cache.
    draft = draft_of(path)
    draft.write_bytes(content)
    draft.chmod(0o644)
    draft.replace(path)


def make_links(toolkit: Path, links: dict[str, str]) -> None:
    for name, target in links.items():
        link = toolkit / name
        link.parent.mkdir(parents=True, exist_ok=True)
        draft = draft_of(link)
        draft.symlink_to(target)
        draft.replace(link)
    # Whoever can read the install must be able to follow them, whatever the umask.
    mode = toolkit.stat().st_mode
    for folder in {toolkit / parent for name in links for parent in Path(name).parents}:
        if folder.stat().st_mode & mode != mode and folder.stat().st_uid == os.geteuid():
            folder.chmod(mode)


def installed_files() -> tuple[Path | None, list[list[str]]]:
    """The installer's list of the files that it removes with the wheel, and the rows of that."""
    for record in SITE_PACKAGES.glob("foothill-*.dist-info/RECORD"):
        return record, list(csv.reader(record.read_text("utf-8").splitlines()))
    return None, []


def programs_folder() -> Path:
    """Where the installer put the `foothill` command, or else the folder of this Python."""
    for name, *_ in installed_files()[1]:
        command = SITE_PACKAGES / name
        is_ours = command.name == "foothill" and not name.startswith(WHEEL_TOOLKIT.name)
        if is_ours and command.is_file():
            return command.parent.resolve()
    return Path(sys.executable).parent


def add_to_record(names: list[str]) -> None:
    record, rows = installed_files()
    if record is None:
        return
    known = {row[0] for row in rows}
    paths = (f"{WHEEL_TOOLKIT.name}/{name}" for name in names)
    text = io.StringIO()
    csv.writer(text).writerows(rows + [[path, "", ""] for path in paths if path not in known])
    replace_file(record, text.getvalue().encode())


def complete_in_place(manifest: bytes, links: dict[str, str]) -> Path:
    for name, target in ((PACKAGE_IN_TOOLKIT, PACKAGE), (PROGRAMS, programs_folder())):
        links[name] = os.path.relpath(target, (WHEEL_TOOLKIT / name).parent)
    add_to_record([*links, RECEIPT])
    make_links(WHEEL_TOOLKIT, links)
    replace_file(WHEEL_TOOLKIT / RECEIPT, manifest)
    return WHEEL_TOOLKIT


def cache_folder() -> Path:
    places = {"FOOTHILL_CACHE": "", "XDG_CACHE_HOME": "foothill", "HOME": ".cache/foothill"}
    for variable, below in places.items():
        if root := os.environ.get(variable):
            return Path(root, below).resolve()
    raise FileNotFoundError("neither FOOTHILL_CACHE nor HOME is set")


def complete_a_copy(manifest: bytes, links: dict[str, str]) -> Path:
    """Each build of the wheel gets a copy. Those of one environment share their operators."""
    copies = cache_folder() / "toolkits" / hashlib.sha256(bytes(SITE_PACKAGES)).hexdigest()[:16]
    toolkit = copies / hashlib.sha256(manifest).hexdigest()[:16]
    if is_complete(toolkit):
        return toolkit
    (copies / "vendors").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=copies) as scratch:
        draft = Path(scratch, "toolkit")
        copy_tree(WHEEL_TOOLKIT, draft)
        copy_tree(PACKAGE, draft / PACKAGE_IN_TOOLKIT)
        links |= {PROGRAMS: str(programs_folder()), "opp/vendors": "../../vendors"}
        if (draft / "opp/vendors").is_dir():
            del links["opp/vendors"]  # those of the install's owner were copied
        make_links(draft, links)
        (draft / RECEIPT).write_bytes(manifest)
        try:
            draft.rename(toolkit)
        except OSError:
            if not is_complete(toolkit):
                raise
    return toolkit


def copy_tree(source: Path, copy: Path) -> None:
    """Without symbolic links, and with folders that can be written whatever the source's are."""
    copy.mkdir(parents=True)
    for path in source.iterdir():
        if path.is_symlink():
            continue
        if path.is_dir():
            copy_tree(path, copy / path.name)
        else:
            shutil.copy2(path, copy / path.name)


def complete_toolkit() -> Path:
    """Returns the wheel's own folder, or a copy in the cache if that cannot be written."""
    manifest = (WHEEL_TOOLKIT / MANIFEST).read_bytes()
    try:
        fields = json.loads(manifest)
        links = fields["links"] if fields["version"] == MANIFEST_VERSION else None
    except (ValueError, KeyError):
        links = None
    if links is None:
        raise ToolkitError(
            f"{WHEEL_TOOLKIT / MANIFEST} is damaged or from another version; "
            "install the wheel again, with pip's --force-reinstall"
        )
    try:
        return complete_in_place(manifest, dict(links))
    except OSError as error:
        cause = error.strerror
    try:
        return complete_a_copy(manifest, dict(links))
    except OSError as error:
        raise ToolkitError(
            f"cannot make links in {WHEEL_TOOLKIT} ({cause}), nor copy it to the cache ({error}); "
            "set FOOTHILL_CACHE to a folder that you can write"
        ) from error
