"""The installed tree of a vendor's operators, and the .run file that holds it."""

import io
import json
import platform
import re
import shutil
import tarfile
from collections.abc import Iterable
from pathlib import Path

from .common import TEMPLATES, ToolError, fill

MANIFEST_VERSION = 1


def package_name() -> str:
    try:
        system = platform.freedesktop_os_release()["ID"]
    except OSError:
        system = "linux"
    return f"custom_opp_{system}_{platform.machine()}.run"


def make_package(
    out: Path, vendor: str, chip: str, files: Iterable[tuple[str, Path]], pack: bool = True
) -> Path:
    """`files` pairs a folder of the tree with a file for it. Returns the tree."""
    if not re.fullmatch(r"\w[\w.-]*", vendor):
        raise ToolError(f"'{vendor}' cannot name a vendor: use letters, digits, '_', '.' and '-'")
    tree = out / "packages/vendors" / vendor
    shutil.rmtree(tree, ignore_errors=True)
    for folder, path in files:
        (tree / folder).mkdir(parents=True, exist_ok=True)
        shutil.copy(path, tree / folder)
    # Programs include the headers as NAME, aclnnop/NAME or aclnnop/level2/NAME.
    (tree / "op_api/include").mkdir(parents=True, exist_ok=True)
    for alias in "aclnnop", "level2":
        (tree / "op_api/include" / alias).symlink_to(".")
    manifest = {"version": MANIFEST_VERSION, "vendor": vendor, "chip": chip}
    (tree / "foothill_package.json").write_text(json.dumps(manifest, indent=2) + "\n")
    if pack:
        archive = io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w:gz", compresslevel=1) as tar:
            tar.add(tree, arcname=".")
        script = fill((TEMPLATES / "installer.sh").read_text(), {"@VENDOR@": vendor})
        package = out / package_name()
        package.write_bytes(script.encode() + archive.getvalue())
        package.chmod(0o755)
    return tree
