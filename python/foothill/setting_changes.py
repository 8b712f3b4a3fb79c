"""Reads and changes the settings of docs/settings.md."""

import contextlib
import ctypes
import os
from collections.abc import Iterator

from .errors import AclError
from .library import api, text_of

Value = str | int | bool | os.PathLike[str]


def setting(variable: str) -> str:
    """Empty for the default."""
    value = ctypes.c_char_p()
    api().foothillGetSetting(variable.encode(), ctypes.byref(value))
    return os.fsdecode(value.value or b"")


def chosen_chip() -> str:
    """The proper name of the chip that FOOTHILL_SOC spells in any way. Empty if that is unset."""
    return setting("FOOTHILL_SOC") and text_of(api().aclrtGetSocName())


def _change(variable: str, text: str) -> None:
    if variable == "FOOTHILL_SOC":
        api().foothillSwitchChip(os.fsencode(text))
    else:
        api().foothillSetSetting(variable.encode(), os.fsencode(text))


@contextlib.contextmanager
def settings(**values: Value) -> Iterator[None]:
    """Changes settings for a `with` block, in all threads. `timeout=5` is FOOTHILL_TIMEOUT=5."""
    with contextlib.ExitStack() as changes:
        for name, value in values.items():
            variable = f"FOOTHILL_{name.upper()}"
            try:
                before = setting(variable)
                _change(variable, ("off", "on")[value] if isinstance(value, bool) else str(value))
            except AclError as error:
                raise ValueError(str(error)) from None
            changes.callback(_change, variable, before)
        yield
