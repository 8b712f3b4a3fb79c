"""foothill torch: puts the stand-in for torch_npu into a Python environment, or takes it out."""

import argparse
import csv
import importlib.metadata
import os
import shutil
import sys
import sysconfig
from pathlib import Path

from .errors import Error
from .operators.files import update_file
from .toolkit import prefix

_INSTALLER = "foothill"
_SITE = Path(sysconfig.get_path("platlib"))


def _ours() -> list[Path]:
    """The records of earlier installs."""
    records = _SITE.glob("torch_npu-*.dist-info/INSTALLER")
    return [path.parent for path in records if path.read_text().strip() == _INSTALLER]


def _refuse_to_replace() -> None:
    elsewhere = [each for each in sys.path if not Path(each).is_relative_to(prefix())]
    found = importlib.metadata.distributions(name="torch_npu", path=elsewhere)
    places = [
        each.locate_file("torch_npu")
        for each in found
        if (each.read_text("INSTALLER") or "").strip() != _INSTALLER
    ]
    places += [
        path.parent for each in elsewhere for path in Path(each).glob("torch_npu/__init__.py")
    ]
    if places or ((_SITE / "torch_npu").exists() and not _ours()):
        place = places[0] if places else _SITE / "torch_npu"
        raise Error(
            f"another torch_npu is in {place}, and stays; use 'foothill env', or a new environment"
        )


def _remove() -> None:
    for record in _ours():
        shutil.rmtree(_SITE / "torch_npu", ignore_errors=True)
        (_SITE / "torch_npu.pth").unlink(missing_ok=True)
        shutil.rmtree(record)


def install() -> None:
    _refuse_to_replace()
    import torch_npu

    from . import torch_build

    _remove()
    # The code stays where it is, so that it follows an upgrade.
    record = _SITE / f"torch_npu-{torch_npu.__version__}.dist-info"
    texts = {
        record / "INSTALLER": f"{_INSTALLER}\n",
        record
        / "METADATA": f"Metadata-Version: 2.1\nName: torch_npu\nVersion: {torch_npu.__version__}\n"
        "Summary: Foothill's stand-in, which uses no NPU\n",
        # pip removes a folder only if it lists a file right inside it.
        _SITE / "torch_npu/README": "This folder serves builds. torch_npu.pth leads to the code.\n",
        _SITE / "torch_npu.pth": f"{prefix()}/python/site-packages\n{prefix()}/python/pytorch\n",
    }
    for path, text in texts.items():
        update_file(path, text)
    files = [*texts, *torch_build.write_build_files(_SITE / "torch_npu"), record / "RECORD"]
    with (record / "RECORD").open("w", newline="") as listing:
        csv.writer(listing).writerows([os.path.relpath(path, _SITE), "", ""] for path in files)
    print(f"Installed the stand-in for torch_npu in {_SITE}")


def uninstall() -> None:
    if not _ours():
        raise Error(f"the stand-in for torch_npu is not installed in {_SITE}")
    _refuse_to_replace()
    _remove()
    print(f"Removed the stand-in for torch_npu from {_SITE}")


def main() -> int:
    parser = argparse.ArgumentParser(
        "foothill torch",
        description="Install the stand-in for torch_npu for the python3 on PATH, or remove it. "
        "'foothill env' needs no install.",
    )
    actions = {"install": install, "uninstall": uninstall}
    parser.add_argument("action", choices=actions)
    try:
        actions[parser.parse_args().action]()
    except (Error, ImportError, OSError) as error:
        print(f"foothill: error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
