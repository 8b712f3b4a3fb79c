"""Calls libopapi from Python, with numpy arrays as the contents of tensors."""

import ctypes
from contextlib import ExitStack
from ctypes import byref, c_int64, c_uint64, c_void_p

import numpy as np

# bfloat16 is held as its bits.
STORAGE = {"f32": np.float32, "f16": np.float16, "bf16": np.uint16, "f64": np.float64}
STORAGE |= {"s64": np.int64, "s32": np.int32, "s8": np.int8, "c64": np.complex64}
CODES = {"f32": 0, "f16": 1, "s8": 2, "s32": 3, "s64": 9, "f64": 11, "c64": 16, "bf16": 27}
ND, HOST_TO_DEVICE, DEVICE_TO_HOST = 2, 1, 2


def encode(values, kind):
    """Rounds numbers to the nearest of the kind, in one step."""
    values = np.asarray(values)
    if kind != "bf16":
        return values.astype(STORAGE[kind])
    fraction, exponent = np.frexp(values.astype(np.float64))
    rounded = np.asarray(np.ldexp(np.rint(fraction * 256), exponent - 8), np.float32)
    return np.asarray(rounded.view(np.uint32) >> 16, np.uint16)


def decode(stored, kind):
    if kind != "bf16":
        return stored
    return np.asarray(np.asarray(stored, np.uint32) << 16, np.uint32).view(np.float32)


def numbers(values):
    return (c_int64 * len(values))(*values)


class Acl(ExitStack):
    """Device 0. What is made here is freed at the end of a `with` block."""

    def __init__(self, prefix):
        super().__init__()
        self.lib = ctypes.CDLL(str(prefix / "lib64/libopapi.so"))
        self.lib.aclCreateTensor.restype = self.lib.aclCreateScalar.restype = c_void_p
        self.lib.aclGetRecentErrMsg.restype = self.lib.aclrtGetSocName.restype = ctypes.c_char_p
        self.check(self.lib.aclInit(None))
        self.check(self.lib.aclrtSetDevice(0))
        self.workspace_bytes = None

    def reason(self):
        return (self.lib.aclGetRecentErrMsg() or b"").decode()

    def check(self, status):
        assert status == 0, self.reason()

    def allocate(self, size):
        address = c_void_p()
        if size:
            self.check(self.lib.aclrtMalloc(byref(address), c_uint64(size), 0))
            self.callback(self.lib.aclrtFree, address)
        return address

    def copy(self, target, source, size, direction):
        self.check(self.lib.aclrtMemcpy(target, c_uint64(size), source, c_uint64(size), direction))

    def scalar(self, value, kind):
        stored = encode([value], kind)
        handle = c_void_p(self.lib.aclCreateScalar(c_void_p(stored.ctypes.data), CODES[kind]))
        self.callback(self.lib.aclDestroyScalar, handle)
        return handle

    def call(self, name, *arguments):
        """Both phases. Returns the status of the first."""
        handles = [getattr(argument, "handle", argument) for argument in arguments]
        size, executor = c_uint64(), c_void_p()
        status = self.lib[name + "GetWorkspaceSize"](*handles, byref(size), byref(executor))
        if status == 0:
            self.workspace_bytes = size.value
            self.check(self.lib[name](self.allocate(size.value), size, executor, None))
            self.check(self.lib.aclrtSynchronizeStream(None))
        return status


class Tensor:
    """`view`, a numpy view of the flat array `storage`, on the device. With `beside`, it shares
    that tensor's memory."""

    def __init__(self, acl, kind, storage, view, layout=ND, beside=None):
        self.acl, self.kind, self.storage, self.view = acl, kind, storage, view
        self.address = beside.address if beside else acl.allocate(storage.nbytes)
        acl.copy(self.address, c_void_p(storage.ctypes.data), storage.nbytes, HOST_TO_DEVICE)
        strides = numbers([stride // view.itemsize for stride in view.strides])
        offset = c_int64((view.ctypes.data - storage.ctypes.data) // view.itemsize)
        shape, stored = (numbers(view.shape), c_uint64(view.ndim)), numbers(storage.shape)
        self.handle = c_void_p(
            acl.lib.aclCreateTensor(
                *shape, CODES[kind], strides, offset, layout, stored, c_uint64(1), self.address
            )
        )
        assert self.handle, acl.reason()
        acl.callback(acl.lib.aclDestroyTensor, self.handle)

    @classmethod
    def of(cls, acl, values, kind, layout=ND):
        storage = encode(values, kind).ravel()
        return cls(acl, kind, storage, storage.reshape(np.shape(values)), layout)

    def values(self):
        return decode(self.view, self.kind)

    def read(self):
        """The whole storage, as the device has it now."""
        result = np.empty_like(self.storage)
        self.acl.copy(c_void_p(result.ctypes.data), self.address, result.nbytes, DEVICE_TO_HOST)
        return result

    def expect(self, values):
        """The view holds exactly these values, and nothing beside it has changed."""
        self.view[...] = encode(values, self.kind)
        np.testing.assert_array_equal(self.read(), self.storage)
