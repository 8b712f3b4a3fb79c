"""Streams and events."""

import contextlib
import ctypes
from collections.abc import Iterator
from typing import Any

import torch

from .devices import Device, backend, device, index_of

__all__ = ["Event", "Stream", "current_stream", "default_stream", "set_stream", "stream"]

_DEVICE_TYPE = int(torch._C._autograd.DeviceType.PrivateUse1.value)


class Stream(torch.Stream):
    def __new__(cls, device: Device = None, priority: int = 0, **identity: int) -> Any:
        if identity:
            return super().__new__(cls, **identity)
        return super().__new__(cls, device=torch.device("npu", index_of(device)), priority=priority)

    @property
    def npu_stream(self) -> int:
        """Its aclrtStream."""
        return int(self.stream_id) % (1 << 64)

    @property
    def _as_parameter_(self) -> ctypes.c_void_p:
        return ctypes.c_void_p(self.npu_stream)

    def wait_event(self, event: "Event") -> None:
        event.wait(self)

    def record_event(self, event: "Event | None" = None) -> "Event":
        event = event or Event()
        event.record(self)
        return event


def _stream(device: Device, is_current: bool) -> Stream:
    index = index_of(device)
    number = backend.stream_id(index, is_current)
    found: Stream = Stream(stream_id=number, device_index=index, device_type=_DEVICE_TYPE)
    return found


def current_stream(device: Device = None) -> Stream:
    return _stream(device, is_current=True)


def default_stream(device: Device = None) -> Stream:
    return _stream(device, is_current=False)


def set_stream(stream: torch.Stream | None) -> None:
    if stream is not None:
        backend.set_stream(stream.device_index, stream.stream_id)


@contextlib.contextmanager
def stream(stream: torch.Stream | None) -> Iterator[None]:
    """Makes a stream, and its device, the current one for a `with` block."""
    chosen = stream or current_stream()
    before = current_stream(chosen.device_index)
    with device(chosen.device_index):
        set_stream(chosen)
        try:
            yield
        finally:
            set_stream(before)


class Event:
    """Its times are Foothill's estimates of a card's, and not how long the emulation took."""

    def __init__(
        self, enable_timing: bool = False, blocking: bool = False, interprocess: bool = False
    ) -> None:
        if interprocess:
            raise NotImplementedError("Foothill's stand-in for torch_npu shares no event")
        self.enable_timing, self.blocking = enable_timing, blocking
        self._event = torch.Event(device="npu", enable_timing=enable_timing)

    def record(self, stream: torch.Stream | None = None) -> None:
        self._event.record(stream or current_stream())

    def wait(self, stream: torch.Stream | None = None) -> None:
        self._event.wait(stream or current_stream())

    def query(self) -> bool:
        return bool(self._event.query())

    def synchronize(self) -> None:
        self._event.synchronize()

    def elapsed_time(self, end_event: "Event") -> float:
        """In milliseconds."""
        if not (self.enable_timing and end_event.enable_timing):
            raise RuntimeError("Both events must be created with enable_timing=True")
        self.synchronize()
        end_event.synchronize()
        return float(self._event.elapsed_time(end_event._event))
