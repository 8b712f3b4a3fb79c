"""Options of the vendor's own operators. Here those run on the CPU, so the values are only kept."""

from collections.abc import Mapping
from types import SimpleNamespace

__all__ = ["conv", "is_jit_compile_false", "matmul", "set_compile_mode", "set_option"]

# With False, npu_format_cast keeps a plain format.
config = SimpleNamespace(allow_internal_format=True)
matmul = SimpleNamespace(allow_hf32=False)
conv = SimpleNamespace(allow_hf32=True)

_options: dict[str, object] = {}


def set_option(option: Mapping[str, object]) -> None:
    _options.update(option)


def set_compile_mode(jit_compile: bool = False) -> None:
    set_option({"jitCompile": "enable" if jit_compile else "disable"})


def is_jit_compile_false() -> bool:
    return _options.get("jitCompile") != "enable"
