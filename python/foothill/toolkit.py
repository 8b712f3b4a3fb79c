"""Finds the install that this package belongs to."""

import functools
import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel has the install beside the package. Any other install has the package inside it.
WHEEL_TOOLKIT = PACKAGE.with_name("foothill_toolkit")
MANIFEST = "wheel.json"
# A copy of the manifest, written when the first use has made all that it lists.
RECEIPT = "wheel.done"
# A link to the folder in which pip put `foothill`, `cmake` and `ninja`. set_env.sh reads it too.
PROGRAMS = "python/programs"


class ToolkitError(RuntimeError):
    """The wheel's install cannot be made ready for use."""


def is_complete(toolkit: Path) -> bool:
    try:
        return (toolkit / RECEIPT).read_bytes() == (toolkit / MANIFEST).read_bytes()
    except OSError:
        return False


@functools.cache
def prefix() -> Path:
    """The folder that stands in for the CANN toolkit, as `ASCEND_HOME_PATH` names it."""
    if not (WHEEL_TOOLKIT / MANIFEST).exists():
        return PACKAGE.parents[2]
    if is_complete(WHEEL_TOOLKIT):
        return WHEEL_TOOLKIT
    from .first_use import complete_toolkit

    return complete_toolkit()


def search_path() -> str:
    """PATH for the install's programs, which finds a wheel's Python and CMake first."""
    inherited = os.environ.get("PATH", os.defpath)
    link = prefix() / PROGRAMS
    if not link.is_dir():
        return inherited
    programs = str(link.resolve())
    return ":".join([programs, *(each for each in inherited.split(":") if each != programs)])
