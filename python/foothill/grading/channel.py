"""Carries values with tensors between the judge and a candidate's process."""

import io
import pickle
import socket
from collections.abc import Callable, Iterator
from typing import Any

import torch

_LARGEST_MESSAGE = 64 << 20  # without its tensors


def tensors_in(value: Any) -> Iterator[torch.Tensor]:
    if isinstance(value, torch.Tensor):
        yield value
    elif isinstance(value, list | tuple | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from tensors_in(each)


def map_tensors(value: Any, change: Callable[[torch.Tensor], Any]) -> Any:
    """Also makes a named tuple, such as the result of `torch.max`, a plain one."""
    if isinstance(value, torch.Tensor):
        return change(value)
    if isinstance(value, dict):
        return {key: map_tensors(each, change) for key, each in value.items()}
    if isinstance(value, list | tuple):
        changed = [map_tensors(each, change) for each in value]
        return changed if isinstance(value, list) else tuple(changed)
    return value


def size_of(value: Any) -> int:
    return sum(tensor.numel() * tensor.element_size() for tensor in tensors_in(value))


def _bytes_of(tensor: torch.Tensor) -> Any:
    """Of a dense tensor on the CPU, in the order of its memory."""
    return tensor.as_strided([tensor.numel()], [1]).view(torch.uint8).numpy()


class _Pickler(pickle.Pickler):
    """Leaves the tensors' bytes out, so that they are never copied into the message."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.tensors: list[torch.Tensor] = []

    def persistent_id(self, value: Any) -> Any:
        if not isinstance(value, torch.Tensor) or value.is_sparse:
            return None
        tensor = value.detach().cpu().resolve_conj().resolve_neg()
        # A move to a device keeps the strides of a dense tensor, and kernels can tell.
        if torch.empty_like(tensor).stride() != tensor.stride():
            tensor = tensor.clone()
        self.tensors.append(tensor)
        dtype = str(tensor.dtype).removeprefix("torch.")
        return dtype, tuple(tensor.shape), tensor.stride(), not value.is_cpu


class _Unpickler(pickle.Unpickler):
    def __init__(self, message: bytes, channel: "Channel") -> None:
        super().__init__(io.BytesIO(message))
        self._channel = channel

    def find_class(self, module: str, name: str) -> Any:
        if not self._channel.trusts_peer:
            raise pickle.UnpicklingError(f"{module}.{name} is neither a tensor nor a plain value")
        return super().find_class(module, name)

    def persistent_load(self, description: Any) -> torch.Tensor:
        dtype, shape, strides, is_on_device = description
        flat = torch.empty(torch.Size(shape).numel(), dtype=vars(torch)[dtype])
        self._channel.fill(_bytes_of(flat))
        tensor = flat.as_strided(shape, strides)
        return tensor.to("npu") if is_on_device and self._channel.trusts_peer else tensor


class Channel:
    """A candidate trusts the judge. The judge takes only tensors and plain values, on the CPU."""

    def __init__(self, descriptor: int, trusts_peer: bool) -> None:
        self._socket = socket.socket(fileno=descriptor)
        self._socket.set_inheritable(False)
        self.trusts_peer = trusts_peer

    def send(self, value: Any) -> None:
        message = io.BytesIO()
        pickler = _Pickler(message)
        pickler.dump(value)
        self._socket.sendall(message.tell().to_bytes(8, "little") + message.getvalue())
        while pickler.tensors:
            self._socket.sendall(_bytes_of(pickler.tensors.pop(0)))

    def fill(self, buffer: Any) -> None:
        rest = memoryview(buffer)
        while len(rest):
            if not (count := self._socket.recv_into(rest)):
                raise ConnectionError("the other process has ended")
            rest = rest[count:]

    def receive(self) -> Any:
        header = bytearray(8)
        self.fill(header)
        if (size := int.from_bytes(header, "little")) > _LARGEST_MESSAGE:
            raise pickle.UnpicklingError("the message is too long")
        message = bytearray(size)
        self.fill(message)
        return _Unpickler(bytes(message), self).load()
