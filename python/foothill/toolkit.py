"""Finds the install that this package belongs to."""

import functools
from pathlib import Path


@functools.cache
def prefix() -> Path:
    """The folder that stands in for the CANN toolkit, as `ASCEND_HOME_PATH` names it."""
    return Path(__file__).resolve().parents[3]
