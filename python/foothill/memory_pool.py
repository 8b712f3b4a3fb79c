"""Device memory for the arrays of one call."""

import ctypes

from .library import api

_MOST_KEPT_BYTES = 1 << 20


class MemoryPool:
    """Keeps the last call's small allocations, since fresh pages cost more than a small kernel."""

    def __init__(self) -> None:
        self._kept: dict[int, list[int]] = {}  # by size
        self._taken: list[tuple[int, int]] = []

    def take(self, size: int) -> int:
        """Unwritten memory, of exactly that size."""
        if self._kept.get(size):
            address = self._kept[size].pop()
        else:
            pointer = ctypes.c_void_p()
            api().aclrtMalloc(ctypes.byref(pointer), size or 1, 0)
            address = pointer.value or 0
        self._taken.append((size, address))
        if size <= _MOST_KEPT_BYTES:
            api().foothillRenew(address)
        return address

    def end_call(self, has_ended: bool) -> None:
        """Unless its kernels have ended, nothing is kept."""
        unused = [address for addresses in self._kept.values() for address in addresses]
        taken, self._kept, self._taken = self._taken, {}, []
        for size, address in taken:
            is_kept = has_ended and size <= _MOST_KEPT_BYTES
            (self._kept.setdefault(size, []) if is_kept else unused).append(address)
        for address in unused:
            api().foothillFreeAfterTasks(address)
