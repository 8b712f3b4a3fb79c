"""libfoothill.so, through ctypes."""

import ctypes
import functools
import os
import signal
from ctypes import c_char_p, c_int32, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any

from .errors import AclError, Error
from .toolkit import prefix

NAME = "libfoothill.so"
API_VERSION = 2

_P = c_void_p
# The parameters of the calls that return a status.
_CALLS: dict[str, list[Any]] = {
    "aclrtGetDevice": [_P],
    "aclrtGetDeviceInfo": [c_uint32, c_int32, _P],
    "aclrtGetMemInfo": [c_int32, _P, _P],
    "aclrtMalloc": [_P, c_size_t, c_int32],
    "aclrtMemcpy": [_P, c_size_t, _P, c_size_t, c_int32],
    "aclrtSetDevice": [c_int32],
    "aclrtSynchronizeDevice": [],
    "foothillCloseClaim": [_P],
    "foothillEndDirectCalls": [],
    "foothillEndTasks": [],
    "foothillFreeAfterTasks": [_P],
    "foothillFreeResult": [_P],
    "foothillGetSetting": [c_char_p, _P],
    "foothillGetSharedClaim": [_P],
    "foothillGetUsedTypes": [_P, _P],
    "foothillOpenClaim": [c_char_p, c_uint32, _P],
    "foothillRenew": [_P],
    "foothillSetSetting": [c_char_p, c_char_p],
    "foothillSwitchChip": [c_char_p],
    "foothillTakeForkedErrors": [_P],
    "foothillTakeResult": [_P, _P],
}

_dlopen = ctypes.CDLL(None).dlopen
_dlopen.restype = c_void_p


def text_of(value: bytes | None) -> str:
    return (value or b"").decode(errors="replace")


def is_loaded() -> bool:
    """Whether anything in this process has loaded a Foothill."""
    return bool(_dlopen(NAME.encode(), os.RTLD_NOLOAD | os.RTLD_LAZY))


def check(code: int, *_call: object) -> int:
    """Raises the failure of a call that has just returned `code`."""
    if code != 0:
        raise AclError(text_of(api().aclGetRecentErrMsg()) or f"error {code}", code)
    return code


@functools.cache
def api() -> ctypes.CDLL:
    """The library, whose calls raise `AclError`. A process can hold only one."""
    library = ctypes.CDLL(NAME if is_loaded() else str(prefix() / "lib64" / NAME))
    if not hasattr(library, "foothillApiVersion") or library.foothillApiVersion() < API_VERSION:
        raise Error(f"this process has loaded the {NAME} of an older Foothill than {prefix()}")
    for name, parameters in _CALLS.items():
        call = getattr(library, name)
        call.argtypes, call.errcheck = parameters, check
    library.aclGetRecentErrMsg.restype = library.aclrtGetSocName.restype = c_char_p
    return library


@functools.cache
def stop_kernels_on_ctrl_c() -> None:
    """Python raises KeyboardInterrupt only once a wait has returned."""
    variable = "FOOTHILL_STOP_ON_CTRL_C"
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler and variable not in os.environ:
        api().foothillSetSetting(variable.encode(), b"on")


def use_device() -> int:
    """Returns this thread's device, which is 0 unless it has another."""
    device = c_int32()
    try:
        api().aclrtGetDevice(ctypes.byref(device))
    except AclError:
        api().aclrtSetDevice(0)
    return device.value


def used_types(address: int) -> int:
    types = c_uint64()
    api().foothillGetUsedTypes(address, ctypes.byref(types))
    return types.value
